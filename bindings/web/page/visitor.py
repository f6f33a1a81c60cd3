"""Calls a visitor's heuristic, with the checks and the messages of `search --heuristic FILE.py:F`."""

import json
import linecache
import traceback
from collections.abc import Callable
from pathlib import Path

import _runner

FILE, FUNCTION = "mine.py", "heuristic"


def load(code: str) -> "Callable[[str], float | str] | str":
    """The heuristic, of a board in JSON. Here and there, a text is a mistake in JSON."""
    Path(FILE).write_text(code, encoding="utf-8", errors="replace")
    linecache.clearcache()
    try:
        function = _runner.load(FILE, FUNCTION)
    except BaseException as error:  # noqa: BLE001 - even `exit()` is the visitor's to see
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
    frames = traceback.extract_tb(error.__traceback__)
    lines = [getattr(getattr(function, "__code__", None), "co_firstlineno", None)]
    lines += [frame.lineno for frame in frames if frame.filename == FILE]
    if isinstance(error, SyntaxError) and error.filename == FILE:
        lines.append(error.lineno)
    while error.__traceback__ and error.__traceback__.tb_frame.f_globals is globals():
        error.__traceback__ = error.__traceback__.tb_next
    message = f"{FILE}:{FUNCTION} {_runner.explained(error)}"
    place = {"line": lines[-1]} if lines[-1] else None
    return json.dumps({"message": message, "place": place, "isPython": True})
