"""Puzzles that are given only by their rules."""

import itertools
import json
import pickle
import subprocess
import sys

import pytest

import puzzle_search as ps

SWAP = {0: 1, 1: 0}


def pancakes(stack):
    flips = [
        ps.Rule(f"flip {k}", copy={i: k - 1 - i for i in range(k)})
        for k in range(2, len(stack) + 1)
    ]
    return ps.Rules(start=stack, goal=sorted(stack), rules=flips)


def search(*arguments):
    command = [sys.executable, "-m", "puzzle_search", *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


def test_the_cost_is_that_of_the_same_problem_in_python():
    def flips(stack):
        return [(k, stack[:k][::-1] + stack[k:]) for k in range(2, 7)]

    for stack in list(itertools.permutations(range(6)))[::37]:
        plain = ps.bfs(ps.Problem(stack, flips, lambda it: it == tuple(range(6))))
        result = ps.solve(pancakes(stack))
        assert (result.cost, result.optimal, result.heuristic) == (plain.cost, True, "auto")
        assert [result.states[0], result.states[-1]] == [list(stack), list(range(6))]


def test_all_effects_read_the_old_state():
    rule = ps.Rule("all", set={0: "x"}, copy={1: 0, 3: (2, {None: 2.5})}, change={2: {None: True}})
    result = ps.solve(ps.Rules(["1", "b", None, 0], {0: "x"}, [rule]))
    assert result.states == [["1", "b", None, 0], ["x", "1", True, 2.5]]


def test_tests_take_a_set_of_values_or_equal_places():
    step = ps.Rule("up", when={0: {0, 1}}, change={0: {0: 1, 1: 2, 2: 3}}, cost=0.1)
    jump = ps.Rule("jump", same=[(0, 1)], set={0: 9}, cost=0.2)
    assert ps.solve(ps.Rules([0, 2], {0: 3}, [step, jump])).status == "unsolvable"
    result = ps.solve(ps.Rules([0, 2], goals=[{0: 3}, [9, 2]], rules=[step, jump]))
    assert (result.moves, result.cost) == (["up", "up", "jump"], 0.4)


def test_strings_are_rows_only_if_a_place_is_a_cell():
    down = ps.Rule("down", copy={(0, 0): (1, 0), (1, 0): (0, 0)})
    board = ps.Rules(["ab", "cd"], ["cb", "ad"], [down])
    assert (board.start, str(board)) == ([["a", "b"], ["c", "d"]], "ab\ncd")
    assert "<svg" in board._repr_html_() and ps.solve(board).moves == ["down"]
    words = ps.Rules(["ab", "cd"], ["cd", "ab"], [ps.Rule("swap", copy=SWAP)])
    assert (words.start, str(words)) == (["ab", "cd"], "ab cd")
    assert ps.solve(ps.Rules(["ab", "cd"], {(0, 0): "b"}, [ps.Rule("swap", copy=SWAP)])).cost == 1
    assert str(ps.Rules("ab", "ba", [ps.Rule("swap", copy=SWAP)])) == "ab"


@pytest.mark.parametrize(
    ("parts", "complaint"),
    [
        ({"copy": {0: 2}}, "there is no place 2"),
        ({"copy": {-1: 0}}, "there is no place -1"),
        ({"copy": {"a": 0}}, "a place is an index"),
        ({"copy": [1, 0]}, "`copy` is a dict"),
        ({"copy": SWAP, "set": {0: 1}}, "writes the place 0 twice"),
        ({"change": {0: 1}}, "a change is a dict"),
        ({"set": {0: [1]}}, "a value is a number"),
        ({"copy": SWAP, "cost": -1}, "a cost is a number from 0 up"),
        ({"copy": SWAP, "same": (0, 1)}, "a list of pairs"),
        ({"when": {0: 1}}, "no effect"),
        ({"set": {0: 2**70}}, "below 2"),
        ({"set": {0: "\ud800"}}, "surrogates"),
        ({"copy": SWAP, "cost": 10**400}, "a cost is a number from 0 up"),
    ],
)
def test_a_slip_names_its_rule(parts, complaint):
    with pytest.raises((TypeError, ValueError), match=f"rule `bad`: .*{complaint}"):
        ps.Rules([1, 0], [0, 1], [ps.Rule("good", copy=SWAP), ps.Rule("bad", **parts)])


@pytest.mark.parametrize(
    ("start", "goal", "complaint"),
    [
        (["1", "0"], [0, 1], "the goal: it has 0, and the start has '0'"),
        ([1, 0], [0], "the goal: it has 1 values"),
        ([[1, 0], [2]], {0: 0}, "row 1 of the start has 1 values"),
        ([[1, 0]], [0, 1], "the goal: a row is a list"),
        ([(1, "up"), (2, "down")], [(2, "down"), (1, "up")], "a value cannot be a tuple"),
        ([], [], "the start is empty"),
        ([1, 0], sorted, "the goal: give a state"),
        (5, [0, 1], "the start is a list"),
        ([1, 0], None, "needs either"),
    ],
)
def test_a_wrong_start_or_goal_is_refused(start, goal, complaint):
    with pytest.raises((TypeError, ValueError), match=complaint):
        ps.Rules(start, goal, [ps.Rule("swap", copy=SWAP)])


def test_a_rule_whose_name_is_forgotten_is_refused():
    with pytest.raises(ValueError, match="it needs a name"):
        ps.Rules([1, 0], [0, 1], [ps.Rule({0: 1}, copy=SWAP)])


def test_every_function_takes_rules():
    stack = pancakes([4, 6, 2, 5, 1, 3])
    result = ps.solve(stack)
    assert result.relaxed[1] == "h1 = 7: only the values 1 to 5 are told apart"
    assert "h1 = 7: only the values" in ps.draw(stack).svg
    assert ps.audit(stack, "auto").consistent
    assert not ps.audit(stack, lambda state: 3 * (state != sorted(state))).admissible
    assert [run.cost for run in ps.compare(stack)] == [7, 7, 7]
    assert ps.bidirectional(stack).cost == ps.idastar(stack).cost == 7
    assert ps.verify(stack, result.moves).optimal
    assert [path.cost for path in ps.k_shortest_paths(stack, 2)] == [7, 7]
    assert ps.play(stack, ask=False).move(*result.moves).solved
    assert ps.trace(stack) and ps.view(stack)
    assert [ps.solve(one).cost for one in ps.generate(stack, 4, count=3)] == [4, 4, 4]
    assert ps.solve(pickle.loads(pickle.dumps(stack))).moves == result.moves
    assert pickle.loads(pickle.dumps(result)) == result


def test_a_psvn_file_is_a_game(root, tmp_path):
    game = root / "examples" / "rules" / "tiles.psvn"
    (tmp_path / "starts.txt").write_text("4 5 _ 1 2 3\n1 2 3 4 _ 5\n")
    hardest, easy = ps.load_all(tmp_path / "starts.txt", game=game)
    assert [ps.solve(hardest).cost, ps.solve(easy).moves] == [21, ["right"]]
    assert (easy.start, easy.heuristics) == ([1, 2, 3, 4, "_", 5], ["zero", "auto"])
    assert ps.solve(pickle.loads(pickle.dumps(hardest))).cost == 21
    assert ps.solve(ps.generate(str(game), 9)).cost == 9
    (tmp_path / "bad.psvn").write_text("2 2 2\n0 => 1 1\nGOAL 1 1")
    with pytest.raises(ValueError, match="expected 2 tests"):
        ps.parse("0 0", game=str(tmp_path / "bad.psvn"))


@pytest.mark.parametrize(
    ("name", "small"),
    [
        ("pancakes", "3 1 2 5 4"),
        ("lights_out", "O.O\n...\nO.O"),
        ("hanoi", "A A B"),
        ("cube", None),
    ],
)
def test_the_examples_are_sound(root, name, small):
    game = root / "examples" / "rules" / f"{name}.py"
    found = json.loads(search("--game", game, "--format", "json").stdout)
    other = search("--game", game, "--format", "json", "--algorithm", "bidirectional")
    assert found["optimal"] and found["cost"] == json.loads(other.stdout)["cost"] > 3
    # That is the Frame-Stewart number.
    assert name != "hanoi" or found["cost"] == 33
    if small:
        ps.assert_sound(game, small)


def test_the_cube_has_the_published_numbers_of_states(root):
    solved = "\n".join(4 * face for face in "URFDLB")
    cube = ps.parse(solved, game=str(root / "examples" / "rules" / "cube.py"))
    layers = [{solved.replace("\n", "")}]
    for _ in range(4):
        turned = {
            "".join(state[rule.copy.get(at, at)] for at in range(24))
            for state in layers[-1]
            for rule in cube.rules
        }
        layers.append(turned.difference(*layers))
    assert [*map(len, layers)] == [1, 9, 54, 321, 1847]


@pytest.mark.parametrize(
    "head", ["def read(text):", "class Swap(ps.Problem):\n @classmethod\n def read(cls, text):"]
)
def test_any_read_may_return_rules(tmp_path, head):
    body = "return ps.Rules(text.split(','), ['a', 'b'], [ps.Rule('swap', copy={0: 1, 1: 0})])"
    game = tmp_path / f"swap{len(head)}.py"
    game.write_text(f"import puzzle_search as ps\n{head}\n  {body}\n")
    (tmp_path / "two.txt").write_text("a,b\n\nb,a\n")
    assert ps.load(tmp_path / "two.txt", game=str(game), index=2).start == ["b", "a"]
    assert search("generate", "--game", game, "--board", "a,b", "--moves", 1).stdout == "b,a\n"
    assert "the goal: it has 2 values" in search("--game", game, "--board", "a,b,c").stderr


def test_a_game_of_rules_cannot_have_python_methods():
    class Swap(ps.Rules):
        def draw(self, state): ...

        @classmethod
        def read(cls, text):
            return cls(text, "ab", [ps.Rule("swap", copy=SWAP)])

    with pytest.raises(ValueError, match="cannot use `draw`"):
        ps.parse("ba", game=Swap)


def test_a_class_is_graded_on_a_game_of_rules(root, tmp_path):
    (tmp_path / "good.py").write_text("def h(stack): return int(stack != sorted(stack))")
    (tmp_path / "bad.py").write_text("def h(stack): return 9 * (stack != sorted(stack))")
    game = ["--game", root / "examples" / "rules" / "pancakes.py", "--board", "3 1 4 2"]
    files = [f"{tmp_path / name}.py:h" for name in ("good", "bad")]
    audits = [search("audit", *game, "--heuristic", file).returncode for file in files]
    assert audits == [0, 1]
    grades = ps.grade(files, pancakes([3, 1, 4, 2]))
    assert [grade.admissible for grade in grades] == [True, False]
