"""The bar that moves through a tab's replay."""

from functools import partial
from typing import Any

import numpy as np

from ..draw.display_list import RIGHT
from ..draw.glyphs import SMALL
from ..geometry import Rect, Space
from ..model.dialogs import Action
from ..model.replay import FASTEST, SLOWEST
from ..ui.widgets import GAP, Range, Ui
from .chrome import MARGIN
from .tab import Tab


def _icon_button(
    ui: Ui, rect: Rect, name: str, action: Action | None, way: int, bar: bool, on: bool = False
) -> None:
    ui.button(rect, "", action, name=name.split(" (")[0], on=on, hint=name)
    role, icon = "on_accent" if on else "text" if action else "faint", rect.middle(9, 11)
    ui.painter.triangle(icon._replace(x=icon.x - way * bar), role, (way, 0))
    if bar:
        ui.painter.box(Rect(icon.centre[0] + 5 * way - 1, icon.y, 2, 11), role)


def _play_button(ui: Ui, tab: Tab, rect: Rect, playing: bool) -> None:
    rect = rect.middle(34, 34)
    hovered = ui.clickable("Play", rect, tab.toggle_pause, "Pause or play (P)")
    ui.painter.box(rect.inset(-hovered), "accent", 18)
    icon = rect.middle(12, 14)
    if playing:
        for bar in icon.columns(2, 4):
            ui.painter.box(bar, "on_accent")
    else:
        ui.painter.triangle(icon._replace(x=icon.x + 2), "on_accent", (1, 0))


def _marks(ui: Ui, tab: Tab, track: Rect) -> None:
    for role, steps in tab.timeline_marks().items():
        shares = np.divide(steps, max(tab.replay.total, 1))
        for x in np.unique(np.rint(track.x + shares * track.width)).tolist():
            ui.painter.box(Rect(x, track.centre[1], 0, 0).middle(2, 22), role)


def timeline(ui: Ui, tab: Tab, rect: Rect, noun: str) -> None:
    replay, row = tab.replay, Space(rect.inset(MARGIN, 13))
    ui.painter.fill(rect, "panel")

    def if_loaded(action: Any) -> Any:
        return action if replay.total else None

    reverse = if_loaded(partial(replay.toggle, -1))
    _icon_button(ui, row.left(30, GAP), "Reverse (R)", reverse, -1, False, replay.direction < 0)
    _play_button(ui, tab, row.left(34, GAP), replay.direction != 0)
    _icon_button(
        ui, row.left(30, GAP), "Step back (←)", if_loaded(partial(replay.step_by, -1)), -1, True
    )
    _icon_button(
        ui, row.left(30, GAP), "Step forwards (→)", if_loaded(partial(replay.step_by, 1)), 1, True
    )
    ui.button(row.left(42, 10), "End", if_loaded(replay.skip_to_end), hint="Skip to the end (E)")
    speeds = Range(SLOWEST, min(max(2 * replay.total, 1000), FASTEST), logarithmic=True)
    ui.slider(
        row.right(96), "Speed", replay.speed, speeds, partial(setattr, replay, "chosen_speed")
    )
    speed = f"{replay.speed:,.0f}" if replay.speed < 1e5 else f"{replay.speed / 1e3:,.0f}k"
    ui.painter.text(f"{speed} {noun}s/s", row.right(88, GAP), "muted", SMALL, RIGHT)
    counter = row.right(ui.width(f"{replay.total:,} / {replay.total:,}") + 2, GAP)
    ui.painter.text(f"{replay.step:,} / {replay.total:,}", counter, align=RIGHT)
    _marks(ui, tab, row.rest.inset(8, 0))
    ui.slider(row.rest, "Timeline", replay.step, Range(0, replay.total), if_loaded(replay.seek))
