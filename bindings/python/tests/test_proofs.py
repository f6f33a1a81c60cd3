"""Mistakes in a problem or a heuristic that must not pass for proofs, and objects that are freed."""

import gc
import random
import weakref

import pytest

import puzzle_search as ps

ROADS = [("S", "A", 2), ("A", "G", 2), ("S", "B", 1), ("B", "G", 5)]


def roads(forward, backward, goals, is_goal="G".__eq__):
    def out(town):
        return [(f"to {b}", b, cost) for a, b, cost in forward if a == town]

    def into(town):
        return [(f"to {b}", a, *cost) for a, b, *cost in backward if b == town]

    return ps.Problem("S", out, is_goal, goals=goals, predecessors=into)


def with_table(problem):
    return ps.astar(problem, ps.pattern_database(problem, [lambda town: town]))


def test_predecessors_without_costs_are_named():
    problem = roads(ROADS, [road[:2] for road in ROADS], ["G"])
    with pytest.raises(ValueError, match="`to A` from S to A costs 2 in `successors`, but 1 in"):
        ps.bidirectional(problem)
    with pytest.raises(ValueError, match="from 'S' to 'A' costs 2 in `successors`, but 1 in"):
        with_table(problem)


@pytest.mark.parametrize("search", [ps.bidirectional, with_table])
def test_a_goal_that_is_not_listed_is_named(search):
    with pytest.raises(ValueError, match="B'? passes `is_goal`, but is not in `goals`"):
        search(roads(ROADS, ROADS, ["G"], lambda town: town in "BG"))


@pytest.mark.parametrize("search", [ps.bidirectional, with_table])
def test_a_mistake_gives_an_error_or_changes_nothing(search):
    dice, errors = random.Random(1), 0
    for _ in range(300):
        forward = [(*dice.sample("SABCDG", 2), dice.randrange(9)) for _ in range(10)]
        least = ps.solve(roads(forward, forward, ["G"])).cost
        assert search(roads(forward, forward, ["G"])).cost == least
        (a, b, cost), *rest = forward
        other = dice.choice([[], [(a, b)], [(a, b, cost + 3)], [(a, b, cost), (b, a, 0)]])
        try:
            assert search(roads(forward, rest + other, ["G"])).cost == least
        except ValueError as error:
            assert a in str(error) and b in str(error)
            errors += 1
    assert errors > 50


def pancakes():
    def flips(stack):
        return [(count, stack[:count][::-1] + stack[count:]) for count in range(2, 11)]

    return ps.Problem((3, 7, 0, 5, 9, 2, 6, 1, 8, 4), flips, tuple(range(10)).__eq__)


def gaps(stack):
    return sum(abs(a - b) != 1 for a, b in zip(stack, (*stack[1:], 10)))


def test_a_path_shows_an_overestimate_and_a_small_sample_passes_nothing():
    found = ps.audit(pancakes(), lambda s: gaps(s) * (3 if gaps(s) > 7 else 1), max_nodes=10_000)
    example = found.counterexamples.admissible
    assert (found.status, found.admissible, example.exact) == ("failed", False, False)
    assert example.estimate > example.distance == len(example.moves)

    found = ps.audit(pancakes(), gaps, max_nodes=10_000)
    assert (found.status, found.admissible, bool(found)) == ("inconclusive", None, False)
    assert "Inconclusive" in str(found) and "Passed" not in str(found) + found._repr_html_()


class Ring(ps.Problem):
    start, goals = 0, [3]

    def successors(self, at):
        return [(way, (at + way) % 7) for way in (1, -1)]

    predecessors = successors

    def is_goal(self, at):
        return at == 3

    def same(self, at):
        return at


def kept_error(problem):
    try:
        ps.audit(problem, lambda at: 1 / 0)
    except ZeroDivisionError as error:
        return error


@pytest.mark.parametrize(
    "make",
    [
        lambda ring: ps.pattern_database(ring, [abs]),
        lambda ring: ps.pattern_database(Ring(), [ring.same]),
        lambda ring: ps.pattern_database(Ring(), [(abs, lambda before, after: ring)]),
        lambda ring: ps.audit(ring, lambda at: 0),
        lambda ring: ps.compare(ring, [ring.same]),
        ps.bidirectional,
        ps.trace,
        ps.view,
        kept_error,
    ],
)
def test_whatever_is_stored_on_its_problem_is_freed_with_it(make):
    ring = Ring()
    ring.kept, alive = make(ring), weakref.ref(ring)
    gc.collect()
    assert ps.bidirectional(ring).cost == 3
    del ring
    gc.collect()
    assert alive() is None
