"""What the Search tab shows of a search with no goal: its table, or its depth-first forest."""

from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.errors import first_few
from pathfinder.wording import amount, counted

from ...boards.board import Board, Pane
from ...draw.display_list import CENTRE, RIGHT
from ...draw.glyphs import BODY, BOLD
from ...geometry import Rect, Space
from ...model.runs import Run
from ...ui.widgets import Ui

_MOST_NAMED, _MOST_ROWS, _MOST_LETTERED = 12, 40, 60
_ROW, _FONT = 18, BODY._replace(size=13)


def paint_edges(pane: Pane, run: Run, step: int) -> None:
    """Paint the edges that are not the forest's own, once their tails have been expanded."""
    for kind, (ends, steps) in run.other_edges.items():
        points = pane.viewport.centres(ends[steps <= step])
        pane.painter.segments(points.reshape(-1, 4), 3.5, f"{kind}_edge")
        if len(points) <= _MOST_LETTERED and not pane.board.has_cells:
            for x, y in np.average(points, 1, (0.68, 0.32)).tolist() if len(points) else ():
                badge = Rect(x, y, 0, 0).middle(17, 17)
                pane.painter.box(badge, f"{kind}_edge", 9)
                pane.painter.text(
                    kind[0].upper(), badge, "on_accent", BOLD._replace(size=11), CENTRE
                )


def _some(board: Board, nodes: list[Any], joint: str = ", ") -> str:
    return first_few(nodes, _MOST_NAMED, joint, board.name)


def findings(ui: Ui, run: Run, board: Board, space: Space) -> None:
    """Lay out what a finished search has found, in place of its frontier."""
    if forest := run.result.forest:
        _structure(ui, forest, board, space)
    assert run.trace
    nodes = run.trace._history.numbering.node
    firsts = dict.fromkeys(map(nodes, run.trace._history.order[:_MOST_ROWS].tolist()))
    head = Space(
        ui.heading(space, board.noun, "Each one that was reached, in the order of the steps.")
    )
    ui.painter.text("parent", head.right(104), "muted", _FONT, RIGHT)
    ui.painter.text("found / done" if forest else "distance", head.right(84), "muted", _FONT, RIGHT)
    moment = run.trace.at(run.result.expanded)
    for state in map(moment.cell, firsts):
        row, parent = (
            Space(space.top(_ROW)),
            "–" if state.parent is None else board.name(state.parent),
        )
        ui.painter.text(parent, row.right(100, 4), font=_FONT, align=RIGHT)
        figure = run.times(state.cell, moment.step) if forest else amount(state.g)
        ui.painter.text(figure, row.right(70), font=_FONT, align=RIGHT)
        ui.painter.text(board.name(state.cell), row.rest, font=_FONT)
    if run.result.expanded > _MOST_ROWS:
        ui.paragraph(space, "Point at any other to see its figures.")


def _structure(ui: Ui, forest: pf.DepthFirstForest, board: Board, space: Space) -> None:
    if forest.cycle:
        text = f"A back edge closes the cycle {_some(board, forest.cycle, ' → ')}."
    elif order := forest.topological_order:
        text = f"There is no back edge, so no cycle. A topological order is {_some(board, order)}."
    else:
        text = "There is no back edge, so no cycle."
    groups = forest.components
    kind = "strongly connected component" if forest.directed else "component"
    joined = [f"{{{_some(board, group)}}}" for group in groups[:_MOST_NAMED] if group[1:]]
    which = f": {' '.join(joined)}" if joined and groups[1:] else ""
    which += f", each of one {board.noun}" if groups[1:] and not joined else ""
    ui.paragraph(space, f"{text} It has {counted(len(groups), kind)}{which}.", "text", most=7)
    space.top(4)
