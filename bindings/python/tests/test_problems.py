"""Problems that are written in Python, held to simpler algorithms."""

import gc
import math
import pickle
import random
import traceback
import weakref
from dataclasses import dataclass
from fractions import Fraction

import pytest
from samples import ALGORITHMS, River, doubling

import puzzle_search as ps

COSTS = [
    [1],
    [1, 1, 1, 1, 1, 1, 0],
    [0, 1, 2, 7],
    [Fraction(1, 10), Fraction(2, 10), Fraction(5, 2)],
]


def random_graph(seed):
    """A problem, its edges, and each state's distance by Bellman and Ford."""
    dice = random.Random(seed)
    costs, nodes = COSTS[seed % len(COSTS)], range(-2, 6)
    edges = {a: [((a, b), b, dice.choice(costs)) for b in dice.sample(nodes, 2)] for a in nodes}
    distance = {node: 0 if node == 5 else math.inf for node in nodes}
    for _ in nodes:
        for a in nodes:
            distance[a] = min(distance[a], *(cost + distance[b] for _, b, cost in edges[a]))
    return ps.Problem(-1, edges.get, lambda node: node == 5), edges, distance


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_each_algorithm_keeps_its_promise_on_random_graphs(algorithm):
    proven = 0
    for seed in range(300):
        problem, edges, distance = random_graph(seed)
        # Admissible, and not consistent.
        h = {node: far * (node % 2) if far < math.inf else 0 for node, far in distance.items()}
        problem.heuristic = h.get
        result = ps.solve(problem, algorithm=algorithm)
        if distance[-1] == math.inf:
            assert (result.status, result.cost, result.states) == ("unsolvable", None, None)
            continue
        steps = list(zip(result.states, result.states[1:]))
        assert (result.moves, result.states[0], result.states[-1]) == (steps, -1, 5)
        paid = sum(cost for a, b in steps for _, to, cost in edges[a] if to == b)
        assert result.cost == float(paid) and result.lower_bound <= float(distance[-1])
        if result.optimal or algorithm in ("ucs", "astar", "idastar"):
            assert paid == distance[-1]
        if algorithm in ("bfs", "iddfs") and seed % len(COSTS) == 0:
            assert result.optimal
        proven += 1
    assert proven > 100


def test_a_class_is_a_problem_and_its_own_heuristic_is_used():
    result = ps.solve(River())
    assert (result.algorithm, result.start_estimate, result.cost) == ("astar", 3, 11)
    assert (type(result.cost), result.moves[-1], result.game) == (int, (1, 1), None)
    assert ps.astar(River(), "zero").optimal and ps.bfs(River()).optimal


def test_any_object_with_the_three_parts_will_do():
    class Halving:
        def start(self):
            return 8

        def successors(self, n):
            return [[None, n // 2]]

        def is_goal(self, n):
            return n == 1

    assert str(ps.solve(Halving())).startswith("8 -> 4 -> 2 -> 1\n\nMoves: None, None, None\n")


def test_states_with_equal_hashes_are_told_apart():
    @dataclass(frozen=True)
    class Clashing:
        n: int

        def __hash__(self):
            return 7

    assert hash(-1) == hash(-2)
    down = ps.Problem(0, lambda n: [("down", n - 1)], lambda n: n == -3)
    up = ps.Problem(Clashing(0), lambda s: [("up", Clashing(s.n + 1))], lambda s: s.n == 40)
    for algorithm in ALGORITHMS:
        assert ps.solve(down, algorithm=algorithm).states == [0, -1, -2, -3]
        assert ps.solve(up, algorithm=algorithm).cost == 40


def test_objects_that_are_made_once_are_states_without_eq():
    a, b = object(), object()
    assert ps.bfs(ps.Problem(a, lambda s: [("go", b)], lambda s: s is b)).states == [a, b]


def test_infinity_is_no_move_or_a_dead_end():
    walled = ps.Problem(0, lambda n: [("jump", 1, math.inf)], lambda n: n == 1)
    assert ps.ucs(walled).status == "unsolvable"
    assert ps.astar(doubling(), lambda n: math.inf if n == 4 else 0).states == [
        1,
        2,
        3,
        6,
        7,
        8,
        9,
        10,
    ]


def test_a_callback_may_start_a_search_and_catch_its_error():
    def by_search(n):
        with pytest.raises(ZeroDivisionError):
            ps.astar(doubling(), lambda n: 1 / 0)
        assert ps.solve(ps.parse("1 2 / 0 3")).cost == 1
        rest = ps.Problem(n, doubling().successors, lambda m: m == 10)
        return math.inf if n > 10 else ps.bfs(rest).cost

    result = ps.astar(doubling(), by_search)
    assert (result.cost, result.expanded) == (4, 4)


def test_searches_inside_one_another_without_end_are_a_recursion_error():
    def forever(n):
        return ps.astar(doubling(), forever).cost

    with pytest.raises(RecursionError):
        forever(1)


def test_a_path_may_be_deeper_than_any_stack():
    line = ps.Problem(0, lambda n: [("on", n + 1)], lambda n: n == 60_000)
    assert ps.idastar(line, lambda n: 60_000 - n).cost == 60_000


def test_a_result_pickles_without_its_lambdas_and_keeps_no_problem_alive():
    problem = doubling()
    problem.result = ps.bfs(problem)
    assert str(pickle.loads(pickle.dumps(problem.result))).startswith("1 -> 2 -> 4 -> 5 -> 10")
    problem.heuristic = lambda n, problem=problem: 0
    problem.result, alive = ps.astar(problem), weakref.ref(problem)
    del problem
    gc.collect()
    assert alive() is None


class Mine(Exception):
    pass


WORKS = {
    **{name: getattr(ps, name) for name in ("astar", "idastar", "anytime", "audit", "compare")},
    **{name: getattr(ps, name) for name in ("trace", "view")},
    "steps": lambda *given: list(ps.steps(*given)),
}


@pytest.mark.parametrize("work", WORKS)
@pytest.mark.parametrize(
    "part", ["successors", "is_goal", "heuristic", "__eq__", "__hash__", "board"]
)
@pytest.mark.parametrize("kind", [Mine, SystemExit])
def test_an_exception_comes_back_as_itself_and_ends_the_calls(work, part, kind, jam):
    error, calls = kind("mine"), []

    def the_students_own(name):
        assert calls.count(part) < 3, "nothing is called after an exception"
        calls.append(name)
        if calls.count(part) == 3:
            raise error

    class Number(int):
        def __eq__(self, other):
            return the_students_own("__eq__") or int(self) == int(other)

        def __hash__(self):
            return the_students_own("__hash__") or int(self)

    def successors(n):
        yield "back", Number(max(n - 1, 0))
        the_students_own("successors")
        yield "on", Number(min(n + 1, 9))

    problem = ps.Problem(Number(0), successors, lambda n: the_students_own("is_goal") or n > 8)
    with pytest.raises(kind) as raised:
        if part == "board":
            WORKS[work](jam, lambda board: the_students_own("board") or 0)
        WORKS[work](problem, lambda n: the_students_own("heuristic") or 0)
    assert raised.value is error
    assert traceback.extract_tb(error.__traceback__)[-1].name == "the_students_own"
    assert ps.bfs(doubling()).cost == 4


@pytest.mark.parametrize(
    ("moves", "kind", "words"),
    [
        ([("a", [1, 2])], TypeError, r"\[1, 2\], which is a successor of 'here'.*use a tuple"),
        ([("a", (1, {2}))], TypeError, "hashable.*frozenset"),
        ([5], TypeError, r"successor of 'here' is 5; make each a tuple \(action, state\)"),
        (["ab"], TypeError, "is 'ab'; make each a tuple"),
        ([("a", 1, 1, 1)], TypeError, "make each a tuple"),
        (None, TypeError, r"successors of 'here' are None.*or \[\]"),
        ({("a", 1): 1}, TypeError, r"\(to, to, cost\)"),
        ([("a", 1, "2")], TypeError, "of 'here' has the cost '2', which is not a number"),
        ([("a", 1, None)], TypeError, "cost None"),
        ([("a", 1, -1)], ValueError, "cost -1, which is negative"),
        ([("a", 1, math.nan)], ValueError, "cost nan"),
        ([("a", 1, 2**53 + 1)], ValueError, "scale the costs down"),
        (iter(lambda: ("a", 1), None), ValueError, "more than 1000000 successors"),
    ],
)
def test_a_wrong_successor_says_what_where_and_the_fix(moves, kind, words):
    with pytest.raises(kind, match=words):
        ps.bfs(ps.Problem("here", lambda state: moves, lambda state: False))


@pytest.mark.parametrize(
    ("estimate", "kind", "words"),
    [
        (None, TypeError, "None for {}; is a `return` missing"),
        ("3", TypeError, "'3' for {}; return one number"),
        (math.nan, ValueError, "nan for {}; look for"),
        (-1, ValueError, "-1 for {}; no path has a negative cost"),
        (-math.inf, ValueError, "-inf for {};"),
    ],
)
def test_a_wrong_estimate_says_what_where_and_the_fix(estimate, kind, words):
    def mine(state):
        return estimate

    for problem, start in (doubling(), "1"), (ps.parse("1 2 / 0 3"), r"\[\[1, 2\], \[0, 3\]\]"):
        for work in WORKS.values():
            with pytest.raises(kind, match="the heuristic mine returned " + words.format(start)):
                work(problem, mine)


class Unequal:
    def __init__(self, n):
        self.n = n


@dataclass(frozen=True)
class Frozen:
    part: object

    def changed(self):
        vars(self)["part"] += 1
        yield "on", self


class Unpriced(River):
    def cost(self, state, action, after):
        return sum(action)


class Unfinished(ps.Problem):
    start = 0


@pytest.mark.parametrize(
    ("make", "kind", "words"),
    [
        (lambda: ps.Problem(1, abs), TypeError, "needs is_goal"),
        (lambda: ps.Problem(1, abs, 10), TypeError, "is_goal must be a function"),
        (lambda: ps.Problem([1], abs, abs), TypeError, r"\[1\], which is the start"),
        (lambda: River, TypeError, r"pass an instance: River\(\)"),
        (Unfinished, NotImplementedError, "Unfinished must define is_goal"),
        (type("Bare", (ps.Problem,), {}), TypeError, "Bare has no start"),
        (lambda: ps.Problem(1, bool, lambda n: [("a", n)]), TypeError, "arguments swapped"),
        (lambda: ps.Problem(1, bool, lambda n: (n for _ in "a")), TypeError, "True or False"),
        (lambda: ps.Problem(Frozen([]), abs, abs), TypeError, "use a tuple for a list"),
        (lambda: ps.Problem(Frozen(0), Frozen.changed, callable), ValueError, "changed it"),
        (Unpriced, TypeError, r"Unpriced\.cost would never be called"),
    ],
)
def test_a_wrong_problem_says_what_is_missing(make, kind, words):
    with pytest.raises(kind, match=words):
        ps.bfs(make())


@pytest.mark.skipif(not hasattr(Exception, "add_note"), reason="notes came with Python 3.11")
def test_a_state_that_was_taken_for_an_action_and_a_state_is_explained():
    with pytest.raises(TypeError) as raised:
        ps.bfs(ps.Problem((0, 0), lambda at: [(at[0], at[1] + 1)], lambda at: at[1] == 3))
    (note,) = raised.value.__notes__
    assert "on the state 1. Its type is int, and the start's is tuple: a successor is" in note


def test_states_that_are_never_equal_are_searched_with_a_warning():
    tree = ps.Problem(
        Unequal(0), lambda s: [(a, Unequal(s.n + a)) for a in (1, 2)], lambda s: s.n == 5
    )
    with pytest.warns(UserWarning, match="give Unequal __eq__ and __hash__") as warned:
        assert ps.bfs(tree).moves == [1, 2, 2]
    assert warned[0].filename == __file__


def test_no_solution_shows_how_the_problem_was_read():
    swapped = ps.Problem(1, lambda n: [(n + 1, 1)], lambda n: print(end=""))
    assert ps.ucs(swapped).message.endswith(
        "the action 2 to the state 1; the goal test returned None there"
    )
    assert "No goal can be reached" in str(ps.audit(swapped, lambda n: 999))


def test_a_sum_that_is_no_longer_exact_is_not_called_optimal():
    steps = [[("a", 1, 2**53 - 1)], [("b", 2, 2)]]
    assert not ps.ucs(ps.Problem(0, steps.__getitem__, lambda n: n == 2)).optimal


def test_a_finaliser_that_uses_the_package_loses_no_exception(jam):
    class Loud(int):
        def __del__(self):
            str(jam)

    with pytest.raises(KeyError):
        ps.bfs(ps.Problem(0, lambda n: {0: [("a", Loud(1))]}[n], lambda n: False))


def test_a_part_of_a_state_that_has_only_a_str_is_drawn():
    food = type("Grid", (), {"__str__": lambda self: "TF"})()
    assert str(ps.bfs(ps.Problem(((1, 2), food), list, bool))).startswith("(1, 2)\nTF\n")
    with pytest.raises(TypeError, match="do not print it"):
        str(ps.bfs(ps.Problem(1, list, bool, draw=lambda state: None)))
