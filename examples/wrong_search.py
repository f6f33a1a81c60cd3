"""A uniform-cost search with one bug. To find it:

search check examples/wrong_search.py:cheapest --algorithm ucs
"""

from typing import Any


def cheapest(problem: Any) -> "list[str] | None":
    if problem.is_goal(problem.start):
        return [problem.start]
    frontier, expanded = [(0, [problem.start])], set()
    while frontier:
        frontier.sort(key=lambda node: node[0])
        g, path = frontier.pop(0)
        if path[-1] not in expanded:
            expanded.add(path[-1])
            for _, state, cost in problem.successors(path[-1]):
                if problem.is_goal(state):
                    return [*path, state]
                frontier.append((g + cost, [*path, state]))
    return None
