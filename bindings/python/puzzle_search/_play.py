"""Solving a puzzle yourself."""

from __future__ import annotations

import html
import sys
from typing import TYPE_CHECKING, Any

from . import _native
from ._call import Call, kernel
from ._puzzle import or_example
from ._subject import Subject

if TYPE_CHECKING:
    from typing_extensions import Self

_PROMPT = "Type a move, or undo, hint, solve or q: "


class PlaySession:
    """One game, which `play` begins. It prints as its board and its legal moves, and a notebook
    draws it.

    Attributes:
        moves: the names of the moves so far.
    """

    def __init__(self, problem: object) -> None:
        with Call({}):
            self._session = _native.Session(Subject(problem, lists_own=True).handle())
        self.moves: list[str] = []
        self._shown_moves = 0
        self._look: tuple[str, str] | None = None

    @property
    def state(self) -> Any:
        """The state, as a heuristic is given it."""
        return self._session.state()

    @property
    def solved(self) -> bool:
        """Whether the state is a goal."""
        return self._session.is_solved()

    @property
    def legal_moves(self) -> list[str]:
        """The names of the moves that may come next."""
        return self._session.names()

    def move(self, *moves: object) -> Self:
        """Makes each move: an action, its name, or its key. Raises ValueError at an illegal one."""
        for move in map(str, moves):
            name = move if move in self.legal_moves else self._session.name_of(move)
            if name is None:
                legal = ", ".join(self.legal_moves) or "none"
                raise ValueError(f"{move!r} is not a move here; the legal moves are {legal}")
            self._session.choose(name)
            self.moves.append(name)
            self._look = None
        return self

    def undo(self) -> Self:
        """Takes back the last move. Raises ValueError at the start."""
        if not self._session.undo():
            raise ValueError("there is no move to undo")
        self.moves.pop()
        self._look = None
        return self

    def hint(self) -> str | None:
        """The name of a move towards a goal, or None if none is found in six seconds."""
        return next(iter(self._hint()[1]), None)

    def _hint(self) -> tuple[str, list[str]]:
        with Call({}) as call:
            return self._session.hint(call)

    def _drawn(self) -> tuple[str, str]:
        with Call({}) as call:
            self._look = self._look or self._session.shown(self._shown_moves, call)
        return self._look

    def _obey(self, answer: str) -> str:
        """Does what the player typed, and returns the reply."""
        command = answer.lower()
        if command in ("hint", "solve"):
            words, route = self._hint()
            if command == "hint" or not route:
                return words
            self._shown_moves += len(route)
            self.move(*route)
            return f"Moves: {', '.join(route)}"
        if command == "undo":
            if not self.moves:
                return "There is no move to undo."
            self.undo()
            return ""
        # The menu shows keys, so a typed key comes before a name.
        name = self._session.name_of(answer)
        if name is None:
            return f"{answer!r} is not a move here."
        self.move(name)
        return ""

    def __repr__(self) -> str:
        return self._drawn()[0]

    def _repr_html_(self) -> str:
        return self._drawn()[1]


def play(problem: object, *, ask: bool = True) -> PlaySession:
    """Lets you solve a puzzle or a problem yourself, in a notebook or a terminal.

    A game's class or "FILE.py" stands for its `example`. It shows the board, and asks for each
    move. Type a move or its key, or `undo`, `hint`, `solve` or `q`. At the end, it compares your
    solution with the optimum.

    It returns the game, which you can go on with. With `ask=False`, or where nobody can answer, it
    does so at once. Then call `move`, `undo` and `hint` on it.
    """
    session, screen, reply = PlaySession(or_example(problem)), _Screen(), ""
    while ask and not session.solved:
        screen.show(session, reply)
        try:
            answer = input(_PROMPT).strip()
        except (EOFError, NotImplementedError):
            break
        if answer.lower() in ("q", "quit"):
            break
        reply = session._obey(answer) if answer else ""
    screen.close(session if ask and session.solved else None, reply)
    return session


class _Screen:
    """A notebook has one picture, which changes. A terminal prints each board."""

    def __init__(self) -> None:
        self._display: Any = None

    def show(self, session: PlaySession, reply: str) -> None:
        text, markup = session._drawn()
        if not kernel():
            print(f"\n{reply or text}")
            return
        said = f'<p class="tex2jax_ignore mathjax_ignore"><b>{html.escape(reply)}</b></p>'
        both = {"text/plain": f"{text}\n{reply}", "text/html": markup + said}
        if self._display:
            self._display.update(both, raw=True)
        else:
            self._display = sys.modules["IPython.display"].display(both, raw=True, display_id=True)

    def close(self, solved: PlaySession | None, reply: str) -> None:
        if solved and not kernel():
            print(f"{reply}\n{solved}")
        elif solved:
            self.show(solved, reply)
        elif self._display:
            self._display.update({}, raw=True)
