"""Lays out the dialog that browses folders."""

from functools import partial

from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Rect, Space

from ..model.browsing import Browser
from ..model.notices import Notices
from ..ui import fields
from ..ui.control import Key
from ..ui.widgets import GAP, RADIUS, ROW, Ui
from .card import answers, card

_PITCH, _PAGE = 26, 12  # points a row, and rows
_ROWS = {"up": -1, "down": 1, "pageup": -_PAGE, "pagedown": _PAGE}
_PLACES = {
    "Home": "Your own folder",
    "Working folder": "The folder that Pathfinder was started in",
    "Computer": "The top of all the folders",
}


def lay_out(ui: Ui, notices: Notices, browser: Browser) -> None:
    space = card(ui, browser.title, 760, 560, fields.CONTROL)
    submit = partial(notices.submit, browser)
    foot = answers(ui, space, {browser.verb: submit, "Cancel": notices.cancel})
    advice = "Type a name or a path. ↑ and ↓ choose from the list, and Enter opens."
    role = "bad" if browser.problem else "muted"
    ui.paragraph(Space(foot), browser.problem or advice, role, most=2)
    field = space.bottom(15 + fields.LINE, 12)
    _head(ui, notices, browser, Space(space.top(ROW, 10)))
    with ui.scrolling("Places", space.left(132, 10)) as places:
        for label, path in browser.places.items():
            row, go = places.top(ROW, GAP), partial(browser.enter, path)
            ui.button(row, label, go, name=f"place: {label}", hint=_PLACES.get(label, ""))
    area = f"Files of {hash(browser.folder)}"  # each has a scroll position of its own

    def take_key(key: Key) -> bool:
        if key.control and key.name == "up":
            browser.enter(browser.folder.parent)
        elif key.name in _ROWS:
            browser.move(_ROWS[key.name])
            ui.reveal(area, rows._replace(y=rows.y + _PITCH * (browser.row or 0), height=_PITCH))
        return key.name in _ROWS

    rows = _list(ui, notices, browser, area, space.rest)
    fields.field(ui, field, browser.entry, other_keys=take_key)


def _head(ui: Ui, notices: Notices, browser: Browser, row: Space) -> None:
    parent = browser.folder.parent
    up = partial(browser.enter, parent) if parent != browser.folder else None
    ui.button(row.left(132, 10), "↑ Up", up, name="Up", hint="The folder above this one (Ctrl+↑)")
    if browser.writes:
        ui.button(row.right(96, 10), "New folder", lambda: notices.ask(browser.new_folder()))
    whole = str(browser.folder)
    shown = whole[-200:]  # its end says most
    while shown and ui.width(f"…{shown}") > row.rest.width:
        shown = shown[4:]
    ui.painter.text(("…" if shown != whole else "") + shown, row.rest, "muted")
    ui.explain("Folder", row.rest, whole if shown != whole else "")


def _list(ui: Ui, notices: Notices, browser: Browser, area: str, rect: Rect) -> Rect:
    """Lay out the rows that are in view, and return where all of them are."""

    def pick(row: int) -> None:
        if browser.row == row:  # a second click
            notices.submit(browser)
        else:
            browser.select(row)

    ui.painter.box(rect, "background", RADIUS)
    if not browser.listing:
        text = f"There are no folders here, and no files that end in {', '.join(browser.suffixes)}."
        ui.paragraph(Space(rect.inset(14, 10)), text, "muted", BODY)
    with ui.scrolling(area, rect.inset(0, 4), 4) as space:
        rows = space.top(_PITCH * len(browser.listing))
        first = max(int((rect.y - rows.y) // _PITCH), 0)
        in_view = browser.listing[first : first + int(rect.height // _PITCH) + 2]
        for row, (name, is_folder) in enumerate(in_view, first):
            place = rows._replace(y=rows.y + row * _PITCH, height=_PITCH)
            line = Space(place.inset(10, 0))
            icon = line.left(16, 8)
            hint = name if ui.width(name) > line.rest.width else ""
            hovered = ui.clickable(f"file: {name}", place, partial(pick, row), hint, keys=())
            if hovered or row == browser.row:
                ui.painter.box(place, "highlight" if row == browser.row else "hover", 4)
            if is_folder:
                ui.painter.box(folder := icon.middle(16, 11), "accent", 2)
                ui.painter.box(Rect(folder.x, folder.y - 2, 7, 4), "accent", 1)
            else:
                ui.painter.box(icon.middle(11, 14), "muted", 2, stroke=1.2)
            ui.painter.text(name, line.rest)
    return rows
