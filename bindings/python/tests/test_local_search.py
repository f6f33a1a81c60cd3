"""The searches of a tree, local search on the eight queens, and the closest path."""

import pickle
import random
from itertools import permutations
from pathlib import Path

import pytest
from samples import River, doubling, endless

import puzzle_search as ps

QUEENS = Path(__file__).parents[3] / "examples" / "queens.py"
SOLUTIONS = {
    rows
    for rows in permutations(range(1, 9))
    if len({row + at for at, row in enumerate(rows)}) == 8
    and len({row - at for at, row in enumerate(rows)}) == 8
}


def queens(seed):
    rows = random.Random(seed).choices(range(1, 9), k=8)
    return ps.parse(" ".join(map(str, rows)), game=QUEENS)


def test_hill_climbing_solves_about_one_in_seven_queens_problems():
    """Russell and Norvig give 14%, in 4 steps for a success and 3 for a failure."""
    results = [ps.hill_climbing(queens(seed)) for seed in range(300)]
    solved, stuck = [one for one in results if one], [one for one in results if not one]
    assert 0.09 < len(solved) / 300 < 0.2
    assert {one.states[-1] for one in solved} <= SOLUTIONS
    assert {one.limit for one in stuck} == {"local-minimum"}
    assert round(sum(len(one.moves) for one in solved) / len(solved)) == 4
    assert round(sum(len(one.closest.moves) for one in stuck) / len(stuck)) == 3


def test_hill_climbing_says_that_it_cannot_lower_an_estimate_of_zero():
    """simpleai's problems inherit such a heuristic."""
    assert "needs a heuristic" in str(ps.hill_climbing(River(), lambda _: 0))


def test_annealing_solves_the_queens():
    assert len(SOLUTIONS) == 92
    assert all(ps.annealing(queens(seed), seed=seed).states[-1] in SOLUTIONS for seed in range(3))


@pytest.mark.parametrize("search", [ps.rbfs, ps.dfbnb])
def test_the_optimal_searches_cross_the_river_in_eleven(search):
    assert search(River(), "zero").cost == 11


def test_the_depth_limit_counts_moves():
    assert ps.dls(doubling(), depth=3).limit == "depth"
    assert ps.dls(doubling(), depth=4).states == [1, 2, 4, 5, 10]


@pytest.mark.parametrize("name", ["astar", "idastar", "rbfs", "dfbnb", "beam", "hill_climbing"])
def test_the_closest_path_has_the_problems_own_states_and_actions(name):
    result = getattr(ps, name)(endless(), lambda at: abs(at[0] - 2) + at[1] + 1, max_nodes=50)
    closest = pickle.loads(pickle.dumps(result)).closest
    assert (result.status, result.moves, result.states) == ("limit", None, None)
    assert (closest.moves, closest.states) == (["x", "x"], [(0, 0), (1, 0), (2, 0)])
    assert (closest.cost, closest.estimate) == (2, 1)


def test_a_step_of_rbfs_has_its_backed_up_value(sample):
    step = ps.trace(sample("romania.json"), algorithm="rbfs")[2]
    assert [(node.node, node.f) for node in step.backed_up] == [(step.node, 417)]
    assert sorted(node.state for node in step.dropped) == ["Craiova", "Pitesti"]
