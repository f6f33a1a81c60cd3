"""Reads the path out of what a search returned, in the form of any course."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any, Optional, Union

from instrumented import Graph

MOST_STEPS = 1000
MOST_PARTS = 6
# The methods that give a node's path, and where else an object or a dict may have it.
METHODS = ("solution", "path", "get_path")
FIELDS = (*METHODS, "moves", "actions", "steps")

# An action is the numbers of its two states, and a state is None and its number. Anything else is
# its repr.
Step = Union[tuple[Optional[int], int], str]


def readings(value: Any, graph: Graph) -> "list[list[Step] | None]":
    """Each path that `value` may hold, the likeliest first. None stands for no solution. There are
    several if it has other things too, such as a cost and the order of expansion."""
    return [path and [_step(item, graph) for item in path] for path in _paths(value, graph)]


def _paths(value: Any, graph: Graph) -> "list[list[Any] | None]":
    if _means_no_solution(value, graph):
        return [None]
    if isinstance(value, (list, tuple, deque, Iterator)) and not hasattr(value, "state"):
        items = list(islice(value, MOST_STEPS))
        return [*(path for part in _parts(items) for path in _paths(part, graph)), items]
    for name in METHODS:
        if callable(method := getattr(value, name, None)):
            return _paths(method(), graph)
    if hasattr(value, "arc"):
        # AIPython lists the goal first.
        return [list(islice(value.nodes(), MOST_STEPS))[::-1]]
    get = value.get if isinstance(value, dict) else partial(getattr, value)
    fields = [get(name, 0) for name in FIELDS]
    paths = [one for one in fields if one is None or isinstance(one, (list, tuple, deque))]
    if hasattr(value, "parent"):
        paths.append(list(islice(_ancestors(value), MOST_STEPS))[::-1])
    return [path for one in paths for path in _paths(one, graph)] or [[value]]


def _ancestors(node: Any) -> "Iterator[Any]":
    while hasattr(node, "parent"):
        yield node
        node = node.parent


def _parts(items: "list[Any]") -> "list[Any]":
    """If `items` may be a path among other things, those that may be the path."""
    has_extra = any(isinstance(item, (int, float, list, deque, set, dict)) for item in items)
    has_none = any(item is None for item in items) and not any(isinstance(it, str) for it in items)
    if len(items) > MOST_PARTS or not (has_extra or has_none):
        return []
    parts = [item for item in items if not isinstance(item, (int, float, set, dict))]
    return sorted(parts, key=lambda part: not isinstance(part, list)) or [None]


def _means_no_solution(value: Any, graph: Graph) -> bool:
    # aima-python's fourth edition returns a node whose state is "failure".
    word = getattr(value, "state", value)
    if isinstance(word, str) and word:
        return graph.state_of(word) is None and "->" not in word
    return value is None or value is False or (isinstance(value, int) and value == -1)


def _step(item: Any, graph: Graph) -> Step:
    if isinstance(item, (tuple, list)):
        parts = item
    elif hasattr(item, "parent") and not hasattr(item, "state"):
        # The node has its own name for its state.
        parts = list(getattr(item, "__dict__", {}).values())
    else:
        parts = [getattr(item, "action", None), getattr(item, "state", item)]
    for part in parts:
        if isinstance(part, str) and part in graph.edges:
            return graph.edges[part]
    for state in filter(None, map(graph.state_of, parts)):
        return None, graph.numbers[state]
    return f"{item!r:.200}".encode(errors="replace").decode()
