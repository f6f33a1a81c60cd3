"""The modules with which the command runs students' code, for code that runs in this process."""

from __future__ import annotations

import builtins
import types
from typing import Any

from . import _native

_SOURCES = dict(_native.student_modules())
_LOADED: dict[str, types.ModuleType] = {}


def module(name: str) -> Any:
    """It is not in `sys.modules`, where it could hide a module of the user's."""
    if name in _LOADED:
        return _LOADED[name]
    made = types.ModuleType(name)
    vars(made)["__builtins__"] = {**vars(builtins), "__import__": _import}
    exec(compile(_SOURCES[name], f"<{name}>", "exec", dont_inherit=True), vars(made))  # noqa: S102
    return _LOADED.setdefault(name, made)


def _import(name: str, *arguments: Any) -> Any:
    return module(name) if name in _SOURCES else __import__(name, *arguments)
