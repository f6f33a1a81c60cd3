"""The states of a solution that is too long to keep them all."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from . import _native
from ._puzzle import Puzzle
from ._rules import Rules


class States(Sequence[Any]):
    """Reads like a list, and makes each state when it is asked for."""

    def __init__(self, puzzle: Puzzle | Rules, moves: Sequence[str]) -> None:
        self._puzzle, self._moves = puzzle, tuple(moves)
        self._replay: _native.Replay | None = None

    def __len__(self) -> int:
        return len(self._moves) + 1

    def __getitem__(self, index: Any) -> Any:
        wanted = range(len(self))[index]
        if isinstance(wanted, range):
            return [self[count] for count in wanted]
        self._replay = self._replay or _native.Replay(self._puzzle._handle, self._moves)
        return self._replay.state(wanted)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, States):
            return self._moves == other._moves and self[0] == other[0]
        if not isinstance(other, list):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other))

    def __reduce__(self) -> tuple[Any, ...]:
        return States, (self._puzzle, self._moves)

    def __repr__(self) -> str:
        return f"<{len(self)} states>"
