"""Comparing a heuristic with the true distances."""

from __future__ import annotations

import json
from dataclasses import dataclass
from typing import Any, Literal

from . import _native
from ._call import Call
from ._options import Limits, Unpack
from ._shown import Look, Shown, brief
from ._subject import Heuristic, Subject


@dataclass(frozen=True)
class Move:
    """A move that lowers the estimate by more than it costs, and the state that it leads to."""

    name: str
    cost: float
    board: str
    state: Any
    estimate: float | None


@dataclass(frozen=True)
class Rival:
    """The other heuristic's estimate for an example."""

    estimate: float | None


@dataclass(frozen=True)
class Example:
    """The state nearest a goal that shows something about a heuristic.

    Attributes:
        state: the state, as the heuristic was given it; `board` is its drawing.
        estimate: what the heuristic said, or None for a dead end.
        distance: the cost of its cheapest solution, whose `moves` are named; None if it has none.
        states: how many of the states that were checked show the same.
        step: the move that is inconsistent.
        exact: whether `distance` is exact. If not, it is the cost of the best solution that was
            found, or None if none was.
    """

    state: Any
    board: str
    estimate: float | None
    distance: float | None
    moves: list[str] | None
    states: int
    step: Move | None = None
    against: Rival | None = None
    exact: bool = True


class Counterexamples(dict[str, Example]):
    """An example for each check that failed: by its name, or as an attribute that may be None."""

    @property
    def admissible(self) -> Example | None:
        """A state whose estimate is too high."""
        return self.get("admissible")

    @property
    def consistent(self) -> Example | None:
        """A state with a move where h(n) > cost + h(n')."""
        return self.get("consistent")

    @property
    def zero_at_goal(self) -> Example | None:
        """A goal whose estimate is not zero."""
        return self.get("zero_at_goal")

    @property
    def dominates(self) -> Example | None:
        """A state whose estimate is below the other heuristic's."""
        return self.get("dominates")


@dataclass(frozen=True)
class Closeness:
    """The accuracy of the estimates, over the `states` that are solvable but are not goals."""

    states: int
    exact: int
    mean_estimate: float
    mean_distance: float


@dataclass(frozen=True, repr=False)
class Audit(Shown):
    """What `audit` found. It is true if it passed, and prints as the command would.

    Attributes:
        status: "passed" if no check failed, apart from consistency, which A* does not need; "failed";
            or "inconclusive", if no check failed but the sample is too small to mean anything.
        states: how many states were checked; the true distance of `exact_distances` is known.
        conclusive: whether those are enough. If not, a check with no counterexample is None.
        exhaustive: whether those are all. A sample can only prove a heuristic wrong.
        solvable: whether any of them leads to a goal. If none does, any estimate passes.
        counterexamples: for each check that failed, by name or as an attribute, the example that is
            nearest a goal: its `state`, `board`, `estimate`, `distance` and `moves`.
        admissible: whether no estimate is above the true distance.
        consistent: whether no move lowers the estimate by more than it costs.
        dominates: whether no estimate is below that of `against`; `higher` is one that is above.
    """

    source: str
    index: int
    game: str | None
    heuristic: str
    status: Literal["passed", "failed", "inconclusive"]
    states: int
    exhaustive: bool
    solvable: bool
    admissible: bool | None
    consistent: bool | None
    zero_at_goal: bool | None
    closeness: Closeness | None
    counterexamples: Counterexamples
    against: str | None = None
    dominates: bool | None = None
    dominance: Literal["strict", "equal", "none"] | None = None
    higher: Example | None = None
    exact_distances: int = 0
    conclusive: bool = True

    def __bool__(self) -> bool:
        return self.status == "passed"

    def __repr__(self) -> str:
        checks = "admissible", "consistent", "zero_at_goal", "against", "dominates"
        doubt: tuple[str, ...] = () if self.solvable else ("solvable",)
        doubt += () if self.conclusive else ("status",)
        return brief(self, "heuristic", *doubt, *checks, "states", "exhaustive")


def with_records(fields: dict[str, Any], after: object = None) -> dict[str, Any]:
    """An example's JSON, with its `Move` to the state `after` and its `Rival`."""
    step, against = fields.get("step"), fields.get("against")
    step, against = step and Move(**step, state=after), against and Rival(**against)
    return {**fields, "step": step, "against": against}


def audit(
    problem: object,
    heuristic: Heuristic | None = None,
    *,
    against: Heuristic | None = None,
    **limits: Unpack[Limits],
) -> Audit:
    """Compares a heuristic with the true distance in every reachable state.

    With `against`, it also checks that the heuristic dominates that one (is never lower). If there
    are more than `max_nodes` states, 600,000 by default, it checks a sample. See `solve` for the
    other limits.

    Raises LimitError if a limit is reached before there is a result.
    """
    with Call(limits, Limits) as call:
        subject = Subject(problem)
        puzzle, arg = subject.handle(), subject.heuristic_or_own(heuristic, [])
        if arg is None and subject.parts and not subject.parts.heuristics:
            raise TypeError(f"{subject.name} has no heuristic of its own; pass the one to audit")
        other = None if against is None else subject.heuristic_arg(against)
        found = _native.audit(puzzle, arg or puzzle.best_heuristic, other, call)

    def example(name: str, fields: dict[str, Any]) -> Example:
        state, *after = found["states"][name]
        return Example(**with_records(fields, *after), state=state)

    fields = json.loads(found["report"])
    faults = {name: example(name, one) for name, one in fields["counterexamples"].items()}
    fields.update(status=found["status"], counterexamples=Counterexamples(faults))
    fields["closeness"] = fields["closeness"] and Closeness(**fields["closeness"])
    fields["higher"] = fields.get("higher") and example("higher", fields["higher"])
    report = Audit(source=puzzle.source, index=puzzle.index, game=puzzle.game, **fields)
    return report._with(_look=Look.of(found["text"], found["html"]))
