"""Checking a search that you wrote."""

from __future__ import annotations

import json
import os
import sys
import threading
import types
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Literal

from . import _native, _student
from ._call import Call
from ._shown import Look, Shown
from ._view import Page


@dataclass(frozen=True)
class Fault:
    """One bug, and a counterexample.

    Attributes:
        kind: its name, such as "early-goal-test", or "other".
        message: the likely bug.
        evidence: what your search did wrong on this graph.
        graph: the counterexample. `parse(fault.graph)` makes a puzzle of it.
        first_wrong: the first wrong step, from 1.
        expanded: the states that your search expanded.
        frontier: the `node`, `g` and `h` of each node that was waiting at that step.
        returned: what your search returned, as text.
        error: the traceback; `line` is its line in your file.
        call: for the Rush Hour assignment, the call that failed.
    """

    kind: str
    message: str
    evidence: str
    graph: dict[str, Any] | None
    expanded: list[str]
    frontier: list[dict[str, Any]]
    returned: str | None
    error: str | None
    line: int | None
    first_wrong: int | None = None
    call: str | None = None


@dataclass(frozen=True, repr=False)
class Check(Shown):
    """The result of `check`. It is true if the search is correct, and prints as the command would.

    Attributes:
        status: "ok", "wrong", "error" or "timeout".
        faults: the likeliest first.
        matches: the conventions under which the engine expands the same nodes.
        notes: what else you should know. None of it is a fault.
        runs: the number of graphs or boards that the search was run on.
        counts, explored: for the Rush Hour assignment, the numbers that it printed.
        page: your run beside a correct one. A notebook shows it.
    """

    algorithm: str
    status: Literal["ok", "wrong", "error", "timeout"]
    matches: list[str]
    faults: list[Fault]
    notes: list[str]
    runs: int
    counts: list[dict[str, Any]] = field(default_factory=list)
    explored: list[int] | None = None
    page: Page | None = field(default=None, compare=False)

    def __bool__(self) -> bool:
        return self.status == "ok"

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        return (super()._repr_html_() or "") + (self.page._repr_html_() if self.page else "")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a .html file."""
        if not self.page:
            raise ValueError("the search did not run on a graph, so there is no page")
        self.page.save(path)


def check(
    search: Callable[..., object] | types.ModuleType | str,
    algorithm: str | None = None,
    *,
    duplicates: str | None = None,
    solvable: bool = False,
    adapter: Callable[[Any, Any, Any], object] | str | None = None,
    game: str | None = None,
    timeout: float | str | None = None,
) -> Check:
    """Runs your search on many small graphs, and says whether it is `algorithm`, or what its bug is.

    Args:
        search: your function. It is called as `search(problem)`, or `search(problem, heuristic)`.
            It returns actions, states or a node, or None if there is no solution. It may also be a
            class with the method `search`, or "file.py:function", which runs in its own process.
        algorithm: "bfs", "dfs", "ucs", "greedy", "astar", "iddfs" or "idastar".
        duplicates: with "tree", the search may loop on a cycle.
        solvable: use only graphs that have a solution.
        adapter: for another interface. It is called as `adapter(module, problem, heuristic)`,
            with the module of `search`.
        game: with "rushhour", check the Rush Hour assignment's `rushhour(heuristic, rows)`. That is
            the default for a function of that name.
        timeout: the time of the whole check; 2 seconds by default.

    The problem has the names of this package (`start`, `successors`, `is_goal`), and those of
    CS188, aima-python, simpleai, CS221, CMU 15-281, AIPython and the Traffic Jam lab.
    An exception or an endless loop in your search is reported, and not raised.
    """
    with Call({"duplicates": duplicates, "timeout": timeout, "progress": False}) as call:
        if isinstance(search, str) and not callable(adapter):
            name = search.rpartition(":")[2]
            found = _native.check_file(search, adapter, (name, algorithm, game, solvable), call)
        else:
            name, ask = getattr(search, "__name__", "search"), _asking(search, adapter)
            found = _native.check(ask, (name, algorithm, game, solvable), call)
    record, text, page = found
    fields = json.loads(record)
    fields["faults"] = [Fault(**fault) for fault in fields["faults"]]
    shown = None if page is None else Page(page, text.partition("\n")[0])
    return Check(**fields, page=shown)._with(_look=Look.of(text))


def _asking(search: Any, adapter: Any) -> Callable[[str, float], str | None]:
    if isinstance(search, str) or isinstance(adapter, str):
        raise TypeError('give the search and the adapter both as functions, or as "file.py:name"')
    is_module = isinstance(search, types.ModuleType)
    if not (callable(search) or (is_module and adapter)):
        fix = "pass the function itself, without calling it"
        raise TypeError(f"a search is a function, not {search!r:.80}; {fix}")
    module = search if is_module else sys.modules.get(getattr(search, "__module__", ""))
    probe = _student.module("probe").Probe(search, adapter, module if adapter else None)
    return partial(_ask, probe)


def _ask(probe: Any, question: str, seconds: float) -> str | None:
    """The search runs on another thread, so this one gets Ctrl-C, and need not wait for a `sleep`."""
    answers: list[str] = []
    thread = threading.Thread(target=lambda: answers.append(probe.answer(question)), daemon=True)
    try:
        thread.start()
        thread.join(min(seconds, threading.TIMEOUT_MAX))
    finally:
        if not answers:
            probe.abandon()
    return answers[0] if answers else None
