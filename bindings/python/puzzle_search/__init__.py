"""State-space search for AI courses: BFS, A* and IDA*, on puzzles and on problems of your own.

>>> import puzzle_search as ps
>>> tiles = ps.parse("4 1 3 / 0 2 6 / 7 5 8")
>>> ps.astar(tiles, "manhattan").moves
['U', 'R', 'D', 'D', 'R']
>>> doubling = ps.Problem(1, lambda n: [("double", 2 * n), ("add", n + 1)], lambda n: n == 10)
>>> ps.bfs(doubling).states
[1, 2, 4, 5, 10]

Start with `load`, `Problem` or `Rules`, and `solve`. Then `check` checks your search, `audit` checks your
heuristic, `compare` makes tables of results, and `trace`, `steps` and `view` show a search step
by step.
"""

from . import _native, _solve
from ._assignment import Mark, Scorecard, Scorecards, grade_assignment
from ._audit import Audit, audit
from ._call import LimitError
from ._check import Check, Fault, check
from ._compare import Comparison, compare
from ._draw import Figure, draw
from ._games import rushhour
from ._generate import generate
from ._grade import Grade, Gradebook, grade
from ._paths import ShortestPath, k_shortest_paths
from ._patterns import pattern_database
from ._play import PlaySession, play
from ._problem import Problem, admissible, consistent
from ._puzzle import Puzzle, games, load, load_all, parse
from ._result import ClosestPath, Result
from ._rules import Rules
from ._solve import solve
from ._sound import assert_sound
from ._statement import Rule
from ._trace import Step, Trace, steps, trace
from ._verify import Marking, Verification, verify
from ._view import Page, view

__version__: str = _native.VERSION

# Each algorithm of the engine is a function here. These lines only give type checkers their types.
annealing: _solve.Informed
anytime: _solve.Informed
astar: _solve.Informed
beam: _solve.Informed
bfs: _solve.Uninformed
bidirectional: _solve.Informed
dfbnb: _solve.Informed
dfs: _solve.Uninformed
dls: _solve.Uninformed
greedy: _solve.Informed
hill_climbing: _solve.Informed
idastar: _solve.Informed
iddfs: _solve.Uninformed
rbfs: _solve.Informed
ucs: _solve.Uninformed
wastar: _solve.Informed
globals().update(_solve.ALGORITHMS)

__all__ = ["Audit", "Comparison", "Figure", "Grade", "Gradebook", "LimitError", "Marking", "Page"]
__all__ += ["Problem", "Puzzle", "Result", "Rule", "Rules", "Step", "Trace", "Verification"]
__all__ += ["Check", "Fault", "Mark", "Scorecard", "Scorecards", "check", "grade_assignment"]
__all__ += ["games", "generate", "load", "load_all", "parse", "pattern_database", "rushhour"]
__all__ += ["audit", "compare", "draw", "grade", "solve", "steps", "trace", "verify", "view"]
__all__ += [
    "ClosestPath",
    "PlaySession",
    "ShortestPath",
    "admissible",
    "assert_sound",
    "consistent",
    "k_shortest_paths",
    "play",
]
__all__ += ["bfs", "dfs", "dls", "iddfs", "ucs"]
__all__ += ["annealing", "beam", "dfbnb", "hill_climbing", "rbfs"]
__all__ += ["anytime", "astar", "bidirectional", "greedy", "idastar", "wastar"]
__all__.extend(name for name in _solve.ALGORITHMS if name not in __all__)
