"""Says what a step did, and why that node was next."""

from typing import Any, NamedTuple

import numpy as np

from pathfinder.errors import listed
from pathfinder.tracing.traces import reopened, rerouted
from pathfinder.wording import amount, counted

from ...boards.board import Board
from ...model import algorithms, conventions
from ...model.pseudocode import EACH, LOOP, REOPEN, STOP, TAKE, UPDATE, pseudocode
from ...model.replay import Replay
from ...model.runs import Run

_SECONDS_A_LINE = 0.18


class Narration(NamedTuple):
    line: int  # of the pseudocode, by what it does
    text: str


def narrate(run: Run, replay: Replay, board: Board) -> Narration:
    if not (step := replay.step):
        return Narration(LOOP, algorithms.reworded(_opening(run), board))
    last, effect = _effect(run, step, board)
    text = f"{_taking(run, step, board)} {effect}"
    if replay.direction:
        return Narration(TAKE, text)
    lines = [*pseudocode(run.algorithm, run.options), LOOP][1:]
    lines = lines[: lines.index(last) + 1]
    swept = int(replay.still_for / _SECONDS_A_LINE) if replay.stepped else len(lines)
    return Narration(lines[min(swept, len(lines) - 1)], text)


def _near(run: Run) -> str:
    moves = run.options.get("within")
    return f"within {counted(moves, 'move')} of " if moves else ""


def _opening(run: Run) -> str:
    if not run.result.expanded:
        return f"The start is {_near(run)}the goal." if run.result.found else f"{run.outcome}."
    bound = f" The first bound is {amount(run.rounds.round_at(0).bound)}." if run.rounds else ""
    return algorithms.opening_words(run.algorithm) + bound


def _taking(run: Run, step: int, board: Board) -> str:
    assert run.trace
    taken, *rival = run.trace.at(step - 1).upcoming(2)
    is_repeat = not run.rounds and run.step_of(taken.cell, step) != step
    name = board.name(taken.cell) + (" again" if is_repeat else "")
    if algorithms.is_own(run.result.algorithm):  # only its author knows why
        return f"Took {name}, with {algorithms.priority_sum(run.algorithm, taken, 1)}."
    convention = conventions.in_effect(run.options)
    reason = algorithms.reason(run.algorithm, taken, rival, board, convention)
    if step > 1 and taken.parent is None and run.result.forest:
        reason = "the frontier was empty, so it begins a new tree"
    return f"Took {name}: {reason}."


def _shortcut(run: Run, step: int, board: Board) -> str:
    """Say how many neighbours took the expanded cell's parent, in an any-angle search."""
    assert run.trace
    if not algorithms.is_any_angle(run.algorithm):
        return ""
    before, after = run.trace.at(step - 1), run.trace.at(step)
    taken: Any = after.current
    if (parent := after.cell(taken).parent) is None:
        return ""
    around = np.add(taken, list(np.ndindex(3, 3))) - 1
    cells = [cell for cell in map(tuple, around.tolist()) if board.contains(cell)]
    count = sum(before.cell(cell).parent != parent == after.cell(cell).parent for cell in cells)
    return f"; {count} got a straight line from {board.name(parent)}" if count else ""


def _beam_effect(run: Run, step: int, board: Board) -> Narration:
    assert run.trace and run.dropped_at is not None
    dropped = int(np.count_nonzero(run.dropped_at == step))
    added = run.trace.at(step).frontier_size - run.trace.at(step - 1).frontier_size + 1 + dropped
    text = f"Found {counted(added, f'new {board.noun}')}"
    return Narration(UPDATE, text + (f", and dropped the worst {dropped:,}." if dropped else "."))


def _effect(run: Run, step: int, board: Board) -> Narration:
    """Return the last line that the step ran, and what came of it."""
    assert run.trace
    trace, result = run.trace, run.result
    if step == result.expanded:
        if result.status == "explored":
            ending = "The frontier is empty, and there was no goal to stop at."
        elif not result.found:
            ending = algorithms.reworded(f"{run.outcome}.", board)
        elif algorithms.is_own(result.algorithm):
            ending = "Your code returned a path."
        elif conventions.of(run.options).goal_test == "generate":
            ending = f"Its neighbour {board.name(result.path[-1])} is {_near(run)}the goal."
        else:
            ending = algorithms.closing_words(run.algorithm).replace(
                "is the", f"is {_near(run)}the"
            )
        if run.options.get("fewest_turns") and result.found:
            ending += " The straightest cheapest path is kept."
        return Narration(STOP if len(result.path) else LOOP, ending)
    if run.rounds and (ended := run.rounds.round_at(step)).last == step:
        old, new = amount(ended.bound), amount(run.rounds.round_at(step + 1).bound)
        return Narration(LOOP, f"Nothing is left within the bound {old}: start again with {new}.")
    if run.dropped_at is not None:
        return _beam_effect(run, step, board)
    again = [] if run.rounds else reopened(trace, step)
    added = trace.at(step).frontier_size - trace.at(step - 1).frontier_size + 1 - len(again)
    improved = 0 if run.rounds else rerouted(trace, step)
    if run.result.forest:  # the root of the next tree is no neighbour
        added -= sum(state.parent is None for state in trace.at(step).upcoming(1))
    changes = [f"added {counted(added, board.noun)} to the frontier"] if added else []
    changes += [f"found a new way to {counted(improved, board.noun)}"] if improved else []
    if again:
        which = board.name(again[0]) if len(again) == 1 else counted(len(again), board.noun)
        changes.append(f"reopened {which}")
    if not changes:
        idle = "No new neighbour is within the bound." if run.rounds else ""
        return Narration(EACH, idle or "No neighbour changed.")
    text = listed(changes, "and") + _shortcut(run, step, board)
    reopens = again and conventions.of(run.options).reopen
    return Narration(REOPEN if reopens else UPDATE, f"{text[0].upper()}{text[1:]}.")
