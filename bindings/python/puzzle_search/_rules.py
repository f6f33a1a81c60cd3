"""A puzzle that is given only by its rules."""

from __future__ import annotations

import copy
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from . import _native
from ._statement import Goal, Rule, Statement

if TYPE_CHECKING:
    from typing_extensions import Self


class Rules(Statement):
    """A puzzle that is given only by its rules. The heuristic and the method are derived from them.

    The search calls no Python, and uses all cores. Every function that takes a puzzle takes this.

    Args:
        start: a list of values; or a list of rows, which is drawn as a board. A row may be a string.
        goal: a state like the start, or `{place: value}` for some places.
        rules: a list of `Rule`.
        goals: several goals, in place of `goal`.

    Raises ValueError or TypeError for a mistake, and names the rule.

    >>> import puzzle_search as ps
    >>> flips = [ps.Rule(f"flip {k}", copy={i: k - 1 - i for i in range(k)}) for k in (2, 3)]
    >>> ps.solve(ps.Rules(start=[1, 2, 0], goal=[0, 1, 2], rules=flips)).moves
    ['flip 2', 'flip 3']
    """

    def __init__(
        self,
        start: Sequence[Any],
        goal: Goal | None = None,
        rules: Iterable[Rule] = (),
        *,
        goals: Iterable[Goal] | None = None,
    ) -> None:
        super().__init__(start, goal, rules, goals=goals)
        # The engine checks the rest, and a mistake should be raised where it was made.
        _ = self._handle

    @cached_property
    def _handle(self) -> _native.Puzzle:
        return _native.rules(type(self).__name__, self._statement())

    def _starting_at(self, state: list[Any]) -> Self:
        names = {value: name for name, value in self._data["json"].items()}
        rows = state if self._data["is_board"] else [state]
        other = copy.copy(self)
        other._data = {**self._data, "rows": [[names[value] for value in row] for row in rows]}
        return other

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_handle"}

    def __repr__(self) -> str:
        return f"{type(self).__name__}(start={self.start!r}, {len(self.rules)} rules)"

    def __str__(self) -> str:
        return self._handle.text()

    def _repr_html_(self) -> str:
        return self._handle.html(type(self).__name__)
