"""A generator made of a function that calls back. The engine's IDA* is recursive, and cannot
return between two steps, so it waits on a thread of its own."""

from __future__ import annotations

import atexit
import contextvars
import threading
from collections.abc import Callable, Generator
from queue import SimpleQueue
from typing import Any, TypeVar

from . import _threads

Item = TypeVar("Item")
Ending = TypeVar("Ending")


def pulled(work: Callable[[Callable[[Item], None]], Ending]) -> Generator[Item, None, Ending]:
    """Yields what `work` emits, and returns what it returns. Only one of the two runs at a time."""
    wanted: SimpleQueue[bool] = SimpleQueue()
    made: SimpleQueue[tuple[str, Any]] = SimpleQueue()

    def emit(item: Item) -> None:
        made.put(("yield", item))
        if not wanted.get():
            raise GeneratorExit

    def run() -> None:
        try:
            made.put(("return", work(emit)))
        except BaseException as error:  # noqa: BLE001 - the generator raises it
            made.put(("raise", error))

    def stop() -> None:
        wanted.put(False)
        thread.join(0.1)
        # Ctrl-C may have come while the thread is in a function that never returns.
        _threads.stop(thread)

    thread = threading.Thread(target=contextvars.copy_context().run, args=[run], daemon=True)
    thread.start()
    atexit.register(stop)
    try:
        while (message := made.get())[0] == "yield":
            yield message[1]
            wanted.put(True)
    finally:
        atexit.unregister(stop)
        stop()
    if message[0] == "raise":
        raise message[1]
    ending: Ending = message[1]
    return ending
