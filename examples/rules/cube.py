"""Try `search --game examples/rules/cube.py --quiet`."""

import puzzle_search as ps

# The stickers are numbered row by row. A quarter turn moves each of these four to the next.
TURNS = {
    "U": [(0, 1, 3, 2), (4, 8, 16, 20), (5, 9, 17, 21)],
    "R": [(4, 5, 7, 6), (9, 1, 22, 13), (11, 3, 20, 15)],
    "F": [(8, 9, 11, 10), (2, 4, 13, 19), (3, 6, 12, 17)],
}


class Cube(ps.Rules):
    """The 2x2x2 cube. Its rows are the faces U, R, F, D, L and B. The corner DLB never moves."""

    example = "LDDF\nDBBB\nFLRL\nFUDU\nURLU\nRFRB"

    @classmethod
    def read(cls, text: str) -> "Cube":
        rules = [
            ps.Rule(face + mark, copy={four[i]: four[i - n] for four in cycles for i in range(4)})
            for face, cycles in TURNS.items()
            for n, mark in enumerate(["", "2", "'"], 1)
        ]
        return cls([list(row) for row in text.split()], [4 * face for face in "URFDLB"], rules)
