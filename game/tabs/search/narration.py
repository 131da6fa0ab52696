"""Says what a step did, and why that node was next."""

from typing import NamedTuple

import pathfinder as pf
from pathfinder.tracing.traces import rerouted
from pathfinder.wording import outcome

from ...boards.board import Board
from ...model import algorithms
from ...model.replay import Replay

LOOP, TAKE, STOP, EACH, UPDATE = range(5)  # the lines of every algorithm's pseudocode
_SECONDS_A_LINE = 0.18


class Narration(NamedTuple):
    line: int
    text: str


def narrate(trace: pf.Trace, replay: Replay, board: Board) -> Narration:
    step, result = replay.step, trace.result
    if not step:
        opening = algorithms.opening_words(result.algorithm)
        text = opening if result.expanded else outcome(result.status)
        return Narration(LOOP, algorithms.reworded(text, board))
    before, now = trace.at(step - 1), trace.at(step)
    taken, *rival = before.upcoming(2)
    reason = algorithms.reason(result.algorithm, taken, rival, board)
    text = f"Took {board.name(taken.cell)}: {reason}."
    if step == result.expanded:
        ending = algorithms.closing_words(result.algorithm)
        last = STOP if len(result.path) else LOOP
        ending = ending if result.found else f"{outcome(result.status)}."
        text += f" {algorithms.reworded(ending, board)}"
    else:
        added = now.frontier_size - before.frontier_size + 1
        improved = rerouted(trace, step)
        last = UPDATE if added or improved else EACH
        changes = [f"added {added} to the frontier"] * bool(added) + [
            f"re-routed {improved}"
        ] * bool(improved)
        text += f" {' and '.join(changes).capitalize() or 'No neighbour changed'}."
    if replay.direction:
        return Narration(TAKE, text)
    swept = TAKE + int(replay.still_for / _SECONDS_A_LINE) if replay.stepped else UPDATE
    return Narration(min(swept, last), text)
