"""Water jugs."""

from typing import Any

from ..errors import InputError, is_real, listed, quoted, whole_number
from .base import Move, Puzzle, whole_numbers
from .hanoi import MOST_PEGS, peg_name


class Jugs(Puzzle):
    """A state says how much is in each jug. They are empty at first, unless `start` says otherwise.

    The goal is an amount that any jug may hold, or a list of one for each. An action is such as
    "fill A", "empty B" or "pour A into B". Without a `tap`, water can only be poured.
    """

    kind = "jugs"

    def __init__(
        self, capacities: Any = (4, 3), goal: Any = 2, start: Any = None, tap: bool = True
    ) -> None:
        self.capacities = whole_numbers("capacities", capacities, "[4, 3]", 1)
        whole_number("the number of jugs", len(self.capacities), 1, MOST_PEGS)
        if not isinstance(tap, bool):
            raise InputError(f"tap is {quoted(tap)}; give True or False")
        self.tap = tap
        self.start = self._amounts("start", [0] * len(self.capacities) if start is None else start)
        if is_real(goal):
            self.goal = whole_number("goal", goal, 0, max(self.capacities))
        else:
            self.goal = self._amounts("goal", goal)
        self.summary = (
            f"jug{'s' if self.capacities[1:] else ''} of {listed(self.capacities, 'and')}"
        )
        aim = f"they hold {self.goal}" if isinstance(self.goal, tuple) else f"one holds {self.goal}"
        self.rules = f"{'Fill, empty or pour' if tap else 'Pour'} the {self.summary} until {aim}."

    def _amounts(self, what: str, values: Any) -> tuple[int, ...]:
        amounts, sizes = whole_numbers(what, values, "[2, 0]"), self.capacities
        if len(amounts) != len(sizes) or any(map(int.__gt__, amounts, sizes)):
            raise InputError(
                f"{what} is {list(amounts)}; give an amount for each jug, of at most {list(sizes)}"
            )
        return amounts

    @property
    def settings(self) -> dict[str, Any]:
        goal = list(self.goal) if isinstance(self.goal, tuple) else self.goal
        unusual: dict[str, Any] = {"start": list(self.start)} if any(self.start) else {}
        unusual |= {} if self.tap else {"tap": False}
        return {"capacities": list(self.capacities), "goal": goal} | unusual

    def is_goal(self, state: tuple[int, ...]) -> bool:
        return state == self.goal or self.goal in state

    def successors(self, state: tuple[int, ...]) -> list[Move]:
        changes: dict[str, dict[int, int]] = {}
        for jug, size in enumerate(self.capacities if self.tap else ()):
            changes[f"fill {peg_name(jug)}"], changes[f"empty {peg_name(jug)}"] = (
                {jug: size},
                {jug: 0},
            )
        for jug, amount in enumerate(state):
            for other, size in enumerate(self.capacities):
                if other != jug and (poured := min(amount, size - state[other])):
                    action = f"pour {peg_name(jug)} into {peg_name(other)}"
                    changes[action] = {jug: amount - poured, other: state[other] + poured}
        moves = (
            (tuple(change.get(jug, amount) for jug, amount in enumerate(state)), 1, action)
            for action, change in changes.items()
        )
        return [move for move in moves if move[0] != state]

    def about_h(self, name: str | None) -> str:
        if isinstance(self.goal, tuple):
            return "h is half the number of jugs that are wrong, rounded up."
        return "h is 1 until a jug has the right amount."

    def h(self, state: tuple[int, ...]) -> int:
        if isinstance(self.goal, tuple):
            return (sum(map(int.__ne__, state, self.goal)) + 1) // 2
        return int(not self.is_goal(state))

    def walk_from(self) -> tuple[int, ...]:
        return self.start
