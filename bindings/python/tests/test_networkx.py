"""A networkx graph, as an object or as its files, has the distances that networkx finds."""

import io
import json
import random
import re

import pytest

import puzzle_search as ps

nx = pytest.importorskip("networkx")


def random_graph(kind, seed):
    rng = random.Random(seed)
    graph = nx.cycle_graph(7, kind)
    graph.add_edges_from(rng.sample(range(7), 2) for _ in range(8))
    for *_, attributes in graph.edges(data=True):
        attributes["weight"] = rng.randint(1, 40) / 4
    return graph


@pytest.mark.parametrize("kind", ["Graph", "DiGraph", "MultiGraph", "MultiDiGraph"])
def test_a_graph_object_is_a_puzzle(kind):
    for seed in range(5):
        graph = random_graph(getattr(nx, kind), seed)
        found = ps.solve(ps.parse(graph, from_=0, to=4))
        assert found.cost == nx.dijkstra_path_length(graph, 0, 4)


def test_nodes_may_be_tuples():
    grid = nx.grid_2d_graph(3, 4)
    estimates = {(row, column): 5 - row - column for row, column in grid}
    found = ps.astar(ps.parse(grid, from_=(0, 0), to=(2, 3), estimates=estimates))
    assert (found.cost, found.start_estimate, found.moves[-1]) == (5, 5, "(2, 3)")
    assert ps.solve(ps.parse(grid, from_=(0, 0), to=[(2, 3), (1, 1)])).cost == 2


def test_the_cost_may_be_any_attribute():
    graph = nx.Graph([("S", "G", {"weight": 2, "minutes": 7, "shape": object()})])
    assert ps.solve(ps.parse(graph, from_="S", to="G")).cost == 2
    assert ps.solve(ps.parse(graph, from_="S", to="G", cost="minutes")).cost == 7
    graph.add_edge("G", "H")
    with pytest.raises(ValueError, match="has no cost"):
        ps.parse(graph, from_="S", to="G")


@pytest.mark.parametrize("kind", ["Graph", "DiGraph"])
def test_what_networkx_writes_is_read(kind):
    graph = random_graph(getattr(nx, kind), 1)
    texts = [json.dumps(nx.node_link_data(graph)), repr(nx.to_dict_of_dicts(graph))]
    lists = ["edgelist", "weighted_edgelist", "multiline_adjlist"]
    for form in [*lists, "gml", "graphml", "gexf", "pajek"]:
        file = io.BytesIO()
        getattr(nx, f"write_{form}")(graph, file)
        texts.append(file.getvalue())
    for text in texts:
        found = ps.solve(ps.parse(text, from_=0, to=4, directed=graph.is_directed()))
        assert found.cost == nx.dijkstra_path_length(graph, 0, 4), text


def test_positions_are_kept_from_the_object_and_from_its_files():
    graph = nx.Graph([("S", "A"), ("A", "G")])
    expected = {"S": (0.0, 1.5), "A": (-2.0, 3.0), "G": (4.0, 0.0)}
    with_pos, with_x = graph.copy(), graph.copy()
    for node, (x, y) in expected.items():
        with_pos.nodes[node]["pos"] = (x, y)
        with_x.nodes[node].update(x=x, y=y)
    sources = [with_pos, with_x, "\n".join(nx.generate_graphml(with_x))]
    for one in (with_pos, with_x):
        sources += [json.dumps(nx.node_link_data(one)), "\n".join(nx.generate_gml(one))]
    for source in sources:
        dot = ps.draw(ps.parse(source, from_="S", to="G")).dot
        found = re.findall(r'label="(\w)".*pos="(.*),(.*)"', dot)
        assert {name: (float(x), float(y)) for name, x, y in found} == expected, source
    graph.nodes["S"]["pos"] = "NOUN"
    assert "pos=" not in ps.draw(ps.parse(graph, from_="S", to="G")).dot
