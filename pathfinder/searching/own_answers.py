"""Reads what a user's search returns: nodes, actions, or a course's last node or path."""

from collections.abc import Callable, Iterable, Mapping, Set
from typing import Any

from ..errors import CodeError, is_real, quoted
from .plain_world import PlainWorld

Moves = Callable[[int], Mapping[Any, tuple[int, float]]]  # from a node: where each action leads
_NO_PATH = "failure", "fail", "cutoff"  # as AIMA says it, in text or as a node's state
_LONGEST = 10_000_000
_WANTED = "return a list of the nodes from the start to the goal, or None"


def numbered_path(world: PlainWorld, answer: Any, moves: Moves | None) -> list[int] | None:
    """Return its nodes' numbers, or None for no path. `moves` is for a search that saw actions."""
    find = world.numbering.find
    ending = getattr(answer, "state", answer)
    says_none = isinstance(ending, str) and ending.lower() in _NO_PATH and not find(ending)
    if answer is None or (moves and (says_none or (isinstance(answer, int) and answer <= 0))):
        return None
    if isinstance(answer, tuple) and len(answer) == 2 and answer[0] is None and not find(None):
        return None  # whatever it gives as the cost
    if isinstance(answer, tuple) and len(answer) == 2 and is_real(answer[1]):  # a path and its cost
        answer = answer[0] if isinstance(answer[0], list) else answer
    if hasattr(answer, "state") and hasattr(answer, "parent"):
        answer = _chain(answer, lambda node: (node.state, node.parent))
    elif hasattr(answer, "arc") and hasattr(answer, "initial"):
        answer = _chain(answer, lambda path: (path.end(), path.arc and path.initial))
    if not isinstance(answer, Iterable) or isinstance(answer, str | Mapping | Set):
        raise CodeError(f"search returned {quoted(answer)}; {_WANTED}", "illegal path")
    items = [getattr(item, "state", item) if not find(item) else item for item in answer]
    numbers = list(map(find, items))
    if moves and not (numbers[:1] == [world.start] and all(numbers)):
        if followed := _followed(world, items, moves):
            return followed if items or world.start in world.goals else None
        if not all(numbers):
            raise _wrong_action(world, items, moves)
    if not all(numbers):
        stranger = quoted(items[numbers.index(0)])
        raise CodeError(
            f"the path has {stranger}, which is not a node here; {_WANTED}", "illegal path"
        )
    return numbers or None


def _chain(last: Any, split: Callable[[Any], tuple[Any, Any]]) -> list[Any]:
    states: list[Any] = []
    while last is not None:
        if len(states) == _LONGEST:
            raise CodeError("the parents of the node that was returned form a loop", "illegal path")
        state, last = split(last)
        states.append(state)
    return states[::-1]


def _walk(world: PlainWorld, actions: list[Any], moves: Moves) -> list[int]:
    """Return the nodes that these actions lead through, for as long as they can be taken."""
    numbers = [world.start]
    for action in actions:
        steps = (
            step
            for known, step in moves(numbers[-1]).items()
            if type(known) is type(action) and known == action
        )
        if not (step := next(steps, None)):
            break
        numbers.append(step[0])
    return numbers


def _followed(world: PlainWorld, actions: list[Any], moves: Moves) -> list[int] | None:
    numbers = _walk(world, actions, moves)
    return numbers if len(numbers) > len(actions) else None


def _wrong_action(world: PlainWorld, actions: list[Any], moves: Moves) -> CodeError:
    numbers, backwards = _walk(world, actions, moves), _followed(world, actions[::-1], moves)
    place, action = world.numbering.node(numbers[-1]), actions[len(numbers) - 1]
    remedy = "; reverse the list" if backwards and backwards[-1] in world.goals else ""
    return CodeError(
        f"its move {len(numbers)} is {quoted(action)}, which is not an action at {place}{remedy}",
        "illegal path",
    )
