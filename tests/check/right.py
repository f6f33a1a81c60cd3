"""Correct searches. The first word of each docstring is the algorithm."""

import copy
import heapq
import itertools
import math
import queue
import random
from collections import deque
from dataclasses import dataclass, field
from types import SimpleNamespace


def zero(state):
    return 0


def best_first(problem, priority, tie=None, reopens=False):
    count = itertools.count()
    tie = tie or (lambda state, g: 0)
    frontier, closed = [(0, 0, 0, problem.start, 0, [])], {}
    while frontier:
        *_, state, g, path = heapq.heappop(frontier)
        if problem.is_goal(state):
            return path
        if state in closed and not (reopens and g < closed[state]):
            continue
        closed[state] = g
        for action, after, cost in problem.successors(state):
            key = priority(after, g + cost), tie(after, g + cost), next(count)
            heapq.heappush(frontier, (*key, after, g + cost, [*path, action]))
    return None


@dataclass(order=True)
class Node:
    f: float
    state: object = field(compare=False)
    parent: object = field(compare=False, default=None)
    action: object = field(compare=False, default=None)
    g: float = field(compare=False, default=0)

    def __eq__(self, other):
        return self.state == other.state


def bfs_tests_on_removal(problem):
    """bfs"""
    frontier, reached = deque([[problem.start]]), {problem.start}
    while frontier:
        path = frontier.popleft()
        if problem.is_goal(path[-1]):
            return path
        for _, state, _ in problem.successors(path[-1]):
            if state not in reached:
                reached.add(state)
                frontier.append([*path, state])
    return None


def bfs_tests_on_generation(problem):
    """bfs"""
    if problem.goal_test(problem.initial):
        return Node(0, problem.initial)
    frontier, reached = deque([Node(0, problem.initial)]), {problem.initial}
    while frontier:
        node = frontier.popleft()
        for action in problem.actions(node.state):
            child = Node(0, problem.result(node.state, action), node, action)
            if problem.goal_test(child.state):
                return child
            if child.state not in reached:
                reached.add(child.state)
                frontier.append(child)
    return None


def bfs_by_layers(problem):
    """bfs"""
    paths, layer = {problem.start: []}, {problem.start}
    while layer:
        for state in filter(problem.is_goal, layer):
            return paths[state]
        new = {s: [*paths[at], a] for at in layer for a, s, _ in problem.successors(at)}
        layer = new.keys() - paths.keys()
        paths = {**new, **paths}
    return []


def bfs_asks_each_layer_twice(problem):
    """bfs"""
    paths, layer = {problem.start: ()}, [problem.start]
    if problem.is_goal(problem.start):
        return ()
    while layer:
        for at in layer:
            for action, state, _ in problem.successors(at):
                if problem.is_goal(state):
                    return (*paths[at], action)
        new = {s: (*paths[at], a) for at in layer for a, s, _ in problem.successors(at)}
        layer = [state for state in new if state not in paths]
        paths = {**new, **paths}
    return False


def bfs_expands_copies(problem):
    """bfs"""
    frontier, closed = [(problem.start, [])], set()
    while frontier:
        state, path = frontier.pop(0)
        if problem.is_goal(state):
            return path
        closed.add(state)
        frontier += [(s, [*path, a]) for a, s, _ in problem.successors(state) if s not in closed]
    return None


def bfs_checks_only_its_path(problem):
    """bfs"""
    frontier = queue.Queue()
    frontier.put([problem.start])
    while not frontier.empty():
        path = frontier.get()
        if problem.is_goal(path[-1]):
            return path, len(path) - 1
        for _, state, _ in problem.successors(path[-1]):
            if state not in path:
                frontier.put([*path, state])
    return None, math.inf


def bfs_looks_up_actions_afterwards(problem):
    """bfs"""
    parents, frontier = {problem.start: None}, [problem.start]
    for state in frontier:
        if problem.is_goal(state):
            path = deque()
            while parents[state] is not None:
                moves = problem.successors(parents[state])
                path.appendleft(next(action for action, to, _ in moves if to == state))
                state = parents[state]
            return path
        for at in range(len(problem.successors(state))):
            after = problem.successors(state)[at][1]
            if after not in parents:
                parents[after] = state
                frontier.append(after)
    raise ValueError("no path")


def bfs_returns_the_order_too(problem):
    """bfs"""
    order, successors = [], problem.successors
    problem.successors = lambda state: order.append(state) or successors(state)
    path = bfs_tests_on_removal(problem)
    return order + (path or [])[-1:], path


def bfs_returns_a_list_with_the_cost(problem):
    """bfs"""
    path = bfs_tests_on_removal(problem)
    return [path, len(path)] if path else (None, None)


def bfs_returns_a_dict(problem):
    """bfs"""
    return {"path": bfs_tests_on_removal(problem), "steps": 3}


def bfs_returns_a_node_with_a_counter(problem):
    """bfs"""
    if (node := bfs_tests_on_generation(problem)) is None: raise LookupError  # fmt: skip
    node.moves = 3
    return node


def bfs_returns_a_node_with_a_position(problem):
    """bfs"""
    node = None
    for state in bfs_tests_on_removal(problem) or []:
        node = SimpleNamespace(parent=node, position=state)
    return node


def dfs_recursive(problem):
    """dfs"""
    seen = set()

    def visit(state):
        seen.add(state)
        if problem.is_goal(state):
            return []
        for action, after, _ in problem.successors(state):
            if after not in seen and (rest := visit(after)) is not None:
                return [action, *rest]
        return None

    return visit(problem.start)


def with_a_stack(problem, marks_on_push, arranged=list):
    stack, seen = [(problem.start, [])], {problem.start} if marks_on_push else set()
    while stack:
        state, path = stack.pop()
        if problem.is_goal(state):
            return path
        if marks_on_push or state not in seen:
            seen.add(state)
            for action, after, _ in arranged(problem.successors(state)):
                if not marks_on_push or after not in seen:
                    seen |= {after} if marks_on_push else set()
                    stack.append((after, [*path, action]))
    return None


def shuffled(moves):
    return random.sample(moves, len(moves))


def dfs_marks_on_pop(problem):
    """dfs"""
    return with_a_stack(problem, False)


def dfs_marks_on_push(problem):
    """dfs"""
    return with_a_stack(problem, True, reversed)


def dfs_in_random_order(problem):
    """dfs"""
    return with_a_stack(problem, random.random() < 0.5, shuffled)


def dfs_checks_only_its_path(problem, path=None):
    """dfs"""
    path = [problem.start] if path is None else path
    if problem.is_goal(path[-1]):
        return path
    onward = [state for _, state, _ in shuffled(problem.successors(path[-1])) if state not in path]
    return next(filter(None, (dfs_checks_only_its_path(problem, [*path, s]) for s in onward)), None)


def dfs_asks_again_when_it_backtracks(problem):
    """dfs"""
    path, seen = [problem.start], {problem.start}
    while path and not problem.is_goal(path[-1]):
        new = [state for _, state, _ in problem.successors(path[-1]) if state not in seen]
        seen.update(new[:1])
        path = path + new[:1] if new else path[:-1]
    return path


def dfs_expands_before_it_tests(problem):
    """dfs"""
    stack, seen = [[problem.startState()]], set()
    while stack:
        path = stack.pop()
        seen.add(path[-1])
        stack += [[*path, s] for _, s, _ in problem.succAndCost(path[-1]) if s not in seen]
        if problem.isEnd(path[-1]):
            return iter(path)
    return "failure"


def ucs_lazy(problem):
    """ucs"""
    return best_first(problem, lambda state, g: g)


def ucs_compares_states_as_cs221_does(problem):
    """ucs"""
    frontier, done = [(0, problem.startState(), [])], set()
    while frontier:
        cost, state, history = heapq.heappop(frontier)
        if problem.isEnd(state):
            return cost, history
        if state not in done:
            done.add(state)
            for step in problem.successorsAndCosts(state):
                heapq.heappush(frontier, (cost + step[2], step[1], [*history, step]))
    return None


def ucs_prices_each_path_again(problem):
    """ucs"""
    frontier, done = [([], problem.getStartState())], []
    while frontier:
        frontier.sort(key=lambda node: problem.getCostOfActionSequence(node[0]))
        path, state = frontier.pop(0)
        if problem.isGoalState(state):
            return path
        if state not in done:
            done.append(state)
            frontier += [([*path, a], s) for s, a, _ in sorted(problem.expand(state))]
    return []


def ucs_replays_each_path(problem):
    """ucs"""

    def price(path):
        steps = zip(path, path[1:])
        return sum(next(c for _, s, c in problem.successors(a) if s == b) for a, b in steps)

    frontier, done = [(0, [problem.start])], set()
    while frontier:
        _, path = frontier.pop(min(range(len(frontier)), key=lambda at: frontier[at][0]))
        if problem.is_goal(path[-1]):
            return {"path": path}
        if path[-1] not in done:
            done.add(path[-1])
            longer = [[*path, state] for _, state, _ in problem.successors(path[-1])]
            frontier += [(price(one), one) for one in longer]
    return None


def ucs_with_buckets(problem):
    """ucs"""
    buckets, done = [[(problem.start, [])]], set()
    for g, bucket in enumerate(buckets):
        for state, path in bucket:
            if problem.is_goal(state):
                return path
            if state not in done:
                done.add(state)
                for action, after, cost in problem.successors(state):
                    buckets += [[] for _ in range(g + cost + 1 - len(buckets))]
                    buckets[g + cost].append((after, [*path, action]))
    return None


class StanfordSolver:
    """ucs"""

    def solve(self, problem):
        self.actions = ucs_lazy(problem)


def greedy_lazy(problem, heuristic):
    """greedy"""
    return best_first(problem, lambda state, g: heuristic(state))


def greedy_reopens(problem, heuristic):
    """greedy"""
    return best_first(problem, lambda state, g: heuristic(state), lambda state, g: g, True)


def greedy_tests_on_generation(problem):
    """greedy"""
    paths, frontier = {problem.initial_state: []}, {problem.initial_state}
    while frontier and not any(map(problem.is_goal, paths)):
        state = min(frontier, key=problem.heuristic)
        frontier.remove(state)
        for action in problem.actions(state):
            if (after := problem.result(state, action)) not in paths:
                paths[after] = [*paths[state], action]
                frontier.add(after)
    return paths.get(problem.goal)


def astar_closed_set(problem, heuristic):
    """astar"""
    return best_first(problem, lambda state, g: g + heuristic(state, problem))


def astar_with_a_limit(problem, most_steps=1000):
    """astar"""
    return astar_closed_set(problem, problem.h) if most_steps > 0 else None


def astar_reopens(problem, heuristic):
    """astar"""
    return best_first(problem, lambda state, g: g + heuristic(state), reopens=True)


def astar_random_ties(problem, heuristic):
    """astar"""
    return best_first(problem, lambda s, g: g + heuristic(s), lambda s, g: random.random())


def astar_deepest_first(problem, heuristic):
    """astar"""
    return best_first(problem, lambda state, g: g + heuristic(state), lambda state, g: -g)


def astar_ties_by_name(problem, heuristic):
    """astar"""
    return best_first(problem, lambda state, g: g + heuristic(state), lambda state, g: str(state))


def astar_unstable_heap(problem, heuristic):
    """astar"""
    frontier, best = [Node(0, problem.getStartState())], {}
    while frontier:
        node = heapq.heappop(frontier)
        if problem.goalTest(node.state):
            return node
        for action in problem.getActions(node.state):
            g = node.g + problem.getCost(node.state, action)
            child = Node(0, problem.getResult(node.state, action), node, action, g)
            if g < best.get(child.state, math.inf):
                best[child.state], child.f = g, g + heuristic(child)
                heapq.heappush(frontier, child)
    return None


def astar_without_a_heap(problem, heuristic):
    """astar"""
    problem = copy.deepcopy(problem)
    frontier, g, parents = {problem.start_node()}, {problem.start_node(): 0}, {}
    while frontier:
        state = min(frontier, key=lambda state: g[state] + heuristic.evaluate(state))
        print("expanding", state)
        if problem.is_goal(state):
            path = []
            while state in parents:
                path, state = [state, *path], parents[state]
            return [state, *path]
        frontier.remove(state)
        for arc in problem.neighbors(state):
            if g[state] + arc.cost < g.get(arc.to_node, math.inf):
                g[arc.to_node], parents[arc.to_node] = g[state] + arc.cost, state
                frontier.add(arc.to_node)
    return None


def astar_stops_as_soon_as_that_is_safe(problem, heuristic):
    """astar"""
    frontier = [(heuristic(problem.start), 0, [problem.start])]
    best = (0, [problem.start]) if problem.is_goal(problem.start) else (math.inf, None)
    while frontier and min(f for f, _, _ in frontier) < best[0]:
        frontier.sort(key=lambda node: -node[0])
        _, g, path = frontier.pop()
        for _, state, cost in problem.successors(path[-1]):
            if problem.is_goal(state) and g + cost < best[0]:
                best = g + cost, [*path, state]
            elif state not in path:
                frontier.append((g + cost + heuristic(state), g + cost, [*path, state]))
    return best[1]


class LabAgent:
    """astar"""

    def __init__(self, game, heuristic):
        self.game, self.heuristic = game, heuristic

    def search(self):
        frontier, visited = [Node(0, self.game)], set()
        while frontier:
            node = heapq.heappop(frontier)
            if node.state.goalReached():
                return node
            if node.state not in visited:
                visited.add(node.state)
                for move in node.state.getPossibleMoves():
                    state = node.state.nextState(move)
                    f = node.g + 1 + self.heuristic(state)
                    heapq.heappush(frontier, Node(f, state, node, move, node.g + 1))
        return None


def bounded(problem, path, g, bound, heuristic, price, checks_path=True):
    """A solution within `bound`, and the lowest f beyond it."""
    if g + heuristic(path[-1]) > bound:
        return None, g + heuristic(path[-1])
    if problem.is_goal(path[-1]):
        return path, None
    lowest = math.inf
    for _, state, cost in problem.successors(path[-1]):
        if not (checks_path and state in path):
            longer = [*path, state]
            found, f = bounded(
                problem, longer, g + price(cost), bound, heuristic, price, checks_path
            )
            if found:
                return found, None
            lowest = min(lowest, f)
    return None, lowest


def deepening(problem, heuristic, price, checks_path=True):
    found, bound = None, heuristic(problem.start)
    while not found and bound < math.inf:
        found, bound = bounded(problem, [problem.start], 0, bound, heuristic, price, checks_path)
    return found


def iddfs_checks_its_path(problem):
    """iddfs"""
    return deepening(problem, zero, lambda cost: 1)


def iddfs_as_a_tree_search(problem):
    """iddfs"""
    return deepening(problem, zero, lambda cost: 1, checks_path=False)


def iddfs_with_a_stack_and_a_largest_depth(problem):
    """iddfs"""
    for limit in range(1, 1000):
        stack, depths = [[problem.start]], {}
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) <= limit and len(path) < depths.get(path[-1], math.inf):
                depths[path[-1]] = len(path)
                stack += [[*path, state] for _, state, _ in shuffled(problem.successors(path[-1]))]
    return None


def iddfs_remembers_successors(problem):
    """iddfs"""
    known, successors = {}, problem.successors
    problem.successors = lambda s: known[s] if s in known else known.setdefault(s, successors(s))
    return iddfs_checks_its_path(problem)


def idastar_checks_its_path(problem, heuristic):
    """idastar"""
    return deepening(problem, heuristic, lambda cost: cost)


def idastar_as_a_tree_search(problem, heuristic):
    """idastar"""
    return deepening(problem, heuristic, lambda cost: cost, checks_path=False)
