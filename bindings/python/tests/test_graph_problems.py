"""aima-python's GraphProblem as a graph, and the k shortest paths, both against networkx."""

import itertools
import random
from types import SimpleNamespace

import pytest

import puzzle_search as ps

nx = pytest.importorskip("networkx")


class GraphProblem:
    """It has the names that aima-python's has."""

    def __init__(self, initial, goal, edges):
        self.initial, self.goal, self.graph = initial, goal, SimpleNamespace(graph_dict=edges)

    def actions(self, node):
        return list(self.graph.graph_dict.get(node, ()))

    def result(self, node, action):
        return action

    def goal_test(self, node):
        return node == self.goal

    def path_cost(self, so_far, node, action, after):
        return so_far + self.graph.graph_dict[node][after]


def random_problems():
    for seed in range(40):
        graph = nx.gnm_random_graph(7, 12, seed, directed=seed % 2 == 0)
        costs = random.Random(seed)
        for edge in graph.edges.values():
            edge["weight"] = costs.randint(1, 9)
        edges = {a: {b: it["weight"] for b, it in graph[a].items()} for a in graph if graph[a]}
        if nx.has_path(graph, 0, 6):
            yield graph, GraphProblem(0, 6, edges)


def test_it_is_searched_from_both_ends():
    for graph, problem in random_problems():
        result = ps.bidirectional(problem)
        assert (result.cost, result.optimal) == (nx.dijkstra_path_length(graph, 0, 6), True)


def test_it_is_drawn_with_every_edge():
    for graph, problem in random_problems():
        dot = ps.draw(problem).dot
        assert dot.count(" -> " if graph.is_directed() else " -- ") == graph.number_of_edges()
    assert '"kind":"graph"' in ps.view(problem).html


def test_it_is_drawn_at_its_locations():
    problem = GraphProblem("A", "B", {"A": {"B": 1}, "B": {"A": 1}})
    problem.graph.locations = {"B": (400, 327), "A": (91, 492)}
    first, second = (line for line in ps.draw(problem).dot.splitlines() if "pos=" in line)
    assert 'pos="91.0,492.0"' in first
    assert 'pos="400.0,327.0"' in second


def test_a_subclass_with_its_own_states_is_no_graph():
    class Tour(GraphProblem):
        def result(self, node, action):
            return action, "seen"

    assert "--" not in ps.draw(Tour("A", "B", {"A": {"B": 1}, "B": {"A": 1}})).dot


def test_the_k_shortest_paths_are_those_of_networkx():
    for graph, problem in random_problems():
        theirs = itertools.islice(nx.shortest_simple_paths(graph, 0, 6, "weight"), 5)
        costs = [nx.path_weight(graph, path, "weight") for path in theirs]
        paths = ps.k_shortest_paths(problem, 5)
        assert [path.cost for path in paths] == costs
        assert [nx.path_weight(graph, [0, *path.moves], "weight") for path in paths] == costs
        built_in = ps.k_shortest_paths(ps.parse(graph, from_=0, to=6), 5)
        assert [path.cost for path in built_in] == costs
