"""Runs a game that is written in Python, for `src/python.rs`, which knows its states by number."""

import itertools
import json
import math
import os
import sys
from collections.abc import Callable, Iterable
from numbers import Real
from typing import Any

import runner
from visitor import free_traceback, module_of

from puzzle_search._frameworks import Parts, of_state
from puzzle_search._game import Game, Refusal, explained, split

MOST_SUCCESSORS = 1_000_000


class Puzzle:
    """A problem, and each state that has been seen. The start is number 0."""

    def __init__(self, parts: Parts) -> None:
        self.parts = parts
        self.states: list[Any] = []
        self.numbers: dict[Any, int] = {}
        self.number(parts.start)

    def number(self, state: object) -> int:
        try:
            hash(state)
        except TypeError as error:
            fix = "use a tuple for a list, and a frozenset for a set"
            raise Refusal(f"a state must be hashable, and {state!r:.200} is not; {fix}") from error
        number = self.numbers.setdefault(state, len(self.states))
        if number == len(self.states):
            self.states.append(state)
        return number

    def moves(self, listed: Callable[[Any], Any], state: object) -> list[tuple[str, int, float]]:
        given, moves = listed(state), []
        shape = "a list of (action, state) or (action, state, cost)"
        if not isinstance(given, Iterable) or isinstance(given, (str, dict)):
            raise Refusal(f"the successors of {state!r:.200} are {given!r:.200}; return {shape}")
        for count, move in enumerate(given):
            if count == MOST_SUCCESSORS:
                raise Refusal(f"the state {state!r:.200} has more than {count} successors")
            if not isinstance(move, (tuple, list)) or len(move) not in (2, 3):
                raise Refusal(f"a successor of {state!r:.200} is {move!r:.200}; return {shape}")
            action, after = move[1::-1] if self.parts.has_state_first else move[:2]
            cost = move[2] if len(move) == 3 else 1
            if not isinstance(cost, Real) or not float(cost) >= 0:
                raise Refusal(f"the cost in {move!r:.200} must be a number, 0 or more")
            if cost != math.inf:
                moves.append((text_of(action), self.number(after), float(cost)))
        return moves

    def successors(self, state: object) -> object:
        return self.moves(self.parts.successors, state)

    def predecessors(self, state: object) -> object:
        return self.moves(self.parts.predecessors, state) if self.parts.predecessors else []

    def goals(self, _: object) -> object:
        return self.parts.goals and [*map(self.number, self.parts.goals())]

    def is_goal(self, state: object) -> bool:
        answer = self.parts.is_goal(state)
        if answer and isinstance(answer, Iterable):
            raise Refusal(f"the goal test returned {answer!r:.200}; return True or False")
        return bool(answer)

    def draw(self, state: object) -> str:
        drawing = self.parts.draw(state)
        if drawing is None:
            raise Refusal("draw returned None; return the text, and do not print it")
        return text_of(drawing)

    def show(self, state: object) -> str:
        return str(runner.shown(state))

    def labels(self, state: object) -> object:
        return self.parts.labels and self.parts.labels(state)

    def estimate(self, state: object, heuristic: int) -> "float | None":
        listed = self.parts.heuristics[heuristic]
        try:
            estimate = float(runner.checked(listed.function(state)))
        except runner.Mistake as error:
            raise Refusal(f"the heuristic {listed.name} {error}") from None
        return None if estimate == math.inf else estimate


class Loaded:
    """The game that was run last, and the puzzles that the engine holds."""

    def __init__(self) -> None:
        self.source = ("", "")
        self.game: Any = None
        self.puzzles: dict[int, Puzzle] = {}
        self.next_number = itertools.count()

    def load(self, name: str, code: str) -> "str | None":
        """Runs the file, unless it has just done so. Returns any mistake as JSON text."""
        if (name, code) != self.source:
            self.source, file = (name, ""), os.path.basename(split(name)[0])
            try:
                # A heuristic may import it by this name.
                stem = os.path.splitext(file)[0]
                is_free = stem not in sys.stdlib_module_names and stem not in OWN_MODULES
                module = module_of(code, file, stem if is_free else f"{stem}_game", "games")
                self.game, self.source = Game.in_module(module, name), (name, code)
            except BaseException as error:  # noqa: BLE001 - the user must see even `exit()`
                return self.mistake(error)
        return None

    def call(self, name: str, arguments: str) -> str:
        """The answer as JSON, or else `!` and a mistake."""
        given = json.loads(arguments)
        state: tuple[object, ...] = ()
        try:
            if name == "describe":
                return str(self.game.description())
            if name == "read":
                return json.dumps(self.read(*given))
            if name == "forget":
                return json.dumps(bool(self.puzzles.pop(given[0], None)))
            puzzle = self.puzzles[given[0]]
            state = (puzzle.states[given[1]],)
            return json.dumps(getattr(puzzle, name)(*state, *given[2:]))
        except BaseException as error:  # noqa: BLE001
            return "!" + self.mistake(error, *state)

    def read(self, text: str) -> object:
        try:
            parts = self.game.read(text)
        except Refusal as refusal:
            return {"Refusal": str(refusal)}
        if isinstance(parts, str):
            return {"Rules": parts}
        number = next(self.next_number)
        self.puzzles[number] = Puzzle(parts)
        has = {"has_cells": bool(parts.labels), "has_goals": bool(parts.goals)}
        return {
            "Problem": {"number": number, "heuristics": [it[:3] for it in parts.heuristics], **has}
        }

    def estimate(self, heuristic: Callable[..., Any], puzzle: int, state: int) -> Any:
        """What the user's own `heuristic` says."""
        own = self.puzzles[puzzle]
        return of_state(own.parts.style, heuristic, lambda: own.parts.problem)(own.states[state])

    def mistake(self, error: BaseException, *state: object) -> str:
        file, line, entry = split(self.source[0])[0], None, error.__traceback__
        path = os.path.join("games", os.path.basename(file))
        while entry:
            line = entry.tb_lineno if entry.tb_frame.f_code.co_filename == path else line
            entry = entry.tb_next
        if isinstance(error, SyntaxError) and error.filename == path:
            line = error.lineno
        lines = [explained(error), *(f"The state was {runner.shown(one)}" for one in state)]
        free_traceback(error)
        message = "\n".join(lines[:1] if isinstance(error, Refusal) else lines)
        place = {"line": line} if line else None
        return json.dumps({"message": message.replace(path, file), "place": place, "isGame": True})


def text_of(value: object) -> str:
    return str(value).rstrip("\n") or "''"


OWN_MODULES = {*sys.modules, "puzzle_search"}
loaded = Loaded()
