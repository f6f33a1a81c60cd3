"""The built-in games, held to the command."""

import dataclasses
import pickle
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest
from samples import ALGORITHMS, blocking

import puzzle_search as ps
from puzzle_search._games import Rules

LOT = ["--B---", "--B---", "XXB---", "--AA--", "------", "------"]


def assert_has_fields(result, record):
    for name, value in record.items():
        assert name == "seconds" or getattr(result, name) == value, name


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("name", ["traffic00.txt", "fifteen00.json", "graph01.json", "maze00.txt"])
def test_each_algorithm_gives_the_fields_and_the_text_of_the_command(
    algorithm, name, sample, command
):
    puzzle = sample(name)
    result = getattr(ps, algorithm)(puzzle)
    assert_has_fields(result, *command(puzzle.source, "--algorithm", algorithm, "--format=json"))
    assert str(result) == command(puzzle.source, "--algorithm", algorithm)
    assert (result.states[0], len(result.states)) == (puzzle.start, len(result.moves) + 1)


def test_each_option_is_a_keyword(sample, command):
    puzzle = sample("traffic01.txt", metric="slides")
    options = {"weight": 1.5, "tie_break": "lifo", "duplicates": "lazy", "frontier": "heap"}
    options |= {"max_nodes": 1000, "timeout": "1m", "max_memory": "1GiB", "threads": 1}
    flags = [f"--{name.replace('_', '-')}={value}" for name, value in options.items()]
    (record,) = command(puzzle.source, *flags, "--metric=slides", "--heuristic=0", "--format=json")
    assert_has_fields(ps.solve(puzzle, "0", **options), record)
    assert record["rules"] == {"metric": "slides"}
    options = {name for game in ps.games().values() for name in game.options}
    assert options == set(Rules.__annotations__)


def test_a_puzzle_says_what_it_was_read_as(jam, command):
    (record,) = command(jam.source, "--stats", "--format=json")
    assert jam.read_as == record["read_as"]
    assert "7 vehicles on a 6x6 board; car 0" in jam.read_as


def test_symbols_are_text_or_a_dict():
    level = "OOOOOO\nOR BSO\nOOOOOO"
    for symbols in "O=# R=@ B=$ S=.", {"O": "#", "R": "@", "B": "$", "S": ".", " ": "-"}:
        assert str(ps.parse(level, symbols=symbols)) == "######\n#@ $.#\n######"
    assert (
        ps.bfs(ps.parse([[2, 1, 3], [0, 0, 0]], symbols={0: ".", 1: "#", 2: "S", 3: "G"})).cost == 4
    )


def test_a_function_gets_the_board_as_the_lab_holds_it(jam):
    assert jam.start[:2] == [["1", "1", "2", "2", "3", "-"], ["0", "-", "-", "-", "3", "-"]]
    mine, built_in = ps.astar(jam, blocking), ps.astar(jam, "blocking")
    assert (mine.cost, mine.expanded, mine.moves) == (7, 27, built_in.moves)
    assert (mine.heuristic, mine.optimal, built_in.optimal) == ("blocking (external)", False, True)


def test_the_assignments_function_prints_what_the_command_does(capsys, command):
    for heuristic in 0, 1:
        assert ps.rushhour(heuristic, LOT) is None
        printed = capsys.readouterr().out
        assert printed == command(f"--heuristic={heuristic}", "--board", "/".join(LOT)) + "\n"
        assert printed.startswith("\n".join(LOT) + "\n\n") and "\nTotal moves: 8\n" in printed


ROADS = {"S": {"A": 1, "G": 9}, "A": {"G": 2.5}}


@pytest.mark.parametrize(
    ("board", "rules", "cost"),
    [
        (LOT, {}, 8),
        ("\r\n".join(LOT), {"metric": "slides"}, 3),
        ("\n".join(LOT).encode("utf-16"), {}, 8),
        (tuple(map(tuple, LOT)), {"game": "rushhour"}, 8),
        ([1, 2, 3, 0, 4, 5], {"size": (2, 3)}, 2),
        ("1 2 / 0 3", {"goal": [[0, 2], [1, 3]]}, 1),
        (ROADS, {"from_": "S", "to": "G", "directed": True}, 3.5),
        (ROADS, {"from": "G", "to": ["S", "A"], "directed": False}, 2.5),
        ({1: {2}, 2: [3]}, {"from_": 1, "to": 3, "directed": True}, 2),
        ([[0, 0, 0], [1, 1, 0], [0, 0, 0]], {"wall": 1, "from_": (0, 0), "to": (0, 2)}, 6),
    ],
)
def test_parse_takes_python_values(board, rules, cost):
    assert ps.solve(ps.parse(board, **rules)).cost == cost


def test_an_array_is_a_board():
    numpy = pytest.importorskip("numpy")
    assert ps.parse(numpy.array([[1.0, 2], [0, 3]])).start == [[1, 2], [0, 3]]


def test_a_graphs_estimates_may_be_a_dict():
    graph = ps.parse(ROADS, from_="S", to="G", directed=True, estimates={"S": 3, "A": 2})
    assert ps.astar(graph).start_estimate == 3


def test_a_file_of_many_is_read_whole_or_by_index(tmp_path):
    path = tmp_path / "two boards é.txt"
    path.write_text("\ufeff1 2\r\n0 3\r\n\r\n0 2\r\n1 3\r\n", encoding="utf-8")
    assert [ps.solve(one).cost for one in ps.load_all(path)] == [1, 2]
    assert ps.load(path, index=2) == ps.load_all(path)[1] != ps.load(path, index=1)
    for index, words in (None, "holds 2 puzzles"), (3, "no puzzle 3"), (0, "counts from 1"):
        with pytest.raises(ValueError, match=words):
            ps.load(path, index=index)


def test_a_scenario_finds_its_map_beside_it(tmp_path):
    (tmp_path / "a.map").write_text("type octile\nheight 1\nwidth 3\nmap\n...\n")
    (tmp_path / "a.scen").write_text("version 1\n0\ta.map\t3\t1\t0\t0\t2\t0\t2\n")
    assert ps.solve(ps.load(tmp_path / "a.scen")).cost == 2


@pytest.mark.parametrize(
    ("call", "kind", "words"),
    [
        (lambda jam: ps.load("no such file"), FileNotFoundError, "no such file"),
        (lambda jam: ps.parse(jam.source), TypeError, r"read it with load\(\)"),
        (lambda jam: ps.parse("--BB-- / --B--- / XX----"), ValueError, r"(?s)car B is bent.*\^"),
        (lambda jam: ps.parse(LOT, game="chess"), ValueError, "there are rushhour, traffic"),
        (lambda jam: ps.parse(ROADS, from_="S", to="G"), ValueError, "directed=True"),
        (lambda jam: ps.parse({(0, 0): [(0, 1)]}), TypeError, "write a Problem"),
        (lambda jam: ps.parse(LOT, metrik="slides"), TypeError, "did you mean 'metric'"),
        (lambda jam: ps.astar(jam.source), TypeError, r"read a file with load\(\)"),
        (lambda jam: ps.astar(jam, "blockng"), ValueError, "it has zero, blocking"),
        (lambda jam: ps.solve(jam, "bfs"), TypeError, "write algorithm='bfs'"),
        (lambda jam: ps.astar(jam, 2.5), TypeError, "without calling it"),
        (lambda jam: ps.astar(jam, 1), TypeError, "without calling it"),
        (lambda jam: ps.astar(jam, maxnodes=1), TypeError, "did you mean 'max_nodes'"),
        (lambda jam: ps.astar(jam, metric="slides"), TypeError, r"give it to load\(\)"),
        (lambda jam: ps.astar(jam, max_nodes=-1), ValueError, "max_nodes cannot be"),
        (lambda jam: ps.astar(jam, timeout=float("nan")), ValueError, "timeout cannot be"),
        (lambda jam: ps.astar(jam, tie_break="x"), ValueError, "one of low-h"),
        (lambda jam: ps.astar(jam, weight=2), ValueError, "it is for wastar"),
        (lambda jam: ps.idastar(jam, duplicates="lazy"), ValueError, "not take duplicates='lazy'"),
        (lambda jam: ps.solve(jam, algorithm="a*"), ValueError, "`astar`"),
    ],
)
def test_a_wrong_call_says_what_to_do(call, kind, words, jam):
    with pytest.raises(kind, match=words):
        call(jam)


def test_advice_names_keywords_and_not_flags(jam):
    result = ps.bfs(jam, max_nodes=1e1)
    assert (bool(result), result.status, result.limit, result.expanded) == (
        False,
        "limit",
        "nodes",
        10,
    )
    assert "algorithm='astar', heuristic='better'" in result.message
    assert "--" not in result.message + str(result) + str(ps.compare(jam, max_nodes=10))


def test_everything_that_comes_back_pickles(jam):
    for value in [
        jam,
        ps.astar(jam, lambda board: 0),
        ps.audit(jam, lambda board: 1, against="blocking"),
        ps.compare(jam, lambda board: 0),
        ps.trace(jam),
        ps.verify(jam, ["car4 down"]),
        ps.view(jam),
    ]:
        copy = pickle.loads(pickle.dumps(value))
        assert copy == value
        for show in str, repr, type(value)._repr_html_:
            assert show(copy) == show(value)


def test_a_pool_is_sent_puzzles_whose_file_is_gone(tmp_path):
    path = tmp_path / "boards.txt"
    path.write_text("1 2\n0 3\n\n0 2\n1 3\n")
    puzzles = ps.load_all(path)
    path.unlink()
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        results = list(pool.map(ps.astar, puzzles))
    assert [(result.index, result.cost) for result in results] == [(1, 1), (2, 2)]
    assert dataclasses.asdict(results[0])["states"] == [[[1, 2], [0, 3]], [[1, 2], [3, 0]]]


def test_the_command_keeps_its_exit_codes(command, jam):
    assert command("--version") == f"search {ps.__version__}"
    assert command("--board", "1 0 / 2 3", code=1).startswith("Unsolvable")
    assert command("no such file", code=2) == ""
    assert command(jam.source, "--max-nodes=1", code=3).startswith("Stopped")
