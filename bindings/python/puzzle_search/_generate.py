"""Making puzzles of a given difficulty."""

from __future__ import annotations

import warnings
from typing import Any, TypeVar, overload

from . import _native, _options
from ._call import Call
from ._frameworks import starting_at
from ._games import ONLY_FOR_GENERATE
from ._options import Generating, Limits, Unpack
from ._puzzle import Origin, Puzzle, one, or_example
from ._rules import Rules
from ._subject import Subject

P = TypeVar("P")

_MOST_PUZZLES = 100_000


@overload
def generate(
    game: str,
    moves: int | None = None,
    *,
    seed: int | str = 1,
    count: None = None,
    **options: Unpack[Generating],
) -> Puzzle: ...
@overload
def generate(
    game: str,
    moves: int | None = None,
    *,
    seed: int | str = 1,
    count: int,
    **options: Unpack[Generating],
) -> list[Puzzle]: ...
@overload
def generate(
    game: type[P], moves: int, *, seed: int | str = 1, count: None = None, **options: Unpack[Limits]
) -> P: ...
@overload
def generate(
    game: type[P], moves: int, *, seed: int | str = 1, count: int, **options: Unpack[Limits]
) -> list[P]: ...
@overload
def generate(
    game: P, moves: int, *, seed: int | str = 1, count: None = None, **options: Unpack[Generating]
) -> P: ...
@overload
def generate(
    game: P, moves: int, *, seed: int | str = 1, count: int, **options: Unpack[Generating]
) -> list[P]: ...
def generate(
    game: Any,
    moves: int | None = None,
    *,
    seed: int | str = 1,
    count: int | None = None,
    **options: Unpack[Generating],
) -> Any:
    """Makes a puzzle whose shortest solution has exactly `moves` moves, the same for one `seed`.

    `game` is the name of one, whose options such as `size=(4, 4)` are keywords; "graph" makes one
    for an exam. Or it is a puzzle or a problem, and then the result is a copy that starts at one of
    its states whose cheapest solution costs `moves`. A game's class or "FILE.py" stands for its
    `example`. With `count`, it is a list of different ones.

    Raises ValueError if there are too few, and LimitError if one was not found: with neither
    `max_nodes` nor `timeout`, in 30 seconds.
    """
    if not 0 <= (moves or 0) < 2**32:
        raise ValueError(f"moves is from 0 to 2**32 - 1, not {moves}")
    if count is not None and not 1 <= count <= _MOST_PUZZLES:
        raise ValueError(f"count is from 1 to {_MOST_PUZZLES}, not {count}")
    game = or_example(game)
    make = _new if isinstance(game, str) else _rearranged
    made = make(game, (moves, count or 1, str(seed)), options)
    return made if count else made[0]


_Wanted = tuple["int | None", int, str]


def _new(game: str, wanted: _Wanted, options: Generating) -> list[Any]:
    given = {name: value for name, value in options.items() if name not in Limits.__annotations__}
    with Call(options, Generating) as call:
        rules = tuple(sorted(_options.typed(given).items()))
        files = _native.generate(game, rules, wanted, call)
    rules = tuple(rule for rule in rules if rule[0] not in ONLY_FOR_GENERATE)
    return [
        one(Origin(_name(game, wanted, number), file + "\n", "", game, rules))
        for number, file in enumerate(files, 1)
    ]


def _rearranged(problem: Any, wanted: _Wanted, options: Generating) -> list[Any]:
    with Call(options, Limits) as call:
        subject = Subject(problem, lists_own=True)
        puzzle = subject.handle()
        starts, doubt = _native.rearrange(puzzle, wanted, call)
    if doubt:
        warnings.warn(doubt, stacklevel=3)
    if subject.parts:
        return [starting_at(problem, subject.parts, state) for state, _, _ in starts]
    if isinstance(problem, Rules):
        return [problem._starting_at(state) for state, _, _ in starts]

    def read(number: int, drawing: str, place: str | None) -> Any:
        origin = problem._origin._replace(name=_name(problem.source, wanted, number))
        if place is None:
            rules = tuple(puzzle.rules.items())
            return one(origin._replace(content=drawing + "\n", game=problem.game, rules=rules))
        # A place's drawing is not all of its map or graph, so that is read again.
        rules = tuple({**puzzle.rules, "from": place}.items())
        return one(origin._replace(rules=rules), problem.index)

    return [read(number, *start[1:]) for number, start in enumerate(starts, 1)]


def _name(source: str, wanted: _Wanted, number: int) -> str:
    moves, count, seed = wanted
    length = "" if moves is None else f", {moves} moves"
    return f"{source}{length}, seed {seed}" + (f" #{number}" if count > 1 else "")
