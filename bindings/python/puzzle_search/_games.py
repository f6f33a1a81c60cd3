"""All that this package knows about particular games. No other module names one."""

from __future__ import annotations

import json
import numbers
import os
import re
from collections.abc import Iterable, Mapping, Sequence
from decimal import Decimal
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from ._graph import position

if TYPE_CHECKING:
    from ._subject import Heuristic

# The game of a networkx graph. networkx itself is never imported.
GRAPH = "graph"
# These rules choose what `generate` makes, and are not rules of the result.
ONLY_FOR_GENERATE = ("exam", "nodes")


class Rules(TypedDict, total=False):
    """The options of the built-in games."""

    metric: Literal["steps", "slides", "pushes"] | None
    size: int | str | tuple[int, int] | None
    target: int | str | None
    goal: str | os.PathLike[str] | Sequence[int] | Sequence[Sequence[int]] | None
    from_: int | str | Sequence[int] | None
    to: int | str | Sequence[int] | Sequence[str] | None
    visit: str | Iterable[str] | Iterable[int] | Iterable[Sequence[int]] | None
    directed: bool | None
    estimates: str | os.PathLike[str] | Mapping[Any, float] | None
    form: Literal["edge-list", "adjacency-list", "matrix"] | None
    cost: str | None
    neighbours: Literal[4, 8] | None
    exam: Literal["orders", "inconsistent"] | None
    nodes: int | None
    wall: Literal[0, 1, "none"] | None
    symbols: str | Mapping[Any, Any] | None


def rushhour(heuristic: int | Heuristic, rows: Sequence[str]) -> None:
    """The Rush Hour assignment's function: prints each board of the solution, and two totals.

    `heuristic` is 0 for the blocking heuristic, 1 for the better one, or a function of your own.
    """
    from . import parse, solve

    named = str(heuristic) if isinstance(heuristic, int) else heuristic
    print(solve(parse(rows, game="rushhour"), named, algorithm="astar"))


def converted(rule: str, value: Any) -> Any:
    """`value`, or its text if this rule is written in a special way."""
    if rule == "symbols" and isinstance(value, Mapping):
        pairs = (["space" if side == " " else str(side) for side in pair] for pair in value.items())
        return " ".join("=".join(pair) for pair in pairs)
    if rule == "visit" and isinstance(value, Iterable) and not isinstance(value, str):
        return _places(list(value))
    # A pickled puzzle may read the file again, from another folder.
    is_file = rule in ("goal", "estimates") and not (isinstance(value, str) and _is_typed(value))
    if is_file and isinstance(value, (str, os.PathLike)) and os.path.isfile(str(value)):
        return os.path.abspath(value)
    return value


def _places(places: list[Any]) -> str:
    """Cells as `1,2 3,4`; one cell, or numbered nodes, as `1,2`; and names as a JSON list."""
    if all(isinstance(place, Iterable) and not isinstance(place, str) for place in places):
        return " ".join(",".join(map(str, place)) for place in places) or "[]"
    if all(isinstance(place, int) for place in places):
        return ",".join(map(str, places))
    return json.dumps([str(place) for place in places], ensure_ascii=False)


def separator(rule: str, has_rows: bool) -> str:
    """What is written between the items of a list."""
    return "x" if rule == "size" else "/" if has_rows else ","


def _is_typed(text: str) -> bool:
    """Whether `text` is a goal or estimates itself, even if a file has that name."""
    is_named = text in ("blank-last", "blank-first", "spiral")
    return is_named or bool(re.fullmatch(r"[\d\s,/]+", text) or re.search(r"[{=\n]|:\s*\w+$", text))


def is_graph(value: object) -> bool:
    """Whether `value` is a Graph, DiGraph, MultiGraph or MultiDiGraph, or a view of one."""
    return all(hasattr(value, name) for name in ("adj", "is_directed", "is_multigraph"))


def as_text(graph: Any) -> str:
    """`graph` in networkx's adjacency JSON, which keeps the order of each node's neighbours."""
    adjacency = [
        [
            {**{str(name): _value(value) for name, value in edge.items()}, "id": str(neighbour)}
            for neighbour, data in neighbours.items()
            for edge in (data.values() if graph.is_multigraph() else [data])
        ]
        for neighbours in graph.adj.values()
    ]
    nodes = [
        {"id": str(node), "pos": position(it.get("pos")) or position((it.get("x"), it.get("y")))}
        for node, it in ((node, graph.nodes[node]) for node in graph.adj)
    ]
    whole = {"directed": graph.is_directed(), "nodes": nodes, "adjacency": adjacency}
    return json.dumps(whole, ensure_ascii=False)


def with_names(graph: Any, rules: Mapping[str, object]) -> dict[str, object]:
    """`rules`, with each node of `graph` in them, such as (0, 1), replaced by its name."""
    named = dict(rules)
    for key in ("from_", "from", "to"):
        if key in rules and rules[key] in graph:
            named[key] = str(rules[key])
        elif isinstance(several := rules.get(key), (list, tuple, set, frozenset)):
            named[key] = ",".join(sorted(map(str, several)))
    if isinstance(places := rules.get("visit"), Iterable) and not isinstance(places, str):
        named["visit"] = [str(place) for place in ([places] if places in graph else places)]
    if isinstance(estimates := rules.get("estimates"), Mapping):
        named["estimates"] = {str(node): _value(value) for node, value in estimates.items()}
    return named


def _value(value: Any) -> object:
    if value is None or isinstance(value, (bool, str)):
        return value
    if isinstance(value, numbers.Integral):
        return int(value)
    # No other type can be a cost, so its name is enough.
    return float(value) if isinstance(value, (numbers.Real, Decimal)) else type(value).__name__
