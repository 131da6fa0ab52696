"""A user's own try at a puzzle, and the way that any solution is played back."""

import math
from collections.abc import Sequence
from typing import Any

from pathfinder.figures.boards.state_pictures import Posture, StatePicture
from pathfinder.wording import amount, counted

SECONDS_A_MOVE = 0.16  # of the user's own
_PLAYED_PACE, _LONGEST_PLAY = 2.5, 25  # moves a second; seconds


def played(path: Sequence[Any], seconds: float) -> tuple[Posture, int]:
    """Return a solution after it has played for so long, and how many moves have begun."""
    moves = len(path) - 1
    position = min(seconds * max(_PLAYED_PACE, moves / _LONGEST_PLAY) - 1, moves)
    if not 0 < position < moves:
        return Posture(path[0] if position <= 0 else path[-1]), 0 if position <= 0 else moves
    done = int(position)
    return Posture(path[done], path[done + 1], min(1.4 * (position - done), 1)), done + 1


class Try:
    def __init__(self, problem: Any, picture: StatePicture) -> None:
        self._problem, self._picture = problem, picture
        self._states, self._costs = [problem.start], [0.0]
        self._before: Any = None  # the state that it is sliding from
        self._share = 1.0
        self._picked: int | None = None

    @property
    def state(self) -> Any:
        return self._states[-1]

    @property
    def is_solved(self) -> bool:
        return bool(self._problem.is_goal(self.state))

    @property
    def can_undo(self) -> bool:
        return len(self._states) > 1

    @property
    def moves(self) -> list[tuple[Any, float, str]]:
        return [] if self.is_solved else self._problem.successors(self.state)

    @property
    def posture(self) -> Posture:
        if self._share < 1:
            return Posture(self._before, self.state, self._share)
        return Posture(self.state, picked=self._picked)

    def update(self, seconds: float) -> None:
        self._share = min(self._share + seconds / SECONDS_A_MOVE, 1)

    def make(self, move: tuple[Any, float, str]) -> None:
        self._before, self._share, self._picked = self.state, 0.0, None
        self._states.append(move[0])
        self._costs.append(self._costs[-1] + move[1])

    def undo(self) -> None:
        if self.can_undo:
            self._before, self._share, self._picked = self._states.pop(), 0.0, None
            self._costs.pop()

    def click(self, part: int) -> None:
        """Make the move that this part ends, or else pick the part if a move begins there."""
        clicks = [(list(self._picture.changed(self.state, move[0])), move) for move in self.moves]
        if move := next(
            (m for parts, m in clicks if parts in ([part], [self._picked, part])), None
        ):
            self.make(move)
        else:
            may_begin = part != self._picked and any(parts[:1] == [part] for parts, _ in clicks)
            self._picked = part if may_begin else None

    def verdict(self, least: float | None) -> str:
        """Say how it is going. `least` is None until it is known, and infinite if it cannot be."""
        count, cost = len(self._states) - 1, self._costs[-1]
        made = counted(count, "move") + (f", at a cost of {amount(cost)}" if cost != count else "")
        if not self.is_solved:
            return self._problem.why_unsolvable.capitalize() or f"{made} so far"
        if least is None or least == math.inf:
            return f"Solved in {made}." + (" Finding the best…" if least is None else "")
        if math.isclose(cost, least):
            return f"Solved in {made}. That is the best!"
        return f"Solved in {made}: {amount(cost - least)} over the best, which is {amount(least)}."
