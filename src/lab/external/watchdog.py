"""Stops a call that does not end, with no signal and no other thread, so also in a browser."""

import io
import sys
import time
from collections.abc import Callable
from types import FrameType
from typing import Any

LINES_BETWEEN_CLOCKS = 256
# Of what one call prints, this many characters are kept.
MOST_KEPT = 200_000


class Stop(BaseException):
    """Raised in the student's code. Python stops tracing then, so a bare `except:` could go on for
    ever. But the exception is freed after that `except`, and this turns tracing on again."""

    def __init__(self, resume: "Callable[[FrameType | None], None]") -> None:
        self.resume = resume

    def __del__(self) -> None:
        self.resume(sys._getframe().f_back)


class Output(io.StringIO):
    """Keeps the beginning of what is printed, and counts the rest."""

    size = 0

    def write(self, text: str) -> int:
        if self.size < MOST_KEPT:
            super().write(text[:MOST_KEPT])
        self.size += len(text)
        return len(text)


class Watchdog:
    """One call, which may run `most_lines` lines of Python for `seconds`. Imports are not counted."""

    def __init__(self, most_lines: int, seconds: float) -> None:
        self.most_lines, self.deadline = most_lines, time.monotonic() + seconds
        # Why it was stopped, and the calls that were in progress, as a file and a line each.
        self.reason: str | None = None
        self.stack: list[tuple[str, int]] = []
        self.is_running, self.is_tracing = False, True

    def stop(self, reason: str) -> None:
        """The call ends at its next line. Any thread may ask for that."""
        self.reason = self.reason or reason

    def run(self, call: "Callable[[], Any]") -> Any:
        """What `call` returns or raises. If `reason` is set afterwards, that means nothing."""
        lines, is_importing, own = 0, False, sys._getframe()

        def in_frame(frame: FrameType, event: str, _: object) -> Any:
            nonlocal lines
            lines += 1
            if lines % LINES_BETWEEN_CLOCKS == 0:
                if lines > self.most_lines:
                    self.stop("lines")
                if time.monotonic() > self.deadline:
                    self.stop("time")
            if self.reason and event == "line":
                self.stack = self.stack or [(f.f_code.co_filename, f.f_lineno) for f in up(frame)]
                raise Stop(resume)
            return in_frame

        def in_import(frame: FrameType, event: str, _: object) -> Any:
            nonlocal is_importing
            is_importing = event != "return"
            return in_import

        def on_call(frame: FrameType, event: str, _: object) -> Any:
            name = frame.f_code.co_name
            if is_importing or name == "__del__":
                return None
            if name == "_find_and_load":
                return in_import
            if name == "wait" and _waits_for_ever(frame):
                self.stop("queue")
            return in_frame

        def up(frame: "FrameType | None") -> "list[FrameType]":
            frames = []
            while frame and frame is not own:
                frames.append(frame)
                frame = frame.f_back
            return frames if frame else []

        def resume(frame: "FrameType | None") -> None:
            for one in up(frame) if self.is_running else []:
                sys.settrace(on_call)
                one.f_trace = in_frame

        earlier, self.is_running = sys.gettrace(), True
        sys.settrace(on_call if self.is_tracing else earlier)
        try:
            return call()
        finally:
            self.is_running = False
            sys.settrace(earlier)


def _waits_for_ever(frame: FrameType) -> bool:
    """Whether this is `get` waiting on an empty queue of the module `queue`."""
    caller = frame.f_back
    is_get = caller and (caller.f_globals.get("__name__"), caller.f_code.co_name) == (
        "queue",
        "get",
    )
    return bool(is_get) and frame.f_locals.get("timeout") is None
