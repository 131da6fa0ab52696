"""Says what a step did, and why that node was next."""

from typing import Any, NamedTuple

import numpy as np

from ...errors import first_few, listed
from ...searching.algorithms import ALGORITHM_ROWS
from ...tracing.traces import reopened, rerouted
from ...wording import amount, capital, counted
from ...worlds.forests import DepthFirstForest
from ..boards.board import Board
from ..phrases import say
from . import algorithms, conventions
from .choices import priority_sum
from .pseudocode import EACH, LOOP, REOPEN, STOP, UPDATE
from .runs import Run

_MOST_NAMED = 12


class Narration(NamedTuple):
    line: int  # the last of the pseudocode that it ran, by what that does
    text: str


def narrate(run: Run, step: int, board: Board) -> Narration:
    if not step:
        return Narration(LOOP, _opening(run, board))
    line, effect = ending(run, board) if step == run.result.expanded else _effect(run, step, board)
    return Narration(line, f"{_taking(run, step, board)} {effect}")


def opening_words(algorithm: str, board: Board) -> str:
    first = "both ends" if ALGORITHM_ROWS[algorithm].is_two_way else f"the start {board.noun}"
    return f"The frontier starts with {first}."


def closing_words(algorithm: str, near: str = "") -> str:
    if ALGORITHM_ROWS[algorithm].corrects:
        return "The frontier is empty, so no cost can fall any further."
    return (
        "The halves have met." if ALGORITHM_ROWS[algorithm].is_two_way else f"It is {near}the goal."
    )


def _near(run: Run) -> str:
    moves = run.options.get("within")
    return f"within {counted(moves, 'move')} of " if moves else ""


def _opening(run: Run, board: Board) -> str:
    if not run.result.expanded and run.result.found:
        return say("start_is_goal", near=_near(run))
    if not run.result.expanded:
        return algorithms.reworded(f"{run.outcome}.", board)
    bound = f" The first bound is {amount(run.rounds.round_at(0).bound)}." if run.rounds else ""
    return opening_words(run.algorithm, board) + bound


def _taking(run: Run, step: int, board: Board) -> str:
    assert run.trace
    taken, *rival = run.trace.at(step - 1).upcoming(2)
    name = board.name(taken.cell)
    if not run.rounds and run.step_of(taken.cell, step) != step:
        name = say("again", name=name)
    if algorithms.is_own(run.options["algorithm"]):  # only its author knows why
        return say("took_with", name=name, sum=priority_sum(run.algorithm, taken, 1))
    is_root = step > 1 and taken.parent is None and run.result.forest
    reason = say("new_tree") if is_root else run.choice.reason(taken, rival, board)
    return say("took", name=name, reason=reason)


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
    return say("straightened", count=count, name=board.name(parent)) if count else ""


def _beam_effect(run: Run, step: int, board: Board) -> Narration:
    assert run.trace and run.dropped_at is not None
    dropped = int(np.count_nonzero(run.dropped_at == step))
    added = run.trace.at(step).frontier_size - run.trace.at(step - 1).frontier_size + 1 + dropped
    figures = {"count": counted(added, f"new {board.noun}"), "dropped": f"{dropped:,}"}
    return Narration(UPDATE, say("found_and_dropped" if dropped else "found", **figures))


def ending(run: Run, board: Board) -> Narration:
    """Return what comes of the last step."""
    result = run.result
    if result.status == "explored":
        text = "The frontier is empty, and there was no goal to stop at."
    elif not result.found:
        text = algorithms.reworded(f"{run.outcome}.", board)
    elif algorithms.is_own(run.options["algorithm"]):
        text = "Your code returned a path."
    elif conventions.of(run.options).goal_test == "generate":
        text = say("neighbour_is_goal", name=board.name(result.path[-1]), near=_near(run))
    else:
        text = closing_words(run.algorithm, _near(run))
    if run.options.get("fewest_turns") and result.found:
        text += " The straightest cheapest path is kept."
    has_stopped = result.cycle if ALGORITHM_ROWS[run.algorithm].corrects else len(result.path)
    return Narration(STOP if has_stopped else LOOP, text)


def _effect(run: Run, step: int, board: Board) -> Narration:
    assert run.trace
    trace = run.trace
    if run.rounds and (ended := run.rounds.round_at(step)).last == step:
        old, new = amount(ended.bound), amount(run.rounds.round_at(step + 1).bound)
        return Narration(LOOP, say("next_round", old=old, new=new))
    if run.dropped_at is not None:
        return _beam_effect(run, step, board)
    again = [] if run.rounds else reopened(trace, step)
    added = trace.at(step).frontier_size - trace.at(step - 1).frontier_size + 1 - len(again)
    improved = 0 if run.rounds else rerouted(trace, step)
    if run.result.forest:  # the root of the next tree is no neighbour
        added -= sum(state.parent is None for state in trace.at(step).upcoming(1))
    changes = [say("added", count=counted(added, board.noun))] if added else []
    changes += [say("rerouted", count=counted(improved, board.noun))] if improved else []
    if again:
        which = board.name(again[0]) if len(again) == 1 else counted(len(again), board.noun)
        changes.append(say("reopened", count=which))
    if not changes:
        return Narration(EACH, say("beyond_bound" if run.rounds else "unchanged"))
    text = listed(changes, "and") + _shortcut(run, step, board)
    reopens = again and conventions.of(run.options).reopen
    return Narration(REOPEN if reopens else UPDATE, f"{capital(text)}.")


def findings(forest: DepthFirstForest, board: Board) -> str:
    """Say what a depth-first forest shows of its world."""

    def some(nodes: list[Any], joint: str = ", ") -> str:
        return first_few(nodes, _MOST_NAMED, joint, board.name)

    if forest.cycle:
        text = f"A back edge closes the cycle {some(forest.cycle, ' → ')}."
    elif order := forest.topological_order:
        text = f"There is no back edge, so no cycle. A topological order is {some(order)}."
    else:
        text = "There is no back edge, so no cycle."
    groups = forest.components
    kind = "strongly connected component" if forest.directed else "component"
    joined = [f"{{{some(group)}}}" for group in groups[:_MOST_NAMED] if group[1:]]
    which = f": {' '.join(joined)}" if joined and groups[1:] else ""
    which += f", each of one {board.noun}" if groups[1:] and not joined else ""
    if joined and (alone := sum(len(group) == 1 for group in groups)):
        which += f", and {alone:,} of one {board.noun}"
    return f"{text} It has {counted(len(groups), kind)}{which}."
