"""Try `search --game examples/rules/hanoi.py --quiet`."""

from itertools import permutations

import puzzle_search as ps


class Hanoi(ps.Rules):
    """Move all discs to peg D. A puzzle lists the peg of each disc, from the smallest."""

    example = "A A A A A A A A"

    @classmethod
    def read(cls, text: str) -> "Hanoi":
        pegs, moves = text.split(), []
        for disc in range(len(pegs)):
            for old, new in permutations("ABCD", 2):
                when = {smaller: set("ABCD") - {old, new} for smaller in range(disc)}
                moves.append(ps.Rule(f"{old} to {new}", {**when, disc: old}, set={disc: new}))
        return cls(start=pegs, goal=["D"] * len(pegs), rules=moves)
