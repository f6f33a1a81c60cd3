"""Try `search --game examples/rules/pancakes.py --stats`."""

import puzzle_search as ps


class Pancakes(ps.Rules):
    """Sort a stack of pancakes by flipping its top."""

    example = "7 11 3 12 5 1 9 2 10 6 4 8"

    @classmethod
    def read(cls, text: str) -> "Pancakes":
        stack = [int(size) for size in text.split()]
        flips = [
            ps.Rule(f"flip {k}", copy={i: k - 1 - i for i in range(k)})
            for k in range(2, len(stack) + 1)
        ]
        return cls(start=stack, goal=sorted(stack), rules=flips)
