"""Lays out the palette of commands."""

from functools import partial

from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BODY, SMALL
from pathfinder.figures.geometry import Rect, Space

from ..model.notices import Notices
from ..model.palette import Palette
from ..ui import fields
from ..ui.control import Key
from ..ui.widgets import Ui
from .card import card

_PITCH = 42  # points a row
_ROWS = {"up": -1, "down": 1, "pageup": -8, "pagedown": 8}
_ADVICE = "Type a word, such as speed, maze or save. ↑ and ↓ choose, Enter does it, and Esc closes."


def lay_out(ui: Ui, notices: Notices, palette: Palette) -> None:
    space = card(ui, palette.title, 640, 520, fields.CONTROL, notices.cancel)
    field, found = space.top(15 + fields.LINE, 10), palette.found
    ui.painter.text(_ADVICE, space.bottom(14, 8), "muted", SMALL)
    area = f"Commands for {palette.entry.text}"  # each list begins at its top

    def take_key(key: Key) -> bool:
        if key.name in _ROWS:
            palette.select(palette.row + _ROWS[key.name])
            ui.reveal(area, row_at(palette.row))
        return key.name in _ROWS

    def pick(row: int) -> None:
        palette.select(row)
        notices.submit(palette)

    def row_at(row: int) -> Rect:
        return rows._replace(y=rows.y + row * _PITCH, height=_PITCH, width=rows.width - 12)

    if not found:
        ui.paragraph(Space(space.rest.inset(10)), "Nothing matches. Try another word.", font=BODY)
    with ui.scrolling(area, space.rest) as room:
        rows = room.top(_PITCH * len(found))
        first = max(int((space.rest.y - rows.y) // _PITCH), 0)
        for row, command in enumerate(found[first:][: int(space.rest.height // _PITCH) + 2], first):
            place, name = row_at(row), f"command: {command.text} ({command.place})"
            if ui.clickable(name, place, partial(pick, row), keys=()) or row == palette.row:
                ui.painter.box(place, "highlight" if row == palette.row else "hover", 4)
            inner = Space(place.inset(10, 4))
            ui.painter.text(command.hint, inner.bottom(15 if command.hint else 0), "muted", SMALL)
            where = inner.right(ui.width(command.place, SMALL), 10)
            ui.painter.text(command.place, where, "muted", SMALL, RIGHT)
            ui.painter.text(command.text, inner.rest)
    fields.field(ui, field, palette.entry, other_keys=take_key)
