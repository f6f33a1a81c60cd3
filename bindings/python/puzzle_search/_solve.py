"""The algorithms."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from . import _native
from ._call import Call
from ._options import Solving
from ._puzzle import parse
from ._result import Result, result_of
from ._subject import Heuristic, Subject, listed

if TYPE_CHECKING:
    from typing_extensions import Unpack


def solve(
    problem: object,
    heuristic: Heuristic | None = None,
    *,
    algorithm: str | None = None,
    **options: Unpack[Solving],
) -> Result:
    """Searches for a solution.

    With nothing named, a built-in puzzle gets the quickest method that proves the optimum. A problem
    gets A* if it has a heuristic of its own, and otherwise uniform cost.

    Args:
        problem: a `Puzzle`, a `Problem`, or one written for aima-python, CS188 or simpleai.
        heuristic: the name of one of the game's, or a function that returns a number, and
            `math.inf` for a dead end. For a named algorithm, by default the game's best or the
            problem's own.
        algorithm: the name of any search function here. With a heuristic, "astar" by default.
        max_nodes: stop after this many expansions.
        timeout: stop after this many seconds, or a time such as "5m".
        max_memory: stop at this many bytes, or a size such as "2GiB". By default, at most of
            what is free.
        threads: how many to use; all cores by default, but one if any Python is called.
        progress: whether long work shows a line; by default, in a terminal or a notebook.
        weight: what `wastar` multiplies estimates by; 2 by default.
        tie_break: which node goes first among equals: "low-h" (the default), "fifo", "lifo",
            "name", "path" or "listed".
        duplicates: when a state is queued again: "eager" (the default), "no-reopen", "lazy", "path"
            or "tree".
        goal_test: when a node is tested: "removed" (the default) or "generated".
        convention: searches and counts as "aima", "berkeley" or "swarthmore" does. A rule that
            is given overrides it.
        order: whether the result has the `order` of the nodes, of which it allows 100,000.
        frontier: "heap" (the default) or "buckets", which give the same order.

    A limit is no error: the result's status is then "limit". An exception in a function of yours
    ends the search, and is raised from here.
    """
    with Call(options, Solving) as call:
        subject = Subject(problem)
        guide = subject.guide_or_own(heuristic, listed(algorithm))
        return result_of(subject, _native.solve(subject.handle(), algorithm, guide, call))


def bfs(problem: object, **options: Unpack[Solving]) -> Result:
    """Breadth-first search, which finds the fewest moves, as it examines nodes by depth.

    See `solve` for the arguments.
    """
    return solve(problem, algorithm="bfs", **options)


def dfs(problem: object, **options: Unpack[Solving]) -> Result:
    """Depth-first search, which finds some solution in a finite space, and promises no more.

    See `solve` for the arguments.
    """
    return solve(problem, algorithm="dfs", **options)


def iddfs(problem: object, **options: Unpack[Solving]) -> Result:
    """Iterative deepening: the fewest moves in little memory, as it tries each depth in turn.

    See `solve` for the arguments.
    """
    return solve(problem, algorithm="iddfs", **options)


def ucs(problem: object, **options: Unpack[Solving]) -> Result:
    """Uniform-cost search, which finds the cheapest solution, as it examines nodes by cost.

    See `solve` for the arguments.
    """
    return solve(problem, algorithm="ucs", **options)


def greedy(
    problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
) -> Result:
    """Greedy best-first search, which follows the lowest estimate to some solution.

    See `solve` for the arguments.
    """
    return solve(problem, heuristic, algorithm="greedy", **options)


def astar(
    problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
) -> Result:
    """A*, which examines nodes by g + h: the cheapest solution, if h never overestimates.

    See `solve` for the arguments.
    """
    return solve(problem, heuristic, algorithm="astar", **options)


def wastar(
    problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
) -> Result:
    """A* by g + weight * h: within `weight` times the cheapest, if h never overestimates.

    See `solve` for the arguments.
    """
    return solve(problem, heuristic, algorithm="wastar", **options)


def idastar(
    problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
) -> Result:
    """IDA*, which raises a bound on g + h in steps: the guarantee of A*, in little memory.

    See `solve` for the arguments.
    """
    return solve(problem, heuristic, algorithm="idastar", **options)


def anytime(
    problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
) -> Result:
    """Better and better solutions, until one is proven or `timeout` (10 s by default) is up.

    See `solve` for the arguments.
    """
    return solve(problem, heuristic, algorithm="anytime", **options)


def bidirectional(
    problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
) -> Result:
    """A search from both ends: the cheapest solution, if any heuristic is consistent towards each.

    A `Problem` needs `goals` and `predecessors`, and uses its heuristic only if it has a
    `heuristic_back` too. See `solve` for the arguments.
    """
    return solve(problem, heuristic, algorithm="bidirectional", **options)


def rushhour(heuristic: int | Heuristic, rows: Sequence[str]) -> None:
    """The Rush Hour assignment's function: prints each board of the solution, and two totals.

    `heuristic` is 0 for the blocking heuristic, 1 for the better one, or a function of your own.
    """
    named = str(heuristic) if isinstance(heuristic, int) else heuristic
    print(astar(parse(rows, game="rushhour"), named))
