"""Calls a user's heuristic or search, with the checks and the messages of the command."""

import functools
import json
import linecache
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any

import board
import probe
import runner

FILE, FUNCTION = "mine.py", "heuristic"
# Beyond this, a recursion that never ends takes minutes and gigabytes before it is reported.
DEEPEST = 20_000

set_limit = sys.setrecursionlimit
sys.setrecursionlimit = lambda limit: set_limit(min(limit, DEEPEST))

# The cache in C uses the browser's stack, which ends after about 300 calls. Without `_functools`,
# the standard library defines one in Python.
compiled = sys.modules["_functools"]
sys.modules["_functools"] = None  # type: ignore[assignment]
in_python = runpy.run_module("functools")
sys.modules["_functools"] = compiled
functools.cache, functools.lru_cache = in_python["cache"], in_python["lru_cache"]


def module_of(
    code: str, file: str = FILE, name: str = "__student__", folder: str = ""
) -> ModuleType:
    path = Path(folder, file)
    path.parent.mkdir(exist_ok=True)
    path.write_text(code, encoding="utf-8", errors="replace")
    linecache.clearcache()
    return runner.load(str(path), name=name)


def load(code: str) -> "Callable[..., float | str] | str":
    """Returns the heuristic, which takes a board in JSON, or the numbers of a puzzle and a state of a
    game in Python. Both return a mistake as JSON text."""
    try:
        function = runner.function_of(module_of(code), FUNCTION)
    except BaseException as error:  # noqa: BLE001 - the user must see even `exit()`
        return mistake(error, None, FUNCTION)
    decode, heuristic = json.JSONDecoder().raw_decode, board.for_boards(function)

    def estimate(given: Any, state: "int | None" = None) -> "float | str":
        try:
            if state is None:
                value = heuristic(decode(given)[0])
            else:
                value = sys.modules["puzzle_search._browser"].loaded.estimate(
                    function, given, state
                )
            if type(value) is int and 0 <= value < 1 << 53:
                return float(value)
            return float(runner.checked(value))
        except BaseException as error:  # noqa: BLE001
            return mistake(error, function, FUNCTION)

    return estimate


def load_search(code: str, name: str) -> "Callable[[str], str] | str":
    """Returns what answers the questions of a check, or a mistake as JSON text."""
    try:
        module = module_of(code)
        return probe.Probe(runner.function_of(module, name), None, module).answer
    except BaseException as error:  # noqa: BLE001
        return mistake(error, None, name)


def mistake(error: BaseException, function: object, name: str) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [getattr(getattr(function, "__code__", None), "co_firstlineno", None)]
    lines += [line for frame, line in frames if frame.f_code.co_filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        lines.append(error.lineno)
    message = f"{FILE}:{name} {runner.explained(error)}"
    if isinstance(error, runner.NoSuchFunction):
        message += f". Name your function `{name}`."
    place = {"line": lines[-1]} if lines[-1] else None
    free_traceback(error)
    return json.dumps({"message": message, "place": place, "isPython": True})


def free_traceback(error: BaseException) -> None:
    """Python frees a traceback by recursion, and a long one would fill the browser's stack."""
    entries = [error.__traceback__]
    while last := entries[-1]:
        entries.append(last.tb_next)
        last.tb_next = None
    while entries:
        entries.pop()
