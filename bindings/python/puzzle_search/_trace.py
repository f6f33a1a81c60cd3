"""Following a search, one step at a time."""

from __future__ import annotations

import json
from collections.abc import Callable, Generator, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._call import Call, LimitError
from ._options import Options, Unpack
from ._result import Result, result_of
from ._shown import Look, Shown, brief
from ._subject import Heuristic, Subject, listed


@dataclass(frozen=True)
class Node:
    """A node in the frontier. `node` is what the trace calls its `state`."""

    node: str
    state: Any
    g: float
    h: float
    f: float


@dataclass(frozen=True)
class Successor:
    """A successor, what the search did with it, and the numbers that the search computed."""

    node: str
    state: Any
    move: str
    fate: Literal[
        "added",
        "improved",
        "reopened",
        "cut_off",
        "rejected",
        "duplicate",
        "dead_end",
        "overflowed",
    ]
    g: float | None
    h: float | None
    f: float | None


@dataclass(frozen=True)
class BackedUp:
    """A node, and the lowest f of the successors that RBFS forgot. None is infinity."""

    node: str
    f: float | None


@dataclass(frozen=True, repr=False)
class Step(Shown):
    """One node that was removed from the frontier. It prints as its row of the trace.

    Attributes:
        step: its number, from 1.
        node: what the trace calls its `state`; `parent` is the name of the state before it.
        f: what the frontier is sorted by: g + h, but h for greedy, beam and local search,
            g + weight * h for wastar, and the stored value for rbfs.
        copy: whether it was dropped, as a lazy copy of a state that was expanded already.
        frontier: the first of the `frontier_size` nodes in the frontier after this step, in order.
        iteration: the number, from 1, of the iteration that has this `bound`.
        backward: in a bidirectional search, whether the step belongs to the backward search.
        meeting: the node where the two searches met, and the cost, if that is a cheaper solution.
        dropped: the nodes that left the frontier in this step without being examined.
        backed_up: for rbfs, the nodes that got a backed-up f after this step, the deepest first.
    """

    step: int
    node: str
    state: Any
    g: float
    h: float
    f: float
    parent: str | None
    move: str | None
    goal: bool
    copy: bool
    successors: list[Successor]
    frontier: list[Node]
    frontier_size: int
    iteration: int
    bound: float | None
    board: str | None = None
    backward: bool | None = None
    meeting: tuple[str, float] | None = None
    dropped: list[Node] | None = None
    backed_up: list[BackedUp] | None = None

    def __repr__(self) -> str:
        return brief(self, "step", "state", "g", "h", "f", "move", "goal", "frontier_size")


@dataclass(frozen=True, repr=False)
class Trace(Shown):
    """The `steps` of a search, over which it iterates, and its `result`. It prints as a table."""

    steps: list[Step]
    result: Result

    def __iter__(self) -> Iterator[Step]:
        return iter(self.steps)

    def __len__(self) -> int:
        return len(self.steps)

    def __getitem__(self, index: int) -> Step:
        return self.steps[index]

    def __repr__(self) -> str:
        return f"Trace({len(self)} steps, result={self.result!r})"


def trace(
    problem: object,
    heuristic: Heuristic | None = None,
    *,
    algorithm: str | None = None,
    boards: bool = False,
    frontier_nodes: int | None = 100,
    format: Literal["text", "markdown", "latex"] = "text",
    **options: Unpack[Options],
) -> Trace:
    """Records each step of a search: by default the first 1000, of A*.

    The default heuristic of a game is the one that courses usually teach, such as "blocking".
    `boards` draws each node's board. Each step lists `frontier_nodes` of the frontier, or all of it
    for None. `format` sets how the trace prints. A notebook shows "text" as a table.

    See `solve` for the other arguments. "anytime" cannot be traced: it has no single frontier.
    """
    found: list[Step] = []
    texts: list[tuple[str, str]] = []
    search = _following(problem, heuristic, algorithm, (frontier_nodes, boards, format), options)
    result = search(found.append, texts.append)
    text, html = map("".join, zip(*texts))
    return Trace(found, result)._with(_look=Look.of(text, html if format == "text" else None))


def steps(
    problem: object,
    heuristic: Heuristic | None = None,
    *,
    algorithm: str | None = None,
    boards: bool = False,
    frontier_nodes: int | None = 100,
    **options: Unpack[Options],
) -> Generator[Step, None, Result]:
    """Like `trace`, but a generator: it searches only when you ask for the next step.

    >>> import puzzle_search as ps
    >>> next(ps.steps(ps.parse("1 2 / 0 3"))).state
    [[1, 2], [0, 3]]

    Your functions are called on another thread, while this one waits. `timeout` counts the pauses.
    Raises LimitError if memory runs out.
    """
    from ._pulling import pulled

    endless = {"max_nodes": 2**64 - 1} if options.get("max_nodes") is None else {}
    settings = {"progress": False, **options, **endless}
    search = _following(problem, heuristic, algorithm, (frontier_nodes, boards, "text"), settings)

    def work(emit: Callable[[Step], None]) -> Result:
        result = search(emit, lambda text: None)
        if result.limit == "memory":
            # A for loop never sees the result, and would take this for the end of the space.
            raise LimitError(result.message)
        return result

    return pulled(work)


def _following(
    problem: object,
    heuristic: Heuristic | None,
    algorithm: str | None,
    detail: tuple[int | None, bool, str],
    options: Mapping[str, object],
) -> Callable[[Callable[[Step], None], Callable[[tuple[str, str]], None]], Result]:
    """Checks the arguments, and returns the search, which hands on each step and its texts."""
    call, subject = Call(options), Subject(problem)
    if (detail[0] or 0) < 0:
        raise ValueError(f"frontier_nodes is 0 or more, or None for all, not {detail[0]}")
    method = algorithm, subject.heuristic_or_own(heuristic, listed(algorithm))

    def search(
        on_step: Callable[[Step], None], on_text: Callable[[tuple[str, str]], None]
    ) -> Result:
        iteration: dict[str, Any] = {}

        def listen(line: str, texts: tuple[str, str], states: list[Any]) -> None:
            on_text(texts)
            fields, state = json.loads(line), iter(states)
            if fields.pop("event") == "start":
                iteration.update(iteration=fields["iteration"], bound=fields["bound"])
                return
            fields.update(
                state=next(state),
                successors=[Successor(**one, state=next(state)) for one in fields["successors"]],
            )
            for name in ("dropped", "frontier"):
                if name in fields:
                    fields[name] = [Node(**one, state=next(state)) for one in fields[name]]
            if "backed_up" in fields:
                fields["backed_up"] = [BackedUp(**one) for one in fields["backed_up"]]
            if "meeting" in fields:
                fields["meeting"] = fields["meeting"]["node"], fields["meeting"]["cost"]
            on_step(Step(**fields, **iteration)._with(_look=Look.of(texts[0])))

        with call:
            run, ending = _native.trace(subject.handle(), method, detail, listen, call)
        result = result_of(subject, run)
        on_text(ending)
        return result

    return search
