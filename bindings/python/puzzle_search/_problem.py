"""A problem of your own."""

from __future__ import annotations

from collections.abc import Callable, Collection, Hashable, Iterable
from functools import partial
from types import FunctionType, MethodType
from typing import Any, Generic, TypeVar, Union, cast

from ._frameworks import drawn

S = TypeVar("S", bound=Hashable)

_Successors = Iterable[Union[tuple[Any, S], tuple[Any, S, float]]]

F = TypeVar("F", bound=Callable[..., float])

_NOT_GIVEN: Any = object()


def admissible(heuristic: F) -> F:
    """Declares that one of a game's own heuristics never overestimates. Use it as a decorator.

    Searches then trust it, and call their results optimal. `assert_sound` tests it.
    """
    return _marked(heuristic, "admissible")


def consistent(heuristic: F) -> F:
    """Like `admissible`, and also declares that no move lowers the estimate by more than it costs."""
    return _marked(heuristic, "consistent")


def _marked(heuristic: F, guarantee: str) -> F:
    # A bound method shares its function with the other objects of its class.
    own = cast("F", partial(heuristic)) if isinstance(heuristic, MethodType) else heuristic
    vars(unwrapped(own))["_guarantee"] = guarantee, unwrapped(own)
    return own


def unwrapped(function: Any) -> Any:
    """The function inside a method or a `functools.cache`, which gives the same estimates."""
    if hasattr(function, "__func__"):
        return unwrapped(function.__func__)
    is_cache = hasattr(function, "cache_info") and not isinstance(function, FunctionType)
    return unwrapped(function.__wrapped__) if is_cache else function


class Problem(Generic[S]):
    """A start, the moves from each state, and a goal test.

    Give it three things, or subclass it and define them:

    >>> class Countdown(Problem):
    ...     start = 10
    ...
    ...     def successors(self, n):
    ...         yield "less one", n - 1
    ...         if n % 2 == 0:
    ...             yield "halve", n // 2, 1.5
    ...
    ...     def is_goal(self, n):
    ...         return n == 1

    A state is any hashable value, and must never be changed in place. A successor is
    `(action, state)`, which costs 1, or `(action, state, cost)`. An action is any value.

    `heuristic` is used where a search is given no other. `draw` is how a state is shown.

    These make a subclass a game, which `search --game FILE.py` and the playground can run. Only
    `read` is required.

    - `read(cls, text)` is a class method. It returns the puzzle in `text`, which may be what `draw`
      returned. It raises ValueError to refuse it.
    - `heuristics` is a dict of functions by name, with the strongest last.
    - `cells(self, state)` returns rows of labels, which are drawn as a coloured board.
    - `example` is the text of a puzzle, for a user who gives none.

    `bidirectional` and `pattern_database` search backwards from `goals`, a list of every goal state,
    by `predecessors`, which lists the moves into a state. If every move can be undone at the same
    cost, that is `successors` again. A move needs the same cost in both; a ValueError names any
    mistake that is found. `heuristic_back` estimates the cost from the start.
    """

    start: S

    def __init__(
        self,
        start: S = _NOT_GIVEN,
        successors: Callable[[S], _Successors[S]] | None = None,
        is_goal: Callable[[S], object] | None = None,
        *,
        heuristic: Callable[[S], float] | None = None,
        draw: Callable[[S], str] | None = None,
        goals: Collection[S] | None = None,
        predecessors: Callable[[S], _Successors[S]] | None = None,
        heuristic_back: Callable[[S], float] | None = None,
    ) -> None:
        if start is not _NOT_GIVEN:
            self.start = start
        given: dict[str, Any]
        given = {"successors": successors, "is_goal": is_goal, "heuristic": heuristic, "draw": draw}
        given.update(predecessors=predecessors, heuristic_back=heuristic_back)
        if goals is not None:
            self.goals = goals
        for name, function in given.items():
            if function is not None and not callable(function):
                raise TypeError(f"{name} must be a function of a state, not {function!r}")
        vars(self).update({name: one for name, one in given.items() if one is not None})
        missing = [name for name in ("start", "successors", "is_goal") if name not in vars(self)]
        if missing and type(self) is Problem:
            raise TypeError(f"Problem() needs {' and '.join(missing)}")

    def successors(self, state: S, /) -> _Successors[S]:
        """Each move from `state`, always in the same order."""
        raise NotImplementedError(f"{type(self).__name__} must define successors(self, state)")

    def is_goal(self, state: S, /) -> object:
        """Whether `state` solves the problem."""
        raise NotImplementedError(f"{type(self).__name__} must define is_goal(self, state)")

    def heuristic(self, state: S, /) -> float:
        """An estimate of the cost from `state` to a goal, or `math.inf` for a dead end."""
        return 0

    def draw(self, state: S, /) -> str:
        """`state` as text, on one line or several."""
        return drawn(state)

    def __repr__(self) -> str:
        start = f"start={self.start!r}" if "start" in vars(self) else ""
        return f"{type(self).__name__}({start})"

    def _repr_html_(self) -> str:
        # The playground has this module, and no compiled one.
        from ._subject import Subject

        subject = Subject(self)
        return subject.handle().html(f"{subject.name}: the start")
