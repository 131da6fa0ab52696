"""What a user's `search(problem)` is given: one problem that has every course's shape at once."""

from collections.abc import Callable, Iterable
from time import perf_counter
from typing import Any, NamedTuple, NoReturn

from ..errors import CodeError, InputError, quoted
from ..jit import poll
from ..query import NO_GOAL
from ..user_functions import blame, call_search, is_deliberate
from .own_answers import numbered_path
from .plain_world import PlainSpace, PlainWorld

# In the log of a search's calls, a node's number is its expansion, and minus that number is a goal
# test that succeeded. USES_H is the first call of `h`. Above LISTED is a node whose successors were
# listed without an expansion, which numbers a problem's states.
USES_H, LISTED = 0, 2**30


class Ending(NamedTuple):
    """How a user's search came to an end."""

    path: list[int] | None = None  # whose steps are yet to be checked
    at_limit: bool = False
    seconds: float = 0.0


class Arc(NamedTuple):
    from_node: Any
    to_node: Any
    cost: float
    action: Any


class _AnyOf(list[Any]):
    def __eq__(self, node: object) -> bool:
        return node in self

    def __ne__(self, node: object) -> bool:
        return node not in self


class _AtLimit(BaseException):
    """Not an Exception, which the user's code might catch."""


class GivenProblem:
    """`start`, `is_goal(node)`, `successors(node)` and `h(node)`. A cell is a tuple (x, y).

    Whichever call lists the moves from a node counts as an expansion.
    """

    def __init__(self, world: PlainWorld, limit: int, log: Callable[[int], object]) -> None:
        self.start = world.numbering.node(world.start)
        self._world, self._log, self._expansions_left, self._used_h = world, log, limit, False
        self._actions: dict[int, dict[Any, tuple[int, float]]] = {}  # that have been handed out
        self._expanded: set[int] = set()
        self._knows_actions = False  # and so may answer with them

    def _number(self, node: Any, call: str) -> int:
        return self._world.numbering.index(node, f"the node given to {call}")

    def _expand(self, node: Any, call: str) -> int:
        number = self._number(node, call)
        if not self._world.is_open(number):
            raise InputError(f"{node} is a wall; expand only what {call} has given")
        poll()
        self._expansions_left -= 1
        if self._expansions_left < 0:
            raise _AtLimit
        self._log(number)
        self._expanded.add(number)
        return number

    def _is_exhausted(self) -> bool:
        """Say whether every node in reach has been expanded, and none is a goal."""
        world, done = self._world, self._expanded
        onward = (step[0] for node in done for step in world.steps(node))
        return done.issuperset((world.start, *onward)) and not any(n in world.goals for n in done)

    def _moves(self, number: int) -> dict[Any, tuple[int, float]]:
        """Return where each action leads, and its cost."""
        if number not in self._actions:
            self._log(LISTED + number)
            steps = self._world.steps(number)
            self._actions[number] = {self._world.action(number, step[0]): step for step in steps}
        return self._actions[number]

    def _move(self, node: Any, action: Any, call: str) -> tuple[int, float]:
        moves = self._moves(self._number(node, call))
        if not any(action is known or action == known for known in moves):
            raise InputError(f"{quoted(action)} is not one of the actions at {quoted(node)}")
        return moves[action]

    def is_goal(self, node: Any) -> bool:
        number = self._number(node, "the goal test")
        if found := number in self._world.goals:
            self._log(-number)
        return found

    def successors(self, node: Any) -> list[tuple[Any, float]]:
        """Return each node that is one step away, with the cost of that step."""
        steps, name = (
            self._world.steps(self._expand(node, "successors")),
            self._world.numbering.node,
        )
        return [(name(successor), cost) for successor, cost in steps]

    def h(self, node: Any = None, problem: Any = None, *, state: Any = None) -> float:
        """Return the estimate, with no weight, for a node or an object with it as `state`."""
        node = node if state is None else state
        is_wrapped = hasattr(node, "state") and not self._world.numbering.find(node)
        number = self._number(node.state if is_wrapped else node, "h")
        if not self._used_h:
            self._used_h = True
            self._log(USES_H)
        return self._world.h(number)

    # AIMA and simpleai

    goal_test, heuristic = is_goal, h

    def start_node(self) -> Any:
        self._knows_actions = True
        return self.start

    initial = initial_state = property(start_node)

    @property
    def goal(self) -> Any:
        """The goal, or else a list of them that equals each one."""
        if isinstance(self._world, PlainSpace):
            raise AttributeError  # which `__getattr__` puts into words
        goals = _AnyOf(map(self._world.numbering.node, sorted(self._world.goals - {NO_GOAL})))
        return goals[0] if len(goals) == 1 else goals

    def actions(self, state: Any) -> list[Any]:
        return list(self._moves(self._expand(state, "actions")))

    def result(self, state: Any, action: Any) -> Any:
        return self._world.numbering.node(self._move(state, action, "result")[0])

    def cost(self, state: Any, action: Any, result: Any = None) -> float:
        return self._move(state, action, "cost")[1]

    action_cost = cost

    def path_cost(self, so_far: float, state: Any, action: Any, result: Any = None) -> float:
        return so_far + self.cost(state, action)

    # AIPython

    def neighbors(self, node: Any) -> list[Arc]:
        moves, name = self._moves(self._expand(node, "neighbors")), self._world.numbering.node
        return [Arc(node, name(to), cost, action) for action, (to, cost) in moves.items()]

    # Berkeley's CS188

    def get_successors(self, state: Any) -> list[tuple[Any, Any, float]]:
        moves, name = self._moves(self._expand(state, "getSuccessors")), self._world.numbering.node
        return [(name(to), action, cost) for action, (to, cost) in moves.items()]

    def get_cost_of_actions(self, actions: Iterable[Any]) -> float:
        state, total = self.start, 0.0
        for action in actions:
            number, cost = self._move(state, action, "getCostOfActions")
            state, total = self._world.numbering.node(number), total + cost
        return total

    get_start_state = getStartState = start_node
    is_goal_state = isGoalState = is_goal
    getSuccessors, getCostOfActions = get_successors, get_cost_of_actions

    def __deepcopy__(self, memo: object = None) -> "GivenProblem":
        return self  # since a copy's calls must be counted too

    __copy__ = __deepcopy__

    def __getattr__(self, name: str) -> NoReturn:
        raise AttributeError(
            f"the problem has no {name}; it has start, is_goal(node), successors(node) and h(node)"
        )


def run_search(
    world: PlainWorld, limit: int, function: Callable[..., Any], log: Callable[[int], object]
) -> Ending:
    """Call the function, and log its calls. Raises CodeError unless it returns a path or none."""
    problem, began, path = GivenProblem(world, limit, log), perf_counter(), None
    try:
        answer = call_search(function, problem)
        seconds = perf_counter() - began
        if problem._expansions_left >= 0:  # reading it may run more of the user's code
            has_actions = problem._knows_actions or problem._actions
            path = numbered_path(world, answer, problem._moves if has_actions else None)
    except _AtLimit:
        seconds = perf_counter() - began
    except CodeError:
        raise
    except (Exception, SystemExit) as error:
        # Many courses' searches say that there is no path by raising or exiting.
        if not (is_deliberate(error) and problem._is_exhausted()):
            raise CodeError(blame(error)) from error
        seconds = perf_counter() - began
    return Ending(path, problem._expansions_left < 0, seconds)
