"""The cursor that moves through a finished search."""

import math

from .entity import Entity

SLOWEST, FASTEST = 1, 10**7  # cells a second
TRACE_BACK_SECONDS = 0.8


class Replay(Entity):
    def __init__(self, pace: float | None = None) -> None:
        self.pace = pace  # steps a second by default, for units, which walk at a steady one
        self.total = 0
        self.position = 0.0
        self.direction = 0  # 1 playing, -1 playing in reverse, 0 paused
        self.chosen_speed: float | None = None
        self.at_end_for = 0.0  # seconds; the path traces back, then a unit walks it
        self.still_for = 0.0  # seconds since the step changed
        self.waits_at: float = math.inf  # until what comes after that step has been worked out
        self.stepped = False  # the last move was one step forwards

    def load(self, total: int, at_end: bool = False) -> None:
        self.total, self.position, self.direction, self.at_end_for = total, 0.0, 1, 0.0
        if at_end:
            self.skip_to_end()

    def extend(self, total: int) -> None:
        """Play on into further steps, unless the user has paused."""
        if total > self.total and self.at_end:
            self.direction, self.at_end_for = 1, 0.0
        self.total = total

    @property
    def step(self) -> int:
        return int(self.position + 1e-9)  # as sums of the stage's steps are rounded

    @property
    def speed(self) -> float:
        """Return the speed: by default, a few seconds a search, and more for a large one."""
        return self.chosen_speed or self.pace or max(self.total / (2 + len(str(self.total))), 6)

    @property
    def at_end(self) -> bool:
        return self.step == self.total

    @property
    def revealed(self) -> float:
        """Return the share of the path that has been traced back from the goal."""
        return min(self.at_end_for / TRACE_BACK_SECONDS, 1) if self.at_end else 0

    @property
    def whole_for(self) -> float:
        """Return the seconds for which the whole path has been on show."""
        return max(self.at_end_for - TRACE_BACK_SECONDS, 0) if self.at_end else 0

    def update(self, seconds: float) -> None:
        self.still_for += seconds
        if self.direction:
            self._move(min(self.position + self.direction * self.speed * seconds, self.waits_at))
            if self.position == (self.total if self.direction > 0 else 0) != self.waits_at:
                self.direction = 0
        elif self.at_end:
            self.at_end_for += seconds

    def _move(self, position: float) -> None:
        before, self.position = self.step, min(max(position, 0), self.total)
        if self.step != before:
            self.at_end_for, self.still_for, self.stepped = 0.0, 0.0, False

    def seek(self, step: float) -> None:
        self.direction = 0
        self._move(round(step))

    def step_by(self, steps: int) -> None:
        self.seek(self.step + steps)
        self.stepped = steps == 1

    def skip_to_end(self) -> None:
        self.seek(self.total)
        self.at_end_for = max(self.at_end_for, TRACE_BACK_SECONDS)

    def play_path_again(self) -> None:
        self.at_end_for = TRACE_BACK_SECONDS

    def toggle(self, direction: int = 1) -> None:
        """Play in this direction, from the far end if need be, or pause."""
        if self.direction == direction or (self.direction and direction > 0):
            self.direction = 0
            return
        if self.step == (self.total if direction > 0 else 0):
            self._move(0 if direction > 0 else self.total)
        self.direction = direction
