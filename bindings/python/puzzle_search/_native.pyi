import os
from collections.abc import Callable, Sequence
from typing import Any, TypedDict, final, type_check_only

from typing_extensions import Self, TypeAlias

from ._call import Call
from ._frameworks import Parts
from ._puzzle import Origin

__all__ = [
    "VERSION",
    "Patterns",
    "Puzzle",
    "Refusal",
    "Replay",
    "Route",
    "Stopped",
    "algorithms",
    "audit",
    "compare",
    "draw",
    "draw_solution",
    "games",
    "generate",
    "grade",
    "main",
    "mark_order",
    "options",
    "own",
    "patterns",
    "prefer_python",
    "read",
    "rearrange",
    "save",
    "solve",
    "tabulate",
    "trace",
    "verify_steps",
    "verify_text",
    "view",
]

_HeuristicArg: TypeAlias = str | tuple[str, Callable[[Any], object]]

VERSION: str

class Refusal(Exception): ...
class Stopped(Exception): ...

@final
class Patterns:
    def estimate(self, state: object) -> float: ...

@final
class Replay:
    def __new__(cls, puzzle: Puzzle, moves: Sequence[str]) -> Self: ...
    def state(self, count: int) -> Any: ...

@final
class Route: ...

@final
class Puzzle:
    @property
    def source(self) -> str: ...
    @property
    def index(self) -> int: ...
    @property
    def game(self) -> str | None: ...
    @property
    def title(self) -> str | None: ...
    @property
    def read_as(self) -> str: ...
    @property
    def best_heuristic(self) -> str: ...
    @property
    def rules(self) -> dict[str, str]: ...
    def start(self) -> Any: ...
    def text(self) -> str: ...
    def html(self, caption: str) -> str: ...

@type_check_only
class _Run(TypedDict):
    record: str
    branching_factor: float | None
    states: list[Any] | None
    actions: list[Any] | None
    route: Route | None

@type_check_only
class _Audit(TypedDict):
    report: str
    status: str
    states: dict[str, list[Any]]
    text: str
    html: str

def games() -> list[tuple[str, str, list[str], list[str]]]: ...
def algorithms() -> list[tuple[str, str, bool]]: ...
def options() -> list[tuple[str, str, str | None, list[tuple[str, str]], bool]]: ...
def save(path: str | os.PathLike[str], content: bytes) -> None: ...
def main(arguments: Sequence[str]) -> int: ...
def own(name: str, parts: Parts) -> Puzzle: ...
def read(origin: Origin, index: int | None, settings: Call) -> list[Puzzle | Exception]: ...
def solve(
    puzzle: Puzzle, algorithm: str | None, heuristic: _HeuristicArg | None, settings: Call
) -> _Run: ...
def compare(
    puzzles: Sequence[Puzzle],
    algorithms: Sequence[str],
    heuristics: Sequence[_HeuristicArg],
    settings: Call,
) -> list[tuple[int, _Run]]: ...
def draw_solution(puzzle: Puzzle, record: str, states: Route | list[Any]) -> tuple[str, str]: ...
def tabulate(records: Sequence[str], extension: str) -> str: ...
def audit(
    puzzle: Puzzle, heuristic: _HeuristicArg, against: _HeuristicArg | None, settings: Call
) -> _Audit: ...
def trace(
    puzzle: Puzzle,
    method: tuple[str | None, _HeuristicArg | None],
    detail: tuple[int | None, bool, str],
    listener: Callable[[str, str, list[Any]], object],
    settings: Call,
) -> tuple[_Run, str]: ...
def verify_text(puzzle: Puzzle, name: str, solution: bytes, settings: Call) -> tuple[str, str]: ...
def verify_steps(
    puzzle: Puzzle, steps: Sequence[Any], are_states: bool, settings: Call
) -> tuple[str, str]: ...
def generate(
    game: str, rules: Sequence[tuple[str, str]], wanted: tuple[int | None, int, str], settings: Call
) -> list[str]: ...
def rearrange(
    puzzle: Puzzle, wanted: tuple[int | None, int, str], settings: Call
) -> list[tuple[Any, str, str | None]]: ...
def mark_order(
    puzzle: Puzzle, method: tuple[str | None, _HeuristicArg | None], answer: bytes, settings: Call
) -> tuple[str, str]: ...
def grade(
    submissions: Sequence[str],
    function: str | None,
    puzzles: Sequence[Puzzle],
    against: _HeuristicArg | None,
    settings: Call,
) -> dict[str, str]: ...
def draw(
    puzzle: Puzzle, method: tuple[str | None, _HeuristicArg | None] | None, settings: Call
) -> tuple[str | None, str, bool]: ...
def prefer_python(program: str | None) -> None: ...
def view(
    puzzle: Puzzle, algorithms: Sequence[str], heuristics: Sequence[_HeuristicArg], settings: Call
) -> tuple[str, str]: ...
def patterns(
    parts: Parts, all: Sequence[tuple[object, object]], additive: bool, settings: Call
) -> Patterns: ...
