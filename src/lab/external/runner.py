"""Loads a student's function, checks its answers and explains its errors.

`serve.py` uses this, and so does the playground.
"""

import sys
import types
from collections.abc import Callable


class Mistake(Exception):
    """What is wrong with the file or with an answer, where there is no traceback to show."""


def source_of(path: str) -> "str | bytes":
    with open(path, "rb") as file:
        source = file.read()
    # Notepad and PowerShell may save UTF-16, which Python itself refuses.
    return source.decode("utf-16") if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source


def load(
    path: str, name: str, run: "Callable[[dict[str, object]], None] | None" = None
) -> "Callable[[object], object]":
    """The function `name` of a file. If the file is not plain Python, `run` fills its globals."""
    module = sys.modules["__heuristic__"] = types.ModuleType("__heuristic__")
    module.__file__, sys.argv = path, [path]
    if run:
        run(vars(module))
    else:
        exec(compile(source_of(path), path, "exec"), vars(module))  # noqa: S102
    found: dict[str, Callable[[object], object]]
    found = {key: one for key, one in vars(module).items() if callable(one)}
    if name not in found:
        raise no_such_function(
            [key for key, one in found.items() if getattr(one, "__module__", "") == module.__name__]
        )
    return found[name]


def no_such_function(others: "list[str]") -> Mistake:
    return Mistake(f"has no such function; it has {', '.join(others) or 'none'}")


def checked(estimate: object) -> float:
    if not hasattr(estimate, "__float__") or isinstance(estimate, (str, bytes)):
        hint = "; is a `return` missing?" if estimate is None else ", which is not a number"
        raise Mistake(f"returned {estimate!r:.200}{hint}")
    number: float = estimate.__float__()
    if not number >= 0:
        raise Mistake(f"returned {number}; an estimate is 0 or more, or math.inf for a dead end")
    return number


def explained(error: BaseException) -> str:
    if isinstance(error, Mistake):
        return str(error)
    import traceback

    frames = error.__traceback__
    # The first frames are of this module, and of others that come from no file.
    while frames and (
        frames.tb_frame.f_globals is globals() or frames.tb_frame.f_code.co_filename[0] == "<"
    ):
        frames = frames.tb_next
    text = "".join(traceback.format_exception(type(error), error, frames)).rstrip()
    text = text if len(text) < 4000 else text[:2000] + "\n...\n" + text[-2000:]
    return f"raised {type(error).__name__}\n{text}"
