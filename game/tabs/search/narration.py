"""Says what a step did, and why that cell was next."""

from typing import NamedTuple

import pathfinder as pf
from pathfinder.tracing.traces import rerouted
from pathfinder.wording import outcome

from ...geometry import Cell
from ...model import algorithms
from ...model.replay import Replay

LOOP, TAKE, STOP, EACH, UPDATE = range(5)  # the lines of every algorithm's pseudocode
_SECONDS_A_LINE = 0.18


class Narration(NamedTuple):
    line: int
    text: str


def name(cell: Cell) -> str:
    return f"({cell[0]}, {cell[1]})"


def narrate(trace: pf.Trace, replay: Replay) -> Narration:
    step, result = replay.step, trace.result
    if not step:
        opening = algorithms.opening_words(result.algorithm)
        return Narration(LOOP, opening if result.expanded else outcome(result.status))
    before, now = trace.at(step - 1), trace.at(step)
    taken, *rival = before.upcoming(2)
    text = f"Took {name(taken.cell)}: {algorithms.reason(result.algorithm, taken, rival)}."
    if step == result.expanded:
        ending = algorithms.closing_words(result.algorithm)
        last = STOP if len(result.path) else LOOP
        text += f" {ending if result.found else outcome(result.status) + '.'}"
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
