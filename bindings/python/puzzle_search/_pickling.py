"""Sending a problem and its states to the process in which a student's heuristic runs.

A class or a function from a file is sent by name, with the source of that file.
"""

from __future__ import annotations

import ast
import base64
import copy
import functools
import io
import json
import os
import pickle
import site
import sys
import sysconfig
from collections.abc import Callable, Iterable, Iterator
from importlib.util import decode_source, resolve_name
from typing import Any

from . import _student
from ._by_value import dumps
from ._frameworks import Function, Style, of_state


def pickled_problem(problem: object, style: Style, start: object, secret: object) -> list[str]:
    """The teacher's modules that it needs, and the problem, each as JSON."""
    modules = {kind.__module__ for kind in type(problem).__mro__}
    dumps([start], secret, modules)
    try:
        pickled = dumps(problem, secret, modules)
    except TypeError:
        # Most heuristics need only the state, so an attribute such as an open file is left out.
        sent = copy.copy(problem)
        for name, value in getattr(problem, "__dict__", {}).items():
            try:
                dumps(value, secret, set())
            except TypeError:
                del vars(sent)[name]
        pickled = dumps(sent, secret, modules)
    return [json.dumps(_sources(modules)), json.dumps([style, base64.b64encode(pickled).decode()])]


def pickled_states(states: list[Any], secret: object) -> str:
    """`states` as JSON."""
    return json.dumps(base64.b64encode(dumps(states, secret, set())).decode())


class Receiver:
    """The other end. `own` gives the teacher's module of a name, if there is one."""

    def __init__(
        self, sent: tuple[Style, str], heuristic: Function, own: Callable[[str], Any]
    ) -> None:
        self._own = own
        self.heuristic = of_state(sent[0], heuristic, lambda: self.loads(sent[1]))

    def loads(self, text: str) -> Any:
        """The value that was pickled as `text`."""
        own = self._own

        class Unpickler(pickle.Unpickler):
            def find_class(self, module: str, name: str) -> Any:
                try:
                    return super().find_class(module, name)
                except (AttributeError, ImportError):
                    # The student has another file of that name.
                    if not own(module):
                        raise
                    return functools.reduce(getattr, name.split("."), own(module))

        return Unpickler(io.BytesIO(base64.b64decode(text))).load()[1]


def is_teachers(path: str | None) -> bool:
    """Whether `path` is a Python file, and not part of Python or of an installed package."""
    is_python = path and path.lower().endswith(".py") and os.path.isfile(path)
    return bool(path and is_python and not os.path.realpath(path).startswith(_libraries()))


@functools.cache
def _libraries() -> tuple[str, ...]:
    folders = [sysconfig.get_path(name) for name in ("stdlib", "purelib", "platlib")]
    folders += [*site.getsitepackages(), site.getusersitepackages(), os.path.dirname(__file__)]
    return tuple(os.path.realpath(folder) + os.sep for folder in folders)


def _sources(names: Iterable[str]) -> dict[str, tuple[str, str, bool]]:
    """The teacher's modules among `names`, and those that they import."""
    sources, waiting = {}, list(names)
    while waiting:
        name = waiting.pop()
        module = sys.modules.get(name) if name != "__main__" else None
        path, is_package = getattr(module, "__file__", None), hasattr(module, "__path__")
        if name in sources or not path or not is_teachers(path):
            continue
        source = _student.module("runner").source_of(path)
        source = source if isinstance(source, str) else decode_source(source)
        sources[name] = os.path.realpath(path), source, is_package
        waiting += _imported(source, name if is_package else name.rpartition(".")[0])
        while name := name.rpartition(".")[0]:
            waiting.append(name)
            if not getattr(sys.modules.get(name), "__file__", None):
                sources[name] = name, "", True
    return sources


def _imported(source: str, package: str) -> Iterator[str]:
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and node.level <= len(package and package.split(".")):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))
