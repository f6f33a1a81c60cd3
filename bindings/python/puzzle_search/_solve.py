"""The algorithms."""

from __future__ import annotations

import re
import textwrap
from typing import Any, Protocol, cast

from . import _native
from ._call import Call
from ._options import Solving, Unpack
from ._result import Result, result_of
from ._subject import Heuristic, Subject, listed

__all__ = ["ALGORITHMS", "Informed", "Uninformed", "solve"]


def solve(
    problem: object,
    heuristic: Heuristic | None = None,
    *,
    algorithm: str | None = None,
    **options: Unpack[Solving],
) -> Result:
    """Searches for a solution.

    By default, a built-in puzzle or `Rules` gets the fastest optimal method. A problem
    gets A* if it has a heuristic of its own, and otherwise uniform-cost search.

    Args:
        problem: a `Puzzle`, `Rules`, a `Problem`, or one for another library, such as CS188.
        heuristic: the name of a built-in heuristic, or your function. The function takes a state
            and returns a number, or `math.inf` for a dead end. If you name only an informed
            algorithm, it uses the game's best heuristic, or the problem's own.
        algorithm: the name of any search function here. With a heuristic, "astar" by default.
        max_nodes: stop after this many expansions.
        timeout: stop after this many seconds, or a time such as "5m".
        max_memory: stop at this many bytes, or a size such as "2GiB". The default is 3/4 of
            the free memory.
        threads: how many to use; all cores by default, but one if any Python is called.
        progress: show progress during a long search. By default, only in a terminal or a notebook.
        order: if True, `result.order` lists the explored nodes (at most 100,000).
        count_range: if True, `result.count_range` has the fewest and the most nodes that A* can
            expand with any rule for ties.
        {options}

    For `bidirectional`, a `Problem` needs `goals` and `predecessors`. Its heuristic is used only if
    it has a `heuristic_back` too.

    A limit is not an error: the result's status is then "limit". An exception in a function of yours
    ends the search, and is raised from here.
    """
    with Call(options, Solving) as call:
        subject = Subject(problem)
        method = algorithm, subject.heuristic_or_own(heuristic, listed(algorithm))
        return result_of(subject, _native.solve(subject.handle(), method, call))


def _options_help(place: re.Match[str]) -> str:
    """The lines of `solve`'s docstring that come from the engine's table of options."""
    lines = []
    for key, about, default, choices, _ in _native.options():
        lines.append(f"{key}: {about}." + (f" The default is {default}." if default else ""))
        lines += [f'    "{name}": {meaning}' for name, meaning in choices]
    return textwrap.indent("\n".join(lines), place[1])


# Python 3.13 removes a docstring's indentation, and `python -OO` removes the docstring.
solve.__doc__ = re.sub(r"( *)\{options\}", _options_help, solve.__doc__ or "")


class Uninformed(Protocol):
    """The function of an algorithm that takes no heuristic."""

    def __call__(self, problem: object, **options: Unpack[Solving]) -> Result:
        """Searches `problem` with this algorithm. See `solve` for the options."""


class Informed(Protocol):
    """The function of an algorithm that takes a heuristic."""

    def __call__(
        self, problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
    ) -> Result:
        """Searches `problem` with this algorithm. See `solve` for the heuristic and the options."""


def _function(name: str, about: str, is_informed: bool) -> Informed | Uninformed:
    def informed(
        problem: object, heuristic: Heuristic | None = None, **options: Unpack[Solving]
    ) -> Result:
        return solve(problem, heuristic, algorithm=name, **options)

    def uninformed(problem: object, **options: Unpack[Solving]) -> Result:
        return solve(problem, algorithm=name, **options)

    function: Any = informed if is_informed else uninformed
    function.__name__ = function.__qualname__ = called = name.replace("-", "_")
    example = f"ps.{called}(puzzle, my_heuristic)" if is_informed else f"ps.{called}(puzzle)"
    function.__doc__ = f"{about}.\n\nFor example: `{example}`. See `solve` for the arguments."
    return cast("Informed | Uninformed", function)


# One function for each row of the engine's table of algorithms. Pickle finds them in this module.
ALGORITHMS = {row[0].replace("-", "_"): _function(*row) for row in _native.algorithms()}
globals().update(ALGORITHMS)
