"""The pancake puzzle. Try: search --game examples/pancakes.py --board '3 1 4 2 5'"""

from __future__ import annotations

from collections.abc import Iterator

import puzzle_search as ps

Stack = tuple[int, ...]


@ps.consistent
def gap(stack: Stack) -> int:
    """The neighbours whose sizes differ by more than 1. A flip changes only one such pair."""
    return sum(abs(a - b) > 1 for a, b in zip(stack, (*stack[1:], len(stack) + 1)))


class Pancakes(ps.Problem[Stack]):
    """Sort a stack by flipping its top."""

    example = "3 6 1 5 2 4"
    heuristics = {"gap": gap}

    @classmethod
    def read(cls, text: str) -> Pancakes:
        stack = tuple(map(int, text.split()))
        if sorted(stack) != list(range(1, len(stack) + 1)):
            raise ValueError("expected the sizes from 1 up, each once, such as `3 1 2`")
        return cls(stack)

    def successors(self, stack: Stack) -> Iterator[tuple[int, Stack]]:
        for count in range(2, len(stack) + 1):
            yield count, stack[:count][::-1] + stack[count:]

    def is_goal(self, stack: Stack) -> bool:
        return list(stack) == sorted(stack)

    def draw(self, stack: Stack) -> str:
        return " ".join(map(str, stack))

    def cells(self, stack: Stack) -> list[list[int]]:
        return [[size] * size for size in stack]
