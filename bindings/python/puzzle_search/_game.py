"""A problem's class as a game: reading its puzzles, its named heuristics, and its boards.

The playground loads this module too, so it imports no compiled one.
"""

from __future__ import annotations

import dataclasses
import inspect
import json
import os
import traceback
from collections.abc import Callable, Collection, Iterable, Mapping
from functools import partial
from types import FunctionType, ModuleType
from typing import Any

from ._frameworks import Function, Listed, Parts, drawn, of_state, parts_of
from ._problem import Problem, unwrapped
from ._statement import Statement

_METHODS = FunctionType, staticmethod, classmethod
_MOST_CELLS = 128 * 128


class Refusal(ValueError):
    """What is wrong with a game or a puzzle. It is shown with no traceback."""


class Game:
    """A class that has `read`. `--game` calls it `name`.

    Unless `doubted` is None, each heuristic that it does not name is taken to be admissible.
    """

    def __init__(self, kind: Any, name: str, doubted: Collection[str] | None = None) -> None:
        if not _is_readable(kind):
            form = "@classmethod\ndef read(cls, text):\n    return cls(...)"
            raise Refusal(f"{kind.__name__} needs a class method that reads a puzzle:\n{form}")
        self.kind, self.name, self._doubted = kind, name, doubted
        self.on_read: Callable[[Any], None] = lambda problem: None
        self.example = getattr(kind, "example", None)
        if not isinstance(self.example, (str, type(None))):
            raise Refusal(f"{kind.__name__}.example must be text, as `read` takes it")
        self.example = self.example and inspect.cleandoc(self.example)

    @staticmethod
    def in_module(module: ModuleType, name: str) -> Game:
        """The game in the module of a file. `name` is FILE.py or FILE.py:CLASS."""
        file, wanted = split(name)
        classes = {key: one for key, one in vars(module).items() if isinstance(one, type)}
        own = {key: one for key, one in classes.items() if one.__module__ == module.__name__}
        if wanted and wanted not in classes:
            raise Refusal(f"{file} has no class {wanted}; it has {', '.join(own) or 'none'}")
        found = (
            [classes[wanted]] if wanted else [*dict.fromkeys(filter(_is_readable, own.values()))]
        )
        found = [*filter(_is_a_problem, found)] or found
        found = found or [one for one in own.values() if _is_a_problem(one)][-1:]
        if len(found) > 1:
            names = " or ".join(f"{file}:{one.__name__}" for one in found)
            raise Refusal(f"{file} has several games; choose one, as {names}")
        if not found and inspect.isfunction(read := getattr(module, "read", None)):
            body = {"__doc__": module.__doc__, "example": getattr(module, "example", None)}
            found = [type("Game", (), {"read": staticmethod(read), **body})]
        if not found:
            raise Refusal(
                f"{file} has no game; write a subclass of ps.Problem or ps.Rules that has `read`"
            )
        return Game(found[0], name)

    def description(self) -> str:
        """As the engine reads it."""
        own = [getattr(self.kind, key, None) for key in ("heuristic", "h")]
        named = named_heuristics(self.kind, next(filter(_is_a_heuristic, own), None))
        listed = [self._trusted(_listed(name, one, one))[:3] for name, one in named.items()]
        if issubclass(self.kind, Statement):
            listed = [("auto", "pattern databases that are chosen from the rules", "admissible")]
        about = _first_line(vars(self.kind).get("__doc__")) or "A game in Python"
        return json.dumps({"about": about, "example": self.example, "heuristics": listed})

    def read(self, text: str) -> Parts | str:
        """The puzzle in `text`. If it is `Rules`, that is their statement."""
        try:
            problem = self.kind.read(text)
        except ValueError as error:
            raise Refusal(_reason(error) + self._hint(text)) from None
        except TypeError as error:
            if "takes no arguments" not in str(error):
                raise
            name = self.kind.__name__
            raise Refusal(
                f"{error}; write `class {name}(ps.Problem):`, or give it __init__"
            ) from None
        if not isinstance(problem, self.kind) and not _is_a_problem(problem):
            fix = f"return an instance, such as cls(start), and not {problem!r:.80}"
            raise Refusal(f"{self.kind.__name__}.read must {fix}")
        self.on_read(problem)
        if isinstance(problem, Statement):
            return self._stated(problem, text)
        parts = with_extras(problem, parts_of(problem), lists_own=True)
        parts = parts._replace(heuristics=[*map(self._trusted, parts.heuristics)])
        if getattr(parts.draw, "__func__", parts.draw) in (drawn, Problem.draw):
            return parts._replace(draw=self._drawing_like(text, parts.start))
        return parts

    def _stated(self, rules: Statement, text: str) -> str:
        for name in ("heuristics", "heuristic", "draw", "cells", "successors", "is_goal"):
            if getattr(self.kind, name, None) not in (None, getattr(Problem, name, None)):
                raise Refusal(
                    f"a game of Rules calls no Python, so it cannot use `{name}`; remove it"
                )
        return rules._statement(like=text)

    def _hint(self, refused: str) -> str:
        lines = refused.splitlines()
        try:
            has_several = len(lines) > 1 and all(map(self.kind.read, lines[:2]))
        except Exception:  # noqa: BLE001
            return ""
        return ". If each line is a puzzle, put blank lines between them" if has_several else ""

    def _trusted(self, one: Listed) -> Listed:
        is_trusted = self._doubted is not None and one.name not in self._doubted
        return one._replace(guarantee=one.guarantee or "admissible") if is_trusted else one

    @staticmethod
    def _drawing_like(text: str, start: object) -> Function:
        """For a game with no `draw`: a usual way to write a state, which gives `text` for the start."""
        forms: list[Function] = [partial(_joined, gap) for gap in (" ", "", ", ", ",")]
        for form in (drawn, *forms):
            if [*map(str.split, form(start).splitlines())] == [*map(str.split, text.splitlines())]:
                return form
        return drawn


def _reason(error: ValueError) -> str:
    """Why `read` raised. A message that its author did not write comes with its place."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    is_ours = os.path.dirname(place.filename) == os.path.dirname(__file__)
    if str(error) and (is_ours or (place.line or "").startswith("raise")):
        return str(error)
    where = f"line {place.lineno} of {os.path.basename(place.filename)}"
    return f"`read` refuses this puzzle, at {where}: {error}"


def _joined(gap: str, state: Any) -> str:
    if not _has_items(state):
        return drawn(state)
    rows = state if all(map(_has_items, state)) or (not gap and _is_lines(state)) else [state]
    return "\n".join(gap.join(map(str, row)) for row in rows)


def _is_lines(state: Any) -> bool:
    return all(isinstance(row, str) and len(row) > 1 for row in state)


def _has_items(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str)


def split(name: str) -> tuple[str, str]:
    """The file and the class of FILE.py:CLASS. The class may be empty."""
    file, _, kind = name.rpartition(":")
    return (name, "") if name.lower().endswith(".py") else (file, kind)


def _is_readable(kind: type) -> bool:
    return isinstance(inspect.getattr_static(kind, "read", None), (classmethod, staticmethod))


def _is_a_problem(value: object) -> bool:
    names = "is_goal goal_test isGoalState is_goal_state goalTest isEnd is_end goalReached"
    return any(hasattr(value, name) for name in [*names.split(), "_statement"])


def with_extras(problem: Any, parts: Parts, lists_own: bool) -> Parts:
    """`parts`, with a game's `heuristics` and `cells`. With `lists_own`, its method `heuristic` is
    always listed too, and otherwise only beside others or if it has a guarantee.

    In a problem that has no `read`, those two names may mean something else.
    """
    is_a_game = _is_readable(type(problem))
    own = parts.heuristic if _is_a_heuristic(parts.heuristic) else None
    named = named_heuristics(problem if is_a_game else None, own)
    if not (lists_own or _guarantee_of(own) or (is_a_game and named_heuristics(problem, None))):
        named = {}
    heuristics = [
        _listed(name, one, of_state(parts.style, bound(one, problem), lambda: problem))
        for name, one in named.items()
    ]
    has_cells = isinstance(inspect.getattr_static(problem, "cells", None), _METHODS)
    labels = partial(_labels, problem.cells) if has_cells else None
    if labels and not is_a_game:
        try:
            labels(parts.start)
        except Exception:  # noqa: BLE001
            labels = None
    return parts._replace(problem=problem, heuristics=heuristics, labels=labels)


def bound(function: Any, problem: object) -> Any:
    """A method may be listed in its class's body, where it is not yet bound."""
    kind = type(problem)
    is_a_method = any(vars(base).get(name_of(function)) is function for base in kind.__mro__)
    can_bind = is_a_method and hasattr(function, "__get__")
    return function.__get__(problem, kind) if can_bind else function


def _guarantee_of(function: object) -> str | None:
    """`functools.wraps` copies a mark, which says nothing about the new function."""
    inner = unwrapped(function)
    guarantee, marked = getattr(inner, "_guarantee", (None, None))
    return guarantee if marked is inner else None


def _is_a_heuristic(value: object) -> bool:
    """Whether it is a function, and not the one that returns 0 in a base class."""
    return callable(value) and getattr(value, "__qualname__", "") not in _DEFAULT_HEURISTICS


_DEFAULT_HEURISTICS = {"Problem.heuristic", "Problem.h", "SearchProblem.heuristic"}


def named_heuristics(owner: object, own: Function | None) -> dict[str, Function]:
    """The `heuristics` of a problem or a class, and then `own`. A table of numbers is no such list."""
    given = getattr(owner, "heuristics", None)
    if isinstance(given, (list, tuple)):
        given = {name_of(one): one for one in given}
    is_a_list = isinstance(given, Mapping) and all(map(callable, map(unwrapped, given.values())))
    named = {str(name): one for name, one in given.items()} if given and is_a_list else {}
    if own and getattr(own, "__func__", own) not in named.values():
        named.setdefault(name_of(own), own)
    # The engine has this one.
    named.pop("zero", None)
    return named


def _listed(name: str, written: Function, function: Function) -> Listed:
    inner = unwrapped(written)
    about = _first_line(inner.__doc__ if inspect.isroutine(inner) else None)
    return Listed(name, about, _guarantee_of(written), written, function)


def _first_line(doc: str | None) -> str:
    return (doc or "").strip().partition("\n")[0].removesuffix(".")


def name_of(function: Any) -> str:
    """A partial has the name of its function, and a callable object has that of its class."""
    named = unwrapped(getattr(function, "func", function))
    return str(getattr(named, "__name__", type(named).__name__)).strip("<>")


def _labels(cells: Function, state: object) -> list[list[str]]:
    """What `cells` returns, as rows of text. It may be one row, or one text of several lines."""
    given = cells(state)
    if not isinstance(given, Iterable):
        raise TypeError(
            f"cells returned {given!r:.80}; return a list of rows, each a list of labels"
        )
    rows = given.splitlines() if isinstance(given, str) else _few(given)
    if not all(isinstance(row, Iterable) for row in rows):
        rows = [rows]
    labels = [["" if cell is None else str(cell) for cell in _few(row)] for row in rows]
    if len(labels) * max(map(len, labels), default=0) > _MOST_CELLS:
        raise ValueError(f"cells returned a board of over {_MOST_CELLS} cells")
    return labels


def _few(items: Iterable[Any]) -> list[Any]:
    return [item for item, _ in zip(items, range(_MOST_CELLS + 1))]


def as_json(state: object) -> str:
    """A state for another program. A part that JSON cannot hold is its text."""

    def plain(value: Any) -> object:
        if dataclasses.is_dataclass(value) and not isinstance(value, type):
            return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
        return sorted(value, key=repr) if isinstance(value, (set, frozenset)) else str(value)

    return json.dumps(state, default=plain, skipkeys=True)


def explained(error: BaseException) -> str:
    """An exception in a game's code, with its traceback. This package's own calls are left out."""
    if isinstance(error, Refusal):
        return str(error)
    shown = traceback.TracebackException.from_exception(error)
    ours = os.path.dirname(__file__)
    calls = (call for call in shown.stack if call.filename not in ("<runner>", "<visitor>"))
    shown.stack[:] = [call for call in calls if os.path.dirname(call.filename) != ours]

    return f"the game raised {type(error).__name__}\n{''.join(shown.format()).rstrip()}"
