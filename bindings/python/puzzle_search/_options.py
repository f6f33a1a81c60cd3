"""The command's options as keywords, which reach the engine as text."""

from __future__ import annotations

import json
import math
from collections.abc import Collection, Mapping
from typing import TYPE_CHECKING, Any, Literal, TypedDict

from . import _games, _native
from ._games import Rules

if TYPE_CHECKING:
    from typing_extensions import Unpack as Unpack  # noqa: PLC0414 - the other modules import it
else:
    Unpack = None  # Python 3.9 lacks it, and only annotations use it.


class Limits(TypedDict, total=False):
    """The limits on nodes, time, memory and threads."""

    max_nodes: float | None
    timeout: float | str | None
    max_memory: int | str | None
    threads: int | None
    progress: bool | None


class Options(Limits, total=False):
    """The options of a search, for type checkers. `known` takes them from the engine's table."""

    weight: float | None
    depth: int | None
    bound: float | None
    width: int | None
    backtrack: bool | None
    seed: int | None
    temperature: float | None
    cooling: float | None
    tie_break: Literal["low-h", "fifo", "lifo", "name", "path", "listed"] | None
    duplicates: Literal["eager", "lazy", "no-reopen", "path", "tree"] | None
    goal_test: Literal["removed", "generated"] | None
    convention: Literal["aima", "berkeley", "swarthmore"] | None
    frontier: Literal["heap", "buckets"] | None


class Solving(Options, total=False):
    """The keywords of a search by itself."""

    order: bool | None
    count_range: bool | None


class Generating(Rules, Limits, total=False):
    """The keywords of `generate`."""


# Keywords that people often try, and what to use instead.
_GUESSES = {
    "h": "pass it as heuristic=",
    "start": "a graph or a grid starts at from_=",
    **dict.fromkeys(["max_depth", "limit"], "max_nodes= limits work, and depth= is for dls"),
}


def known(keywords: type) -> list[str]:
    """The names of one of the classes above."""
    names = list(keywords.__annotations__)
    if keywords in (Options, Solving):
        names += [key for key, *_ in _native.options() if key not in names]
    return names


def check(given: Mapping[str, object], allowed: Collection[str]) -> None:
    """Refuses a keyword that is not `allowed`, and says what may have been meant."""
    for name in given:
        if name in allowed:
            continue
        import difflib

        near = difflib.get_close_matches(name, [*allowed, "algorithm", "heuristic"], n=1)
        if name in _GUESSES:
            hint = _GUESSES[name]
        elif name in Rules.__annotations__:
            hint = "it is a rule of the puzzle, so give it to load() or parse()"
        elif near and near != [name]:
            hint = f"did you mean {near[0]!r}?"
        else:
            hint = "the options here are " + ", ".join(allowed)
        raise TypeError(f"unexpected keyword {name!r}; {hint}")


def typed(options: Mapping[str, object]) -> dict[str, str]:
    """Each option that has a value, as it would be typed after its flag."""
    return {
        name.rstrip("_"): _text(name, value)
        for name, value in options.items()
        if value is not None and not (isinstance(value, float) and value == math.inf)
    }


def _text(name: str, value: Any) -> str:
    value = _games.converted(name, plain(value))
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, Mapping):
        return as_json(value)
    if isinstance(value, (list, tuple)):
        has_rows = any(isinstance(plain(row), (list, tuple)) for row in value)
        return _games.separator(name, has_rows).join(_text(name, part) for part in value)
    return str(value)


def plain(value: Any) -> Any:
    """An array of NumPy's as lists, a set as a sorted list, and anything else as it is."""
    if isinstance(value, (set, frozenset)):
        return sorted(value, key=str)
    if not hasattr(value, "tolist"):
        return value
    # `zeros` makes floats, and a comparison makes booleans, where a board has whole numbers.
    is_board = hasattr(value, "dtype") and value.ndim and value.dtype.kind in "fb"
    return (value.astype(int) if is_board and (value % 1 == 0).all() else value).tolist()


def as_json(value: object) -> str:
    """`value` as the text that the engine's readers take."""

    def convert(odd: object) -> object:
        if plain(odd) is odd:
            raise TypeError(f"it holds an object of the type {type(odd).__name__}")
        return plain(odd)

    try:
        return json.dumps(value, default=convert, ensure_ascii=False)
    except TypeError as error:
        advice = "for states of any type, write a Problem"
        raise TypeError(f"this is not a board or a graph ({error}); {advice}") from None
