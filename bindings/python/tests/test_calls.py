"""A search asks for successors once for each node that it expands, and a course may count that."""

import enum
import pickle
import random
from dataclasses import dataclass, field

import pytest

import puzzle_search as ps

FORWARD = ["bfs", "dfs", "ucs", "greedy", "astar", "wastar", "iddfs", "idastar", "anytime"]


class Counting:
    """A random graph, as CS188 would write it. Its estimates are not consistent."""

    def __init__(self, seed):
        dice = random.Random(seed)
        self.edges = [
            [a, b, dice.randint(1, 9)] for a in range(9) for b in dice.sample(range(9), 2)
        ]
        self.estimates = [dice.randint(0, 12) for _ in range(8)] + [0]
        self.calls = 0

    def getStartState(self):
        return 0

    def isGoalState(self, state):
        return state == 8

    def getSuccessors(self, state):
        self.calls += 1
        return [(b, (a, b, cost), cost) for a, b, cost in self.edges if a == state]


def estimate(state, problem):
    return problem.estimates[state]


@pytest.mark.parametrize("algorithm", FORWARD)
def test_calls_equal_expansions_and_the_moves_are_a_path(algorithm):
    heuristic = None if algorithm in ("bfs", "dfs", "ucs", "iddfs") else estimate
    statuses = set()
    for seed in range(80):
        for options in [{}] if algorithm == "anytime" else [{}, {"order": True}]:
            problem = Counting(seed)
            result = ps.solve(problem, heuristic, algorithm=algorithm, **options)
            str(result)
            assert problem.calls == result.expanded, seed
            statuses.add(result.status)
            if result:
                assert [move[:2] for move in result.moves] == [
                    *zip(result.states, result.states[1:])
                ]
                assert sum(move[2] for move in result.moves) == result.cost
    assert statuses == {"solved", "unsolvable"}


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs"])
def test_berkeley_counts_the_calls_also_in_a_trace(algorithm):
    for seed in range(40):
        solved, traced = Counting(seed), Counting(seed)
        result = ps.solve(solved, algorithm=algorithm, convention="berkeley")
        ps.trace(traced, algorithm=algorithm, convention="berkeley")
        assert solved.calls == traced.calls == result.expanded


@pytest.mark.parametrize("algorithm", FORWARD)
def test_the_cheaper_of_two_moves_to_one_state_is_taken(algorithm):
    problem = ps.Problem(0, lambda n: [("taxi", n + 1, 5), ("bus", n + 1, 2)], lambda n: n == 2)
    assert ps.solve(problem, algorithm=algorithm).moves == ["bus", "bus"]


def test_states_that_are_equal_only_to_themselves_cost_no_call():
    Room, calls = enum.Enum("Room", "hall stairs attic"), []

    class House(ps.Problem):
        start, cost = Room.hall, len

        def successors(self, room):
            calls.append(room)
            yield Room(room.value + 1), Room(room.value + 1), 1

        def is_goal(self, room):
            return room is Room.attic

    assert ps.bfs(House()).moves == [Room.stairs, Room.attic]
    assert calls == [Room.hall, Room.stairs]


def test_moves_keep_their_labels_when_a_state_is_reopened():
    @dataclass(frozen=True)
    class Place:
        name: str
        ticket: str = field(compare=False)

    # N is expanded with the ticket SN. A then reopens it, after M is on the frontier.
    roads = {"S": {"N": 9, "A": 1}, "N": {"M": 1}, "A": {"N": 1}, "M": {"G": 1}}

    def successors(place):
        for to, cost in roads[place.name].items():
            yield f"{place.ticket}>{to}", Place(to, place.ticket + to), cost

    problem = ps.Problem(Place("S", "S"), successors, lambda place: place.name == "G")
    result = ps.greedy(problem, lambda place: 0)
    assert result.moves == ["S>A", "SA>N", "SAN>M", "SANM>G"]


def test_the_states_of_a_very_long_solution_are_made_on_demand():
    side, dice = 24, random.Random(1)
    tiles = list(range(1, side * side))
    for _ in range(2 * side * side):
        a, b = dice.sample(range(len(tiles)), 2)
        tiles[a], tiles[b] = tiles[b], tiles[a]
    rows = [[*tiles, 0][at : at + side] for at in range(0, side * side, side)]
    result = ps.solve(ps.parse(rows))
    assert not isinstance(result.states, list) and len(result.states) == len(result.moves) + 1
    assert [tile for row in result.states[-1] for tile in row] == [*range(1, side * side), 0]

    cells, blank = [*tiles, 0], len(tiles)
    for state, move in zip(result.states[:600], result.moves):
        assert [tile for row in state for tile in row] == cells
        to = blank + {"U": -side, "D": side, "L": -1, "R": 1}[move]
        cells[blank], cells[to], blank = cells[to], 0, to
    assert str(result).startswith("Moves: ")
    assert pickle.loads(pickle.dumps(result)) == result
