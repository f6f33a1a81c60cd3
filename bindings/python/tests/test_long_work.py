"""Limits, Ctrl-C, threads and progress."""

import signal
import sys
import threading

import pytest
from samples import ALGORITHMS, endless

import puzzle_search as ps

HARD = "15 14 13 12 / 11 10 9 8 / 7 6 5 4 / 3 1 2 0"
ENDLESS = "ps.Problem(0, lambda n: [('a', 2 * n + 1), ('b', 2 * n + 2)], lambda n: False)"
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="it needs Unix's signals or limits")


@pytest.mark.parametrize("algorithm", ALGORITHMS)
def test_a_limit_ends_an_endless_space(algorithm):
    by_nodes = ps.solve(endless(), algorithm=algorithm, max_nodes=500)
    assert (by_nodes.status, by_nodes.limit, by_nodes.expanded) == ("limit", "nodes", 500)
    by_time = ps.solve(endless(), algorithm=algorithm, timeout=0.02)
    assert (by_time.status, by_time.limit, by_time.moves) == ("limit", "time", None)


def test_a_timeout_is_seen_at_the_first_slow_step():
    def successors(n):
        if n >= 300:
            threading.Event().wait(0.5)
        return [("on", n + 1)]

    assert ps.bfs(ps.Problem(0, successors, lambda n: False), timeout=0.4).expanded <= 301


@pytest.mark.parametrize(("size", "nodes"), [("50_000", 10_000), ("2**n", 29)])
def test_what_states_hold_counts_as_memory(size, nodes, script):
    process = script(
        "class Heavy:\n"
        f"    def __init__(self, n): self.n, self.load = n, b'.' * {size}\n"
        "    __hash__, __eq__ = lambda self: self.n, lambda self, other: self.n == other.n\n"
        "heavy = ps.Problem(Heavy(0), lambda s: [('on', Heavy(s.n + 1))], lambda s: False)\n"
        f"print(ps.bfs(heavy, max_memory='100MB', max_nodes={nodes}).limit)"
    )
    assert process.communicate(timeout=60) == ("memory\n", "")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces this limit")
def test_with_no_limit_a_search_stops_before_memory_runs_out(script):
    process = script(
        "import resource\nresource.setrlimit(resource.RLIMIT_AS, (300 << 20,) * 2)\n"
        "wide = lambda s: [(a, (2 * s[0] + a, 'x' * 2000 + str(a))) for a in (1, 2)]\n"
        "print(ps.bfs(ps.Problem((0, ''), wide, lambda s: False)).limit)"
    )
    assert process.communicate(timeout=60) == ("memory\n", "")


@on_unix
@pytest.mark.parametrize(
    "work",
    [
        f"ps.idastar(ps.parse({HARD!r}), 'displaced', progress=True)",
        f"ps.idastar(ps.parse({HARD!r}), lambda board: 0, progress=True)",
        f"ps.compare([ps.parse({HARD!r})] * 3, algorithm='iddfs', timeout=600, progress=True)",
        f"ps.iddfs({ENDLESS}, progress=True)",
        f"for step in ps.steps({ENDLESS}, algorithm='iddfs', progress=True): pass",
    ],
)
def test_long_work_shows_progress_and_stops_at_ctrl_c(work, script):
    process = script(
        "import signal\nsignal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "ps._call._QUIET_SECONDS = 0\n"
        f"try:\n    {work}\nexcept KeyboardInterrupt:\n    print(ps.bfs(ps.parse('1 2/0 3')).cost)"
    )
    process.stderr.read(len("\r0 s, searching: "))
    process.send_signal(signal.SIGINT)
    printed, shown = process.communicate(timeout=60)
    assert (printed, process.returncode) == ("1\n", 0), shown


@on_unix
def test_the_command_reports_at_ctrl_c_without_a_traceback(script):
    process = script(
        "import sys\nfrom puzzle_search.__main__ import main\n"
        f"sys.argv[1:] = ['--algorithm=iddfs', '--threads=1', '--board', '1 2\\n0 3\\n\\n' + {HARD!r}.replace('/', '\\n')]\n"
        "main()"
    )
    assert "1 move" in process.stdout.readline()
    process.send_signal(signal.SIGINT)
    assert (process.communicate(timeout=60)[1], process.returncode) == ("", -signal.SIGINT)


def test_a_search_that_calls_no_python_lets_other_threads_run(monkeypatch):
    class Enough(Exception):
        pass

    def show(self, expanded, news):
        is_searching.set()
        if has_run.is_set():
            raise Enough

    def meanwhile():
        is_searching.wait()
        has_run.set()

    is_searching, has_run, usual = threading.Event(), threading.Event(), sys.getswitchinterval()
    monkeypatch.setattr(ps._call._Progress, "__call__", show)
    # No thread is now made to give the GIL up, so the other runs only if the search lets it.
    sys.setswitchinterval(1000)
    try:
        threading.Thread(target=meanwhile, daemon=True).start()
        with pytest.raises(Enough):
            ps.iddfs(ps.parse(HARD), progress=True, timeout=30)
    finally:
        sys.setswitchinterval(usual)


def test_progress_counts_and_is_wiped_and_stays_out_of_a_pipe(monkeypatch, capsys):
    monkeypatch.setattr(ps._call, "_QUIET_SECONDS", 0)
    ps.bfs(endless(), timeout=0.1)
    assert capsys.readouterr() == ("", "")
    ps.bfs(endless(), timeout=0.1, progress=True)
    _, line, *_, wiped, rest = capsys.readouterr().err.split("\r")
    assert line.endswith(" nodes expanded") and (wiped.strip(), rest) == ("", "")


def test_python_exits_cleanly_with_steps_half_taken(script, tmp_path):
    process = script(
        f"log = open({str(tmp_path / 'log')!r}, 'w')\nsteps = ps.steps({ENDLESS})\n"
        "log.write(repr(next(steps).state))"
    )
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 0)
    assert (tmp_path / "log").read_text() == "0"


def test_python_exits_cleanly_while_daemon_threads_are_in_callbacks(script):
    process = script(
        "import threading\nthere = threading.Barrier(4)\n"
        "def stuck(n):\n    there.wait()\n    while True: pass\n"
        f"for _ in range(3): threading.Thread(target=ps.astar, args=({ENDLESS}, stuck), daemon=True).start()\n"
        "there.wait()"
    )
    assert (process.communicate(timeout=60), process.returncode) == (("", ""), 0)
