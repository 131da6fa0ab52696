"""The towers of Hanoi."""

from typing import Any

from ..errors import InputError, quoted, whole_number
from .base import Move, Puzzle, as_list, whole_numbers

Pegs = tuple[tuple[int, ...], ...]
MOST_DISCS, MOST_PEGS = 64, 26
_EXAMPLE = "[[3, 2], [], [1]]"


class Hanoi(Puzzle):
    """A state lists each peg's discs from the bottom up. Disc 1 is the smallest.

    By default all go from the first peg to the last. An action is such as "A to C".
    """

    kind = "hanoi"

    def __init__(
        self, discs: int | None = None, pegs: int | None = None, start: Any = None, goal: Any = None
    ) -> None:
        given = {
            what: _read(what, state)
            for what, state in (("start", start), ("goal", goal))
            if state is not None
        }
        model = next(iter(given.values()), ((3, 2, 1), (), ()))
        self.discs = whole_number(
            "discs", sum(map(len, model)) if discs is None else discs, 1, MOST_DISCS
        )
        self.pegs = whole_number("pegs", len(model) if pegs is None else pegs, 3, MOST_PEGS)
        tower, others = tuple(range(self.discs, 0, -1)), ((),) * (self.pegs - 1)
        for what, state in given.items():
            if len(state) != self.pegs or tuple(sorted(sum(state, ()), reverse=True)) != tower:
                raise InputError(
                    f"{what} is {quoted(state)}; give {self.pegs} pegs, with each of the discs 1 "
                    f"to {self.discs} on one of them"
                )
        self.start: Pegs = given.get("start", (tower, *others))
        self.goal: Pegs = given.get("goal", (*others, tower))
        self._homes = {disc: peg for peg, stack in enumerate(self.goal) for disc in stack}
        is_tower = tower in self.goal
        aim = (
            f"all are on {peg_name(self.goal.index(tower))}"
            if is_tower
            else f"the pegs hold {self.goal}"
        )
        self.rules = f"Move one top disc at a time, never onto a smaller one, until {aim}."
        self.summary = f"{self.discs} disc{'s' if self.discs > 1 else ''} on {self.pegs} pegs"

    @property
    def settings(self) -> dict[str, Any]:
        usual = Hanoi(self.discs, self.pegs)
        ends = {what: getattr(self, what) for what in ("start", "goal")}
        unusual = {k: list(map(list, v)) for k, v in ends.items() if v != getattr(usual, k)}
        return {"discs": self.discs, "pegs": self.pegs} | unusual

    def successors(self, state: Pegs) -> list[Move]:
        moves: list[Move] = []
        for source, stack in enumerate(state):
            for target, other in enumerate(state if stack else ()):
                if not other or other[-1] > stack[-1]:
                    pegs = list(state)
                    pegs[source], pegs[target] = stack[:-1], (*other, stack[-1])
                    moves.append((tuple(pegs), 1, f"{peg_name(source)} to {peg_name(target)}"))
        return moves

    def about_h(self, name: str | None) -> str:
        return "h counts 1 for each disc on a wrong peg, and 2 for each on its own peg too soon."

    def h(self, state: Pegs) -> int:
        total = 0
        for peg, (stack, wanted) in enumerate(zip(state, self.goal, strict=True)):
            is_settled = True
            for height, disc in enumerate(stack):
                is_settled = is_settled and wanted[height : height + 1] == (disc,)
                total += 0 if is_settled else 2 if self._homes[disc] == peg else 1
        return total


def peg_name(peg: int) -> str:
    return chr(ord("A") + peg)


def _read(what: str, state: Any) -> Pegs:
    pegs = tuple(whole_numbers(what, peg, _EXAMPLE, 1) for peg in as_list(what, state, _EXAMPLE))
    if any(list(peg) != sorted(peg, reverse=True) for peg in pegs):
        raise InputError(
            f"{what} has a disc on a smaller one; list each peg from the bottom up, "
            f"as in {_EXAMPLE}"
        )
    return pegs
