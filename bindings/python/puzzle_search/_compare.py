"""Several methods on several puzzles."""

from __future__ import annotations

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, overload

from . import _native
from ._call import Call
from ._options import Options, Unpack
from ._puzzle import Puzzle
from ._result import Result, result_of
from ._subject import Heuristics, Subject, distinct, listed

if TYPE_CHECKING:
    import pandas


class Comparison(Sequence[Result]):
    """The results of `compare`, one for each run. It prints as tables."""

    _by_depth = False

    def __init__(self, _results: list[Result], _records: list[str], _by_depth: bool) -> None:
        self._results, self._records, self._by_depth = _results, _records, _by_depth

    @overload
    def __getitem__(self, index: int) -> Result: ...
    @overload
    def __getitem__(self, index: slice) -> Comparison: ...
    def __getitem__(self, index: int | slice) -> Result | Comparison:
        if isinstance(index, slice):
            return Comparison(self._results[index], self._records[index], self._by_depth)
        return self._results[index]

    def __len__(self) -> int:
        return len(self._results)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Comparison) and self._results == other._results

    def to_pandas(self) -> pandas.DataFrame:
        """The rows and columns of the command's CSV. In the row of a run, `moves` is a count."""
        import pandas

        columns = _native.tabulate([], ".csv", self._by_depth).strip().split(",")
        if self._by_depth:
            rows = map(json.loads, self._as(".jsonl").splitlines())
            return pandas.DataFrame(list(rows), columns=columns)

        def row(result: Result) -> dict[str, Any]:
            rules = ", ".join(f"{name} {value}" for name, value in result.rules.items())
            moves = None if result.moves is None else len(result.moves)
            return {**vars(result), "rules": rules, "moves": moves}

        return pandas.DataFrame([row(result) for result in self], columns=columns)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Writes the tables (.txt, .md, .html), the runs (.csv, .jsonl) or the plot (.svg)."""
        extension = os.path.splitext(path)[1].lower()
        opening = '<!doctype html><meta charset="utf-8">' if extension == ".html" else ""
        _native.save(path, (opening + self._as(extension)).encode())

    def __repr__(self) -> str:
        return self._as(".txt").rstrip("\n") or "Comparison of no runs"

    def _repr_html_(self) -> str:
        return self._as(".html")

    def _as(self, extension: str) -> str:
        return _native.tabulate(self._records, extension, self._by_depth)


def compare(
    problems: object,
    heuristic: Heuristics | None = None,
    *,
    algorithm: str | Iterable[str] | None = None,
    by_depth: bool = False,
    **options: Unpack[Options],
) -> Comparison:
    """Runs each algorithm, with each heuristic if it takes one, on each problem.

    Args:
        problems: one, a list, or a dict that names them.
        heuristic: one, a list, or a dict that names functions. By default "zero", and the game's
            that need no pattern database, or the problem's own.
        algorithm: one name or a list; by default "bfs" and "astar".
        by_depth: if True, the tables have the mean nodes and effective branching factor for each
            solution length, in place of each problem.

    The options are those of `solve`, for each run. With neither `max_nodes` nor `timeout`, a run
    gets a million nodes and a minute.
    """
    algorithms = listed(algorithm)
    heuristics = heuristic if isinstance(heuristic, Mapping) else listed(heuristic)
    runs: list[tuple[int, _native._Run]] = []
    with Call(options) as call:
        subjects, names = _named(problems)
        # Built-in puzzles go together, to share the cores. Each other has its own heuristics.
        built_in = [at for at, subject in enumerate(subjects) if not subject.parts]
        others = [[at] for at, subject in enumerate(subjects) if subject.parts]
        for group in filter(None, [built_in, *others]):
            first = subjects[group[0]]
            own = None if heuristics else first.heuristic_or_own(None, algorithms)
            has_list = first.parts and first.parts.heuristics
            args = ["zero", own] if own and not has_list else first.heuristic_args(heuristics)
            handles = [subjects[at].handle() for at in group]
            done = _native.compare(handles, (algorithms, args), call)
            runs += [(group[at], run) for at, run in done]
    runs.sort(key=lambda run: run[0])
    for at, run in runs:
        run["record"] = json.dumps({**json.loads(run["record"]), "source": names[at]})
    results = [result_of(subjects[at], run) for at, run in runs]
    return Comparison(results, [run["record"] for _, run in runs], by_depth)


def _named(problems: object) -> tuple[list[Subject], list[str]]:
    """The problems, and names that give each a row of its own."""
    if isinstance(problems, Mapping):
        subjects, names = [Subject(one) for one in problems.values()], list(map(str, problems))
    else:
        subjects = [Subject(one) for one in listed(problems)]
        names = [subject.name for subject in subjects]
    rows = [
        (one.game, one.index, one._origin.rules) if isinstance(one, Puzzle) else None
        for one in (subject.problem for subject in subjects)
    ]
    return subjects, distinct(names, rows)
