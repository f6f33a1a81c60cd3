"""Loading a game from its file."""

from __future__ import annotations

import importlib.util
import os
import sys
from types import ModuleType
from typing import Any

from . import _student
from ._game import Game, Refusal, split
from ._pickling import is_teachers

# The source and the module of each file that was run.
_RUN: dict[str, tuple[object, ModuleType]] = {}


def is_python_game(game: object) -> bool:
    """Whether `game` is a class, "FILE.py" or "FILE.py:CLASS"."""
    if isinstance(game, (str, os.PathLike)):
        return split(os.fspath(game))[0].lower().endswith(".py")
    return isinstance(game, type)


def game_of(game: Any) -> Game:
    """The game of a class, or of a file, which is run."""
    if not is_python_game(game):
        raise TypeError(f'a game of your own is a class or "FILE.py", not {game!r:.80}')
    return Game(game, game.__name__) if isinstance(game, type) else from_file(os.fspath(game), "")


def example_of(game: Game) -> str:
    """The text of its example."""
    if not game.example:
        raise ValueError(f"{game.name} has no `example`; give the class one, or pass a puzzle")
    return str(game.example)


def from_file(name: str, folder: str | os.PathLike[str]) -> Game:
    """Runs FILE.py or FILE.py:CLASS, unless the user has imported it, or it has run and is unchanged.

    It can import the modules beside it.
    """
    given = os.path.join(folder, split(name)[0])
    path = os.path.realpath(given)
    try:
        source = _student.module("runner").source_of(path)
    except OSError as error:
        raise Refusal(f"{given} cannot be read: {error.strerror}") from None
    module_name = _module_name(path)
    module = sys.modules.get(module_name)
    run_from, ours = _RUN.get(path, (None, None))
    is_its_module = module and os.path.realpath(getattr(module, "__file__", None) or "") == path
    # A second module would have classes of its own, whose values equal none of the first one's.
    if module and is_its_module and (module is not ours or run_from == source):
        return Game.in_module(module, name)
    module = ModuleType(module_name)
    module.__file__, sys.modules[module.__name__] = path, module
    beside = os.path.dirname(path)
    sys.path.insert(0, beside)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), vars(module))  # noqa: S102
    except BaseException:
        sys.modules.pop(module.__name__, None)
        raise
    finally:
        # From now on, no file in that folder hides a library.
        sys.path.remove(beside)
        sys.path.extend({beside} - set(sys.path))
    _RUN[path] = source, module
    return Game.in_module(module, name)


def _module_name(path: str) -> str:
    """The name under which a student would import the file, unless a library has it."""
    stem = os.path.splitext(os.path.basename(path))[0].replace(".", "_")
    if stem in sys.modules:
        other = getattr(sys.modules[stem], "__file__", None) or ""
    else:
        spec = importlib.util.find_spec(stem)
        other = spec.origin or path if spec else path
    return stem if is_teachers(other) else f"{stem}_game"
