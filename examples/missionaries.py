"""Missionaries and cannibals. Try: search play --game examples/missionaries.py"""

from __future__ import annotations

import re
from collections.abc import Iterator

import puzzle_search as ps

# The left bank and the right bank. M is a missionary, C a cannibal, and B the boat.
Banks = tuple[str, str]


class Missionaries(ps.Problem[Banks]):
    """Take everyone to the right bank. Cannibals may never outnumber missionaries."""

    example = "BCCCMMM ~"

    @classmethod
    def read(cls, text: str) -> Missionaries:
        if not re.fullmatch(r"[BCM\s]*~[BCM\s]*", text) or text.count("B") != 1:
            raise ValueError("expected two banks and one boat, such as `BCCM ~ M`")
        left, right = ("".join(sorted(bank)).strip() for bank in text.split("~"))
        return cls((left, right))

    def successors(self, banks: Banks) -> Iterator[tuple[str, Banks]]:
        here, there = banks if "B" in banks[0] else banks[::-1]
        for crew in "M", "C", "MM", "CC", "CM":
            rest = "".join(one * (here.count(one) - crew.count(one)) for one in "CM")
            after = rest, "".join(sorted(there + crew + "B"))
            is_safe = all(not 0 < bank.count("M") < bank.count("C") for bank in after)
            if crew in here and is_safe:
                yield crew, after if "B" in banks[0] else after[::-1]

    def is_goal(self, banks: Banks) -> bool:
        return banks[0] in ("", "B")

    def draw(self, banks: Banks) -> str:
        return " ~ ".join(banks).strip()

    @ps.admissible
    def heuristic(self, banks: Banks) -> int:
        """Half of those on the left bank, because the boat holds two."""
        return (len(banks[0].strip("B")) + 1) // 2
