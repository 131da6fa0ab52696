"""Why a search takes one node and not another."""

import math
from typing import Literal, NamedTuple

from ...kernels.policy import NEWER, NEWEST, OLDEST
from ...query import Convention
from ...searching.algorithms import ALGORITHM_ROWS
from ...tracing.moments import CellState
from ...tracing.traces import Trace
from ...wording import amount
from ..boards.board import Board, Ranking
from ..geometry import Node
from ..phrases import say
from .algorithms import ranking, times, uses_h


class Choice(NamedTuple):
    """How an algorithm picks from its frontier."""

    takes: Literal["oldest", "newest", "least", "level", "climb"]
    letter: Ranking
    ties: str

    @classmethod
    def of(cls, algorithm: str, convention: Convention) -> "Choice":
        row = ALGORITHM_ROWS[algorithm]
        letter, ties = ranking(algorithm), "lifo" if row.policy.ties == NEWER else convention.ties
        if row.drops:
            return cls("climb" if row.policy.must_improve else "level", letter, ties)
        if row.policy.takes in (OLDEST, NEWEST):
            return cls("oldest" if row.policy.takes == OLDEST else "newest", letter, ties)
        return cls("least", letter, ties)

    def tie_break(self, one: CellState, other: CellState, board: Board) -> str:
        """Return the rule that parts two nodes, or nothing if they do not tie."""
        if amount(one.f, 7) != amount(other.f, 7):
            return ""
        is_equal = self.ties in ("deeper", "shallower") and math.isclose(one.g, other.g)
        return "last" if is_equal or (self.ties == "name" and board.has_cells) else self.ties

    def reason(self, taken: CellState, rivals: list[CellState], board: Board) -> str:
        """Say why a node was taken ahead of the next in the frontier, if there was one."""
        if not rivals and self.takes not in ("level", "climb"):
            return say("only", noun=board.noun)
        reason = say(f"by_{self.takes}", letter=self.letter, value=amount(taken.f))
        if self.takes == "least" and (rule := self.tie_break(taken, rivals[0], board)):
            return say("tied", reason=reason, winner=say(f"wins_{rule}", last_tie=board.last_tie))
        return reason

    def objection(self, trace: Trace, step: int, guess: Node, board: Board) -> str:
        """Say why it is not the node that is taken after this step, or nothing if it is.

        The reason does not name the right node, so that the student can try again.
        """
        moment, words = trace.at(step), {"name": board.name(guess), "noun": board.noun}
        right: Node = trace.at(step + 1).current
        if guess == right:
            return ""
        if not board.is_free(guess):
            return say("guess_wall", **words)
        if not (state := moment.cell(guess)).in_frontier:
            phrase = "guess_expanded" if state.step else "guess_unreached"
            return say(phrase, step=state.step, **words)
        if self.takes in ("oldest", "newest"):
            return say(f"guess_{self.takes}", **words)
        g, h, f = map(amount, (state.g, state.h, state.f))
        is_sum = self.letter == "f" and amount(state.g + state.h) == f
        words["working"] = f"f = {g} + {h} = {f}" if is_sum else f"{self.letter} = {f}"
        if not (rule := self.tie_break(state, moment.cell(right), board)):
            return say("guess_higher", letter=self.letter, **words)
        return say("guess_tied", rule=say(f"tie_{rule}", last_tie=board.last_tie, **words), **words)


def priority_sum(algorithm: str, state: CellState, weight: float) -> str:
    """Say how a node's place in the frontier is worked out."""
    g, h, f = map(amount, (state.g, state.h, state.f))
    return say(f"sum_{ranking(algorithm)}", g=g, h=h, f=f, times=times(weight))


def standing(algorithm: str, state: CellState, weight: float, board: Board) -> list[str]:
    """Return what a search knows of a node, for a readout."""
    if state.g == math.inf:
        return ([f"h {amount(state.h)}"] if uses_h(algorithm) else []) + [say("unreached")]
    if not (state.step or state.in_frontier):
        return [priority_sum(algorithm, state, weight), say("dropped")]
    return [
        priority_sum(algorithm, state, weight),
        say("no_parent") if state.parent is None else say("parent", name=board.name(state.parent)),
        say("expanded_at", step=f"{state.step:,}") if state.step else say("waiting"),
    ]
