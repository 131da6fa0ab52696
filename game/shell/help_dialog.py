"""Lays out the help: what the app is, and the list of keys."""

from pathfinder.figures.draw.glyphs import BODY, BOLD, SMALL
from pathfinder.figures.geometry import Rect, Space

from ..model.notices import Notices
from ..ui.bindings import FOOT_GROUP, Binding, Bindings
from ..ui.widgets import Ui
from .card import answer, answers, card

_ROW, _COLUMNS = 20, 3
_ABOUT = (
    "Pathfinder shows, step by step, how algorithms such as BFS, Dijkstra and A* find a path "
    "across a map. If they are new to you, take the lessons on the Scenes tab. To learn what "
    "anything is, rest the pointer on it. You need none of these keys: Ctrl+K finds every command."
)


def lay_out(ui: Ui, notices: Notices, keys: Bindings) -> None:
    columns = {title: group for title, group in keys.items() if title != FOOT_GROUP}
    rows, foot_rows = max(map(len, columns.values())), -(-len(keys[FOOT_GROUP]) // _COLUMNS)
    height = 232 + _ROW * (rows + foot_rows)
    space = card(ui, "Help", 980, height, answer("Close"), notices.cancel)
    beside = answers(ui, space, {"Close": notices.cancel})
    ui.painter.text("On a Mac, Command works as Ctrl.", beside, "muted", SMALL)
    ui.paragraph(Space(space.top(38, 12)), _ABOUT, "text", BODY)
    rects = space.top(24 + _ROW * rows, 8).columns(_COLUMNS, 12)
    for rect, (title, bindings) in zip(rects, columns.items(), strict=True):
        ui.heading(column := Space(rect), title)
        _list(ui, column.rest, bindings)
    ui.heading(space, FOOT_GROUP)
    for index, rect in enumerate(space.rest.columns(_COLUMNS, 12)):
        _list(ui, rect, keys[FOOT_GROUP][index * foot_rows : (index + 1) * foot_rows])


def _list(ui: Ui, rect: Rect, bindings: list[Binding]) -> None:
    column = Space(rect)
    for binding in bindings:
        row = Space(column.top(_ROW))
        ui.painter.text(binding.label, row.left(92), "accent", BOLD)
        ui.painter.text(binding.text, row.rest)
