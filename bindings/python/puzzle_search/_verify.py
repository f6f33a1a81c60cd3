"""Checking a solution that someone else found."""

from __future__ import annotations

import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Union, overload

from . import _native
from ._call import Call
from ._options import Limits, Options, Unpack, as_json, plain
from ._puzzle import read_file
from ._result import Result
from ._shown import Look, Shown, brief
from ._subject import Heuristic, Subject, listed


@dataclass(frozen=True)
class IllegalStep:
    """The first step that the rules do not allow. `step` and `line` count from 1."""

    step: int
    line: int | None
    given: str
    reason: str
    legal_moves: list[str]


@dataclass(frozen=True)
class WrongTotal:
    """A total that the solution states, and that is not true. `line` counts from 1."""

    line: int
    given: str
    reason: str


@dataclass(frozen=True, repr=False)
class Verification(Shown):
    """What `verify` found. It prints as the command would.

    It is true if the solution reaches a goal, and states no wrong total.

    Attributes:
        legal: whether every step is; if not, `illegal` is the first that is not.
        solved: whether they are, and also end at a goal.
        length: the number of legal moves, which have this `cost` and lead to this `board`.
        optimal: whether no solution is cheaper, or None if that is not known.
        optimum: the cost of the cheapest solution, if it is proven.
        wrong_totals: the totals in its text, such as "Total moves: 8", that are not true.
    """

    source: str
    solution: str
    game: str | None
    legal: bool
    solved: bool
    length: int
    cost: float
    optimal: bool | None
    optimum: float | None
    lower_bound: float | None
    board: str
    illegal: IllegalStep | None
    wrong_totals: Sequence[WrongTotal] = ()

    def __bool__(self) -> bool:
        is_short = self.optimal is True or not vars(self).get("_must_be_shortest")
        return self.solved and is_short and not self.wrong_totals

    def __repr__(self) -> str:
        wrong = ["wrong_totals"] if self.wrong_totals else []
        return brief(self, "legal", "solved", "cost", "optimal", "optimum", "illegal", *wrong)


@dataclass(frozen=True, repr=False)
class Marking(Shown):
    """The result of `verify` with `order`. It is true if the order is `correct`.

    Attributes:
        first_wrong: the step, from 1, at which the `given` node is not the `expected`, for a `reason`.
        matches: the options of the command under which the order would be right, the nearest first.
        method: the search, and the rules that it used.
    """

    correct: bool
    first_wrong: int | None
    given: str | None
    expected: str | None
    reason: str | None
    matches: list[str]
    method: str

    def __bool__(self) -> bool:
        return self.correct

    def __repr__(self) -> str:
        return brief(self, "correct", "first_wrong", "reason")


_Solution = Union[Result, Iterable[Any], "os.PathLike[str]"]


@overload
def verify(
    problem: object,
    solution: _Solution,
    *,
    shortest: bool = False,
    order: Literal[False] = False,
    **options: Unpack[Limits],
) -> Verification: ...
@overload
def verify(
    problem: object,
    solution: _Solution,
    *,
    order: Literal[True],
    heuristic: Heuristic | None = None,
    algorithm: str | None = None,
    **options: Unpack[Options],
) -> Marking: ...
def verify(
    problem: object,
    solution: _Solution,
    *,
    shortest: bool = False,
    order: bool = False,
    heuristic: Heuristic | None = None,
    algorithm: str | None = None,
    **options: Any,
) -> Verification | Marking:
    """Checks whether a solution is legal, reaches a goal, and is the cheapest.

    It is a `Result`, a list of moves, a list of states that begins with the start, or the goal node
    of aima-python or simpleai. It may also be text, or a file, in any form that the command
    reads. A file is a `Path`, or a string that ends in an extension such as ".txt". An action may be
    given as it prints, so "2" is the move 2.

    With neither `max_nodes` nor `timeout`, it looks for the optimum for ten seconds. With
    `shortest`, the result is true only if the solution is proven the cheapest.

    With `order`, it compares an answer with the order in which a search examines nodes. The answer
    is a list, a file, or text such as "S A D G". Choose the search as in `trace`.
    """
    if order:
        return _marked(problem, solution, heuristic, algorithm, options)
    if algorithm or heuristic is not None:
        why = "without it, a solution is compared with the optimum"
        raise TypeError(f"a method needs order=True; {why}")
    with Call(options, Limits) as call:
        subject = Subject(problem)
        puzzle, name = subject.handle(), "solution"
        given = _given(solution, subject)
        if isinstance(given, os.PathLike):
            name = os.fspath(given)
            found, words = _native.verify_text(puzzle, name, read_file(name), call)
        elif subject.parts and isinstance(given, str):
            # Each letter may be an action.
            found, words = _native.verify_steps(puzzle, list(given), "letters", call)
            if given.strip() and not json.loads(found)["solved"]:
                as_text = _native.verify_text(puzzle, name, given.encode(), call)
                found, words = max(as_text, (found, words), key=_progress)
        # A grid's states are dicts, which are no board that the command reads.
        elif subject.parts or (given and isinstance(given[0], dict)):
            found, words = _by_values(puzzle, given, call)
        else:
            found, words = _native.verify_text(puzzle, name, _as_text(given).encode(), call)
    fields = json.loads(found)
    fields["illegal"] = fields["illegal"] and IllegalStep(**fields["illegal"])
    fields["wrong_totals"] = [WrongTotal(**one) for one in fields.get("wrong_totals", ())]
    verdict = Verification(source=puzzle.source, solution=name, game=puzzle.game, **fields)
    return verdict._with(_look=Look.of(words), _must_be_shortest=shortest)


def _marked(
    problem: object, answer: Any, heuristic: Any, algorithm: str | None, options: dict[str, Any]
) -> Marking:
    if isinstance(answer, Result) and answer.order is None:
        raise ValueError("this result has no order; search with order=True")
    if isinstance(answer, os.PathLike):
        text = read_file(answer)
    else:
        names = (answer.order or ()) if isinstance(answer, Result) else answer
        typed = names if isinstance(names, str) else as_json({"order": [*map(str, names)]})
        text = typed.encode()
    with Call(options) as call:
        subject = Subject(problem)
        method = algorithm, subject.heuristic_or_own(heuristic, listed(algorithm))
        found, words = _native.mark_order(subject.handle(), method, text, call)
    return Marking(**json.loads(found))._with(_look=Look.of(words))


def _by_values(puzzle: _native.Puzzle, steps: list[Any], call: Call) -> tuple[str, str]:
    """A first action may equal the start. Then the reading that gets further is kept."""
    start, readings = puzzle.start(), [(steps, "actions")]
    if steps and type(steps[0]) is type(start) and steps[0] == start:
        readings.insert(0, (steps[1:], "states"))
    return max((_native.verify_steps(puzzle, *one, call) for one in readings), key=_progress)


def _progress(verdict: tuple[str, str]) -> tuple[bool, int]:
    fields = json.loads(verdict[0])
    return fields["solved"], fields["length"]


def _given(solution: Any, subject: Subject) -> Any:
    """A path or text, or else a list of steps."""
    if isinstance(solution, Result):
        if not solution:
            raise ValueError(f"this result has no solution: its status is {solution.status!r}")
        return solution.states if subject.parts else solution.moves
    if subject.parts and hasattr(solution, "parent") and callable(getattr(solution, "path", None)):
        # The goal node of aima-python or simpleai.
        return [step[1] if isinstance(step, tuple) else step.state for step in solution.path()]
    if not isinstance(solution, (str, os.PathLike)):
        return list(solution)
    # Only the text decides, and never which files exist.
    is_file = re.fullmatch(r"(?!.*, )[^\n>→]*\.[A-Za-z][A-Za-z0-9]*", os.fspath(solution))
    return Path(solution) if is_file else solution


def _as_text(given: Any) -> str:
    if isinstance(given, str):
        return given
    if all(isinstance(plain(step), (str, int)) for step in given):
        return as_json({"moves": [str(step) for step in given]})
    return "\n\n".join(map(as_json, given))
