"""A networkx graph as text that the engine reads. networkx itself is not imported."""

from __future__ import annotations

import json
import numbers
from collections.abc import Mapping
from decimal import Decimal
from typing import Any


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
    nodes = [{"id": str(node)} for node in graph.adj]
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
