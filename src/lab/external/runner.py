"""Loads a student's function, checks its answers and explains its errors.

`serve.py` uses this, and so do the Python package and the playground. Each calls the file of such
a module `<NAME>`.
"""

import sys
import traceback
import types
from collections.abc import Callable


class Mistake(Exception):
    """What is wrong with the file or with an answer, where there is no traceback to show."""


class NoSuchFunction(Mistake):
    def __init__(self, others: "list[str]") -> None:
        super().__init__(f"has no such function; it has {', '.join(others) or 'none'}")


def source_of(path: str) -> "str | bytes":
    with open(path, "rb") as file:
        source = file.read()
    # Notepad and PowerShell may save UTF-16, which Python itself refuses.
    return source.decode("utf-16") if source[:2] in (b"\xff\xfe", b"\xfe\xff") else source


def load(
    path: str, run: "Callable[[dict[str, object]], None] | None" = None, name: str = "__student__"
) -> types.ModuleType:
    """The module of a file. If the file is not plain Python, `run` fills its globals."""
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__, sys.argv = path, [path]
    if run:
        run(vars(module))
    else:
        exec(compile(source_of(path), path, "exec"), vars(module))  # noqa: S102
    return module


def function_of(module: types.ModuleType, name: str) -> "Callable[..., object]":
    found: dict[str, Callable[..., object]]
    found = {key: one for key, one in vars(module).items() if callable(one)}
    # A heuristic of CS221 is an object.
    if name not in found and hasattr(vars(module).get(name), "evaluate"):
        found[name] = vars(module)[name].evaluate
    if name not in found:
        raise NoSuchFunction(
            [key for key, one in found.items() if getattr(one, "__module__", "") == module.__name__]
        )
    return found[name]


def checked(estimate: object) -> float:
    if not hasattr(estimate, "__float__") or isinstance(estimate, (str, bytes)):
        hint = "; is a `return` missing?" if estimate is None else ", which is not a number"
        raise Mistake(f"returned {estimate!r:.200}{hint}")
    number: float = estimate.__float__()
    if not number >= 0:
        raise Mistake(f"returned {number}; an estimate is 0 or more, or math.inf for a dead end")
    return number


def shown(state: object) -> str:
    """`state` for a message. Its `repr` may be the student's own code, and may fail."""
    try:
        parts = state if type(state) is tuple and " object at 0x" in repr(state) else [state]
        return "\n".join(str(it) if " object at 0x" in repr(it) else repr(it) for it in parts)[
            :2000
        ]
    except Exception:  # noqa: BLE001
        return f"a {type(state).__name__}"


def explained(error: BaseException) -> str:
    if isinstance(error, Mistake):
        return str(error)
    frames = error.__traceback__
    # Those of `serve.py` come first.
    while frames and frames.tb_frame.f_code.co_filename == "<string>":
        frames = frames.tb_next
    calls = [frame for frame, _ in traceback.walk_tb(frames)]
    ours = {f"<{frame.f_globals.get('__name__')}>" for frame in calls}
    shown = traceback.TracebackException(type(error), error, frames)
    shown.stack[:] = [call for call in shown.stack if call.filename not in ours]
    text = "".join(shown.format()).rstrip()
    text = text if len(text) < 4000 else text[:2000] + "\n...\n" + text[-2000:]
    return f"raised {type(error).__name__}\n{text}"
