"""audit, compare, trace, steps, verify, generate and view."""

import dataclasses
import json
import re
import threading
from xml.etree import ElementTree

import pytest
from samples import River, blocking, doubling, endless

import puzzle_search as ps


def assert_covers(value, record):
    """Each field of `record`, at any depth, is an attribute of `value`."""
    if isinstance(record, dict):
        for name in record.keys() - {"event", "seconds"}:
            assert_covers(getattr(value, name), record[name])
    elif isinstance(record, list):
        assert len(value) == len(record)
        for pair in zip(value, record):
            assert_covers(*pair)
    else:
        assert value == record


def test_an_audit_has_the_fields_and_the_text_of_the_command(sample, command):
    graph = sample("graph01.json")
    found, words = ps.audit(graph, against="zero"), ["audit", graph.source, "--against=zero"]
    assert_covers(found, *command(*words, "--format=json"))
    assert str(found) == command(*words)
    steep = found.counterexamples["consistent"]
    assert (steep.state, steep.step.state, bool(found)) == ("Park", "Bridge", True)


def test_an_audit_takes_functions_on_both_sides(jam):
    assert ps.audit(jam, blocking, against="blocking").dominance == "equal"
    found = ps.audit(jam, lambda board: 3 * blocking(board), against=blocking)
    worst = found.counterexamples.admissible
    assert (bool(found), found.dominates) == (False, True)
    assert worst.estimate == 3 * blocking(worst.state) > ps.bfs(ps.parse(worst.state)).cost


def test_an_audit_of_a_problem_is_whole_or_says_that_it_is_not():
    found = ps.audit(River())
    assert (found.admissible, found.consistent, found.states, found.exhaustive) == (
        True,
        True,
        16,
        True,
    )
    assert not found.counterexamples and found.counterexamples.admissible is None
    sampled = ps.audit(doubling(), lambda n: abs(10 - n), max_nodes=20_000)
    assert (sampled.exhaustive, sampled.admissible) == (False, False)
    with pytest.raises(ps.LimitError, match="too large to list"):
        ps.audit(endless(), sum, max_nodes=100)
    with pytest.raises(TypeError, match="no heuristic of its own"):
        ps.audit(doubling())


def test_a_comparison_has_the_runs_and_the_tables_of_the_command(sample, command, tmp_path):
    puzzles = [sample("traffic00.txt"), sample("traffic01.txt")]
    table, words = ps.compare(puzzles), ["compare", *(puzzle.source for puzzle in puzzles)]
    assert_covers(table, command(*words, "--format=json", f"--plot={tmp_path / 'theirs.svg'}"))
    assert str(table).split("Seconds")[0] == command(*words).split("Seconds")[0]
    for name in "ours.svg", "runs.jsonl":
        table.save(tmp_path / name)
    assert (tmp_path / "ours.svg").read_bytes() == (tmp_path / "theirs.svg").read_bytes()
    assert command("compare", "--from", tmp_path / "runs.jsonl") == str(table)
    with pytest.raises(ValueError, match=r"\.csv"):
        table.save(tmp_path / "runs.xlsx")


def test_a_comparison_loses_no_run_to_a_name_that_is_used_twice():
    boards = [ps.parse("1 2 / 0 3"), River(), ps.parse("0 2 / 1 3"), River()]
    table = ps.compare(boards, [lambda _: 0, lambda _: 1], algorithm="astar")
    assert [run.source for run in table[::2]] == ["board", "River", "board (2)", "River (2)"]
    assert [(run.heuristic, run.start_estimate) for run in table[:2]] == [
        ("lambda", 0),
        ("lambda (2)", 1),
    ]
    assert re.search(r"^Moves\n.*\n.*\nRiver +11\* +11\*\nRiver \(2\) +11\* +11\*\n", str(table))
    named = ps.compare({"mine": River()}, {"none": lambda _: 0})
    assert [(run.source, run.heuristic) for run in named] == [("mine", None), ("mine", "none")]
    assert [run.heuristic for run in ps.compare(River())] == [None, "zero", "heuristic"]
    assert [run.algorithm for run in ps.compare(River(), algorithm=["bfs", "ucs"])] == [
        "bfs",
        "ucs",
    ]


def test_a_comparison_goes_into_pandas(jam, tmp_path):
    pandas = pytest.importorskip("pandas")
    table = ps.compare(jam, ["blocking", blocking])
    table.save(tmp_path / "runs.csv")
    ours, read = table.to_pandas(), pandas.read_csv(tmp_path / "runs.csv")
    assert list(ours.columns) == list(read.columns)
    for column in "moves", "expanded", "optimal", "algorithm":
        assert list(ours[column]) == list(read[column])
    assert list(pandas.DataFrame(table).expanded) == [101, 27, 27]


@pytest.mark.parametrize("algorithm", ["astar", "dfs", "idastar"])
def test_a_trace_has_the_steps_and_the_text_of_the_command(algorithm, sample, command):
    puzzle = sample("traffic00.txt")
    found = ps.trace(puzzle, algorithm=algorithm, boards=True, frontier_nodes=None)
    words = ["trace", puzzle.source, "--algorithm", algorithm, "--boards"]
    *events, end = command(*words, "--format=json")
    assert_covers(found, [event for event in events if event["event"] == "step"])
    assert_covers(found.result, end)
    assert str(found) == command(*words)
    assert all(ps.parse(step.board).start == step.state for step in found)
    assert (
        list(ps.steps(puzzle, algorithm=algorithm, boards=True, frontier_nodes=None)) == found.steps
    )


def test_a_trace_calls_short_states_by_their_own_names():
    second = ps.trace(doubling(), algorithm="bfs")[1]
    assert (second.node, second.state, second.parent, second.move) == ("2", 2, "1", "double")
    assert [(one.state, one.fate) for one in second.successors] == [(4, "added"), (3, "added")]
    assert [node.state for node in second.frontier] == [4, 3]


@pytest.mark.parametrize("algorithm", ["bfs", "iddfs"])
def test_steps_searches_only_as_far_as_it_is_asked(algorithm):
    problem, asked, threads = endless(), [], threading.active_count()
    problem.is_goal = asked.append
    steps = ps.steps(problem, algorithm=algorithm, frontier_nodes=0)
    assert not asked
    assert [step.step for _, step in zip(range(1500), steps)] == list(range(1, 1501))
    steps.close()
    assert len(asked) <= 1501 and threading.active_count() == threads


def test_steps_returns_the_result():
    steps = ps.steps(doubling(2), algorithm="bfs")
    assert [next(steps).goal for _ in range(2)] == [False, True]
    with pytest.raises(StopIteration) as ended:
        next(steps)
    assert ended.value.value.states == [1, 2]


@pytest.mark.parametrize("name", ["traffic00.txt", "fifteen01.txt", "graph01.json", "maze00.txt"])
def test_verify_takes_a_solution_in_any_form(name, sample, command, tmp_path):
    puzzle, path = sample(name), tmp_path / "mine.txt"
    result = ps.solve(puzzle)
    path.write_text(str(result), encoding="utf-16")
    for solution in result, result.moves, iter(result.states), str(result), path, str(path):
        found = ps.verify(puzzle, solution)
        assert (bool(found), found.optimal, found.length) == (True, True, len(result.moves))
    assert_covers(found, *command("verify", puzzle.source, path, "--format=json"))
    assert not ps.verify(puzzle, result.moves[:-1]) and not ps.verify(puzzle, [])


def test_verify_follows_a_problems_own_values():
    assert dataclasses.astuple(ps.verify(doubling(), ["add"] * 9))[3:9] == (
        True,
        True,
        9,
        9,
        False,
        4,
    )
    assert ps.verify(doubling(), [1, 2, 4, 5, 10]).optimal
    by_numbers = ps.Problem(1, lambda n: [(1, n + 1), (2, n + 2)], lambda n: n == 4)
    assert ps.verify(by_numbers, [1, 2]).solved and ps.verify(by_numbers, [1, 2, 4]).solved
    assert ps.verify(River(), ps.dfs(River())).solved
    wrong = ps.verify(River(), [(1, 1), (0, 1)])
    assert (wrong.legal, wrong.length, wrong.illegal.step) == (False, 1, 2)
    assert wrong.illegal.legal_moves == ["(1, 0)", "(1, 1)"]
    assert ps.verify(doubling(), [1, 2, 5]).illegal.given == "5"


def test_generate_makes_what_the_command_does(command):
    made = ps.generate("traffic", 9, size=(5, 5), seed=3, metric="slides")
    flags = ["--game=traffic", "--moves=9", "--size=5x5", "--seed=3", "--metric=slides"]
    assert (str(made), ps.bfs(made).cost) == (command("generate", *flags), 9)
    with pytest.raises(ValueError, match="the hardest takes 12"):
        ps.generate(River(), 40)
    with pytest.raises(ps.LimitError, match="raise `max_nodes`"):
        ps.generate(endless(), 3, max_nodes=10)


@pytest.mark.parametrize(
    "name", ["traffic00.txt", "fifteen00.json", "graph00.json", "maze00.txt", None]
)
def test_generate_rearranges_any_puzzle(name, sample):
    puzzle = sample(name) if name else River()
    distance = ps.ucs(puzzle).cost - ps.verify(puzzle, ps.ucs(puzzle).moves[:1]).cost
    assert ps.ucs(ps.generate(puzzle, distance, seed=2)).cost == distance


def test_a_page_holds_both_searches_and_is_saved_whole(tmp_path):
    page = ps.view(River())
    page.save(tmp_path / "page.html")
    saved = (tmp_path / "page.html").read_text(encoding="utf-8")
    data = json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', saved)[1])
    runs = [search["record"] for search in data["searches"]]
    assert [(run["algorithm"], run["heuristic"], run["cost"]) for run in runs] == [
        ("bfs", None, 11),
        ("astar", "heuristic", 11),
    ]
    with pytest.raises(ValueError, match=r"\.html"):
        page.save(tmp_path / "page.png")
    with pytest.raises(FileNotFoundError):
        page.save(tmp_path / "no folder" / "page.html")
    assert [path.name for path in tmp_path.iterdir()] == ["page.html"]


def test_names_stay_text_in_a_notebook():
    name = "<img src=x onerror=alert(1)>"
    graph = ps.parse({name: {"G": 1}}, from_=name, to="G", directed=True)
    own = ps.Problem(name, lambda state: [(name, "G")], lambda state: state == "G")
    for problem in graph, own:
        named = {name: lambda state: 5 * (state == name)}
        shown = [
            ps.bfs(problem),
            ps.audit(problem, named[name]),
            ps.compare({name: problem}, named),
        ]
        shown += [problem, ps.trace(problem, boards=True), ps.verify(problem, []), ps.view(problem)]
        for value in shown:
            markup = value._repr_html_()
            assert "onerror" in markup and "<img" not in markup, value


def test_verify_checks_totals_and_takes_a_file_only_by_its_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "spiral").write_text("1 2\n0 3")
    tiles = ps.parse("1 2 / 3 0", goal="spiral")
    assert ps.solve(tiles).moves == ["L"]
    found = ps.verify(tiles, "L\nTotal moves: 2")
    assert found.solved and not found and found.wrong_totals[0].line == 2
    with pytest.raises(FileNotFoundError):
        ps.verify(tiles, "mine.txt")
    (tmp_path / "mine.txt").write_text("L\nTotal moves: 1")
    assert ps.verify(tiles, "mine.txt")


def test_a_notebook_shows_a_trace_as_a_table_whose_names_stay_text():
    graph = ps.parse(
        {"edges": [["<b>", "A", 1], ["A", "G", 2]]}, from_="<b>", to="G", directed=True
    )
    page = ElementTree.fromstring(
        "<p>" + ps.trace(graph, algorithm="ucs")._repr_html_().replace("<br>", " ") + "</p>"
    )
    rows = [["".join(cell.itertext()) for cell in row] for row in page.iter("tr")]
    assert [row[:3] for row in rows[2:]] == [["1", "<b>", "0"], ["2", "A", "1"], ["3", "G", "3"]]


def test_a_comparison_by_depth_has_a_row_for_each_length_and_method():
    problems = [doubling(goal) for goal in (3, 4, 10)]
    table = ps.compare(problems, algorithm="bfs", by_depth=True).to_pandas()
    counts = [ps.bfs(problem).expanded for problem in problems]
    assert table[["length", "puzzles", "expanded"]].values.tolist() == [
        [2, 2, sum(counts[:2]) / 2],
        [4, 1, counts[2]],
    ]
