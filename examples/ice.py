"""A puzzle on a grid. Try: search play --game examples/ice.py"""

from __future__ import annotations

from collections.abc import Iterator

import puzzle_search as ps

Cell = tuple[int, int]
WAYS = {"up": (-1, 0), "down": (1, 0), "left": (0, -1), "right": (0, 1)}


class Ice(ps.Problem[Cell]):
    """Slide on ice until a rock or the edge stops you. Stop on G."""

    example = "....#..\n.#.....\n......#\n#......\n..#G...\n...S.#."

    def __init__(self, rows: list[str]) -> None:
        marks = {(r, c): mark for r, row in enumerate(rows) for c, mark in enumerate(row)}
        if sorted("".join(rows).replace(".", "").replace("#", "").replace("@", "GS")) != ["G", "S"]:
            raise ValueError("expected rows of `.` and `#`, with one S and one G")
        self.start, self.goal = (next(at for at in marks if marks[at] in it) for it in ("S@", "G@"))
        self.rows, self.ice = rows, {at for at in marks if marks[at] != "#"}

    @classmethod
    def read(cls, text: str) -> Ice:
        return cls(text.split())

    def successors(self, cell: Cell) -> Iterator[tuple[str, Cell]]:
        for name, (down, right) in WAYS.items():
            row, col = cell
            while (row + down, col + right) in self.ice:
                row, col = row + down, col + right
            if (row, col) != cell:
                yield name, (row, col)

    def is_goal(self, cell: Cell) -> bool:
        return cell == self.goal

    def cells(self, cell: Cell) -> list[str]:
        marks = {**dict.fromkeys(self.ice, "."), self.goal: "G", cell: "S@"[cell == self.goal]}
        rows = enumerate(self.rows)
        return ["".join(marks.get((r, c), "#") for c in range(len(row))) for r, row in rows]

    def draw(self, cell: Cell) -> str:
        return "\n".join(self.cells(cell))

    @ps.consistent
    def heuristic(self, cell: Cell) -> int:
        """One slide for a wrong row, and one for a wrong column."""
        return (cell[0] != self.goal[0]) + (cell[1] != self.goal[1])
