"""Visiting several places."""

import json
import pickle

import networkx as nx
import pytest

import puzzle_search as ps

ROOM = "S...\n.##.\n...."


@pytest.mark.parametrize("visit", [[(3, 0), (0, 2)], {(3, 0), (0, 2)}, ["3,0", "0,2"], "3,0 0,2"])
def test_cells_are_pairs(visit):
    puzzle = pickle.loads(pickle.dumps(ps.parse(ROOM, visit=visit)))
    result = ps.solve(puzzle)
    assert (result.cost, result.optimal) == (7, True)


def test_one_cell_and_no_cells():
    assert ps.solve(ps.parse(ROOM, visit=(3, 2))).cost == 5
    assert ps.solve(ps.parse(ROOM, visit=[], to=(1, 0))).cost == 1


def test_nodes_are_names_or_the_nodes_of_networkx(sample):
    assert ps.solve(sample("errands.json", visit=["Market"])).cost == 10
    towns = nx.Graph([("Paris", "Lyon, FR"), ("Paris", "Lille")])
    assert ps.solve(ps.parse(towns, from_="Paris", visit=["Lyon, FR", "Lille"])).cost == 3
    streets = nx.grid_2d_graph(3, 3)
    assert ps.solve(ps.parse(streets, from_=(0, 0), visit=[(0, 2), (2, 0)])).cost == 6
    assert ps.solve(ps.parse(streets, from_=(0, 0), visit=(2, 1))).cost == 3


def test_a_heuristic_gets_the_places_that_are_left():
    seen = []

    def count(state):
        seen.append(state)
        return len(state["left"])

    assert ps.solve(ps.parse(ROOM, visit=[(3, 0), (0, 2)]), count).cost == 7
    assert seen[0] == {"at": [0, 0], "left": [[3, 0], [0, 2]], "goal": None}


def test_a_rearranged_puzzle_keeps_its_places(sample):
    given = sample("errands.json", visit=["Baker", "Market"]), ps.parse(ROOM, visit="3,0 0,2")
    for puzzle, cost in zip(given, (10, 6)):
        assert ps.solve(ps.generate(puzzle, moves=cost)).cost == cost


def test_a_solution_is_one_picture_of_the_route(sample):
    html = ps.solve(sample("dots00.lay"))._repr_html_()
    assert (html.count("<svg"), html.count("<polyline")) == (1, 1)


def test_two_names_are_not_one_name_with_a_comma():
    edges = [["S", "A", 1], ["A", "B", 2], ["S", "A,B", 10]]
    graph = json.dumps({"start": "S", "directed": True, "edges": edges})
    assert ps.solve(ps.parse(graph, visit=["A", "B"])).cost == 3
