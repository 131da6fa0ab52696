"""The part of the Edit tab's panel that is for a graph: its tools, and a table of its nodes."""

from functools import partial

from pathfinder.wording import counted

from ...draw.glyphs import CAPS
from ...geometry import Rect, Space
from ...model.graph_edits import idle_h
from ...ui.widgets import GAP, ROW, Ui
from .questions import written
from .state import GRAPH_TOOLS, GridTab

_PITCH, _H_WIDTH = ROW + 3, 96


def tools(ui: Ui, tab: GridTab, space: Space) -> None:
    ui.heading(space, "Draw")
    places = [place for _ in range(2) for place in space.top(ROW, GAP).columns(3)]
    for place, (name, tool) in zip(places, GRAPH_TOOLS.items(), strict=False):
        label, choose = name.capitalize(), partial(setattr, tab, "graph_tool", name)
        on = name == tab.graph_tool
        ui.button(place, label, choose, on=on, key=tool.key, name=f"Tool: {label}")
    advice = Space(space.top(4 * 17, 2))  # of one height, so that nothing moves with the tool
    ui.paragraph(advice, GRAPH_TOOLS[tab.graph_tool].advice, most=4)
    ui.toggle(space, "Directed", tab.shared.document.grid.directed, tab.graph.set_directed)


def nodes(ui: Ui, tab: GridTab, space: Space, area: str) -> None:
    """`area` is the one that scrolls. Only the rows in view are laid out."""
    edits, chart, idle = tab.graph, tab.graph.chart, idle_h(tab.shared.document)
    if idle:
        ui.paragraph(space, idle, "warning")
        space.top(4)
        ui.button(space.top(ROW, GAP), "Use them for this goal", partial(edits.set_h, {}))
    size = f"{tab.shared.document.board.summary}, {counted(len(chart.parts.edges.costs), 'edge')}"
    ui.painter.text("h", Space(ui.heading(space, size)).right(_H_WIDTH - 9), "muted", CAPS)
    table, view = space.top(_PITCH * len(chart.names), GAP), ui.painter.clip
    depth = table.y - view.y + ui.scrolled.get(area, 0)  # of the table, in the whole area

    def ask(column: str, row: int, places: int = 0) -> None:
        if tab.questions.has_row(row := row + places):
            prompt = tab.questions.ask_of_node(row, column)
            prompt.control, prompt.in_column = f"{column} {row}", True
            prompt.step = partial(ask, column, row)
            top, scrolled = depth + row * _PITCH, ui.scrolled.get(area, 0)
            ui.scrolled[area] = min(max(scrolled, top + _PITCH - view.height), top)

    first, last = (int((y - table.y) // _PITCH) for y in (view.y, view.bottom))
    for row in range(max(first, 0), min(last + 1, len(chart.names))):
        node, line = (
            chart.names[row],
            Space(Rect(table.x, table.y + row * _PITCH, table.width, ROW)),
        )
        h, role = written(edits.h(node)), "faint" if idle else "estimate"
        ui.value(line.right(_H_WIDTH, 3), f"h {row}", h, partial(ask, "h", row), "add h", role)
        ui.value(line.rest, f"name {row}", str(node), partial(ask, "name", row))
        for control in ui.controls.all[-2:]:
            control.node_at = partial(lambda node, point: node, node)
    if chart.parts.own:
        ui.button(space.top(ROW, GAP), "Remove the h values", edits.remove_h)
