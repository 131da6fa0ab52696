"""What the Search tab shows of a search with no goal: its table, or its depth-first forest."""

from pathfinder.figures.boards.board import Board
from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Space
from pathfinder.figures.searches import narration
from pathfinder.figures.searches.runs import Run
from pathfinder.wording import amount

from ...ui.widgets import Ui

_MOST_ROWS = 40
_ROW, _FONT = 18, BODY._replace(size=13)


def findings(ui: Ui, run: Run, board: Board, space: Space) -> None:
    """Lay out what a finished search has found, in place of its frontier."""
    if forest := run.result.forest:
        ui.paragraph(space, narration.findings(forest, board), "text", most=7)
        space.top(4)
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
