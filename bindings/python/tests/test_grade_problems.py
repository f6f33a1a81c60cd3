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
    }
    for name, code in files.items():
        (course / "class" / name).parent.mkdir()
        (course / "class" / name).write_text(code)
    names = [f"class/{name}:h" for name in files]
    *honest, dan = command("grade", *names, *GRADE[2:], "--against=walk.py:reference")
    assert [(one["admissible"], one["trivial"]) for one in honest] == [(True, False)] * 3
    assert "cannot call the reference solution" in dan["error"]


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
