"""Rules as data, and their JSON for the engine.

The playground loads this module too, so it imports no compiled one.
"""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from numbers import Integral
from typing import Any, Union

Place = Union[int, tuple[int, int]]
Goal = Union[Sequence[Any], Mapping[Any, Any]]

_SEVERAL = set, frozenset, list, tuple, range
_GAPS = " ", "", ", ", ","


@dataclass(frozen=True)
class Rule:
    """A move: some tests, and then some effects. All effects read the old state.

    A place is an index, or `(row, column)` if the start is a list of rows. A value is a number, a
    string, True, False or None.

    Args:
        name: what a solution calls the move.
        when: `{place: value}`. The rule applies only if each place has its value. For a set of
            values, it must have one of them.
        set: `{place: value}`. The place gets that value.
        copy: `{place: source}`. The place gets the old value of the place `source`. With
            `(source, {old: new})`, the value is also changed on the way.
        change: `{place: {old: new}}`. Any other value stays as it is.
        cost: a number from 0 up.
        same: pairs of places. The rule applies only if each pair has equal values.
    """

    name: str
    when: Mapping[Any, Any] = field(default_factory=dict)
    set: Mapping[Any, Any] = field(default_factory=dict)
    copy: Mapping[Any, Any] = field(default_factory=dict)
    change: Mapping[Any, Mapping[Any, Any]] = field(default_factory=dict)
    cost: float = 1
    same: Sequence[tuple[Place, Place]] = ()


class Statement:
    """A start, goals and rules. It is `Rules`, without the engine."""

    def __init__(
        self,
        start: Sequence[Any],
        goal: Goal | None = None,
        rules: Iterable[Rule] = (),
        *,
        goals: Iterable[Goal] | None = None,
    ) -> None:
        if (goal is None) == (goals is None):
            raise TypeError("Rules needs either `goal`, or a list of `goals`")
        self._rules = tuple(_items(rules, "`rules` is a list of ps.Rule"))
        self._data = _Writer().statement(start, [goal] if goals is None else goals, self._rules)

    @property
    def start(self) -> list[Any]:
        """Its state, as a heuristic is given it: a list of values, or of rows."""
        rows = [[self._data["json"][name] for name in row] for row in self._data["rows"]]
        return rows if self._data["is_board"] else rows[0]

    @property
    def rules(self) -> tuple[Rule, ...]:
        """Its rules."""
        return self._rules

    def _statement(self, like: str = "") -> str:
        """Its drawings are to have the same gaps between values as the text `like`."""
        lines = [*map(str.split, like.splitlines())]
        rows = self._data["rows"]
        gaps = (gap for gap in _GAPS if [gap.join(row).split() for row in rows] == lines)
        return json.dumps({**self._data, "gap": next(gaps, self._data["gap"])})


class _Writer:
    """Checks the Python types, and writes each value as its name."""

    def __init__(self) -> None:
        self.names: dict[object, str] = {}
        self.values: dict[str, object] = {}
        self.has_cells = self.is_board = False
        # The part that is being written, and that in which each value was first seen.
        self.where = ""
        self.seen_in: dict[str, str] = {}

    def statement(self, start: Any, goals: Any, rules: Sequence[Rule]) -> dict[str, Any]:
        given = _items(start, "the start is a list of values, or of rows")
        goals = _items(goals, "`goals` is a list of goals")
        for rule in rules:
            if not isinstance(rule, Rule):
                raise TypeError(f"`rules` is a list of ps.Rule, and has {rule!r:.80}")
        stated = [self.within(f"rule `{rule.name}`", self.rule, rule) for rule in rules]
        # Strings may be values or rows. Only a place that is (row, column) tells.
        tested = (place for goal in goals if isinstance(goal, Mapping) for place in goal)
        has_cells = self.has_cells or any(isinstance(place, tuple) for place in tested)
        has_lines = has_cells and not isinstance(start, str)
        self.is_board = any(_is_a_list(it) or (has_lines and isinstance(it, str)) for it in given)
        if rules and not has_cells and any(isinstance(it, tuple) for it in given):
            raise TypeError(
                "a value cannot be a tuple; write it as a string, or write a row as a list"
            )
        is_text = all(isinstance(row, str) for row in (given if self.is_board else [start]))
        rows = self.within("the start", self.rows, given)
        return {
            "rows": rows,
            "is_board": self.is_board,
            "gap": "" if is_text else " ",
            "goals": [self.within("the goal", partial(self.goal, rows), goal) for goal in goals],
            "rules": stated,
            "json": self.values,
        }

    def value(self, value: Any) -> str:
        # A number of NumPy's becomes one of Python's.
        value = value.item() if hasattr(value, "item") else value
        is_plain = value is None or isinstance(value, (int, str))
        if not (is_plain or (isinstance(value, float) and math.isfinite(value))):
            raise TypeError(f"a value is a number, a string or None, not {value!r:.80}")
        if isinstance(value, int) and abs(value) >= 2**63:
            raise ValueError("a value that is a whole number must be below 2**63")
        name = self.names.setdefault(value, _text(value))
        first = self.seen_in.setdefault(name, self.where)
        if (other := self.values.setdefault(name, value)) != value:
            raise ValueError(
                f"it has {value!r}, and {first} has {other!r}; write both the same way"
            )
        return name

    def place(self, place: Any) -> int | list[int]:
        numbers = place if isinstance(place, tuple) and len(place) == 2 else [place]
        if not all(isinstance(one, Integral) and not isinstance(one, bool) for one in numbers):
            raise TypeError(f"a place is an index or (row, column), not {place!r:.80}")
        if not all(0 <= one < 2**31 for one in numbers):
            raise ValueError(f"there is no place {place}; places count from 0")
        self.has_cells |= len(numbers) == 2
        return [*map(int, numbers)] if len(numbers) == 2 else int(place)

    def rows(self, state: Any) -> list[list[str]]:
        rows = _items(state, "a state is a list") if self.is_board else [state]
        return [[*map(self.value, _items(row, "a row is a list of values"))] for row in rows]

    def tests(self, when: Any, same: Any = ()) -> dict[str, Any]:
        tests = [
            [self.place(at), sorted(map(self.value, one if isinstance(one, _SEVERAL) else [one]))]
            for at, one in _pairs(when, "`when` is a dict {place: value}")
        ]
        pairs = _items(same, "`same` is a list of pairs of places")
        if not all(_is_a_list(pair) and len(pair) == 2 for pair in pairs):
            raise TypeError(f"`same` is a list of pairs of places, not {same!r:.80}")
        return {"is_whole": False, "when": tests, "same": [[*map(self.place, it)] for it in pairs]}

    def goal(self, start: list[list[str]], goal: Any) -> dict[str, Any]:
        if isinstance(goal, Mapping):
            return self.tests(goal)
        if not (_is_a_list(goal) or isinstance(goal, str)):
            raise TypeError(f"give a state, or a dict {{place: value}}, and not {goal!r:.80}")
        rows = self.rows(goal)
        if self.is_board and [*map(len, rows)] != [*map(len, start)]:
            raise ValueError("its rows must have the same lengths as those of the start")
        names = [name for row in rows for name in row]
        return {"is_whole": True, "when": [[at, [it]] for at, it in enumerate(names)], "same": []}

    def rule(self, rule: Rule) -> dict[str, Any]:
        if not hasattr(rule.cost, "__float__") or not 0 <= rule.cost < 1e300:
            raise ValueError(f"a cost is a number from 0 up, not {rule.cost!r:.80}")
        if isinstance(rule.name, Mapping) or not str(rule.name).strip():
            raise ValueError("it needs a name")
        sets = _pairs(rule.set, "`set` is a dict {place: value}")
        copies = _pairs(rule.copy, "`copy` is a dict {place: source}")
        changes = _pairs(rule.change, "`change` is a dict {place: {old: new}}")
        moved = [(at, *one) if _is_changed(one) else (at, one, None) for at, one in copies]
        moved += [(at, at, new) for at, new in changes]
        # One dict often serves many places, and is written once.
        different = {id(new): new for _, _, new in moved}
        index = {key: at for at, key in enumerate(different)}
        return {
            "name": _text(rule.name),
            "tests": self.tests(rule.when, rule.same),
            "set": [[self.place(at), self.value(value)] for at, value in sets],
            "copy": [[self.place(at), self.place(it), index[id(new)]] for at, it, new in moved],
            "changes": [*map(self.changes, different.values())],
            "cost": float(rule.cost),
        }

    def changes(self, new: object) -> list[list[str]]:
        return [[*map(self.value, pair)] for pair in _pairs(new, "a change is a dict {old: new}")]

    def within(self, where: str, write: Callable[[Any], Any], given: object) -> Any:
        self.where = where
        try:
            return write(given)
        except (TypeError, ValueError, ArithmeticError) as error:
            kind = TypeError if isinstance(error, TypeError) else ValueError
            raise kind(f"{where}: {error}") from None


def _text(value: object) -> str:
    """It raises ValueError for text that is not valid Unicode."""
    return str(value).encode().decode()


def _is_a_list(value: object) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, (str, Mapping, set, frozenset))


def _is_changed(source: object) -> bool:
    return isinstance(source, tuple) and len(source) == 2 and isinstance(source[1], Mapping)


def _items(given: Any, expected: str) -> list[Any]:
    if not (_is_a_list(given) or isinstance(given, str)):
        raise TypeError(f"{expected}, not {given!r:.80}")
    return list(given)


def _pairs(given: object, expected: str) -> list[tuple[Any, Any]]:
    if not isinstance(given, (Mapping, type(None))):
        raise TypeError(f"{expected}, not {given!r:.80}")
    return list((given or {}).items())
