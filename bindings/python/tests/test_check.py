"""`check` in this process, and `grade_assignment`. The programs are those of the command's tests."""

import importlib
import inspect
import pickle
import sys

import pytest

import puzzle_search as ps

AMPLE = "10m"


@pytest.fixture
def programs(root, monkeypatch):
    monkeypatch.syspath_prepend(root / "tests" / "check")
    yield importlib.import_module
    for name in "right", "wrong", "rushhour":
        sys.modules.pop(name, None)


def labelled(module):
    own = [one for one in vars(module).values() if inspect.getmodule(one) is module]
    labels = [(one, getattr(one, "__doc__", None) or ".") for one in own]
    return [
        (one, label.split()) for one, label in labels if label[0].islower() and "." not in label
    ]


def test_correct_searches_are_accepted(programs):
    every = labelled(programs("right"))
    assert len(every) >= 30
    for search, [algorithm] in every:
        found = ps.check(search, algorithm, timeout=AMPLE)
        assert found and found.faults == [], search.__name__


def test_wrong_searches_are_contained_and_named(programs, capsys):
    streams = sys.stdin, sys.stdout, sys.stderr
    for search, [algorithm, status, kind] in labelled(programs("wrong")):
        if search.__name__ != "ends_python":
            found = ps.check(search, algorithm, timeout=2 if search.__name__ == "sleeps" else AMPLE)
            assert (bool(found), found.status, found.faults[0].kind) == (False, status, kind), found
    assert (sys.stdin, sys.stdout, sys.stderr) == streams
    assert capsys.readouterr() == ("", "")


def test_a_check_prints_as_the_command_and_has_a_page(programs, root, command, tmp_path):
    found = ps.check(programs("wrong").astar_ignores_g, "astar", timeout=AMPLE)
    name = f"{root / 'tests/check/wrong.py'}:astar_ignores_g"
    assert str(found) == command("check", name, "--algorithm=astar", "--timeout=10m", code=1)
    assert ps.check(name, "astar", timeout=AMPLE) == found == pickle.loads(pickle.dumps(found))
    fault = found.faults[0]
    ours = ps.astar(ps.parse(fault.graph), order=True).order
    assert ours[: fault.first_wrong] != fault.expanded[: fault.first_wrong]
    assert "ignores-g" in found._repr_html_() and "<iframe" in found._repr_html_()
    found.save(tmp_path / "page.html")
    assert "Your search" in (tmp_path / "page.html").read_text("utf-8")


def test_options_are_keywords_in_messages_too(programs):
    wrong = programs("wrong")
    assert "duplicates='tree'" in str(
        ps.check(wrong.bfs_without_a_closed_set, "bfs", timeout=AMPLE)
    )
    assert ps.check(wrong.bfs_without_a_closed_set, "bfs", duplicates="tree", timeout=AMPLE)
    assert ps.check(wrong.bfs_pops_an_empty_list, "bfs", solvable=True, timeout=AMPLE)
    adapter = lambda module, problem, heuristic: module.ucs_lazy(problem)
    assert ps.check(programs("right"), "ucs", adapter=adapter, timeout=AMPLE)
    assert ps.check(programs("rushhour").rushhour, timeout=AMPLE).counts[0]["least"] == 20
    with pytest.raises(ValueError, match="give the `algorithm`"):
        ps.check(wrong.raises)
    with pytest.raises(TypeError, match="without calling it"):
        ps.check(["S", "G"], "bfs")


def test_a_second_check_also_finds_what_a_search_keeps(programs):
    search = programs("wrong").bfs_with_a_default_set
    assert [ps.check(search, "bfs", timeout=AMPLE).faults[0].kind for _ in "12"] == [
        "keeps-state"
    ] * 2


def test_the_checks_modules_hide_none_of_the_users(programs):
    ps.check(programs("right").ucs_lazy, "ucs")
    assert not {"board", "probe", "runner"} & set(sys.modules)


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "ucs", "greedy", "astar", "iddfs", "idastar"])
def test_the_engines_own_searches_pass(algorithm):
    found = ps.check(getattr(ps, algorithm), algorithm, timeout=AMPLE)
    assert found, found


def test_an_assignment_is_graded_as_by_the_command(root, tmp_path, command):
    (tmp_path / "class/ann").mkdir(parents=True)
    (tmp_path / "class/bo").mkdir()
    (tmp_path / "class/ann/order.txt").write_text("S A B C D E G")
    graph = (root / "puzzles/graph00.json").as_posix()
    question = f"name = 'BFS'\norder = 'order.txt'\non = '{graph}'\nalgorithm = 'bfs'\npoints = 1.5"
    (tmp_path / "lab.toml").write_text(f"[[question]]\n{question}")
    cards = ps.grade_assignment(
        tmp_path / "lab.toml", tmp_path / "class/*", output=tmp_path / "out"
    )
    assert [(card.score, card.questions[0].status) for card in cards] == [
        (1.5, "ok"),
        (0, "missing"),
    ]
    assert str(cards) == command(
        "grade", "--assignment", tmp_path / "lab.toml", tmp_path / "class/*"
    )
    assert sorted(page.name for page in (tmp_path / "out").iterdir()) == ["ann.html", "bo.html"]
    assert list(cards.to_pandas()["score"]) == [1.5, 0]
    (tmp_path / "lab.toml").write_text(f"[[question]]\n{question}\npoint = 2")
    with pytest.raises(ValueError, match=r"lab\.toml:7"):
        ps.grade_assignment(tmp_path / "lab.toml")
