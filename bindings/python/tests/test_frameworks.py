"""One road map, written as each framework has its students write a problem."""

import copy
import math
import operator
import pickle
from dataclasses import dataclass
from types import SimpleNamespace

import pytest

import puzzle_search as ps

ROADS = {"S": {"A": 1, "B": 4, "X": 1}, "A": {"B": 2, "G": 12}, "B": {"G": 3.5}, "X": {}, "G": {}}
ESTIMATES = {"S": 6, "A": 5, "B": 3, "X": 50, "G": 0}


class ByActions:
    def actions(self, state):
        return [f"to {town}" for town in ROADS[state]]

    def result(self, state, action):
        return action[3:]


class Node:
    expand = None


class Aima(ByActions):
    initial = "S"

    def goal_test(self, state):
        return state == "G"

    def path_cost(self, c, state1, action, state2):
        return c + ROADS[state1][state2]

    def h(self, node):
        return ESTIMATES[node.state if isinstance(node, Node) else node]


class AimaFourth(ByActions):
    initial, is_goal, h = "S", Aima.goal_test, Aima.h

    def action_cost(self, s, a, s1):
        return ROADS[s][s1]


class Simple(ByActions):
    initial_state, is_goal, cost = "S", Aima.goal_test, AimaFourth.action_cost

    def heuristic(self, state):
        return ESTIMATES[state]


class Berkeley:
    table, isGoalState = ESTIMATES, Aima.goal_test

    def getStartState(self):
        return "S"

    def getSuccessors(self, state):
        return [(town, f"to {town}", cost) for town, cost in ROADS[state].items()]


class BerkeleyWithExpand:
    table, isGoalState = ESTIMATES, Aima.goal_test
    getStartState, expand = Berkeley.getStartState, Berkeley.getSuccessors


class Cmu:
    table, getStartState, goalTest = ESTIMATES, Berkeley.getStartState, Aima.goal_test
    getActions, getResult = ByActions.actions, ByActions.result

    def getCost(self, state, action):
        return ROADS[state][action[3:]]


class Stanford:
    startState, isEnd = Berkeley.getStartState, Aima.goal_test

    def succAndCost(self, state):
        return [(f"to {town}", town, cost) for town, cost in ROADS[state].items()]


class StanfordLectures:
    start_state, is_end = Berkeley.getStartState, Aima.goal_test

    def successors(self, state):
        steps = Stanford.succAndCost(self, state)
        return [SimpleNamespace(action=action, cost=cost, state=to) for action, to, cost in steps]


class Poole:
    start_node, is_goal, heuristic = Berkeley.getStartState, Aima.goal_test, Simple.heuristic

    def neighbors(self, node):
        for town, cost in ROADS[node].items():
            yield SimpleNamespace(from_node=node, to_node=town, cost=cost, action=f"to {town}")


FORMS = [
    (BerkeleyWithExpand, lambda state, problem: problem.table[state], 0),
    (Cmu, lambda state, problem: problem.table[state], 0),
    (Stanford, SimpleNamespace(evaluate=ESTIMATES.get), 0),
    (StanfordLectures, ESTIMATES.get, 0),
    (Poole, ESTIMATES.get, 6),
    (Aima, lambda node: ESTIMATES[node.state], 6),
    (AimaFourth, lambda node: ESTIMATES[node.state], 6),
    (Simple, lambda state: ESTIMATES[state], 6),
    (Berkeley, lambda state, problem: problem.table[state], 0),
]


@pytest.mark.parametrize(("form", "heuristic", "own_estimate"), FORMS)
def test_a_problem_and_its_heuristic_are_taken_unchanged(form, heuristic, own_estimate):
    problem = form()
    result = ps.astar(problem, heuristic)
    assert (result.moves, result.cost, result.expanded) == (["to A", "to B", "to G"], 6.5, 3)
    assert ps.astar(problem).start_estimate == own_estimate
    assert ps.bfs(problem).states == ["S", "A", "G"]
    assert ps.audit(problem, heuristic).admissible
    assert ps.verify(problem, ["to B", "to G"]).optimum == 6.5
    assert [run.expanded for run in ps.compare(problem, heuristic, algorithm="astar")] == [3]


@pytest.mark.parametrize("form", [form for form, _, _ in FORMS])
def test_generate_moves_the_start_of_a_copy(form):
    problem = form()
    assert ps.ucs(ps.generate(problem, 0)).states == ["G"]
    assert ps.ucs(problem).states[0] == "S"


def test_in_the_traffic_jam_lab_a_game_is_its_own_state():
    @dataclass(frozen=True)
    class Game:
        town: str

        def goalReached(self):
            return self.town == "G"

        def getPossibleMoves(self):
            return list(ROADS[self.town])

        def nextState(self, move):
            return Game(move)

    result = ps.astar(Game("S"), lambda game: game.town != "G")
    assert (result.moves, result.cost, result.states[-1]) == (["A", "G"], 2, Game("G"))
    assert ps.generate(Game("S"), 0) == Game("G")


def test_a_board_is_a_list_and_the_labs_game_object(jam):
    def lab(state):
        assert isinstance(state, list) and state == state.board == copy.deepcopy(state).board
        assert pickle.loads(pickle.dumps(state)) == state and hash(state) == hash(copy.copy(state))
        return next(r for r in range(state.rows) if "0" in state.board[r][: state.cols])

    assert ps.astar(jam, lab).cost == 7
    with pytest.raises(AttributeError, match="a board is a list of rows"):
        ps.astar(jam, lambda state: state.exit)


def test_an_audit_finds_a_heuristic_that_counts_the_blank():
    class Tiles:
        initial = goal = (1, 2, 3, 4, 5, 0)

        def actions(self, state):
            row, col = divmod(state.index(0), 3)
            return [cell for cell in range(6) if abs(cell // 3 - row) + abs(cell % 3 - col) == 1]

        def result(self, state, cell):
            return tuple({0: state[cell], state[cell]: 0}.get(tile, tile) for tile in state)

        def goal_test(self, state):
            return state == self.goal

        def h(self, node):
            return sum(tile != wanted for tile, wanted in zip(node.state, self.goal))

    found = ps.audit(Tiles())
    worst = found.counterexamples.admissible
    assert (found.admissible, found.states) == (False, math.factorial(6) // 2)
    assert (worst.state, worst.estimate, worst.distance) == ((1, 2, 0, 4, 5, 3), 2, 1)


def test_a_graph_without_locations_has_no_heuristic():
    def h(self, node):
        return math.inf

    h.__qualname__ = "GraphProblem.h"
    result = ps.astar(type("GraphProblem", (Aima,), {"h": h})())
    assert (result.cost, result.heuristic) == (6.5, "zero")


def test_what_depends_on_the_path_is_refused():
    class Bottleneck(Aima):
        def path_cost(self, c, state1, action, state2):
            return (max if state1 == "B" else operator.add)(c, ROADS[state1][state2])

    with pytest.raises(ValueError, match="must be c plus the cost of the move"):
        ps.ucs(Bottleneck())
    with pytest.raises(AttributeError, match=r"only node\.state"):
        ps.astar(Aima(), lambda node: node.depth)


def test_a_problem_that_lacks_a_part_is_told_which():
    with pytest.raises(TypeError, match="has no getSuccessors"):
        ps.bfs(type("Half", (), {"getStartState": None, "isGoalState": None})())


def test_a_students_stop_iteration_stays_one():
    with pytest.raises(StopIteration):
        ps.bfs(type("Lost", (Aima,), {"result": lambda *_: next(iter([]))})())
