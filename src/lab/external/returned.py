"""Reads the path out of what a search returned, in the form of any course."""

from collections import deque
from collections.abc import Iterator
from itertools import islice
from typing import Any

from instrumented import Graph

MOST_STEPS = 1000
# Where a node, a solution or a dict has its path.
PATH_NAMES = ("solution", "path", "get_path", "moves", "actions", "steps")


def steps_of(value: Any, graph: Graph) -> "list[tuple[int | None, int] | str] | None":
    """The steps, or None for no solution. An action is the numbers of its two states, and a state
    is None and its number. Anything else is its repr."""
    items = _items(value, graph)
    return None if items is None else [_step(item, graph) for item in items]


def _items(value: Any, graph: Graph) -> "list[Any] | None":
    if _means_no_solution(value, graph):
        return None
    if isinstance(value, tuple) and not hasattr(value, "state") and any(map(_is_extra, value)):
        # A path with its cost or a count, in any order.
        others = [one for one in value if not isinstance(one, (int, float))] or [None]
        return _items(next((one for one in others if isinstance(one, list)), others[0]), graph)
    if isinstance(value, (list, tuple, deque, Iterator)) and not hasattr(value, "state"):
        return list(islice(value, MOST_STEPS))
    for name in PATH_NAMES:
        path = value.get(name) if isinstance(value, dict) else getattr(value, name, None)
        if path is not None:
            return _items(path() if callable(path) else path, graph)
    if hasattr(value, "arc"):
        # AIPython lists the goal first.
        return list(islice(value.nodes(), MOST_STEPS))[::-1]
    nodes: list[Any] = []
    while hasattr(value, "state") and hasattr(value, "parent") and len(nodes) < MOST_STEPS:
        nodes.append(value)
        value = value.parent
    return nodes[::-1] or [value]


def _is_extra(value: object) -> bool:
    return isinstance(value, (int, float, list))


def _means_no_solution(value: Any, graph: Graph) -> bool:
    # aima-python's fourth edition returns a node whose state is "failure".
    word = getattr(value, "state", value)
    if isinstance(word, str) and word:
        return graph.state_of(word) is None and "->" not in word
    is_result = hasattr(value, "status") and hasattr(value, "moves")
    return value is None or value is False or (is_result and not value) or value == -1


def _step(item: Any, graph: Graph) -> "tuple[int | None, int] | str":
    parts = item if isinstance(item, tuple) else [getattr(item, "state", item)]
    for part in parts:
        if isinstance(part, str) and part in graph.edges:
            return graph.edges[part]
    for state in filter(None, map(graph.state_of, parts)):
        return None, graph.numbers[state]
    return f"{item!r:.200}"
