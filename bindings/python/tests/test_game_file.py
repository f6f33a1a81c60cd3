"""A game that is one Python file, in each command and from Python."""

import functools
import itertools
import json
import subprocess
import sys
from collections import deque

import pytest

import puzzle_search as ps

# As a teacher would first write it: no `draw`, and a heuristic with no guarantee.
PANCAKES = '''
import puzzle_search as ps

def gap(stack):
    return sum(abs(a - b) > 1 for a, b in zip(stack, (*stack[1:], len(stack) + 1)))

class Pancakes(ps.Problem):
    """Sort a stack."""

    heuristics = {"gap": gap}

    @classmethod
    def read(cls, text):
        return cls(tuple(map(int, text.split())))

    def successors(self, stack):
        return [(k, stack[:k][::-1] + stack[k:]) for k in range(2, len(stack) + 1)]

    def is_goal(self, stack):
        return list(stack) == sorted(stack)
'''
TWELVE = "12 7 3 9 1 11 5 8 2 10 6 4"


def flips(stack):
    return [stack[:k][::-1] + stack[k:] for k in range(2, len(stack) + 1)]


def within(start, most):
    """The distance of each stack that is at most `most` flips from `start`, by BFS."""
    distances, queue = {start: 0}, deque([start])
    while queue and distances[queue[0]] < most:
        stack = queue.popleft()
        for after in flips(stack):
            if after not in distances:
                distances[after] = distances[stack] + 1
                queue.append(after)
    return distances


@pytest.fixture
def game(tmp_path, monkeypatch):
    """Writes `pancakes.py`, with one text replaced by another, in the current folder."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))

    def write(old="", new="", name="pancakes.py"):
        assert old in PANCAKES
        (tmp_path / name).write_text(PANCAKES.replace(old, new, 1), "utf-8")
        return "--game=" + name

    return write


def run(*arguments, typed=""):
    words = [sys.executable, "-m", "puzzle_search", *arguments]
    return subprocess.run(words, input=typed, capture_output=True, encoding="utf-8", check=False)


def test_each_puzzle_of_a_file_gets_its_true_distance(game, command, tmp_path):
    truth = within((1, 2, 3, 4, 5), 9)
    texts = [" ".join(map(str, stack)) for stack in truth]
    (tmp_path / "all.txt").write_text("\r\n \r\n\r\n".join(texts), "utf-16")
    records = command(game(), "all.txt", "--format=json")
    assert [(one["cost"], one["optimal"]) for one in records] == [(d, True) for d in truth.values()]
    loaded = ps.load_all("all.txt", game="pancakes.py")
    assert [one.start for one in loaded] == list(truth)
    assert ps.astar(loaded[-1], "gap").cost == 5


def test_a_heuristic_is_trusted_only_if_it_is_declared(game, command):
    wrong = game("return sum(", "return 3 * sum(")
    (small,) = command(wrong, "--board=1 3 5 2 4", "--format=json")
    assert (small["cost"], small["optimal"]) == (within((1, 2, 3, 4, 5), 9)[1, 3, 5, 2, 4], True)
    (large,) = command(game(), "--board", TWELVE, "--format=json", "--timeout=10m")
    assert not large["optimal"] and "if your heuristic is admissible" in large["message"]
    declared = game("def gap", "@ps.admissible\ndef gap")
    (proven,) = command(declared, "--board", TWELVE, "--format=json")
    assert (proven["cost"], proven["optimal"]) == (large["cost"], True)


def test_the_teaching_commands_take_it(game, command, tmp_path):
    cells = "    def cells(self, stack):\n        return [stack]\n\n    def is_goal"
    puzzle = game("    def is_goal", cells), "--board=2 3 1"
    (tmp_path / "mine.py").write_text("def h(stack): return 9 * (stack == (2, 1, 3))")
    (audit,) = command("audit", *puzzle, "--heuristic=mine.py:h", "--format=json", code=1)
    assert audit["counterexamples"]["admissible"]["board"] == "2 1 3"
    compared = command("compare", *puzzle, "--format=json")
    assert [one["heuristic"] for one in compared] == [None, "zero", "gap"]
    assert "3 2 1" in command("trace", *puzzle, "--boards")
    assert '"role":"cell"' in command("view", *puzzle, "--output=-")
    assert command("draw", *puzzle, "--output=-").count("<rect") == 2 + 3
    (listed,) = command("list", puzzle[0], "--format=json")
    assert (listed["about"], listed["heuristics"]) == ("Sort a stack", ["zero", "gap"])
    played = run("play", *puzzle, typed="3\nundo\nhint\n2\nsolve\n").stdout
    assert "Hint: a: 2 (2 moves to go)" in played and "2 moves, which is the optimum" in played
    assert "own input" in run("draw", *puzzle, "--output=pancakes.py").stderr


@pytest.mark.parametrize(
    ("text", "length", "wrong"),
    [
        *((text, 2, None) for text in ["3 2", "[3, 2]", '"3","2"', "3\n2", "Step 1: 3\nStep 2: 2"]),
        ("3 1 2\n2 1 3\n1 2 3", 2, None),
        ("3 1 2\n1 2 3", 0, "1 2 3"),
        ("3 32", 1, "32"),
    ],
)
def test_verify_reads_moves_as_they_print_and_boards(game, text, length, wrong):
    found = json.loads(
        run("verify", game(), "--board=3 1 2", "-", "--format=json", typed=text).stdout
    )
    assert (found["length"], found["illegal"] and found["illegal"]["given"]) == (length, wrong)
    assert found["solved"] == (wrong is None)


def test_verify_reads_actions_with_commas_and_spaces():
    actions = (1,), (1, 2), "fill A", "fill"
    problem = ps.Problem(
        (), lambda done: [(one, (*done, one)) for one in actions], lambda done: done == wanted
    )
    for wanted in itertools.permutations(actions, 3):
        for given in str(list(wanted)), json.dumps(wanted), [*map(str, wanted)]:
            assert ps.verify(problem, given, max_nodes=1).solved, given
    assert ps.verify(problem, "[(1,), (2, 2)]").illegal.given == "(2, 2)"


@pytest.mark.parametrize("name", ["solve", "audit", "play", "trace", "compare", "generate"])
def test_an_exception_ends_the_command_with_its_traceback(game, name):
    broken = game("        return [(k", "        1 / (stack[0] - 2)\n        return [(k")
    more = ["--moves=2"] if name == "generate" else []
    done = run(name, broken, "--board=3 1 2", *more, typed="3\n")
    assert done.returncode == 2
    assert 'pancakes.py", line 17, in successors' in done.stderr
    assert "ZeroDivisionError" in done.stderr and "puzzle_search" not in done.stderr
    assert "nsolvable" not in done.stdout


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def gap(stack):", "def gap(stack)", "SyntaxError"),
        ("    @classmethod\n", "", "needs a class method"),
        ("return cls(", "cls(", "must return an instance"),
        ("text.split()", "text.splat()", "AttributeError"),
        ("return cls(tuple(map(int, text.split())))", "raise ValueError('too flat')", "too flat"),
        ("class Pancakes(ps.Problem):", "def Pancakes():", "has no game"),
        ("sorted(stack)\n", "sorted(stack)\n\nclass Burnt(Pancakes): pass\n", "pancakes.py:Burnt"),
    ],
)
def test_a_mistake_in_the_file_is_named(game, old, new, words):
    done = run(game(old, new), "--board=2 1")
    assert done.returncode == 2 and words in done.stderr


def test_a_file_is_run_only_when_it_is_named_as_code(game, command, tmp_path):
    chosen = game("def gap", "open('ran', 'w').close()\nprint('loading')\ndef gap", name="queue.py")
    done = run("./queue.py")
    assert done.returncode == 2 and "--game ./queue.py" in done.stderr
    assert not (tmp_path / "ran").exists()
    assert command(chosen + ":Pancakes", "--board=2 1", "--format=json")[0]["moves"] == ["2"]


def test_generate_needs_no_heuristic_for_a_short_length(game):
    solved = " ".join(map(str, range(1, 13)))
    done = run(
        "generate", game('heuristics = {"gap": gap}'), "--board", solved, "--moves=3", "--count=9"
    )
    stacks = {tuple(map(int, text.split())) for text in done.stdout.split("\n\n")}
    near_goal = within(tuple(range(1, 13)), 3)
    assert [near_goal[stack] for stack in stacks] == [3] * 9


def test_generate_works_where_the_space_is_too_large_to_list(game):
    arguments = "generate", game(), "--board", TWELVE, "--moves=5", "--count=12"
    done = run(*arguments)
    stacks = [tuple(map(int, text.split())) for text in done.stdout.split("\n\n")]
    near_goal = within(tuple(range(1, 13)), 3)
    for stack in stacks:
        near = within(stack, 2)
        assert min(near[one] + near_goal[one] for one in near if one in near_goal) == 5
    assert len(set(stacks)) == 12 and "if `gap` is admissible" in done.stderr

    game("return sum(", "return 2 * sum(")
    assert "overestimates" in run(*arguments).stderr


def test_generate_refuses_a_drawing_that_does_not_read_back(game):
    unlike = game("    def is_goal", "    draw = staticmethod(str)\n\n    def is_goal")
    done = run("generate", unlike, "--board=3 1 2", "--moves=2")
    assert (done.returncode, done.stdout) == (2, "") and "reads back" in done.stderr


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("return sum(", "return 2 * sum(", "gap"),
        ("return list(stack) ==", "list(stack) ==", "the goal test returned None"),
        ("[(k, stack", "[('flip', stack", "the same name"),
        ("    def is_goal", "    draw = staticmethod(str)\n\n    def is_goal", "read back"),
        ("    def is_goal", "    draw = staticmethod(len)\n\n    def is_goal", "drawn alike"),
    ],
)
def test_one_call_tests_a_game(game, old, new, words):
    game()
    ps.assert_sound("pancakes.py", "2 4 1 3")
    game(old, new)
    with pytest.raises(AssertionError, match=words):
        ps.assert_sound("pancakes.py", "2 4 1 3")
    if words == "gap":
        ps.assert_sound("pancakes.py", "2 4 1 3", inadmissible=["gap"])


@pytest.mark.parametrize(("name", "cost"), [("pancakes", 6), ("missionaries", 11), ("ice", 6)])
def test_the_examples_are_sound(root, command, monkeypatch, name, cost):
    monkeypatch.setattr(sys, "path", list(sys.path))
    file = root / "examples" / f"{name}.py"
    ps.assert_sound(file)
    assert command("--game", file, "--format=json")[0]["cost"] == cost
    assert ps.bfs(ps.generate(file, 3)).cost == 3
    assert run("verify", "--game", file, "-", typed=command("--game", file)).returncode == 0


def test_a_game_that_has_another_framework_s_form(game, command):
    game(
        "class Pancakes(ps.Problem):",
        """class Pancakes:
    def __init__(self, stack): self.getStartState = lambda: stack
    def isGoalState(self, stack): return self.is_goal(stack)
    def getSuccessors(self, stack): return [(after, k, 1) for k, after in self.successors(stack)]
""",
    )
    with open("mine.py", "w") as file:
        file.write("def h(stack, problem): return int(not problem.isGoalState(stack))")
    arguments = "--game=pancakes.py", "--board=3 1 2", "--heuristic=mine.py:h", "--format=json"
    (record,) = command(*arguments)
    assert (record["moves"], record["start_estimate"]) == (["3", "2"], 1)


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("['U']", ["U"]),
        ("""["U'", 'U']""", ["U'", "U"]),
        ("12", [12]),
        ("1 2", [1, 2]),
        ("1:2\ncost 1", ["1:2", "cost 1"]),
        ("1) 2\n2) 1", [2, 1]),
    ],
)
def test_an_action_is_not_taken_for_another(text, actions):
    every = "U", "U'", 1, 2, 12, "1:2", "cost 1"
    for goal in actions, [1, 2], ["U'"], [1, 2, 2, 1]:
        problem = ps.Problem(
            (),
            lambda done: [(one, (*done, one)) for one in every],
            lambda done, goal=goal: list(done) == goal,
        )
        found = ps.verify(problem, text, max_nodes=1)
        assert (found.board, found.solved) == (str(tuple(actions)), goal == actions)


def test_a_mark_is_only_for_the_function_that_has_it(game):
    more = """heuristics = {"gap": gap, "five": __import__("functools").wraps(gap)(lambda s: 5 * gap(s))}
    goals, predecessors = [(1, 2, 3, 4, 5, 6)], lambda self, stack: self.successors(stack)

    def heuristic_back(self, stack):
        return 9 * (stack[0] % 2) * (stack != self.start)
"""
    game(
        'heuristics = {"gap": gap}',
        more.replace("heuristics", "ps.consistent(gap)\n    heuristics"),
    )
    for stack, distance in list(within((1, 2, 3, 4, 5, 6), 3).items())[1:]:
        problem = ps.parse(" ".join(map(str, stack)), game="pancakes.py")
        both = ps.bidirectional(problem, "gap")
        assert (both.cost, both.optimal, ps.astar(problem, "five").optimal) == (
            distance,
            True,
            False,
        )


def test_a_problem_with_no_read_may_use_a_game_s_names_for_other_things():
    class Other(ps.Problem):
        heuristics = {"between": lambda a, b, c: 0, "one": lambda n: int(n < 3)}

        def cells(self, row):
            return row[0]

    problem = Other(0, lambda n: [("add", n + 1)] if n < 3 else [], lambda n: n == 3)
    assert [one.heuristic for one in ps.compare(problem)] == [None, "zero"]
    assert "<pre" in ps.astar(problem, "one")._repr_html_()


def test_a_listed_heuristic_may_be_any_kind_of_method():
    class Weighted:
        def __init__(self, weight):
            self.weight = weight

        def estimate(self, n):
            return self.weight * (3 - n)

    class Count(ps.Problem):
        read = classmethod(lambda cls, text: cls(int(text)))

        def successors(self, n):
            return [("up", n + 1)]

        def is_goal(self, n):
            return n == 3

        @functools.cache  # noqa: B019
        @ps.admissible
        def cached(self, n):
            return 3 - n

        @ps.admissible
        @staticmethod
        def static(n):
            return 3 - n

        @classmethod
        @ps.admissible
        def of_class(cls, n):
            return 3 - n

        @ps.admissible
        def replaced(self, n):
            return 3 - n

        heuristics = {}
        heuristics.update(cached=cached, static=static, of_class=of_class, replaced=replaced)
        heuristics.update(light=ps.admissible(Weighted(1).estimate), heavy=Weighted(2).estimate)

    class Child(Count):
        def replaced(self, n):
            return 0

    for name in Count.heuristics:
        result = ps.astar(Child.read("0"), name)
        assert (result.start_estimate, result.optimal) == (
            (6, False) if name == "heavy" else (3, True)
        )


def test_a_decorator_may_supply_a_heuristic_s_second_argument():
    def distance(n, goal):
        return goal - n

    supplied = functools.wraps(distance)(lambda *given: distance(*given, 3))
    problem = ps.Problem(0, lambda n: [("up", n + 1)], lambda n: n == 3)
    assert ps.astar(problem, supplied).start_estimate == 3
