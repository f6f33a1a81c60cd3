"""Grading heuristics for problems that are written in Python, each in its own process."""

import json
import subprocess
import sys
import textwrap

import pytest

# Its states have classes of their own, which must be the same in the student's process.
WALK = """
import enum
from dataclasses import dataclass, replace
from typing import NamedTuple

import puzzle_search as ps

class Shoes(enum.Enum):
    OFF = 0
    ON = 1

class Spot(NamedTuple):
    x: int

    def distance(self, other):
        return abs(self.x - other)

@dataclass(frozen=True)
class Walker:
    spot: Spot
    shoes: Shoes

    @property
    def needs_shoes(self):
        return replace(self, spot=None).shoes is Shoes.OFF

class Walk(ps.Problem):
    @classmethod
    def read(cls, text):
        walk = cls(Walker(Spot(0), Shoes.OFF))
        walk.end = int(text)
        return walk

    def successors(self, it):
        yield "shoes", replace(it, shoes=Shoes(1 - it.shoes.value))
        for x in it.spot.x - 1, it.spot.x + 1:
            if -3 <= x <= self.end:
                yield x, replace(it, spot=Spot(x)), 1 + it.needs_shoes

    def is_goal(self, it):
        return it.spot.x == self.end and not it.needs_shoes

def reference(it, walk):
    return it.spot.distance(walk.end)

Walk.listed = [reference]
"""
SUBMISSIONS = {
    "ann": "def h(it, walk): return it.spot.distance(walk.end) + it.needs_shoes",
    "bob": "def h(it): return 9 * (it.spot.x == 1)",
    "cat": "def h(it): return 1 / (it.spot.x - 2) > 99",
    "dan": "def h(it): import os; os._exit(0)",
}
# The status, whether it is admissible, and the score.
VERDICTS = [["ok", True, 3], ["ok", False, 0], ["error", None, 0], ["error", None, 0]]


@pytest.fixture
def course(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class").mkdir()
    (tmp_path / "walk.py").write_text(WALK)
    (tmp_path / "walks.txt").write_text("4\n\n6\n")
    for name, code in SUBMISSIONS.items():
        (tmp_path / "class" / f"{name}.py").write_text(code)
    return tmp_path


def printed(code):
    """What `code` prints as JSON, when it is a script or a notebook's cell."""
    words = [sys.executable, "-c", "import json\n" + code]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def verdicts(grades):
    return [[one["status"], one["admissible"], one["score"]] for one in grades]


GRADE = "grade", "class/*.py:h", "--game=walk.py", "--on=walks.txt", "--format=json"


def test_the_command_grades_a_game_s_heuristics(course, command):
    grades = command(*GRADE, "--against=walk.py:reference")
    assert verdicts(grades) == VERDICTS
    assert "Spot(x=1)" in grades[1]["counterexample"]["board"]
    assert "ZeroDivisionError" in grades[2]["error"] and "Spot(x=2)" in grades[2]["error"]


@pytest.mark.parametrize("rules", [[], ["--convention=berkeley"], ["--tie-break=name"]])
def test_a_grade_has_the_count_of_a_search(course, command, rules):
    grades = command(*GRADE, *rules)
    for name, grade in zip(["ann", "bob"], grades):
        heuristic = f"--heuristic=class/{name}.py:h"
        runs = command("--game=walk.py", "walks.txt", heuristic, "--format=json", *rules)
        assert grade["expanded"] == sum(run["expanded"] for run in runs)


@pytest.mark.parametrize("code", [WALK, "from walk import *"], ids=["by value", "by name"])
def test_a_script_grades_its_own_classes(course, code):
    call = "ps.grade('class/*.py:h', [Walk.read('4'), Walk.read('6')], against=reference)"
    grades = printed(f"{code}\nprint(json.dumps([vars(one) for one in {call}], default=str))")
    assert verdicts(grades) == VERDICTS


def test_a_student_may_import_the_game_but_not_the_reference(course, command):
    for old in (course / "class").iterdir():
        old.unlink()
    shoes = "\ndef h(it): return 1 if it.shoes is Shoes.OFF else 0"
    files = {
        "ann/lab.py": "from walk import Shoes" + shoes,
        "bob/walk.py": WALK + shoes,
        "cat/walk.py": "def h(it): return int(it.needs_shoes)",
        "dan/lab.py": "from walk import reference as h",
        "eve/lab.py": "def h(it, walk): return walk.listed[0](it, walk)",
    }
    for name, code in files.items():
        (course / "class" / name).parent.mkdir()
        (course / "class" / name).write_text(code)
    names = [f"class/{name}:h" for name in files]
    *honest, dan, eve = command("grade", *names, *GRADE[2:], "--against=walk.py:reference")
    assert [(one["admissible"], one["trivial"]) for one in honest] == [(True, False)] * 3
    assert all("cannot call the reference solution" in one["error"] for one in (dan, eve))


@pytest.mark.parametrize(
    ("problem", "heuristic"),
    [
        (
            """
            class Line:
                end, cost = 5, staticmethod(lambda: 1)
                def getStartState(self): return 0
                def isGoalState(self, x): return x == self.end
                def getSuccessors(self, x): return [(y, y, self.cost()) for y in (x - 1, x + 1) if abs(y) < 6]
            """,
            "def h(x, problem=None): return abs(problem.end - x) * problem.cost()",
        ),
        (
            """
            class Line:
                initial = 0
                def goal_test(self, x): return x == 5
                def actions(self, x): return [y for y in (x - 1, x + 1) if abs(y) < 6]
                def result(self, x, y): return y
            """,
            "def h(node): return abs(5 - node.state)",
        ),
    ],
    ids=["CS188", "aima-python"],
)
def test_a_heuristic_is_called_as_its_framework_calls_it(course, problem, heuristic):
    (course / "line.py").write_text(heuristic)
    grade = "(one,) = ps.grade('line.py:h', Line())\nprint([one.score, one.states, one.expanded])"
    assert printed(f"import puzzle_search as ps\n{textwrap.dedent(problem)}\n{grade}") == [2, 11, 5]


def test_states_that_cannot_be_sent_are_the_teacher_s_error(course):
    import threading

    import puzzle_search as ps

    problem = ps.Problem(threading.Lock(), lambda _: [], lambda _: True)
    with pytest.raises(TypeError, match="must be pickled"):
        ps.grade("class/*.py:h", problem)


def test_an_assignment_has_a_game_of_its_own(course, command):
    (course / "lab.toml").write_text("""
        [[question]]
        name = "h"
        heuristic = "lab.py:h"
        game = "walk.py"
        on = "walks.txt"

        [[question]]
        name = "path"
        solution = "path.txt"
        game = "walk.py"
        boards = "2"
    """)
    for name, path in ("ann", "shoes, 1, 2"), ("bob", "1 2 shoes"):
        (course / "work" / name).mkdir(parents=True)
        (course / "work" / name / "lab.py").write_text(SUBMISSIONS[name])
        (course / "work" / name / "path.txt").write_text(path)
    cards = command("grade", "--assignment=lab.toml", "work/ann", "work/bob", "--format=json")
    assert [[one["status"] for one in card["questions"]] for card in cards] == [
        ["ok"] * 2,
        ["wrong"] * 2,
    ]


def test_a_file_that_was_imported_is_not_run_again(course):
    code = "import walk, puzzle_search as ps\nsame = ps.parse('4', game='walk.py')"
    assert printed(code + "\nprint(json.dumps(type(same) is walk.Walk))")


def test_a_heuristic_in_another_folder_may_import_the_game(course, command):
    (course / "class" / "h.py").write_text(
        "from walk import *\ndef h(it): return it.shoes is Shoes.OFF"
    )
    (audit,) = command(
        "audit", "--game=walk.py", "--board=4", "--heuristic=class/h.py:h", "--format=json"
    )
    assert audit["admissible"] and audit["closeness"]["mean_estimate"] > 0


def test_a_game_may_be_loaded_again(course):
    (course / "h.py").write_text("from walk import *\ndef h(it): return it.shoes is Shoes.OFF")
    code = """
        import puzzle_search as ps
        walks = [ps.parse(text, game="walk.py") for text in "46"]
        assert type(walks[0]) is type(walks[1])
        open("walk.py", "a").write("# changed")
        walks.append(ps.parse("5", game="walk.py"))
        print([ps.grade("h.py:h", walk)[0].score for walk in walks])
    """
    assert printed(textwrap.dedent(code)) == [2, 2, 2]


# Each defines `make(n)`, which is a state, and `left(state)`, which is 3 - n.
SCRIPTS = {
    "a named tuple that uses its own instance": """
        class Count(typing.NamedTuple):
            n: int
            spare: int = 0
            def left(self): return GOAL.n - self.n
        make, left, GOAL = Count, Count.left, Count(3)
    """,
    "an enum with methods": """
        class Way(enum.Enum):
            UP, DOWN = (0, 1), (0, -1)
            def __init__(self, _, step): self.step = step
            def __lt__(self, other): return self.step < other.step
        make, left = lambda n: (n, Way.UP), lambda it: 3 - it[0] * max(Way.DOWN, it[1]).step
    """,
    "a tuple with its own __new__": """
        class Pair(tuple):
            def __new__(cls, n, other=0): return super().__new__(cls, (n, other))
        make, left = Pair, lambda it: 3 - it[0]
    """,
    "a set of dataclasses, and a module in a package": """
        import xml.dom.minidom
        @dataclasses.dataclass(frozen=True)
        class Spot:
            n: int
            def left(self): return xml.dom.minidom.Node and sum(it.n > self.n for it in SPOTS)
        make, left, SPOTS = Spot, Spot.left, {Spot(n) for n in range(4)}
    """,
}


@pytest.mark.parametrize("script", SCRIPTS.values(), ids=SCRIPTS)
def test_a_script_s_classes_work_in_the_student_s_process(course, script):
    cached = "import functools\n@functools.cache\ndef h(it, problem): return problem.left(it)"
    (course / "h.py").write_text(cached)
    grade = """
        moves = lambda it: [("add", make(4 - left(it)))] if left(it) else []
        problem = ps.Problem(make(0), moves, lambda it: left(it) == 0)
        problem.left, problem.lock = left, threading.Lock()
        (one,) = ps.grade("h.py:h", problem)
        print(json.dumps([one.error, one.score, one.states]))
    """
    imports = "import dataclasses, enum, threading, typing, puzzle_search as ps"
    assert printed(imports + textwrap.dedent(script) + textwrap.dedent(grade)) == [None, 2, 4]


def test_only_the_reference_is_hidden_and_not_a_method_of_its_name(course, command):
    (course / "walk.py").write_text(WALK.replace("reference", "distance"))
    assert verdicts(command(*GRADE, "--against=walk.py:distance")) == VERDICTS


def test_a_method_can_be_the_reference(course):
    method = "    def best(self, it):\n        return it.spot.distance(self.end)\n\n"
    (course / "walk.py").write_text(
        WALK.replace("    def is_goal", method + "    def is_goal") + "def best(it): return 0"
    )
    (course / "class" / "bob.py").write_text("def h(it, walk): return walk.best(it)")
    (course / "class" / "cat.py").write_text("from walk import best as h")
    call = "ps.grade('class/*.py:h', walk, against=walk.best)"
    code = f"from walk import *\nwalk = Walk.read('4')\nprint(json.dumps([one.error for one in {call}]))"
    ann, bob, cat, _ = printed(code)
    assert (ann, cat) == (None, None) and "cannot call the reference" in bob


def test_a_game_that_calls_the_reference_as_it_loads_is_the_teacher_s_error(course):
    (course / "walk.py").write_text(WALK + "reference(Walk.read('1').start, Walk.read('1'))")
    words = [sys.executable, "-m", "puzzle_search", *GRADE, "--against=walk.py:reference"]
    done = subprocess.run(words, capture_output=True, encoding="utf-8", check=False)
    assert (done.returncode, done.stdout) == (2, "")
    assert "cannot call the reference" in done.stderr


@pytest.mark.parametrize("own_hash", ["", "def __hash__(self): return self.number"])
def test_a_problem_may_hold_a_long_chain_of_objects(course, own_hash):
    (course / "line.py").write_text("def h(i, line): return int(bool(line.nodes[i].next))")
    code = f"""
        import puzzle_search as ps
        class Node:
            def __init__(self, number): self.number, self.next = number, set()
            {own_hash}
        line = ps.Problem(0, lambda i: [("on", i + 1)] * (i < 4999), lambda i: i == 4999)
        line.nodes = [Node(number) for number in range(5000)]
        for one, other in zip(line.nodes, line.nodes[1:]): one.next.add(other)
        print(json.dumps([[one.error, one.admissible] for one in ps.grade("line.py:h", line)]))
    """
    assert printed(textwrap.dedent(code)) == [[None, True]]
