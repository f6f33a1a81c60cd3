"""A built-in puzzle or a problem in Python, as one thing that the engine can be given."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import Any, Union

from . import _native, _student
from ._frameworks import Function, of_state, parts_of
from ._game import bound, name_of, named_heuristics, with_extras
from ._puzzle import Puzzle
from ._rules import Rules

Heuristic = Union[str, Callable[..., float]]
Heuristics = Union[Heuristic, Iterable[Heuristic], Mapping[str, Heuristic]]
HeuristicArg = Union[str, tuple[str, Function]]

_IS_INFORMED = {name: is_informed for name, _, is_informed in _native.algorithms()}


class Subject:
    """What is searched."""

    def __init__(self, problem: object, lists_own: bool = False) -> None:
        """With `lists_own`, the engine may choose the problem's own heuristic by itself."""
        self.problem = problem
        is_built_in = isinstance(problem, (Puzzle, Rules))
        self.parts = None if is_built_in else with_extras(problem, parts_of(problem), lists_own)
        self.name = problem.source if isinstance(problem, Puzzle) else type(problem).__name__

    def handle(self, secret: object = None) -> _native.Puzzle:
        """The engine's puzzle. For a problem in Python it is new each time. The function `secret` is
        never sent to another process."""
        if isinstance(self.problem, (Puzzle, Rules)):
            return self.problem._handle
        assert self.parts
        return _native.own(self.name, self.parts, secret)

    def heuristic_arg(self, heuristic: Any, name: str | None = None) -> HeuristicArg:
        """`heuristic` for the engine. Results call a function `name`, or else by its own."""
        if not callable(heuristic) and hasattr(heuristic, "evaluate"):
            # As in CS221.
            name, heuristic = name or name_of(heuristic), heuristic.evaluate
        own = self.parts.heuristics if self.parts else ()
        if callable(heuristic) or isinstance(heuristic, str):
            for one in own:
                if heuristic in (one.name, one.as_written) and name in (None, one.name):
                    return one.name
        named = (
            named_heuristics(self.problem, None)
            if self.parts and isinstance(heuristic, str)
            else {}
        )
        if named and heuristic in named:
            name, heuristic = name or heuristic, bound(named[heuristic], self.problem)
        if callable(heuristic) and self.parts:
            function = of_state(self.parts.style, heuristic, lambda: self.problem)
            return name or name_of(heuristic), function
        if callable(heuristic):
            return name or name_of(heuristic), _student.module("board").for_boards(heuristic)
        if isinstance(heuristic, str) and heuristic in _IS_INFORMED:
            raise TypeError(f"{heuristic!r} is not a heuristic; write algorithm={heuristic!r}")
        if isinstance(heuristic, str) and (heuristic == "zero" or not self.parts):
            return heuristic
        if isinstance(heuristic, Mapping):
            fix = "for a dict of estimates, pass `estimates.get`"
        elif isinstance(heuristic, str):
            names = ", ".join([one.name for one in own] or named)
            fix = (
                f"{self.name} has {names}"
                if names
                else f"{self.name} lists no `heuristics` by name"
            )
        else:
            fix = "pass the function itself, without calling it"
        raise TypeError(f"a heuristic is a function of a state, not {heuristic!r:.80}; {fix}")

    def heuristic_or_own(self, heuristic: Any, algorithms: list[str]) -> HeuristicArg | None:
        """The same, or else the problem's own heuristic, unless all `algorithms` are uninformed."""
        is_informed = [_IS_INFORMED.get(name, True) for name in algorithms] or [True]
        if algorithms == ["bidirectional"] and self.parts and not self.parts.heuristic_back:
            if callable(heuristic):
                raise ValueError(
                    "bidirectional needs a heuristic for each direction; give the problem a "
                    "heuristic_back, which may return 0, or leave the heuristic out"
                )
            is_informed = []
        if heuristic is None and self.parts and any(is_informed):
            heuristic = self.parts.heuristic
        return None if heuristic is None else self.heuristic_arg(heuristic)

    def heuristic_args(self, heuristics: Heuristics | None) -> list[HeuristicArg]:
        """One heuristic or several, of which no two functions have the same name."""
        if isinstance(heuristics, Mapping):
            return [self.heuristic_arg(one, str(name)) for name, one in heuristics.items()]
        args = [self.heuristic_arg(one) for one in listed(heuristics)]
        names = distinct([one if isinstance(one, str) else one[0] for one in args])
        return [one if isinstance(one, str) else (name, one[1]) for one, name in zip(args, names)]


def listed(one_or_many: Any) -> list[Any]:
    """None, one thing or several as a list. A string is one thing."""
    if isinstance(one_or_many, Iterable) and not isinstance(one_or_many, str):
        return list(one_or_many)
    return [] if one_or_many is None else [one_or_many]


def distinct(names: list[str], keys: Iterable[object] | None = None) -> list[str]:
    """`names`, with a number after each that is met again with the same one of `keys`."""
    times: dict[object, int] = {}
    numbered = []
    for name, key in zip(names, keys or names):
        count = times[name, key] = times.get((name, key), 0) + 1
        numbered.append(f"{name} ({count})" if count > 1 else name)
    return numbered
