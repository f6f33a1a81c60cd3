"""A board that is both a list of rows and the Traffic Jam lab's game object."""

import copy
from collections.abc import Callable
from typing import Any


class Board(list):  # type: ignore[type-arg]
    """A list of rows, with the attributes `board`, `rows` and `cols`. If the heuristic's file has
    the lab's class `TrafficJam` or `FifteenPuzzle`, it also has all that an instance of that has."""

    # The globals of the heuristic's file.
    _names: "dict[str, Any]" = {}  # noqa: RUF012
    _game: Any = None

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("__") and self._game is None:
            self._game = self._new_game()
        if self._game is not None and hasattr(self._game, name):
            return getattr(self._game, name)
        if name in ("board", "rows", "cols"):
            return list(self) if name == "board" else len(self if name == "rows" else self[0])
        raise AttributeError(f"a board is a list of rows, and has no attribute {name!r}")

    def _new_game(self) -> Any:
        has_tiles = isinstance(self[0][0], int)
        name = "FifteenPuzzle" if has_tiles else "TrafficJam"
        # The name may be that of the module, which has the class.
        kind: Any = getattr(self._names.get(name), name, self._names.get(name))
        if not hasattr(kind, "goalReached"):
            return None
        if not has_tiles:
            return kind(list(self))
        numpy = getattr(kind.__init__, "__globals__", {}).get("np")
        return kind(size=len(self), board=numpy.array(self) if numpy else list(self))

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(tuple(map(tuple, self)))

    def __copy__(self) -> "Board":
        return type(self)(self)

    def __deepcopy__(self, memo: "dict[int, Any]") -> "Board":
        return type(self)(copy.deepcopy(row, memo) for row in self)

    def __reduce__(self) -> "tuple[Any, ...]":
        return list, (list(self),)


def for_boards(heuristic: "Callable[[Any], Any]") -> "Callable[[Any], Any]":
    """`heuristic`, which is given each list of rows as a `Board`, and any other state as it is."""
    names = getattr(getattr(heuristic, "__wrapped__", heuristic), "__globals__", {})
    kind = type("Board", (Board,), {"_names": names})

    def estimate(state: Any) -> Any:
        has_rows = type(state) is list and state and type(state[0]) is list
        return heuristic(kind(state) if has_rows else state)

    return estimate
