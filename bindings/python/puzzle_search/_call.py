"""One call of the engine: its options, its progress and its errors."""

from __future__ import annotations

import sys
import time
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from . import _native, _options, _threads

if TYPE_CHECKING:
    from typing_extensions import Self

# Work that is over by then shows nothing.
_QUIET_SECONDS = 1.0
_SECONDS_BETWEEN_LINES = 0.25


_native.prefer_python(sys.executable)


class LimitError(RuntimeError):
    """A limit ended an audit, or the making of a puzzle, before it had anything to show.

    A search raises none: its result has the status "limit", and its counts.
    """


_PUBLIC: dict[object, type[Exception]] = {_native.Refusal: ValueError, _native.Stopped: LimitError}


class Call:
    """What the engine reads its settings from. Call the engine inside a `with` of this."""

    def __init__(self, options: Mapping[str, object], known: type = _options.Options) -> None:
        _options.check(options, _options.known(known))
        self.options = _options.typed(options)
        wanted = options.get("progress")
        if wanted is None:
            wanted = kernel() is not None or _is_a_terminal()
        self.progress = _Progress() if wanted else None

    def __enter__(self) -> Self:
        _threads.enter()
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        _threads.leave()
        if self.progress:
            self.progress.clear()
        if kind in _PUBLIC:
            raise _PUBLIC[kind](str(error)) from None


class _Progress:
    """One line that is written over: on standard error, or under a notebook's cell."""

    def __init__(self) -> None:
        self._began = time.monotonic()
        self._due = self._began + _QUIET_SECONDS
        self._expanded = 0
        self._message = ""
        self._width = 0
        self._display: Any = None

    def __call__(self, expanded: int, message: str) -> None:
        # A table is finished once nodes are expanded. The best solution so far stays on the line.
        if message or (expanded > self._expanded and self._message.startswith("building")):
            self._message = message
        self._expanded, now = expanded, time.monotonic()
        if now >= self._due:
            self._due = now + _SECONDS_BETWEEN_LINES
            work = self._message or f"searching: {expanded:,} nodes expanded"
            self._show(f"{now - self._began:.0f} s, {work}")

    def _show(self, line: str) -> None:
        if self._display:
            self._display.update({"text/plain": line}, raw=True)
        elif kernel():
            display = sys.modules["IPython.display"].display
            self._display = display({"text/plain": line}, raw=True, display_id=True)
        else:
            self._width = max(self._width, len(line))
            print("\r" + line.ljust(self._width), end="", file=sys.stderr, flush=True)

    def clear(self) -> None:
        if self._display:
            self._display.update({}, raw=True)
        elif self._width:
            print("\r" + " " * self._width, end="\r", file=sys.stderr, flush=True)


def kernel() -> object:
    """The notebook's kernel, if this is one."""
    get_shell = getattr(sys.modules.get("IPython.core.getipython"), "get_ipython", None)
    return getattr(get_shell(), "kernel", None) if get_shell else None


def _is_a_terminal() -> bool:
    try:
        return sys.stderr.isatty()
    except (AttributeError, ValueError):
        return False
