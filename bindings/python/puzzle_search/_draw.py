"""A board, a graph or the tree of a search, as a picture."""

from __future__ import annotations

import os
from dataclasses import dataclass

from . import _native
from ._call import Call
from ._options import Limits, Options, Unpack
from ._subject import Heuristic, Subject, listed


@dataclass(frozen=True, repr=False)
class Figure:
    """A picture for a slide or an exam paper. A notebook shows it.

    Attributes:
        svg: the picture, or None if it is too large: over 150 nodes, 300 edges or 512 by 512 cells.
        dot: the same for Graphviz to lay out.
        is_cut: whether the search went on beyond the tree.
    """

    svg: str | None
    dot: str
    is_cut: bool

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes a .svg or a .dot file."""
        extension = os.path.splitext(path)[1].lower()
        text = {".svg": self.svg, ".dot": self.dot, ".gv": self.dot}.get(extension)
        if text is None:
            too_large = "this is too large for SVG; name a .dot file"
            raise ValueError("name a .svg or a .dot file" if self.svg else too_large)
        _native.save(path, text.encode())

    def __repr__(self) -> str:
        return "<Figure: see it with .save('figure.svg')>"

    def _repr_html_(self) -> str | None:
        return self.svg and f'<div class="tex2jax_ignore mathjax_ignore">{self.svg}</div>'


def draw(
    problem: object,
    heuristic: Heuristic | None = None,
    *,
    tree: bool = False,
    algorithm: str | None = None,
    **options: Unpack[Options],
) -> Figure:
    """Draws a puzzle: its board, its map, or its graph with the costs and estimates.

    With `tree`, or any method named, it draws the first 150 nodes of the search that `trace` follows.
    """
    with Call(options) as call:
        is_tuned = any(name not in Limits.__annotations__ for name in call.options)
        is_tree = tree or is_tuned or algorithm or heuristic is not None
        subject, method = Subject(problem, lists_own=not is_tree), None
        if is_tree:
            method = algorithm, subject.heuristic_or_own(heuristic, listed(algorithm))
        return Figure(*_native.draw(subject.handle(), method, call))
