"""Bidirectional search, pattern databases, Sokoban and large boards."""

import pytest

import puzzle_search as ps


def hanoi(discs):
    def moves(towers):
        for disc, peg in enumerate(towers):
            for to in {0, 1, 2, 3} - {*towers[: disc + 1]} if peg not in towers[:disc] else ():
                yield (peg, to), (*towers[:disc], to, *towers[disc + 1 :])

    goal = (3,) * discs
    return ps.Problem((0,) * discs, moves, goal.__eq__, goals=[goal], predecessors=moves)


def test_a_problem_with_goals_is_searched_from_both_ends():
    both, one = ps.bidirectional(hanoi(6)), ps.bfs(hanoi(6))
    assert (both.cost, both.optimal) == (17, True)
    assert both.expanded < one.expanded / 2
    assert [step.backward for step in ps.trace(hanoi(2), algorithm="bidirectional")][:2] == [0, 1]


def test_predecessors_and_an_estimate_back_are_used():
    doubling = ps.Problem(
        1,
        lambda n: [("double", 2 * n), ("add", n + 1)],
        lambda n: n == 100,
        goals=[100],
        predecessors=lambda n: [("add", n - 1)] + [("double", n // 2)] * (n % 2 == 0),
        heuristic=lambda n: int(n != 100),
        heuristic_back=lambda n: int(n != 1),
    )
    result = ps.bidirectional(doubling)
    assert (result.states, result.heuristic) == (ps.bfs(doubling).states, "lambda")


def test_what_cannot_go_both_ways_is_told_why():
    with pytest.raises(ValueError, match="needs `goals` and `predecessors`"):
        ps.bidirectional(ps.Problem(1, lambda n: [("add", n + 1)], lambda n: n == 3))
    with pytest.raises(ValueError, match="heuristic_back"):
        ps.bidirectional(hanoi(2), lambda towers: 0)
    with pytest.raises(ValueError, match="is_goal denies it"):
        ps.bidirectional(
            ps.Problem(1, lambda n: [], lambda n: n == 3, goals=[4], predecessors=list)
        )


def test_goals_alone_do_not_make_moves_reversible():
    roads = {"S": [("G", "G", 10), ("A", "A", 1)], "A": [("G", "G", 1)], "G": [("S", "S", 10)]}
    one_way = ps.Problem("S", roads.get, "G".__eq__, goals=["G"])
    with pytest.raises(ValueError, match="needs `goals` and `predecessors`"):
        ps.bidirectional(one_way)
    with pytest.raises(ValueError, match="predecessors"):
        ps.pattern_database(one_way, [str])


def test_a_pattern_database_is_consistent_and_saves_work():
    problem = hanoi(6)
    pdb = ps.pattern_database(problem, [lambda t: t[:2], lambda t: t[2:]], additive=True)
    assert pdb(problem.start) == 3 + 9
    assert ps.audit(problem, pdb).consistent
    assert ps.astar(problem, pdb).expanded < ps.bfs(problem).expanded / 4
    free = ps.pattern_database(problem, [(lambda t: t[2:], lambda before, after: False)])
    assert free(problem.start) == 0
    with pytest.raises(ZeroDivisionError):
        ps.pattern_database(problem, [lambda t: 1 / 0])


def test_sokoban_and_a_large_board():
    level = ps.parse("######/#@ $.#/######")
    assert ps.astar(level, lambda board: len(board["boxes"]) - 1).notation == "rR"
    large = ps.solve(ps.parse('{"size": 10, "moves": 100000, "seed": 1}'), max_nodes=10_000)
    assert large.lower_bound < large.cost <= 4 * large.lower_bound
    assert not large.optimal
