"""The part of the Edit tab's panel that is for a graph: its tools, and a table of its nodes."""

from functools import partial

from pathfinder.figures.boards.graph_figure import figure
from pathfinder.figures.draw.glyphs import CAPS
from pathfinder.figures.geometry import Rect, Space
from pathfinder.wording import counted

from ...model.graph_edits import idle_h
from ...ui.widgets import GAP, ROW, Ui
from .questions import written
from .state import GRAPH_TOOLS, GridTab

_PITCH, _H_WIDTH = ROW + 3, 96
_H = "h is a guess at the cost from this node to the goal."
_STRAIGHT_LINE = "the straight line to the goal, scaled to the costs"


def tools(ui: Ui, tab: GridTab, space: Space) -> None:
    ui.heading(space, "Draw")
    places = [place for _ in range(2) for place in space.top(ROW, GAP).columns(3)]
    for place, (name, tool) in zip(places, GRAPH_TOOLS.items(), strict=False):
        label, choose = name.capitalize(), partial(setattr, tab, "graph_tool", name)
        on, hint = name == tab.graph_tool, f"{tool.advice} Key {tool.key}."
        ui.button(place, label, choose, on=on, key=tool.key, name=f"Tool: {label}", hint=hint)
    advice = Space(space.top(4 * 17, 2))  # of one height, so that nothing moves with the tool
    ui.paragraph(advice, GRAPH_TOOLS[tab.graph_tool].advice, most=4)
    hint = "Make every edge one-way, in the direction that it was drawn."
    ui.toggle(space, "Directed", tab.shared.document.grid.directed, tab.graph.set_directed, hint)


def nodes(ui: Ui, tab: GridTab, space: Space, area: str) -> None:
    """Lay out the rows that are in view. `area` is the one that scrolls."""
    edits, chart, idle = tab.graph, tab.graph.chart, idle_h(tab.shared.document)
    if idle:
        ui.paragraph(space, idle, "warning")
        space.top(4)
        use, hint = partial(edits.set_h, {}), "Take the h values to be guesses for the new goal."
        ui.button(space.top(ROW, GAP), "Use them for this goal", use, hint=hint)
    size = f"{tab.shared.document.board.summary}, {counted(len(chart.parts.edges.costs), 'edge')}"
    space.top(GAP)
    head = Space(ui.heading(space, size, "Each row is a node.")).right(_H_WIDTH - 9)
    ui.explain("Column: h", head, _H)
    ui.painter.text("h, the guess" if chart.parts.own else "h, by default", head, "muted", CAPS)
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
        node = chart.names[row]
        line = Space(Rect(table.x, table.y + row * _PITCH, table.width, ROW))
        h, role = written(edits.h(node)), "faint" if idle else "estimate"
        place, hint = line.right(_H_WIDTH, 3), f"{_H} Click to change it."
        usual = "add h" if tab.default_h is None else figure(tab.default_h[0, row])
        ui.value(place, f"h {row}", h, partial(ask, "h", row), usual, role, hint)
        hint = "Click to rename this node."
        ui.value(line.rest, f"name {row}", str(node), partial(ask, "name", row), hint=hint)
        for control in ui.controls.all[-2:]:
            control.node_at = partial(lambda node, point: node, node)
    if chart.parts.own:
        hint = "Go back to the straight line between positions as the guess."
        ui.button(space.top(ROW, GAP), "Remove the h values", edits.remove_h, hint=hint)
    else:
        usual = "0" if tab.default_h is None else _STRAIGHT_LINE
        ui.paragraph(space, f"Until you type your own, h is {usual}.")
