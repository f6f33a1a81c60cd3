"""Grading a whole assignment."""

from __future__ import annotations

import json
import os
import warnings
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from . import _native
from ._call import Call
from ._grade import save_grades
from ._options import Limits, Unpack
from ._shown import Look, Shown
from ._subject import listed

if TYPE_CHECKING:
    import pandas


@dataclass(frozen=True)
class Mark:
    """One student's result on one question."""

    name: str
    status: Literal["ok", "wrong", "error", "timeout", "missing"]
    score: float
    max_score: float
    hidden: bool
    feedback: str


@dataclass(frozen=True)
class Scorecard:
    """One student's results, with a `Mark` for each of the `questions`."""

    submission: str
    score: float
    max_score: float
    questions: list[Mark]


@dataclass(frozen=True, repr=False)
class Scorecards(Shown):
    """The `scorecards` of a class, over which it iterates. It prints as the command would."""

    scorecards: list[Scorecard]
    _files: dict[str, str]

    def __iter__(self) -> Iterator[Scorecard]:
        return iter(self.scorecards)

    def __len__(self) -> int:
        return len(self.scorecards)

    def __getitem__(self, index: int) -> Scorecard:
        return self.scorecards[index]

    def __repr__(self) -> str:
        return str(self)

    def to_pandas(self) -> pandas.DataFrame:
        """A row for each student and question."""
        import pandas

        rows = [{"submission": one.submission, **vars(it)} for one in self for it in one.questions]
        return pandas.DataFrame(rows)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the text (.txt), a spreadsheet (.csv), the records (.jsonl) or Gradescope's (.json)."""
        save_grades(self._files, path)


def grade_assignment(
    assignment: str | os.PathLike[str],
    submissions: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] = ".",
    *,
    output: str | os.PathLike[str] | None = None,
    **limits: Unpack[Limits],
) -> Scorecards:
    """Grades each submission on the questions of a TOML file. This is not a sandbox.

    A submission is a student's folder or zip. With * in its path, it stands for many.
    `output` is a folder, which gets a page of feedback for each student.
    `max_memory` is for each submission: by default 1 GiB. The other limits are keys in the file.
    """
    if limits.get("timeout") is not None or limits.get("max_nodes") is not None:
        raise TypeError(
            "give `timeout` and `max_nodes` for each question, in the assignment's file"
        )
    with Call(limits, Limits) as call:
        files, remarks = _native.grade_assignment(assignment, listed(submissions), output, call)
    for remark in remarks:
        warnings.warn(remark, stacklevel=2)
    records = [json.loads(line) for line in files[".jsonl"].split("\n") if line]
    for record in records:
        record["questions"] = [Mark(**mark) for mark in record["questions"]]
    scorecards = [Scorecard(**record) for record in records]
    return Scorecards(scorecards, files)._with(_look=Look.of(files[".txt"]))
