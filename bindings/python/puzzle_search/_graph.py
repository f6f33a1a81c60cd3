"""A problem of aima-python that is a graph, so that it is drawn as one and searched from both ends."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any

_Move = tuple[Any, Any, float]
# The classes whose states are nodes, in the third edition and the fourth, and where their edges are.
_KINDS = {"GraphProblem": ("graph", "graph_dict"), "RouteProblem": ("map", "neighbors")}


def position(value: Any) -> tuple[float, float] | None:
    """The x and y in `value`, if it is two or three numbers. A text is as in DOT, such as "1,2!"."""
    try:
        parts = value.strip('"!').split(",") if isinstance(value, str) else value
        x, y, *z = map(float, parts)
    except (TypeError, ValueError, OverflowError):
        return None
    return (x, y) if len(z) < 2 and math.isfinite(x) and math.isfinite(y) else None


class Graph:
    """Its edges are the problem's own successors, which are listed only when they are needed."""

    def __init__(
        self,
        start: object,
        neighbours: Mapping[Any, Iterable[Any]],
        successors: Callable[[Any], Iterable[_Move]],
        is_goal: Callable[[Any], object],
        locations: Mapping[Any, object],
    ) -> None:
        self._start, self._neighbours, self._locations = start, neighbours, locations
        self._successors, self._is_goal = successors, is_goal

    @staticmethod
    def of(
        problem: Any, successors: Callable[[Any], Iterable[_Move]], is_goal: Callable[[Any], object]
    ) -> Graph | None:
        """None for any other problem, and for a subclass that has its own states or actions."""
        methods = (getattr(problem, name) for name in ("actions", "result"))
        owners = {getattr(method, "__qualname__", "").partition(".")[0] for method in methods}
        outer, inner = _KINDS.get(owners.pop(), ("", ""))
        neighbours = getattr(getattr(problem, outer, None), inner, None)
        has_costs = hasattr(problem, "path_cost") or hasattr(problem, "action_cost")
        if owners or not has_costs or not isinstance(neighbours, Mapping):
            return None
        locations = getattr(getattr(problem, outer), "locations", None)
        locations = locations if isinstance(locations, Mapping) else {}
        return Graph(problem.initial, neighbours, successors, is_goal, locations)

    @cached_property
    def _indices(self) -> dict[Any, int]:
        ends = (end for node, others in self._neighbours.items() for end in (node, *others))
        return {node: index for index, node in enumerate(dict.fromkeys([self._start, *ends]))}

    @cached_property
    def _into(self) -> dict[Any, list[_Move]]:
        into: dict[Any, list[_Move]] = {node: [] for node in self._indices}
        for node in self._indices:
            for _, after, cost in self._successors(node):
                if cost != math.inf:
                    into[after].append((node, node, cost))
        return into

    def index(self, node: object) -> int:
        return self._indices[node]

    def goals(self) -> list[Any]:
        return [node for node in self._indices if self._is_goal(node)]

    def into(self, node: object) -> list[_Move]:
        return self._into[node]

    def positions(self) -> list[tuple[float, float] | None]:
        return [position(self._locations.get(node)) for node in self._indices]

    def scenery(self) -> tuple[list[str], list[tuple[int, int, float]], bool, list[int]]:
        """The names, the edges, whether any leads only one way, and the goals."""
        index = self.index
        edges = [(index(a), index(b), cost) for b in self._into for _, a, cost in self._into[b]]
        is_directed = set(edges) != {(b, a, cost) for a, b, cost in edges}
        edges = sorted(edge for edge in edges if is_directed or edge[0] <= edge[1])
        return [*map(str, self._indices)], edges, is_directed, [*map(index, self.goals())]
