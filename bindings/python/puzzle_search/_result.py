"""The result of one search."""

from __future__ import annotations

import json
import reprlib
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from . import _native
from ._frameworks import Parts
from ._puzzle import Puzzle
from ._rules import Rules
from ._shown import Look, Shown, brief
from ._states import States
from ._subject import Subject

_T = TypeVar("_T")


def _with_options(result: type[_T]) -> type[_T]:
    """Adds a field for each option of the engine's table that the class does not declare."""
    for key, *_, is_in_results in _native.options():
        if is_in_results and key not in result.__annotations__:
            result.__annotations__[key] = "Any"
            setattr(result, key, None)
    return result


@dataclass(frozen=True, repr=False)
class ClosestPath:
    """The path to the state with the lowest `estimate` that a search saw, which is `states[-1]`."""

    moves: list[Any]
    states: Sequence[Any] | None
    cost: float
    estimate: float

    def __repr__(self) -> str:
        return brief(self, "estimate", "cost", "moves")


@dataclass(frozen=True, repr=False)
@_with_options
class Result(Shown):
    """The result of one search. It is true if it has a solution, and prints as the command would.

    It has each field of `search --format json`, which is None where the JSON leaves it out.

    Attributes:
        status: "solved"; "unsolvable", which is proven; or "limit", and then `limit` says which,
            and `message` what to try.
        cost: the cost of the solution.
        moves: the names of its moves; for a problem of your own, the actions themselves.
        states: each state from the start to the goal, as a heuristic is given them. It is a list,
            unless the states are too many to keep: then each is made when it is asked for.
        optimal: whether it is proven that no solution is cheaper. It is False with your own
            heuristic, because a search does not check that it is admissible; `audit` does.
        lower_bound: no solution costs less than this.
        closest: without a solution, if the algorithm is informed, the path to the lowest estimate.
        explored: the nodes that were removed from the frontier and examined.
        expanded: those of them that were not the goal.
        generated: the successors that were looked at.
        branching_factor: the b for which b + b**2 + ... + b**len(moves) equals `expanded`.
        relaxed: with the heuristic "auto", a line on how it adds up its tables, and then a line on
            the relaxed problem of each.
    """

    source: str
    index: int
    game: str | None
    algorithm: str
    heuristic: str | None
    status: Literal["solved", "unsolvable", "limit"]
    optimal: bool
    cost: float | None
    moves: list[Any] | None
    states: Sequence[Any] | None
    start_estimate: float | None
    lower_bound: float | None
    explored: int
    expanded: int
    generated: int
    reopened: int
    peak_frontier: int
    branching_factor: float | None
    seconds: float
    title: str | None = None
    rules: dict[str, str] = field(default_factory=dict)
    weight: float | None = None
    tie_break: str | None = None
    duplicates: str | None = None
    goal_test: str | None = None
    order: list[str] | None = None
    notation: str | None = None
    within_factor: float | None = None
    limit: str | None = None
    message: str | None = None
    error: str | None = None
    convention: str | None = None
    count_range: list[int] | None = None
    relaxed: list[str] | None = None
    closest: ClosestPath | None = None

    def __bool__(self) -> bool:
        return self.status == "solved"

    def __repr__(self) -> str:
        found = ("cost", "optimal", "expanded", "moves") if self else ("expanded", "message")
        return brief(self, "status", "algorithm", "heuristic", *found)


def result_of(subject: Subject, run: _native._Run) -> Result:
    """The engine's `run`. It is drawn later, because most results are never shown."""
    fields = json.loads(run["record"])
    if subject.parts and fields["status"] == "unsolvable":
        fields["message"] = _as_read(subject.parts)
    record = json.dumps(fields) if "message" in fields else run["record"]
    closest = fields.get("closest")
    path = closest or fields
    if run["actions"] is not None:
        path["moves"] = run["actions"]
    drawn = run["route"] or list(run["states"] or ())
    look = Look(lambda: _native.draw_solution(subject.handle(), record, drawn))
    path["states"] = run["states"]
    lacks_states = path["states"] is None and path["moves"] is not None
    if lacks_states and isinstance(subject.problem, (Puzzle, Rules)):
        path["states"] = States(subject.problem, path["moves"])
    if closest:
        fields.update(states=None, closest=ClosestPath(**closest))
    result = Result(**fields, branching_factor=run["branching_factor"])
    return result._with(_look=look)


def _as_read(parts: Parts) -> str:
    """A mistake is the usual reason for a proof that there is no solution, so show what was read."""
    shown = reprlib.Repr()
    shown.maxother = shown.maxstring = 80
    read = ", and ".join(
        f"the action {shown.repr(action)} to the state {shown.repr(state)}"
        for action, state in parts.first_moves
    )
    answer = parts.is_goal(parts.start)
    test = "; the goal test returned None there" if answer is None else ""
    return f"no state that can be reached is a goal. The start has {read or 'no move'}{test}"
