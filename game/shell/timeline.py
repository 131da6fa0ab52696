"""The bar that moves through a tab's replay."""

from functools import partial

import numpy as np

from pathfinder.figures.draw.display_list import CENTRE, RIGHT
from pathfinder.figures.draw.glyphs import SMALL
from pathfinder.figures.geometry import Rect, Space

from ..model.dialogs import number_prompt
from ..stage.replay import FASTEST, SLOWEST
from ..ui.widgets import GAP, Range, Ui
from . import chrome
from .shared import Shared
from .tab import Tab


def _play_button(ui: Ui, tab: Tab, rect: Rect, playing: bool) -> None:
    rect = rect.middle(34, 34)
    hovered = ui.clickable(
        "Play", rect, tab.toggle_pause, "Pause (Space)" if playing else "Play (Space)"
    )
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


def _buttons(ui: Ui, tab: Tab, row: Space, count: int) -> None:
    """Lay out so many beside Play. They have words, as triangles would all look alike."""
    replay = tab.replay
    _play_button(ui, tab, row.left(34, 10), replay.direction != 0)
    for name, label, action, hint in (
        ("Step back", "−1", partial(replay.step_by, -1), "Go back one step (←)"),
        ("Step forwards", "+1", partial(replay.step_by, 1), "Go forwards one step (→)"),
        ("End", "End", replay.skip_to_end, "Skip to the end (E)"),
        ("Reverse", "Reverse", partial(replay.toggle, -1), "Play backwards (R)"),
    )[:count]:
        place, on = row.left(ui.width(label) + 20, 4), name == "Reverse" and replay.direction < 0
        with ui.unoffered():  # its key is in the palette
            ui.button(place, label, action if replay.total else None, on=on, name=name, hint=hint)


def _speed(ui: Ui, shared: Shared, rect: Rect) -> None:
    replay, (above, below) = shared.tabs.current.replay, rect.inset(0, -3).rows(2, 0)
    speeds = Range(SLOWEST, min(max(2 * replay.total, 1000), FASTEST), logarithmic=True)
    speed = f"{replay.speed:,.0f}" if replay.speed < 1e5 else f"{replay.speed / 1e3:,.0f}k"
    hint = "The speed of the replay, in steps a second."
    choose = partial(setattr, replay, "chosen_speed")
    prompt = number_prompt("Steps a second", round(replay.speed), SLOWEST, FASTEST, choose)
    ui.offer("Speed…", partial(shared.notices.ask, prompt), hint)
    ui.explain("Speed label", above, hint)
    ui.painter.text(f"{speed} steps/s", above, "muted", SMALL, CENTRE)
    ui.slider(below, "Speed", replay.speed, speeds, choose, hint)


def timeline(ui: Ui, shared: Shared, rect: Rect) -> None:
    """A calm screen has only Play beside it, and in a lesson the buttons for one step."""
    tab, row = shared.tabs.current, Space(rect.inset(chrome.MARGIN, 13))
    replay, is_calm = tab.replay, chrome.is_calm(shared)
    meaning = f"In each step, {tab.step_meaning.format(shared.settings.board.noun)}."
    ui.painter.fill(rect, "panel")
    _buttons(ui, tab, row, (2 if shared.lesson.has_turns else 0) if is_calm else 4)
    row.left(GAP)
    if not is_calm:
        _speed(ui, shared, row.right(96, 14))
    counter = row.right(ui.width(f"{replay.total:,} / {replay.total:,}") + 2, GAP).inset(0, -3)
    ui.explain("Step counter", counter, f"The step on show, and how many there are. {meaning}")
    above, below = counter.rows(2, 0)
    ui.painter.text("Step", above, "muted", SMALL, RIGHT)
    ui.painter.text(f"{replay.step:,} / {replay.total:,}", below, align=RIGHT)
    _marks(ui, tab, row.rest.inset(8, 0))
    seek, hint = replay.seek if replay.total else None, f"Drag to go to any step. {meaning}"
    ui.slider(row.rest, "Timeline", replay.step, Range(0, replay.total), seek, hint)
