"""Several solutions of one problem."""

from __future__ import annotations

from typing import Any, NamedTuple

from . import _native
from ._call import Call
from ._options import Limits, Unpack
from ._subject import Heuristic, Subject


class ShortestPath(NamedTuple):
    """One solution. Its fields are those of a `Result`."""

    cost: float
    moves: list[Any]
    states: list[Any]


def k_shortest_paths(
    problem: object, k: int, heuristic: Heuristic | None = None, **limits: Unpack[Limits]
) -> list[ShortestPath]:
    """The `k` cheapest solutions that repeat no state, cheapest first. There may be fewer.

    This is Yen's algorithm, which runs A* many times. A `heuristic` that you give must be admissible.
    Without one, it uses the puzzle's best, if that is known to be admissible.

    Raises LimitError if a limit is reached first. See `solve` for the limits.
    """
    if k < 0:
        raise ValueError(f"k is 0 or more, not {k}")
    with Call(limits, Limits) as call:
        subject = Subject(problem)
        arg = None if heuristic is None else subject.heuristic_arg(heuristic)
        return [
            ShortestPath(*path) for path in _native.k_shortest_paths(subject.handle(), k, arg, call)
        ]
