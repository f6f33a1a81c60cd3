"""The package `puzzle_search`, as far as a game needs it. The playground does the searching."""

from puzzle_search._problem import Problem, admissible, consistent
from puzzle_search._statement import Rule
from puzzle_search._statement import Statement as Rules

__all__ = ["Problem", "Rule", "Rules", "admissible", "consistent"]


def __getattr__(name: str) -> object:
    raise AttributeError(f"the playground has no ps.{name}; it has ps.{', ps.'.join(__all__)}")
