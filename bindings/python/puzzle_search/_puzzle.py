"""The built-in games, and reading their puzzles."""

from __future__ import annotations

import itertools
import os
from collections.abc import Callable, Mapping
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, TypeVar, Union, overload

from . import _games, _native, _options
from ._call import Call
from ._game_file import example_of, game_of, is_python_game
from ._options import Unpack

P = TypeVar("P")
_Path = Union[str, "os.PathLike[str]"]

# A puzzle keeps its file, so that it can be pickled. The command reads files of any size.
_MOST_BYTES = 256 << 20


class Game(NamedTuple):
    """What a game is, the names of its heuristics, and its keywords for `load` and `parse`."""

    about: str
    heuristics: list[str]
    options: list[str]


def games() -> dict[str, Game]:
    """The built-in games, by name."""
    return {
        name: Game(about, heuristics, ["from_" if one == "from" else one for one in options])
        for name, about, heuristics, options in _native.games()
    }


class Origin(NamedTuple):
    """The text of some puzzles, as a file's bytes or as typed, and how to read it."""

    name: str
    content: bytes | str
    folder: str
    game: Any
    rules: tuple[tuple[str, str], ...]


class Puzzle:
    """One board of a built-in game. `load`, `load_all`, `parse` and `generate` make them."""

    def __init__(self, _origin: Origin, _index: int) -> None:
        if not isinstance(_origin, Origin):
            raise TypeError("make a Puzzle with load() or parse()")
        self._origin, self._index = _origin, _index

    @cached_property
    def _handle(self) -> _native.Puzzle:
        with Call({}):
            return _sound(_read_again(self._origin)[self._index - 1])

    def __reduce__(self) -> tuple[Any, ...]:
        return Puzzle, (self._origin, self._index)

    @property
    def game(self) -> str:
        """The name of its game."""
        return self._handle.game or ""

    @property
    def source(self) -> str:
        """The name of its file."""
        return self._origin.name

    @property
    def index(self) -> int:
        """Its number in that file, from 1."""
        return self._index

    @property
    def title(self) -> str | None:
        """What its file calls it."""
        return self._handle.title

    @property
    def read_as(self) -> str:
        """What its file was read as: the game, the form, the size and the target."""
        return self._handle.read_as

    @property
    def start(self) -> Any:
        """Its board, as a heuristic is given it."""
        return self._handle.start()

    @property
    def heuristics(self) -> list[str]:
        """The names of its game's heuristics, from "zero" to the strongest."""
        return self._handle.heuristics

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Puzzle) and self.__reduce__() == other.__reduce__()

    def __hash__(self) -> int:
        return hash((self._origin, self._index))

    def __repr__(self) -> str:
        return f"Puzzle(game={self.game!r}, source={self.source!r}, index={self.index})"

    def __str__(self) -> str:
        return self._handle.text()

    def _repr_html_(self) -> str:
        number = f" #{self.index}" if self.index > 1 else ""
        title = f" ({self.title})" if self.title else ""
        return self._handle.html(f"{self.game}: {self.source}{number}{title}")


@overload
def load(path: _Path, *, game: type[P], index: int | None = None) -> P: ...
@overload
def load(
    path: _Path, *, game: str | None = None, index: int | None = None, **rules: Unpack[_games.Rules]
) -> Puzzle: ...
def load(path: _Path, *, game: Any = None, index: int | None = None, **rules: Any) -> Any:
    """Reads the puzzle in a file, in any form that the `search` command reads.

    `game` is needed only if it cannot be detected from the content. `index` picks one of several puzzles,
    from 1. The other keywords are the game's options, such as `metric="slides"`; `games()` lists
    them.

    `game` may also be your own: "FILE.psvn", a class that has `read`, or "FILE.py". For the last
    two, the result is what `read` returns.

    Raises ValueError, with the place marked, if the file holds no puzzle, or several.
    """
    return one(_of_file(path, game, rules), index)


@overload
def load_all(path: _Path, *, game: type[P]) -> list[P]: ...
@overload
def load_all(
    path: _Path, *, game: str | None = None, **rules: Unpack[_games.Rules]
) -> list[Puzzle]: ...
def load_all(path: _Path, *, game: Any = None, **rules: Any) -> list[Any]:
    """Reads every puzzle in a file. The keywords are those of `load`."""
    return _read(_of_file(path, game, rules), None)


@overload
def parse(board: str, *, game: type[P], index: int | None = None) -> P: ...
@overload
def parse(
    board: object,
    *,
    game: str | None = None,
    index: int | None = None,
    **rules: Unpack[_games.Rules],
) -> Puzzle: ...
def parse(board: object, *, game: Any = None, index: int | None = None, **rules: Any) -> Any:
    """Reads a puzzle from text, a list of rows, an array, or a graph: a dict, or networkx's.

    On one line of text, "/" ends a row. The keywords are those of `load`.

    >>> parse([[1, 2], [0, 3]]).game
    'fifteen'
    """
    if _games.is_graph(board):
        named = _checked(_games.with_names(board, rules))
        text = _games.as_text(board)
        return one(Origin(_games.GRAPH, text, "", game or _games.GRAPH, named), index)
    if not isinstance(board, os.PathLike):
        content = board if isinstance(board, (str, bytes)) else _options.as_json(board)
        try:
            return one(Origin("board", content, "", game, _checked(rules)), index)
        except ValueError:
            if not (isinstance(board, str) and os.path.isfile(board)):
                raise
    raise TypeError(f"{os.fspath(board)!r} is the name of a file; read it with load()")


def one(origin: Origin, index: int | None = None) -> Any:
    """The only puzzle of `origin`, or the one of that number."""
    if index is not None and index < 1:
        raise ValueError(f"index counts from 1, as in results, and cannot be {index}")
    first, *more = _read(origin, index)
    if more:
        advice = "pick one with index=N, or read them all with load_all()"
        raise ValueError(f"{origin.name} holds {len(more) + 1} puzzles; {advice}")
    return first


def or_example(game: Any) -> Any:
    """The example of a game's class or file. Anything else is returned as it is."""
    if not is_python_game(game):
        return game
    found = game_of(game)
    return one(Origin("example", example_of(found).encode(), "", found.kind, ()), 1)


def read_file(path: str | os.PathLike[str]) -> bytes:
    """The bytes of a file that is not too large."""
    with open(os.fspath(path), "rb") as file:
        # One read of the whole limit would set that much memory aside.
        blocks = iter(lambda: file.read(1 << 20), b"")
        content = b"".join(itertools.islice(blocks, (_MOST_BYTES >> 20) + 1))
    if len(content) > _MOST_BYTES:
        raise ValueError(f"{path} is over {_MOST_BYTES >> 20} MiB; the search command takes more")
    return content


def _of_file(path: _Path, game: Any, rules: Mapping[str, object]) -> Origin:
    # A name that is not valid in the system's encoding is only for showing.
    name = os.fsdecode(path).encode(errors="replace").decode()
    folder = os.path.dirname(os.path.abspath(path))
    return Origin(name, read_file(path), folder, game, _checked(rules))


def _checked(rules: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
    rules = {"from_" if name == "from" else name: value for name, value in rules.items()}
    _options.check(rules, _games.Rules.__annotations__)
    return tuple(sorted(_options.typed(rules).items()))


def _read(origin: Origin, index: int | None) -> list[Any]:
    with Call({"progress": False}) as call:
        if is_python_game(origin.game):
            game, problems = game_of(origin.game), list[Any]()
            game.on_read = problems.append
            read = [_sound(one) for one in _native.read(origin._replace(game=game), index, call)]
            return problems[-len(read) :]
        if isinstance(origin.game, os.PathLike):
            origin = origin._replace(game=os.fspath(origin.game))
        handles = [_sound(read) for read in _native.read(origin, index, call)]
    puzzles = [Puzzle(origin, handle.index) for handle in handles]
    for puzzle, handle in zip(puzzles, handles):
        puzzle._handle = handle
    return puzzles


# A worker process is sent a file's puzzles one by one, and reads the file only once.
_read_again: Callable[[Origin], list[_native.Puzzle | Exception]] = lru_cache(maxsize=2)(
    lambda origin: _native.read(origin, None, Call({"progress": False}))
)


def _sound(read: _native.Puzzle | Exception) -> _native.Puzzle:
    if isinstance(read, Exception):
        raise read
    return read
