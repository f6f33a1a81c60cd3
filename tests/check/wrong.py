"""Wrong searches. Each docstring has the algorithm, the status, and the kind of the first fault."""

import heapq
import itertools
import math
import os
import queue
import time

import right


def search(problem, priority, *, bug=None, closed=None):
    """A best-first search. `priority` takes the parent's priority, g, the move's cost and the path."""
    count, closed = itertools.count(), set() if closed is None else closed
    frontier, reached = [(0, 0, [problem.start], 0)], {problem.start}
    while frontier:
        f, _, path, g = heapq.heappop(frontier)
        if problem.is_goal(path[-1]) and bug != "only on generation":
            return path
        if path[-1] in closed and bug != "tree":
            continue
        closed.add(path[-1])
        for _, state, cost in problem.successors(path[-1])[: 2 if bug == "two moves" else None]:
            if bug in ("early", "only on generation") and problem.is_goal(state):
                return [*path, state]
            if state not in reached or bug != "first path":
                reached.add(state)
                own = priority(f, g + cost, cost, [*path, state])
                heapq.heappush(frontier, (own, next(count), [*path, state], g + cost))
        if bug == "beam":
            frontier = sorted(frontier)[:8]
    return None


def oldest(f, g, cost, path):
    return len(path)


def newest(f, g, cost, path):
    return -len(path)


def cheapest(f, g, cost, path):
    return g


def total(heuristic):
    return lambda f, g, cost, path: g + heuristic(path[-1])


def bfs_with_a_stack(problem):
    """bfs wrong wrong-frontier"""
    return right.dfs_marks_on_push(problem)


def bfs_by_cost(problem):
    """bfs wrong other"""
    return search(problem, cheapest)


def bfs_as_iterative_deepening(problem):
    """bfs wrong other"""
    return search(problem, oldest) if problem.is_goal(problem.start) else deepened(problem)


def deepened(problem):
    return right.iddfs_checks_its_path(problem)


def bfs_never_tests_the_start(problem):
    """bfs wrong misses-start"""
    return search(problem, oldest, bug="only on generation")


def bfs_without_a_closed_set(problem):
    """bfs wrong never-ends"""
    return search(problem, oldest, bug="tree")


def bfs_remembers_letters(problem):
    """bfs wrong never-ends"""
    frontier, seen = [[problem.start]], []
    for path in frontier:
        if problem.is_goal(path[-1]):
            return path
        seen += path[-1]
        frontier += [[*path, s] for _, s, _ in problem.successors(path[-1]) if s not in seen]
    return None


def bfs_backwards(problem):
    """bfs wrong illegal-path"""
    return (search(problem, oldest) or [])[::-1]


def bfs_drops_the_last_move(problem):
    """bfs wrong illegal-path"""
    return (search(problem, oldest) or [])[:-1]


def bfs_drops_the_start(problem):
    """bfs wrong illegal-path"""
    return (search(problem, oldest) or [])[1:]


def bfs_drops_the_first_action(problem):
    """bfs wrong illegal-path"""
    return right.bfs_by_layers(problem)[1:]


def bfs_returns_the_order(problem):
    """bfs wrong illegal-path"""
    order = [problem.start]
    for at, state in enumerate(order):
        if problem.is_goal(state):
            return order[: at + 1]
        order += [after for _, after, _ in problem.successors(state) if after not in order]
    return None


def bfs_returns_the_cost(problem):
    """bfs wrong illegal-path"""
    path = search(problem, oldest)
    return path and len(path) - 1


def bfs_overwrites_parents(problem):
    """bfs wrong other"""
    frontier, paths, done = [problem.start], {problem.start: [problem.start]}, set()
    for state in frontier:
        if problem.is_goal(state):
            return paths[state]
        if state not in done:
            done.add(state)
            for _, after, _ in problem.successors(state):
                if after not in done:
                    paths[after] = [*paths[state], after]
                    frontier.append(after)
    return None


def bfs_with_a_default_set(problem, *, closed=set()):  # noqa: B006
    """bfs wrong keeps-state"""
    return search(problem, oldest, closed=closed)


PATH = []


def bfs_with_a_global_path(problem):
    """bfs wrong keeps-state"""
    PATH.extend(search(problem, oldest) or [])
    return PATH


def bfs_waits_on_an_empty_queue(problem):
    """bfs timeout never-ends"""
    return search(problem, oldest) or queue.Queue().get()


def bfs_pops_an_empty_list(problem):
    """bfs error other"""
    return search(problem, oldest) or [].pop()


def bfs_knows_the_goal_by_name(problem):
    """bfs wrong misses-solution"""
    problem.is_goal = lambda state: state == "G" or state == problem.start == problem.goal
    return search(problem, oldest)


def dfs_with_a_queue(problem):
    """dfs wrong wrong-frontier"""
    return search(problem, oldest)


def dfs_without_a_closed_set(problem, state=None):
    """dfs wrong never-ends"""
    state = problem.start if state is None else state
    if problem.is_goal(state):
        return [state]
    for _, after, _ in problem.successors(state):
        if rest := dfs_without_a_closed_set(problem, after):
            return [state, *rest]
    return None


def dfs_never_backtracks(problem):
    """dfs wrong misses-solution"""
    path = [problem.start]
    while not problem.is_goal(path[-1]):
        new = [state for _, state, _ in problem.successors(path[-1]) if state not in path]
        if not new:
            return None
        path.append(new[0])
    return path


def dfs_with_a_depth_limit(problem):
    """dfs wrong misses-solution"""
    return right.bounded(problem, [problem.start], 0, 25, right.zero, lambda cost: 1)[0]


def dfs_not_written(problem):
    """dfs wrong misses-solution"""


def ucs_counts_moves(problem):
    """ucs wrong counts-moves"""
    return search(problem, oldest)


def ucs_by_the_last_move(problem):
    """ucs wrong forgets-path-cost"""
    return search(problem, lambda f, g, cost, path: cost)


def ucs_tests_on_generation(problem):
    """ucs wrong early-goal-test"""
    return search(problem, cheapest, bug="early")


def ucs_keeps_the_first_path(problem):
    """ucs wrong keeps-first-path"""
    return search(problem, cheapest, bug="first path")


def ucs_takes_the_highest(problem):
    """ucs wrong other"""
    return search(problem, lambda f, g, cost, path: -g)


def ucs_rounds_costs(problem):
    """ucs wrong other"""
    return search(problem, lambda f, g, cost, path: int(g))


def with_a_table(problem, priority, moves_parent=True, stops=True):
    frontier, g, paths = {problem.start}, {problem.start: 0}, {problem.start: [problem.start]}
    first = {problem.start: 0}
    while frontier:
        state = min(frontier, key=lambda state: (priority(g[state], first[state]), str(state)))
        frontier.remove(state)
        if problem.is_goal(state) and stops:
            break
        for _, after, cost in problem.successors(state):
            if g[state] + cost < g.get(after, math.inf):
                if moves_parent or after not in paths:
                    paths[after] = [*paths[state], after]
                g[after] = g[state] + cost
                first.setdefault(after, g[after])
                frontier.add(after)
    return paths.get(problem.goal)


def ucs_keeps_the_first_parent(problem):
    """ucs wrong keeps-first-path"""
    return with_a_table(problem, lambda g, first: g, moves_parent=False)


def ucs_keeps_the_first_priority(problem):
    """ucs wrong keeps-first-path"""
    return with_a_table(problem, lambda g, first: first)


def ucs_goes_through_the_whole_graph(problem):
    """ucs wrong other"""
    return with_a_table(problem, lambda g, first: g, stops=False)


def ucs_pops_a_heap_as_a_list(problem):
    """ucs wrong other"""
    frontier, done = [(0, [problem.start])], set()
    while frontier:
        g, path = frontier.pop(0)
        if problem.is_goal(path[-1]):
            return path
        if path[-1] not in done:
            done.add(path[-1])
            for _, state, cost in problem.successors(path[-1]):
                heapq.heappush(frontier, (g + cost, [*map(str, path), str(state)]))
    return None


def ucs_compares_states(problem):
    """ucs wrong compares-states"""
    frontier, done = [(0, problem.start, [])], set()
    while frontier:
        g, state, path = heapq.heappop(frontier)
        if problem.is_goal(state):
            return path
        if state not in done:
            done.add(state)
            for action, after, cost in problem.successors(state):
                heapq.heappush(frontier, (g + cost, after, [*path, action]))
    return None


def greedy_adds_g(problem, heuristic):
    """greedy wrong other"""
    return search(problem, total(heuristic))


def greedy_ignores_h(problem, heuristic):
    """greedy wrong ignores-h"""
    return search(problem, cheapest)


def greedy_adds_up_estimates(problem, heuristic):
    """greedy wrong accumulates-h"""
    return search(problem, lambda f, g, cost, path: f + heuristic(path[-1]))


def greedy_without_a_closed_set(problem, heuristic):
    """greedy wrong never-ends"""
    return search(problem, lambda f, g, cost, path: heuristic(path[-1]), bug="tree")


def astar_ignores_g(problem, heuristic):
    """astar wrong ignores-g"""
    return search(problem, lambda f, g, cost, path: heuristic(path[-1]))


def astar_ignores_h(problem, heuristic):
    """astar wrong ignores-h"""
    return search(problem, cheapest)


def astar_counts_moves(problem, heuristic):
    """astar wrong counts-moves"""
    return search(problem, lambda f, g, cost, path: len(path) + heuristic(path[-1]))


def astar_by_the_last_move(problem, heuristic):
    """astar wrong forgets-path-cost"""
    return search(problem, lambda f, g, cost, path: cost + heuristic(path[-1]))


def astar_adds_up_estimates(problem, heuristic):
    """astar wrong accumulates-h"""
    return search(problem, lambda f, g, cost, path: f + cost + heuristic(path[-1]))


def astar_estimates_the_parent(problem, heuristic):
    """astar wrong other"""
    return search(problem, lambda f, g, cost, path: g + heuristic(path[-2]))


def astar_with_a_weight(problem, heuristic):
    """astar wrong other"""
    return search(problem, total(lambda state: 1.2 * heuristic(state)))


def astar_with_a_stack(problem, heuristic):
    """astar wrong wrong-frontier"""
    return search(problem, newest)


def astar_tests_on_generation(problem, heuristic):
    """astar wrong early-goal-test"""
    return search(problem, total(heuristic), bug="early")


def astar_keeps_the_first_path(problem, heuristic):
    """astar wrong keeps-first-path"""
    return search(problem, total(heuristic), bug="first path")


def astar_takes_two_successors(problem, heuristic):
    """astar wrong other"""
    return search(problem, total(heuristic), bug="two moves")


def astar_with_a_short_frontier(problem, heuristic):
    """astar wrong misses-solution"""
    return search(problem, total(heuristic), bug="beam")


def astar_as_idastar(problem, heuristic):
    """astar wrong other"""
    return right.idastar_checks_its_path(problem, heuristic)


ESTIMATES = {}


def astar_with_a_global_cache(problem, heuristic):
    """astar wrong keeps-state"""
    return search(problem, total(lambda state: ESTIMATES.setdefault(state, heuristic(state))))


def astar_compares_nodes(problem, heuristic):
    """astar wrong compares-states"""
    return right.best_first(problem, lambda s, g: g + heuristic(s), lambda s, g: object())


class LabAgentWithoutDepth(right.LabAgent):
    """astar wrong ignores-g"""

    def search(self):
        return right.greedy_lazy(unit_costs(self.game), self.heuristic)


class LabAgentThatTestsOnGeneration(right.LabAgent):
    """astar wrong early-goal-test"""

    def search(self):
        return search(unit_costs(self.game), total(self.heuristic), bug="early")


def unit_costs(game):
    game.start, game.is_goal = game, lambda state: state.goalReached()
    game.successors = lambda state: [(m, state.nextState(m), 1) for m in state.getPossibleMoves()]
    return game


def iddfs_as_bfs(problem):
    """iddfs wrong wrong-frontier"""
    for limit in range(20):
        frontier = [[problem.start]]
        for path in frontier:
            if problem.is_goal(path[-1]):
                return path
            if len(path) <= limit:
                frontier += [
                    [*path, s] for _, s, _ in problem.successors(path[-1]) if s not in path
                ]
    return None


def iddfs_as_dfs(problem):
    """iddfs wrong other"""
    return right.dfs_recursive(problem)


def iddfs_with_a_closed_set(problem):
    """iddfs wrong other"""
    for limit in range(20):
        stack, seen = [[problem.start]], set()
        while stack:
            path = stack.pop()
            if problem.is_goal(path[-1]):
                return path
            if len(path) <= limit and path[-1] not in seen:
                seen.add(path[-1])
                stack += [[*path, state] for _, state, _ in problem.successors(path[-1])]
    return None


def with_bounds(problem, bounds, heuristic=right.zero, price=lambda cost: 1):
    tries = (right.bounded(problem, [problem.start], 0, one, heuristic, price) for one in bounds)
    return next((found for found, _ in tries if found), None)


def iddfs_doubles_its_limit(problem):
    """iddfs wrong other"""
    return with_bounds(problem, [0, 1, 2, 4, 8, 16])


def iddfs_never_gives_up(problem):
    """iddfs wrong never-ends"""
    return with_bounds(problem, itertools.count())


def idastar_as_astar(problem, heuristic):
    """idastar wrong other"""
    return search(problem, total(heuristic))


def idastar_ignores_h(problem, heuristic):
    """idastar wrong ignores-h"""
    return right.deepening(problem, right.zero, lambda cost: cost)


def idastar_counts_moves(problem, heuristic):
    """idastar wrong counts-moves"""
    return right.deepening(problem, heuristic, lambda cost: 1)


def idastar_accepts_a_goal_beyond_its_bound(problem, heuristic):
    """idastar wrong early-goal-test"""
    lenient = lambda state: -math.inf if problem.is_goal(state) else heuristic(state)
    return right.deepening(problem, lenient, lambda cost: cost)


def loops_in_silence(problem):
    """bfs timeout never-ends"""
    while True:
        pass


def loops_and_catches_everything(problem):
    """bfs timeout never-ends"""
    while True:
        try:
            while True:
                pass
        except:  # noqa: E722, S110
            pass


def prints_for_ever(problem):
    """bfs timeout never-ends"""
    while True:
        print("x" * 1000)


def sleeps(problem):
    """bfs timeout other"""
    time.sleep(600)


def raises(problem):
    """bfs error other"""
    return problem.children(problem.start)


def ends_python(problem):
    """bfs error other"""
    os._exit(3)


def takes_other_arguments(graph, start, goal):
    """bfs error other"""
