"""Playing from Python."""

import pytest
from samples import River

import puzzle_search as ps


def test_hints_lead_to_the_goal_in_the_fewest_moves(jam):
    for problem, least in (River(), 11), (jam, 7):
        game = ps.play(problem, ask=False)
        start = game.state
        assert game.move(game.legal_moves[0]).undo().state == start
        while not game.solved:
            game.move(game.hint())
        assert len(game.moves) == least and "which is the optimum" in str(game)


def test_an_illegal_move_changes_nothing():
    game = ps.play(River(), ask=False).move((1, 1))
    with pytest.raises(ValueError, match=r"legal moves are \(1, 0\), \(1, 1\)"):
        game.move((2, 0))
    assert (game.moves, game.state) == (["(1, 1)"], (2, 2, -1))


def test_it_asks_for_each_move(monkeypatch, capsys):
    answers = iter(["<b>", "undo", "a", "undo", "hint", "0 2", "solve"])
    monkeypatch.setattr("builtins.input", lambda prompt: next(answers))
    assert ps.play(River()).solved
    said = capsys.readouterr().out
    for part in "'<b>' is not a move", "no move to undo", "11 moves to go", "shown 10 moves":
        assert part in said


@pytest.mark.filterwarnings("ignore")
def test_a_notebook_has_one_board_that_changes(root):
    manager = pytest.importorskip("jupyter_client.manager")
    kernel, client = manager.start_new_kernel(cwd=root)
    code = "import puzzle_search as ps\nps.play(ps.parse('3 1 2', game='examples/pancakes.py'));"
    answers, shown = iter(["<b>", "3", "2"]), []
    try:
        reply = client.execute_interactive(
            code,
            allow_stdin=True,
            timeout=120,
            stdin_hook=lambda _: client.input(next(answers)),
            output_hook=lambda one: shown.extend([one] * ("display" in one["msg_type"])),
        )
        assert reply["content"]["status"] == "ok"
        # Where nobody can answer, it does not wait.
        assert client.execute_interactive(code, allow_stdin=False)["content"]["status"] == "ok"
    finally:
        client.stop_channels()
        kernel.shutdown_kernel(now=True)
    assert [one["msg_type"] for one in shown] == ["display_data"] + ["update_display_data"] * 3
    pages = [one["content"]["data"]["text/html"] for one in shown]
    assert all("<svg" in page for page in pages) and "&lt;b&gt;" in pages[1]
    assert "2 moves, which is the optimum" in pages[-1]
