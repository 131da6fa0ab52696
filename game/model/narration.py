"""Says what a step did, and why that cell was next."""

from typing import NamedTuple

import pathfinder as pf
from pathfinder.tracing.moments import CellState
from pathfinder.tracing.traces import rerouted
from pathfinder.wording import amount, outcome

from .document import Cell
from .replay import Replay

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
        text = (
            "The frontier starts with the start cell."
            if result.expanded
            else outcome(result.status)
        )
        if result.algorithm == "bidirectional" and result.expanded:
            text = "The frontier starts with both ends."
        return Narration(LOOP, text)
    before, now = trace.at(step - 1), trace.at(step)
    taken, *rival = before.upcoming(2)
    text = f"Took {name(taken.cell)}: {_reason(result.algorithm, taken, rival)}."
    if step == result.expanded:
        ending = (
            "The halves have met." if result.algorithm == "bidirectional" else "It is the goal."
        )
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


def _reason(algorithm: str, taken: CellState, rivals: list[CellState]) -> str:
    if not rivals:
        return "the only cell waiting"
    if algorithm in ("bfs", "dfs"):
        return "it has waited longest" if algorithm == "bfs" else "it was added last"
    symbol = {"dijkstra": "g", "bidirectional": "g", "greedy": "h"}.get(algorithm, "f")
    least = f"lowest {symbol} ({amount(taken.f)})"
    if amount(taken.f, 7) != amount(rivals[0].f, 7):
        return least
    if algorithm == "buckets":
        return f"{least}, and newest on the tie"
    return f"{least}, and {'higher g' if taken.g > rivals[0].g else 'top-left'} on the tie"
