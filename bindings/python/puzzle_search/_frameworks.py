"""Finding the parts of a problem, whichever framework it was written for."""

from __future__ import annotations

import copy
import inspect
import itertools
import operator
import sys
import warnings
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cache, partial
from numbers import Real
from typing import Any, Literal, NamedTuple

from ._graph import Graph

Function = Callable[..., Any]
# What a heuristic is given: the state; the state and the problem; or a node.
Style = Literal["state", "problem", "node"]


def drawn(state: object) -> str:
    """`str(state)`. That of a tuple shows only the address of a part that has no repr."""
    text = str(state)
    if type(state) is tuple and " object at 0x" in text:
        return "\n".join(map(drawn, state))
    return text


class Parts(NamedTuple):
    """A problem, as the engine calls it."""

    start: Any
    successors: Function
    is_goal: Function
    draw: Function = drawn
    has_state_first: bool = False
    # Its own heuristic, and what its framework gives one.
    heuristic: Function | None = None
    style: Style = "state"
    # The attribute that holds the start, or that must return it. Without one, the problem is its start.
    start_name: str | None = "start"
    calls_start: bool = False
    # What bidirectional search needs.
    goals: Callable[[], Iterable[Any]] | None = None
    predecessors: Function | None = None
    heuristic_back: Function | None = None
    # A list, in which the engine notes the start's first two moves as (action, state).
    first_moves: Sequence[tuple[Any, Any]] = ()
    graph: Graph | None = None
    # `_game.with_extras` adds these.
    problem: Any = None
    heuristics: Sequence[Listed] = ()
    labels: Function | None = None

    @property
    def calling(self) -> str:
        """How a heuristic is called, for one that raises."""
        return _CALLING.get(self.style, "")


class Listed(NamedTuple):
    """A heuristic that has a name. `guarantee` is what its author has declared."""

    name: str
    about: str
    guarantee: str | None
    as_written: Function
    # The same, as a function of a state alone.
    function: Function


_CALLING = {
    "problem": " As in CS188, it is called as heuristic(state, problem).",
    "node": " As in aima-python, it is given a node, whose state is node.state.",
}


def of_state(style: Style, heuristic: Function, problem: Callable[[], Any]) -> Function:
    """`heuristic` as a function of a state alone. If it asks for a second argument, that is `problem()`."""
    if style == "node":
        return _of_node(heuristic)
    if style == "state" and not _asks_for_the_problem(heuristic):
        return heuristic
    given = problem()
    return lambda state: heuristic(state, given)


def _asks_for_the_problem(heuristic: Function) -> bool:
    """Whether its second parameter is required, or is called `problem`."""
    # A wrapper may have parameters of its own.
    code = getattr(heuristic, "__code__", None)
    try:
        found = inspect.signature(heuristic, follow_wrapped=not (code and code.co_argcount))
    except (TypeError, ValueError):
        return False
    plain = [one for one in found.parameters.values() if one.kind <= one.POSITIONAL_OR_KEYWORD]
    # A wrapper that takes `*args` may supply the second argument itself.
    may_be_supplied = bool(code and not code.co_argcount)
    return len(plain) > 1 and (
        plain[1].name == "problem" or (plain[1].default is plain[1].empty and not may_be_supplied)
    )


def parts_of(problem: Any) -> Parts:
    """Raises TypeError, which says what is missing, if `problem` is of no known form."""
    if isinstance(problem, type):
        raise TypeError(f"{problem.__name__} is a class; pass an instance: {problem.__name__}()")
    lacks = [[name for name in names if not hasattr(problem, name)] for names, _ in _FORMS]
    for (_, find), missing in zip(_FORMS, lacks):
        if not missing:
            return _repeatable(find(problem)._replace(first_moves=[]))
    (names, _), missing = min(zip(_FORMS, lacks), key=lambda form: len(form[1]) / len(form[0][0]))
    if len(missing) < len(names):
        form = f"a problem of its form has {', '.join(names)}"
        raise TypeError(f"{type(problem).__name__} has no {' and no '.join(missing)}; {form}")
    raise TypeError(
        f"expected a puzzle or a problem, not a {type(problem).__name__}; read a file with load(), "
        "text or rows with parse(), or write Problem(start, successors, is_goal)"
    )


def starting_at(problem: Any, parts: Parts, state: object) -> Any:
    """A shallow copy of `problem` with another start."""
    if parts.start_name is None:
        return state
    moved = copy.copy(problem)
    start = partial(operator.getitem, (state,), 0) if parts.calls_start else state
    if isinstance(getattr(type(moved), parts.start_name, None), property):
        moved.__class__ = type(type(moved).__name__, (type(moved),), {parts.start_name: None})
    object.__setattr__(moved, parts.start_name, start)
    return moved


def _ours(problem: Any) -> Parts:
    start, own = problem.start, getattr(problem, "heuristic", None)
    if own is None or getattr(own, "__module__", None) == f"{__package__}._problem":
        own = getattr(problem, "h", None)
    # Goals alone do not say that the moves can be undone.
    predecessors = getattr(problem, "predecessors", None)
    goals = getattr(problem, "goals", None) if callable(predecessors) else None
    goals = goals() if inspect.ismethod(goals) else goals
    parts = Parts(
        start() if inspect.ismethod(start) else start,
        problem.successors,
        problem.is_goal,
        getattr(problem, "draw", drawn),
        heuristic=own if callable(own) else None,
        goals=partial(list, goals) if isinstance(goals, Collection) else None,
        predecessors=predecessors,
        heuristic_back=getattr(problem, "heuristic_back", None),
    )
    for name in "cost", "path_cost", "action_cost":
        if not callable(getattr(problem, name, None)):
            continue
        parts, moves = _peek(parts)
        if {*map(len, moves)} == {2}:
            advice = "make each successor (action, state, cost)"
            raise TypeError(f"{type(problem).__name__}.{name} would never be called; {advice}")
    return parts


def _berkeley(problem: Any, start_name: str, is_goal: Function, successors: Function) -> Parts:
    return Parts(
        getattr(problem, start_name)(),
        successors,
        is_goal,
        has_state_first=True,
        style="problem",
        start_name=start_name,
        calls_start=True,
    )


def _cmu(problem: Any) -> Parts:
    """CMU 15-281 is like CS188, but asks for actions, results and costs separately."""
    cost = getattr(problem, "getCost", lambda state, action: 1)

    def successors(state: object) -> Any:
        actions = problem.getActions(state)
        return [(problem.getResult(state, one), one, cost(state, one)) for one in actions]

    return _berkeley(problem, "getStartState", problem.goalTest, successors)


def _stanford(problem: Any, start_name: str, is_goal: Function, listed: Function) -> Parts:
    """CS221's successors are (action, state, cost), or objects with those three names."""

    def successors(state: object) -> Any:
        moves = listed(state)
        if not isinstance(moves, Iterable):
            return moves
        return [(it.action, it.state, it.cost) if hasattr(it, "cost") else it for it in moves]

    start = getattr(problem, start_name)()
    return Parts(start, successors, is_goal, start_name=start_name, calls_start=True)


def _aipython(problem: Any) -> Parts:
    """An arc that has no action is called by the state that it leads to."""

    def successors(state: object) -> Any:
        arcs = [(arc.action, arc.to_node, arc.cost) for arc in problem.neighbors(state)]
        return [(after if action is None else action, after, cost) for action, after, cost in arcs]

    return Parts(
        problem.start_node(),
        successors,
        problem.is_goal,
        heuristic=getattr(problem, "heuristic", None),
        start_name="start_node",
        calls_start=True,
    )


def _swarthmore(game: Any) -> Parts:
    """In the Traffic Jam lab each state is a game, and every move costs 1."""

    def successors(state: Any) -> Any:
        return [(move, state.nextState(move)) for move in state.getPossibleMoves()]

    return Parts(game, successors, operator.methodcaller("goalReached"), start_name=None)


def _simpleai(problem: Any) -> Parts:
    return Parts(
        problem.initial_state,
        _by_actions(problem, getattr(problem, "cost", None)),
        problem.is_goal,
        getattr(problem, "state_representation", drawn),
        heuristic=getattr(problem, "heuristic", None),
        start_name="initial_state",
    )


def _aima(problem: Any) -> Parts:
    """Also the form of the book's fourth edition, which has `is_goal` and `action_cost`."""
    start, cost = problem.initial, getattr(problem, "action_cost", None)
    if hasattr(problem, "path_cost"):
        cost = partial(_step_cost, problem.path_cost)
    parts = Parts(
        start,
        _by_actions(problem, cost),
        getattr(problem, "goal_test", None) or problem.is_goal,
        heuristic=None if _has_no_locations(problem) else getattr(problem, "h", None),
        style="node",
        start_name="initial",
    )
    graph = Graph.of(problem, parts.successors, parts.is_goal)
    return (
        parts._replace(graph=graph, goals=graph.goals, predecessors=graph.into) if graph else parts
    )


_Form = tuple[tuple[str, ...], Callable[[Any], Parts]]


def _form(find: Callable[..., Parts], start: str, is_goal: str, successors: str) -> _Form:
    """One edition of a course, which has its own names for these three methods."""
    names = start, is_goal, successors
    return names, lambda problem: find(problem, start, *operator.attrgetter(*names[1:])(problem))


_FORMS: list[_Form] = [
    (("start", "successors", "is_goal"), _ours),
    (("initial", "actions", "result", "goal_test"), _aima),
    _form(_berkeley, "getStartState", "isGoalState", "getSuccessors"),
    (("initial_state", "actions", "result", "is_goal"), _simpleai),
    (("initial", "actions", "result", "is_goal"), _aima),
    _form(_berkeley, "getStartState", "isGoalState", "expand"),
    _form(_berkeley, "get_start_state", "is_goal_state", "get_successors"),
    (("getStartState", "goalTest", "getActions", "getResult"), _cmu),
    _form(_stanford, "startState", "isEnd", "succAndCost"),
    _form(_stanford, "startState", "isEnd", "successorsAndCosts"),
    _form(_stanford, "startState", "isEnd", "actionSuccessorsAndCosts"),
    _form(_stanford, "start_state", "is_end", "successors"),
    (("start_node", "is_goal", "neighbors"), _aipython),
    (("goalReached", "getPossibleMoves", "nextState"), _swarthmore),
]


class _Node:
    """What aima-python gives a heuristic."""

    __slots__ = ("state",)

    def __init__(self, state: object) -> None:
        self.state = state

    def __getattr__(self, name: str) -> Any:
        why = "a heuristic may read only node.state, because an estimate cannot depend on the path"
        raise AttributeError(f"this node has no {name}; {why}")


def _of_node(h: Function) -> Function:
    # Some of aima-python's heuristics ask whether they were given one of its own nodes.
    theirs: Any = getattr(h, "__globals__", {}).get("Node")
    is_aimas = isinstance(theirs, type) and hasattr(theirs, "expand")
    node = type("Node", (_Node, theirs), {}) if is_aimas else _Node
    return lambda state: h(node(state))


def _by_actions(problem: Any, cost: Function | None) -> Function:
    actions, result = problem.actions, problem.result

    # No generator, in which a student's StopIteration would become a RuntimeError.
    def successors(state: object) -> Any:
        moves = [(action, result(state, action)) for action in actions(state)]
        return [(*move, cost(state, *move)) for move in moves] if cost else moves

    return successors


def _step_cost(path_cost: Function, state: object, action: object, after: object) -> object:
    """What `path_cost` adds, which must not depend on the cost so far."""
    step, later = path_cost(0, state, action, after), path_cost(1000, state, action, after)
    # What is no cost is left to the engine, which says so.
    if isinstance(step, Real) and not step < 0 and abs(later - 1000 - step) > 1e-9 * abs(later):
        raise ValueError(
            f"path_cost(c, ...) must be c plus the cost of the move, but for {action!r} it is "
            f"{step} after 0 and {later} after 1000"
        )
    return step


def _has_no_locations(problem: Any) -> bool:
    """aima-python's GraphProblem then estimates infinity, and means by it that it knows nothing."""
    is_inherited = getattr(getattr(problem, "h", None), "__qualname__", "") == "GraphProblem.h"
    return is_inherited and not getattr(getattr(problem, "graph", None), "locations", None)


def _repeatable(parts: Parts) -> Parts:
    """Keeps successors that are new objects each time and never equal, so that `verify` finds them."""
    kind = type(parts.start)
    if kind.__eq__ is not object.__eq__:  # type: ignore[comparison-overlap]
        return parts
    parts, moves = _peek(parts)
    at = 0 if parts.has_state_first else 1
    if not any(type(move[at]) is kind and _is_new(move, at) for move in moves):
        return parts
    warnings.warn(
        f"two {kind.__name__} states are never equal, so none is known when it is met again; "
        f"give {kind.__name__} __eq__ and __hash__, or make it a @dataclass(frozen=True)",
        stacklevel=6,
    )
    return parts._replace(successors=cache(lambda state: list(parts.successors(state))))


def _is_new(move: Sequence[Any], at: int) -> bool:
    """Whether nothing but `move` refers to its item `at`. Asking twice would show in a call count."""
    alone = (object(),)
    repeats = sum(item is move[at] for item in move) - 1
    return sys.getrefcount(move[at]) - repeats <= sys.getrefcount(alone[0])


def _peek(parts: Parts) -> tuple[Parts, list[Sequence[Any]]]:
    """A few of the start's successors, and parts that use this call for the search's first one."""
    listed = parts.successors(parts.start)
    first = list(itertools.islice(listed or (), 3))
    unused = [itertools.chain(first, listed) if isinstance(listed, Iterator) else listed]

    def successors(state: object) -> Any:
        return unused.pop() if unused and state is parts.start else parts.successors(state)

    # The engine refuses the misshapen ones.
    moves = [move for move in first if isinstance(move, (tuple, list)) and len(move) > 1]
    return parts._replace(successors=successors), list(moves)
