"""The package `puzzle_search`, as far as a game needs it. The playground does the searching."""

from puzzle_search._problem import Problem, admissible, consistent

__all__ = ["Problem", "admissible", "consistent"]


def __getattr__(name: str) -> object:
    raise AttributeError(f"the playground has no ps.{name}; it has ps.{', ps.'.join(__all__)}")
