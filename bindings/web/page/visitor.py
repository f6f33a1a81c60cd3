"""Calls a user's heuristic, with the checks and the messages of `search --heuristic FILE.py:F`."""

import functools
import json
import linecache
import runpy
import sys
import traceback
from collections.abc import Callable
from pathlib import Path

import _runner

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


def load(code: str) -> "Callable[[str], float | str] | str":
    """Returns the heuristic, which takes a board in JSON. Both return a mistake as JSON text."""
    Path(FILE).write_text(code, encoding="utf-8", errors="replace")
    linecache.clearcache()
    try:
        function = _runner.load(FILE, FUNCTION)
    except BaseException as error:  # noqa: BLE001 - the user must see even `exit()`
        return mistake(error, None)
    decode = json.JSONDecoder().raw_decode

    def estimate(board: str) -> "float | str":
        try:
            value = function(decode(board)[0])
            if type(value) is int and 0 <= value < 1 << 53:
                return float(value)
            return float(_runner.checked(value))
        except BaseException as error:  # noqa: BLE001
            return mistake(error, function)

    return estimate


def mistake(error: BaseException, function: object) -> str:
    frames = traceback.walk_tb(error.__traceback__)
    lines = [getattr(getattr(function, "__code__", None), "co_firstlineno", None)]
    lines += [line for frame, line in frames if frame.f_code.co_filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        lines.append(error.lineno)
    while error.__traceback__ and error.__traceback__.tb_frame.f_globals is globals():
        error.__traceback__ = error.__traceback__.tb_next
    message = f"{FILE}:{FUNCTION} {_runner.explained(error)}"
    if function is None and isinstance(error, _runner.Mistake):
        message += f". Name your function `{FUNCTION}`."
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
