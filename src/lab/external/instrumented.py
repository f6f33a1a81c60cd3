"""A graph as a problem that records what a search asks of it. It has the names of every course."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple

# What CS188 returns as the cost of illegal actions.
ILLEGAL_COST = 999_999


class State(str):
    """A state that has no order, like the boards of most puzzles."""

    def __lt__(self, other: object) -> Any:
        return NotImplemented

    __le__ = __gt__ = __ge__ = __lt__


class Step(NamedTuple):
    """A successor. CS221's lectures read it by these names."""

    action: str
    state: str
    cost: float


class Arc(NamedTuple):
    """A successor in AIPython."""

    from_node: str
    to_node: str
    cost: float
    action: str


class Graph:
    """The graph of one question, and what was asked of it.

    `on_call` gets true for each expansion, and false for each goal test.
    """

    def __init__(self, question: "dict[str, Any]", on_call: "Callable[[bool], None]") -> None:
        kind = State if question["is_unordered"] else str
        self.states: list[str] = [kind(name) for name in question["names"]]
        self.numbers = {state: number for number, state in enumerate(self.states)}
        self.start: str = self.states[0]
        self.goal: str = self.states[question["goal"]]
        self.estimates = dict(zip(self.states, question["estimates"]))
        self.steps: dict[str, dict[str, Step]] = {state: {} for state in self.states}
        self.edges: dict[str, tuple[int, int]] = {}
        for source, target, cost in question["edges"]:
            action = f"{self.states[source]}->{self.states[target]}"
            self.steps[self.states[source]][action] = Step(action, self.states[target], cost)
            self.edges[action] = source, target
        # Whether each call expands a node or tests it, and the node's number.
        self.calls: list[tuple[bool, int]] = []
        # Whether the search uses the names of the Traffic Jam lab, where every move costs 1.
        self.has_unit_costs = False
        # Whether it uses the names of a course whose own priority queue compares states.
        self.may_compare_states = False
        # What was given to the goal test in place of a state.
        self.not_a_state: str | None = None
        self.on_call = on_call

    def state_of(self, value: object) -> "str | None":
        """`value`, if it is a state."""
        value = value._state if isinstance(value, Problem) else value
        return value if isinstance(value, str) and value in self.numbers else None

    def checked(self, value: object) -> str:
        state = self.state_of(value)
        if state is None:
            raise TypeError(f"expected a state, such as {self.start!r}, but got {value!r:.200}")
        return state

    def expand(self, value: object) -> "list[Step]":
        state = self.checked(value)
        self.calls.append((True, self.numbers[state]))
        self.on_call(True)
        return list(self.steps[state].values())

    def is_goal(self, value: object) -> bool:
        state = self.state_of(value)
        if state is not None:
            self.calls.append((False, self.numbers[state]))
        elif value is not None:
            self.not_a_state = self.not_a_state or f"{value!r:.200}"
        self.on_call(False)
        return state == self.goal

    def step(self, value: object, action: Any) -> Step:
        state = self.checked(value)
        if not isinstance(action, str) or action not in self.steps[state]:
            raise ValueError(f"{action!r:.200} is not an action of {state!r}")
        return self.steps[state][action]

    def heuristic(self) -> "Callable[..., float]":
        """It takes a state, a state and the problem, or a node."""

        def heuristic(state: object, problem: object = None) -> float:
            estimate: float = self.estimates[self.checked(getattr(state, "state", state))]
            return estimate

        # CS221 passes an object with this method.
        vars(heuristic)["evaluate"] = heuristic
        return heuristic


class Problem:
    """What the search is given. In the Traffic Jam lab a problem is also its own state."""

    def __init__(self, graph: Graph) -> None:
        self._graph, self._state = graph, graph.start
        self.start = self.initial_state = graph.start
        self.goal = graph.goal
        self.heuristic = self.h = graph.heuristic()

    def __deepcopy__(self, memo: object) -> "Problem":
        return copy.copy(self)

    # This package, and CS221.

    def successors(self, state: object) -> "list[Step]":
        return self._graph.expand(state)

    def is_goal(self, state: object) -> bool:
        return self._graph.is_goal(state)

    def startState(self) -> str:
        self._graph.may_compare_states = True
        return self._graph.start

    start_state = startState
    succAndCost = successorsAndCosts = actionSuccessorsAndCosts = successors
    isEnd = is_end = is_goal

    # CS188, in each edition, and CMU 15-281.

    def getStartState(self) -> str:
        return self._graph.start

    def getSuccessors(self, state: object) -> "list[tuple[str, str, float]]":
        return [(after, action, cost) for action, after, cost in self._graph.expand(state)]

    def getCostOfActions(self, actions: Any) -> float:
        state, total = self._graph.start, 0
        for action in [None] if actions is None else actions:
            try:
                step: Any = self._graph.step(state, action)
            except ValueError:
                return ILLEGAL_COST
            state, total = step.state, total + step.cost
        return total

    get_start_state = getStartState
    expand = get_successors = getSuccessors
    getCostOfActionSequence = get_cost_of_actions = getCostOfActions
    isGoalState = is_goal_state = goalTest = is_goal

    # aima-python and simpleai.

    @property
    def initial(self) -> str:
        self._graph.may_compare_states = True
        return self._graph.start

    def actions(self, state: object) -> "list[str]":
        return [step.action for step in self._graph.expand(state)]

    def result(self, state: object, action: object) -> str:
        return self._graph.step(state, action).state

    def cost(self, state: object, action: object, after: object = None) -> float:
        return self._graph.step(state, action).cost

    def path_cost(self, so_far: float, state: object, action: object, after: object) -> float:
        return so_far + self.cost(state, action)

    goal_test = is_goal
    getActions = actions
    getResult = getNextState = result
    action_cost = getCost = getActionCost = cost
    state_representation = action_representation = staticmethod(str)

    # AIPython.

    def neighbors(self, state: str) -> "list[Arc]":
        return [Arc(state, after, cost, action) for action, after, cost in self.successors(state)]

    start_node = getStartState

    # The Traffic Jam lab.

    def goalReached(self) -> bool:
        return self._graph.is_goal(self)

    def getPossibleMoves(self) -> "list[str]":
        self._graph.has_unit_costs = True
        return self.actions(self)

    def nextState(self, move: object) -> "Problem":
        after = object.__new__(Problem)
        vars(after).update(vars(self), _state=self.result(self, move))
        return after

    @property
    def board(self) -> "list[list[str]]":
        return [[self._state]]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Problem) and self._state == other._state

    def __hash__(self) -> int:
        return hash(self._state)

    def __repr__(self) -> str:
        return self._state
