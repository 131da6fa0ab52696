"""What lies over everything else: the open menu, the ring of the focus, and a hint."""

from functools import partial
from typing import Any

from pathfinder.figures.draw.glyphs import BODY, BOLD, SMALL
from pathfinder.figures.geometry import Rect, Space

from . import fields
from .widgets import MENU, RADIUS, ROW, Menu, Ui

_MENU_LINE = 14  # the height that a choice's line adds to its row
_RING = 2  # points


def lay_out(ui: Ui) -> None:
    controls = ui.controls
    if ui.menu:
        _menu(ui, ui.menu)
    if (ringed := controls.ringed) and ringed.rect.height and ringed.name != fields.CONTROL:
        rect = ringed.rect.inset(-_RING - 1).within(ui.painter.screen)
        ui.painter.box(rect, "text", RADIUS + _RING, stroke=_RING)
    explained = controls.explained()
    if explained and controls.hint_timer.is_due(explained[0].name):
        control, hint = explained
        cursor = controls.pointer if control.steer else None  # a picture is too large to go beside
        _hint(ui, Rect(*cursor, 0, 0).inset(-16) if cursor else control.rect, hint)


def _beside(screen: Rect, anchor: Rect, width: float, height: float) -> Rect:
    below = anchor.bottom + height + 8 <= screen.bottom
    y = anchor.bottom + 4 if below else max(anchor.y - height - 4, 4)
    return Rect(max(min(anchor.x, screen.right - width - 8), 4), y, width, height)


def _hint(ui: Ui, anchor: Rect, hint: str) -> None:
    lines = ui.lines(hint, SMALL, 280)
    width = max((ui.width(line, SMALL) for line in lines), default=0) + 20
    ui.floating(rect := _beside(ui.painter.screen, anchor, width, 17 * len(lines) + 12))
    for line, place in zip(lines, rect.inset(9, 6).rows(len(lines), 0), strict=True):
        ui.painter.text(line, place, "text", SMALL)


def _menu(ui: Ui, menu: Menu) -> None:
    def pick(value: Any) -> None:
        ui.menu = None
        menu.choose(value)

    screen, first = ui.painter.screen, next(iter(menu.choices.values()), "")
    close = partial(setattr, ui, "menu", None)
    ui.cover("outside the menu", screen, close, f"menu: {menu.choices.get(menu.chosen, first)}")
    labels = (ui.width(label, BOLD) + 32 for label in menu.choices.values())
    notes = (min(ui.width(line, SMALL), 420) + 32 for line in menu.lines.values())
    width = max([menu.anchor.width, *labels, *notes])
    lines = {
        value: ui.lines(menu.lines.get(value, ""), SMALL, width - 32, 2) for value in menu.choices
    }
    height = ROW * len(lines) + _MENU_LINE * sum(map(len, lines.values())) + 8
    ui.floating(rect := _beside(screen, menu.anchor, width, min(height, screen.height - 8)))
    with ui.scrolling(MENU, rect.inset(0, 4), 4) as rows:
        for value, label in menu.choices.items():
            row = rows.top(ROW + _MENU_LINE * len(lines[value]))
            if ui.clickable(f"menu: {label}", row, partial(pick, value)):
                ui.painter.box(row, "hover", 4)
            style = ("accent", BOLD) if value == menu.chosen else ("text", BODY)
            text = Space(row.inset(8, 4))
            ui.painter.text(label, text.top(ROW - 8), *style)
            for line in lines[value]:
                ui.painter.text(line, text.top(_MENU_LINE), "muted", SMALL)
