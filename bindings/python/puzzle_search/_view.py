"""The page that shows two searches side by side."""

from __future__ import annotations

import os
from collections.abc import Iterable
from dataclasses import dataclass

from . import _native
from ._call import Call
from ._options import Options, Unpack
from ._subject import Heuristics, Subject, listed


@dataclass(frozen=True, repr=False)
class Page:
    """A web page that needs no other file. A notebook shows it; elsewhere, `save` it and open it.

    Attributes:
        html: the page.
        summary: a line on each of its two searches.
    """

    html: str
    summary: str

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the page to a .html file."""
        if os.path.splitext(path)[1].lower() not in ("", ".html", ".htm"):
            raise ValueError(f"this is a web page; name a .html file, not {os.fspath(path)!r}")
        _native.save(path, self.html.encode())

    def __repr__(self) -> str:
        return f"<Page: {'; '.join(self.summary.splitlines())}; see it with .save('page.html')>"

    def _repr_html_(self) -> str:
        return _native.framed(self.html)


def view(
    problem: object,
    heuristic: Heuristics | None = None,
    *,
    algorithm: str | Iterable[str] | None = None,
    **options: Unpack[Options],
) -> Page:
    """Makes a page that plays two searches side by side: by default BFS and A*.

    Each algorithm is paired with each heuristic, as in `compare`. A single search is shown next to
    BFS. With neither `max_nodes` nor `timeout`, each gets up to a million nodes.
    """
    with Call(options) as call:
        subject, algorithms = Subject(problem), listed(algorithm)
        own = subject.heuristic_or_own(None, algorithms) if heuristic is None else None
        args = [own] if own else subject.heuristic_args(heuristic)
        return Page(*_native.view(subject.handle(), (algorithms, args), call))
