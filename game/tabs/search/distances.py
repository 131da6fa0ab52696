"""A search's table: each node's distance and parent, or its times in a depth-first forest."""

import math
from functools import partial

import pathfinder as pf
from pathfinder.figures.geometry import Node, Space
from pathfinder.figures.phrases import say
from pathfinder.figures.searches import narration
from pathfinder.figures.searches.runs import Run
from pathfinder.wording import amount, name_of

from ...ui.widgets import Ui
from . import columns
from .state import SearchTab

_ROW, _COLUMN, _FINDINGS = 20, 88, 72  # points
_MOST_ROWS = 40


def are_shown(search: SearchTab, run: Run) -> bool:
    has_surveyed = run.result.status == "explored" and search.replay.at_end
    return has_surveyed or (search.show_table and not search.board.has_states)


def height(search: SearchTab, run: Run, step: int) -> float:
    return _ROW * len(_listed(search, run, step)) + (_FINDINGS if run.result.forest else 0)


def _listed(search: SearchTab, run: Run, step: int) -> list[Node]:
    """Return every node of a small graph, or else the first that have been expanded."""
    world = search.shared.document.grid
    is_small = isinstance(world, pf.Graph) and run.board.count <= _MOST_ROWS
    if is_small and search.show_table:
        return list(world.nodes)
    assert run.trace
    history = run.trace._history
    firsts = history.order[: min(step, _MOST_ROWS)].tolist()
    return list(dict.fromkeys(map(history.numbering.node, firsts)))


def lay_out(ui: Ui, search: SearchTab, run: Run, moment: pf.Moment, space: Space) -> None:
    board, forest, step = search.board, run.result.forest, moment.step
    if forest and search.replay.at_end:
        ui.paragraph(space, narration.findings(forest, board), "text", most=7)
        space.top(4)
    hint = "A square marks those that wait, and a disc those that have been expanded."
    heads = {"found / done": "When DFS came to it, and when it had finished with it."}
    heads = heads if forest else {say("table_distance"): "The cost of the best way so far."}
    heads[say("table_parent")] = f"The {board.noun} before it on that way."
    columns.heads(ui, ui.heading(space, board.noun, hint), heads, _COLUMN)
    assert run.trace
    nodes, before = _listed(search, run, step), run.trace.at(max(step - 1, 0))
    for state in map(moment.cell, nodes):
        row, jump = Space(space.top(_ROW)), partial(search.jump_to, state.cell)
        name, hint = f"table {name_of(state.cell)}", "A row is lit when this step has changed it."
        if ui.node_control(name, row.rest, state.cell, jump, hint):
            ui.painter.box(row.rest.inset(-6, 0), "hover", 4)
        elif before.cell(state.cell).g != state.g:
            ui.painter.box(row.rest.inset(-6, 1), "highlight", 4)
        mark = row.left(8, 7).middle(8, 8)
        if state.in_frontier or state.step:
            ui.painter.box(mark, *(("frontier", 1) if state.in_frontier else ("accent", 4)))
        figure = "∞" if state.g == math.inf else amount(state.g)
        figure = run.times(state.cell, step) if forest else figure
        texts = (
            board.name(state.cell),
            figure,
            "–" if state.parent is None else board.name(state.parent),
        )
        role = "muted" if state.g == math.inf else "text"
        columns.row(ui, row.rest, texts, _COLUMN, role)
    if step > len(nodes) == _MOST_ROWS:
        ui.paragraph(space, "Point at any other to see its figures.")
