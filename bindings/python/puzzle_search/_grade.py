"""Grading a class's heuristics."""

from __future__ import annotations

import inspect
import json
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

from . import _native
from ._audit import Move, Rival, with_records
from ._call import Call
from ._options import Options, Unpack
from ._shown import Look, Shown
from ._subject import Heuristic, Subject, listed

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Counterexample:
    """A board on which a `check` fails, and the puzzle from which it is reached."""

    check: Literal["admissible", "dominates", "consistent"]
    source: str
    index: int
    board: str
    estimate: float | None
    distance: float | None
    moves: list[str] | None
    states: int
    step: Move | None = None
    against: Rival | None = None
    exact: bool = True


@dataclass(frozen=True)
class Grade:
    """One submission on all the puzzles. Unless its `status` is "ok", the findings are None.

    Attributes:
        score: a point for being admissible, one for being consistent too, and one for being
            admissible and strictly above the heuristic `against`. A `trivial` one gets none.
        file: the file that was graded, which may have another name or lie in a zip.
        expanded: the nodes that A* expands with it in all; `finished` says if each search ended.
        states: how many were to be checked; `exhaustive` says that those are all, and no sample.
        error: what went wrong, with the traceback and the board.
    """

    submission: str
    status: Literal["ok", "error", "timeout", "missing"]
    score: int
    admissible: bool | None
    consistent: bool | None
    against: str | None
    dominates: bool | None
    dominance: Literal["strict", "equal", "none"] | None
    expanded: int | None
    finished: bool | None
    states: int
    exhaustive: bool
    counterexample: Counterexample | None
    error: str | None
    seconds: float
    file: str | None = None
    trivial: bool | None = None


@dataclass(frozen=True, repr=False)
class Gradebook(Shown):
    """The `grades` of a class, over which it iterates. It prints as the command would."""

    grades: list[Grade]
    _files: dict[str, str]

    def __iter__(self) -> Iterator[Grade]:
        return iter(self.grades)

    def __len__(self) -> int:
        return len(self.grades)

    def __getitem__(self, index: int) -> Grade:
        return self.grades[index]

    def __repr__(self) -> str:
        return str(self)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each submission."""
        import pandas

        return pandas.DataFrame([vars(grade) for grade in self])

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the text (.txt), a spreadsheet (.csv), the records (.jsonl) or Gradescope's (.json)."""
        save_grades(self._files, path)


def save_grades(files: dict[str, str], path: str | os.PathLike[str]) -> None:
    """Writes the one of `files` whose key is the extension of `path`."""
    text = files.get(os.path.splitext(path)[1].lower())
    if text is None:
        raise ValueError("name a .txt, .csv or .jsonl file, or Gradescope's results.json")
    _native.save(path, text.encode())


def grade(
    submissions: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    on: object,
    *,
    function: str | None = None,
    against: Heuristic | None = None,
    **options: Unpack[Options],
) -> Gradebook:
    """Audits each submission in its own process. This is not a sandbox.

    `on` is a puzzle, a problem of any framework, or a list of them. The states of a problem are
    pickled, and each heuristic is called as that framework calls one.

    A submission is "file.py:function", or a file if `function` is given. The file may be a
    notebook, a zip or a folder. With * in its path, every student gets a grade.
    `timeout` and `max_memory` are for each: by default 10 s or more, and 1 GiB. A space of over
    `max_nodes` states is sampled. The other options are those of the A* whose nodes are counted.
    """
    names = [os.fspath(given) for given in listed(submissions)]
    with Call(options) as call:
        subjects = [Subject(one, lists_own=True) for one in listed(on)]
        if len({subject.parts and subject.parts.style for subject in subjects}) > 1:
            raise TypeError("one heuristic cannot suit all these; grade each kind of problem alone")
        puzzles = [subject.handle(secret=against) for subject in subjects]
        rivals = [] if against is None else [subject.heuristic_arg(against) for subject in subjects]
        files = _native.grade(names, function, puzzles, (rivals, _place_of(against)), call)
    if warning := files.pop("warning"):
        warnings.warn(warning, stacklevel=2)
    grades = [_grade(json.loads(line)) for line in files[".jsonl"].split("\n") if line]
    return Gradebook(grades, files)._with(_look=Look.of(files[".txt"]))


def _place_of(function: object) -> str | None:
    """`FILE.py:FUNCTION`, or `FILE.py:CLASS METHOD`."""
    inner = inspect.unwrap(function) if callable(function) else None
    if not (code := getattr(inner, "__code__", None)):
        return None
    names = getattr(inner, "__qualname__", code.co_name).replace(".<locals>", "").split(".")
    return f"{code.co_filename}:{' '.join(names)}"


def _grade(fields: dict[str, Any]) -> Grade:
    if example := fields["counterexample"]:
        fields["counterexample"] = Counterexample(**with_records(example))
    return Grade(**fields)
