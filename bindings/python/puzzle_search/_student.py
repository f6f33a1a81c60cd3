"""The modules with which the command runs students' code, for code that runs in this process."""

from __future__ import annotations

import builtins
import types
from functools import cache
from typing import Any

from . import _native

_SOURCES = dict(_native.student_modules())


@cache
def module(name: str) -> Any:
    """It is not in `sys.modules`, where it could hide a module of the user's."""
    made = types.ModuleType(name)
    vars(made)["__builtins__"] = {**vars(builtins), "__import__": _import}
    exec(compile(_SOURCES[name], f"<{name}>", "exec", dont_inherit=True), vars(made))  # noqa: S102
    return made


def _import(name: str, *arguments: Any) -> Any:
    return module(name) if name in _SOURCES else __import__(name, *arguments)
