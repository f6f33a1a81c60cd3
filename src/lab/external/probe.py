"""Runs a student's search once for each question, and reports what it did. `course/check/run.rs`
has the fields of both, and judges the run."""

import inspect
import io
import json
import linecache
import os
import re
import reprlib
import sys
import traceback
from collections.abc import Callable
from typing import Any

import runner
from instrumented import Graph, Problem
from returned import readings
from watchdog import Output, Watchdog

# A search may call the goal test this often for each expansion that it is allowed.
TESTS_PER_EXPANSION = 20
# Of a run that was stopped, this many calls are reported.
CALLS_OF_STOPPED = 200

ADAPTER = "For another interface, use an adapter."

_SHORT = reprlib.Repr()
_SHORT.maxlist = _SHORT.maxtuple = _SHORT.maxdeque = 12
_SHORT.maxstring = _SHORT.maxother = 80


class Probe:
    """A search: a function, or a class with the method `search`. With an `adapter`, that is called
    instead, with the student's `module`."""

    def __init__(
        self, search: Any, adapter: "Callable[..., Any] | None" = None, module: Any = None
    ) -> None:
        self.search, self.adapter, self.module = search, adapter, module
        code = getattr(search, "search", search) if isinstance(search, type) else search
        own = getattr(getattr(code, "__code__", None), "co_filename", "")
        self.file: str = getattr(module, "__file__", None) or own
        # Writes the paths in a traceback as the user knows them.
        self.shorten: Callable[[str], str] = str
        # If so, the Rush Hour assignment runs at full speed.
        self.can_be_killed = False
        self.watchdog = Watchdog(0, 0)
        self.streams: tuple[Any, Any, Any] | None = None

    def answer(self, line: "str | bytes") -> str:
        question = json.loads(line)
        watchdog = self.watchdog = Watchdog(question["most_lines"], question["seconds"])
        if "board" in question:
            watchdog.is_tracing = not self.can_be_killed
            run = self.watched(lambda: self.search(question["heuristic"], question["board"]))
            return json.dumps({**run, "returned": None})
        most = question["most_expansions"]
        left = {True: most, False: TESTS_PER_EXPANSION * most}

        def on_call(is_expansion: bool) -> None:
            left[is_expansion] -= 1
            if left[is_expansion] < 0:
                watchdog.stop("expansions" if is_expansion else "lines")

        def search() -> "dict[str, Any]":
            value = self.call(Problem(graph), question["is_informed"])
            return {"readings": readings(value, graph), "text": _text(_SHORT.repr(value))}

        graph = Graph(question, on_call)
        run = self.watched(search)
        run.update(calls=graph.calls[: CALLS_OF_STOPPED if run["stopped"] else None], output="")
        run.update(has_unit_costs=graph.has_unit_costs, may_compare_states=graph.may_compare_states)
        return json.dumps({**run, "not_a_state": graph.not_a_state and _text(graph.not_a_state)})

    def abandon(self) -> None:
        """Called from another thread, which waits no longer for the answer."""
        self.watchdog.stop("time")
        self.restore_streams()

    def call(self, problem: Problem, is_informed: bool) -> Any:
        if self.adapter:
            return self.adapter(self.module, problem, problem.heuristic)
        if isinstance(self.search, type) and not hasattr(self.search, "search"):
            if not hasattr(self.search, "solve"):
                raise runner.Mistake(f"The class has no method `search` or `solve`. {ADAPTER}")
            # As in CS221, which keeps the result in the object.
            solver = self.search()
            return solver.solve(problem) or solver
        has_heuristic = is_informed and not _second_is_a_number(self.search)
        forms = [(problem, problem.heuristic), (problem,)][:: 1 if has_heuristic else -1]
        arguments = next((form for form in forms if _takes(self.search, form)), None)
        if arguments is None:
            usual = "(problem, heuristic)" if is_informed else "(problem)"
            raise runner.Mistake(
                f"It is called with {usual}, but it takes {inspect.signature(self.search)}. {ADAPTER}"
            )
        result = self.search(*arguments)
        if not isinstance(self.search, type):
            return result
        goal = result.search()
        return result.path_to(goal) if goal is not None and hasattr(result, "path_to") else goal

    def watched(self, call: "Callable[[], Any]") -> "dict[str, Any]":
        output, watchdog = Output(), self.watchdog
        run: dict[str, Any] = {"returned": None, "raised": None}
        self.streams = sys.stdin, sys.stdout, sys.stderr
        sys.stdin, sys.stdout, sys.stderr = io.StringIO(), output, Output()
        stack = []
        try:
            run["returned"] = watchdog.run(call)
        except BaseException as error:  # noqa: BLE001 - even `exit()` is the student's to see
            if not watchdog.reason:
                frames = list(traceback.walk_tb(error.__traceback__))
                stack = [(frame.f_code.co_filename, line) for frame, line in reversed(frames)]
                run["raised"] = self.described(error, stack[0])
        finally:
            self.restore_streams()
        lines = (line for file, line in watchdog.stack or stack if file == self.file)
        printed = "" if output.closed else _text(output.getvalue())
        run.update(stopped=watchdog.reason, line=next(lines, None), output=printed)
        return {**run, "printed": output.size}

    def restore_streams(self) -> None:
        streams, self.streams = self.streams, None
        if streams:
            sys.stdin, sys.stdout, sys.stderr = streams

    def described(self, error: BaseException, place: "tuple[str, int]") -> "dict[str, Any]":
        is_own = os.path.dirname(place[0]) == os.path.dirname(self.file)
        is_a_raise = is_own and bool(re.search(r"(^|:)\s*raise\b", linecache.getline(*place)))
        is_mistake = isinstance(error, runner.Mistake)
        return {
            "name": None if is_mistake else type(error).__name__,
            "text": _text(self.shorten(runner.explained(error))),
            "is_deliberate": is_a_raise or isinstance(error, SystemExit),
        }


def _takes(function: Any, arguments: "tuple[object, ...]") -> bool:
    try:
        inspect.signature(function).bind(*arguments)
    except TypeError:
        return False
    except ValueError:
        # A compiled function may have no signature.
        pass
    return True


def _second_is_a_number(function: Any) -> bool:
    """Whether its second parameter is a limit, and so is not for the heuristic."""
    code, defaults = getattr(function, "__code__", None), getattr(function, "__defaults__", None)
    is_second = code and defaults and code.co_argcount - len(defaults) == 1
    return bool(is_second and defaults and type(defaults[0]) in (int, float))


def _text(text: str) -> str:
    return text.encode(errors="replace").decode()
