"""Testing a game that is written in Python."""

from __future__ import annotations

import os
from collections.abc import Collection

from . import _native
from ._call import Call
from ._game import Game
from ._game_file import example_of, game_of


def assert_sound(
    game: type | str | os.PathLike[str],
    text: str | None = None,
    *,
    inadmissible: Collection[str] = (),
) -> None:
    """Tests a game on every state that one small puzzle can reach, and raises AssertionError.

    `game` is its class, or "FILE.py". `text` is the puzzle, by default the game's `example`. It must
    have fewer than 500,000 states. The test checks that:

    - the puzzle has a solution;
    - the moves of a state are the same each time, and print differently;
    - different states are drawn differently, and `read` reads a drawing back;
    - `goals` and `predecessors`, if it has them, agree with the moves;
    - each heuristic is admissible, unless `inadmissible` names it, and consistent if it says so;
    - the optimal algorithms find the true distance.
    """
    found = game_of(game)
    tested = Game(found.kind, found.name, doubted=inadmissible)
    text = example_of(found) if text is None else text
    with Call({}) as call:
        fault = _native.check_game(tested, text, call)
    if fault and "read back" in fault:
        fault += "\nGive the game a `draw` that shows the whole puzzle, as `read` takes it."
    if not fault:
        from . import bfs, parse

        solved = bfs(parse(text + "\n", game=found.kind, index=1))
        fault = None if solved else f"its puzzle has no solution: {solved.message}"
    if fault:
        raise AssertionError(f"{found.name} is not sound: {fault}")
