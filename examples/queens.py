"""The eight queens, for local search. Try: search --game examples/queens.py --board '1 1 1 1 1 1 1 1' --algorithm annealing"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import combinations

import puzzle_search as ps

Rows = tuple[int, ...]


def attacks(rows: Rows) -> int:
    """The pairs of queens in one row or diagonal. One move can part many, so it is not admissible."""
    pairs = combinations(enumerate(rows), 2)
    return sum(abs(one - other) in (0, right - left) for (left, one), (right, other) in pairs)


class Queens(ps.Problem[Rows]):
    """Each column has one queen. Move them within their columns until none attacks another."""

    example = "1 1 1 1 1 1 1 1"
    heuristics = {"attacks": attacks}

    @classmethod
    def read(cls, text: str) -> Queens:
        rows = tuple(map(int, text.split()))
        if not rows or not all(1 <= row <= len(rows) for row in rows):
            raise ValueError("expected the row of each column's queen, such as `2 4 1 3`")
        return cls(rows)

    def successors(self, rows: Rows) -> Iterator[tuple[str, Rows]]:
        for column, old in enumerate(rows):
            for row in range(1, len(rows) + 1):
                if row != old:
                    yield f"{column + 1} to {row}", (*rows[:column], row, *rows[column + 1 :])

    def is_goal(self, rows: Rows) -> bool:
        return attacks(rows) == 0

    def draw(self, rows: Rows) -> str:
        return " ".join(map(str, rows))

    def cells(self, rows: Rows) -> list[list[str]]:
        return [["Q" if own == row else "" for own in rows] for row in range(1, len(rows) + 1)]
