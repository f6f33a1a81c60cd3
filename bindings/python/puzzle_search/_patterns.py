"""Heuristics that are made from a simpler version of a problem."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable
from typing import Any, Union

from . import _native
from ._call import Call
from ._frameworks import parts_of
from ._options import Limits, Unpack
from ._puzzle import Puzzle
from ._rules import Rules

Simplify = Callable[[Any], Hashable]
Pattern = Union[Simplify, tuple[Simplify, Callable[[Any, Any], object]]]


def pattern_database(
    problem: object,
    patterns: Iterable[Pattern],
    *,
    additive: bool = False,
    **limits: Unpack[Limits],
) -> Callable[[Any], float]:
    """A heuristic that looks up the exact distances of simplified states.

    The tables are built at once, backwards from the problem's `goals`. If the patterns are as below,
    the heuristic is admissible, and consistent unless two states have one `hash`; `audit` checks it.

    Args:
        patterns: each a function that forgets part of a state. The problem's own moves must work on
            what it returns, and a real move must be one of those, or change nothing. It may be
            paired with `pays_for(before, after)`, which says whether such a move counts.
        additive: add the distances, and do not take the greatest. No move may then count twice.
    """
    if isinstance(problem, Puzzle):
        advice = 'sliding tiles and Rush Hour have the heuristic "pdb"'
        raise TypeError(f"this is for a problem of your own; {advice}")
    if isinstance(problem, Rules):
        raise TypeError('Rules choose their own pattern databases; use the heuristic "auto"')
    parts = parts_of(problem)
    if parts.goals is None:
        advice = "give the problem `goals` and `predecessors`"
        raise ValueError(f"a pattern database is built backwards; {advice}")
    pairs = [one if isinstance(one, tuple) else (one, None) for one in patterns]
    with Call(limits, Limits) as call:
        # An error may show a simplified state, which the problem's own `draw` need not accept.
        tables = _native.patterns(parts._replace(draw=repr), pairs, additive, call)

    def pdb(state: Any) -> float:
        return tables.estimate(state)

    return pdb
