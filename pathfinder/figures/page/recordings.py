"""A search as a page's data: how it works, and the columns of its trace."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ...kernels.policy import LEAST_H
from ...searching.algorithms import ALGORITHM_ROWS
from ...tracing.moments import History
from ...tracing.tree import SearchTree
from ...wording import name_of, printable
from ...worlds.cells import CellNumbering
from .. import comparison, legends
from ..boards import climbs
from ..boards.board import Board
from ..boards.state_pictures import Words
from ..boards.states import StateBoard
from ..searches import algorithms, conventions, narration
from ..searches.choices import Choice
from ..searches.pseudocode import pseudocode
from ..searches.runs import Run
from ..slides import Slide
from ..timed_marks import Marks, marks
from . import shapes
from .boards import numbers_of
from .columns import reals
from .words import WORDS


def manner(algorithm: str, options: dict[str, Any], board: Board) -> dict[str, Any]:
    """Return what the player needs to explain an algorithm, whatever it is run on."""
    row, is_own = ALGORITHM_ROWS[algorithm], algorithms.is_own(options["algorithm"])
    weight = options.get("weight", 1) if row.weighted else 1
    lines = {} if is_own else pseudocode(algorithm, options)
    summary = WORDS["own_code"].format(keeper=row.label) if is_own else row.summary
    return Choice.of(algorithm, conventions.in_effect(options))._asdict() | {
        "summary": algorithms.reworded(summary, board),
        "code": [(role, algorithms.reworded(line, board)) for role, line in lines.items()],
        "letters": list(algorithms.letters(algorithm, weight).items()),
        "key": board.numbers_key(algorithms.ranking(algorithm)),
        "weight": weight,
        "times": algorithms.times(weight),
        "isOwn": is_own,
        "reopens": conventions.of(options).reopen,
        "reach": "jump" if row.jumps else "line" if row.any_angle else "step",
    }


def recording(slide: Slide, run: Run) -> dict[str, Any]:
    assert run.trace
    board, result, history = run.board, run.result, run.trace._history
    line, ending = narration.ending(run, board)
    ending += f" {narration.findings(result.forest, board)}" if result.forest else ""
    ending += f" {printable(run.failure)}." if run.failure else ""
    numbers = _numbers(history, board)
    data: dict[str, Any] = {
        "manner": manner(run.algorithm, run.options, board)
        | {"weight": history._ranks.policy.weight},
        "columns": _columns(run, numbers, slide.scene.grid),
        "opening": narration.narrate(run, 0, board).text,
        "ending": (line, ending),
        "figures": comparison.path_figures(run),
        "marks": list(map(shapes.timed, _marks(run))),
        "hasRoute": not run.climbs,
    }
    if isinstance(board, StateBoard):
        return data | _states(run, board, numbers)
    path = run.line_in(slide.look.path, slide.scene.grid)
    corners = board.line(result.cycle).corners if result.cycle else path.corners
    data["path"] = {
        "x": reals(corners[:, 0]),
        "y": reals(corners[:, 1]),
        "jumps": np.flatnonzero(path.jumps),
    }
    if forest := result.forest:
        times = np.zeros((2, board.count), int)
        for column, table in zip(times, (forest.discovered, forest.finished), strict=True):
            column[numbers_of(board, list(table))] = list(table.values())
        data["forest"] = {"found": times[0], "done": times[1]}
        data["manner"]["key"] = legends.numbers_key(run)
    return data


def _numbers(history: History, board: Board) -> np.ndarray:
    """Return the library's number for each of the player's nodes."""
    if isinstance(numbering := history.numbering, CellNumbering):
        return numbering.inside(np.arange(numbering.count)).ravel()
    return np.arange(
        1, 1 + (history.pushes.node.max(initial=1) if board.has_states else board.count)
    )


def _columns(run: Run, numbers: np.ndarray, world: Any) -> dict[str, Any]:
    """Each column is sent as its difference from what the others would lead one to expect."""
    assert run.trace
    history, tree = run.trace._history, SearchTree(run.trace)
    pushes, ranks, steps = history.pushes, history._ranks, run.result.expanded
    node, above, taken = np.searchsorted(numbers, pushes.node), tree.parents(), tree.taken()
    ranked = history.ranked()
    h = history.estimator.at(numbers).copy() if algorithms.uses_h(run.algorithm) else 0.0 * numbers
    h[node] = ranks.h
    f = ranks.h if ranks.policy.takes == LEAST_H else ranks.g + ranks.policy.weight * ranks.h
    is_least = run.choice.takes == "least"
    tiers = np.append(0, (f[ranked][1:].round(7) != f[ranked][:-1].round(7)) & is_least).cumsum()
    dropped = np.empty(0, int)
    if history.dropped_at is not None:
        dropped = np.flatnonzero(history.dropped_at[pushes.node] <= steps)
    g = reals(ranks.g, above)
    if (
        is_priced := run.board.has_squares
        and "grain" in g
        and "grain" in (costs := reals(world.costs))
    ):
        # Fractional costs are as good as noise, so g must not send them a second time.
        is_straight = np.isin(abs(node - node[above]), (1, world.width))
        prices = costs["picks"][node] * costs["grain"] * np.where(is_straight, 1, math.sqrt(2))
        g["picks"] -= np.floor(prices / g["grain"] + 0.5).astype(np.int64) * (above >= 0)
    return {
        "ranked": ranked,
        "tier": tiers[: len(ranked)],
        "taken": np.argsort(ranked)[taken],
        "made": pushes.step,
        "above": above - np.append(-1, taken)[pushes.step],
        "node": node - np.append(node, 0)[above],
        "g": g,
        "priced": g["grain"] if is_priced else 0,
        "h": reals(h),
        "dropped": dropped,
        "droppedAt": pushes.end[dropped],
        "restarts": run.rounds.restarts if run.rounds else np.empty(0, int),
        "bounds": reals(run.rounds._bounds if run.rounds else np.empty(0)),
    }


def _marks(run: Run) -> Iterator[Marks]:
    for kind, (ends, steps) in run.other_edges.items():
        yield marks("line", f"{kind}_edge", 0.04, ends.reshape(-1, 4), steps)
    for is_from_goal, role in ((False, "start"), (True, "goal")):
        if half := [climb for climb in run.climbs if climb.is_from_goal == is_from_goal]:
            bows, steps = climbs.bows(run.board, half), np.array([climb.step for climb in half])
            yield marks("line", role, 0, bows.reshape(len(half), -1, 4), steps[:, None])


def _states(run: Run, board: StateBoard, numbers: np.ndarray) -> dict[str, Any]:
    assert run.trace
    numbering, result = run.trace._history.numbering, run.result
    states = list(map(numbering.node, numbers.tolist()))
    return described(board, states) | {
        "solution": [numbering.find(state) - 1 for state in result.path],
        "actions": list(map(name_of, result.actions)) if len(result.path) else [],
    }


def described(board: StateBoard, states: list[Any]) -> dict[str, Any]:
    is_drawn = not isinstance(board.picture, Words)
    return {
        "names": list(map(board.name, states)),
        "pictures": shapes.pictures(board.picture, states) if is_drawn else None,
    }
