"""The parts round the board that several tabs have."""

from collections.abc import Callable
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.query import HEURISTICS

from ..model.dialogs import Action, number_prompt
from ..model.geometry import Rect, Space
from ..model.replay import FASTEST, SLOWEST
from ..model.session import TABS, Session
from ..ui.glyphs import BODY, BOLD, FIGURE, SMALL, TITLE
from ..ui.painter import CENTRE, RIGHT
from ..ui.widgets import GAP, RADIUS, Range, Ui
from .keys import show_help

PANEL_WIDTH, BAR_HEIGHT, MARGIN = 320, 56, 16
WEIGHTS = Range(1, 6, 0.1)


def label_of(algorithm: str) -> str:
    return pf.ALGORITHMS[algorithm].label if algorithm in pf.ALGORITHMS else "Auto"


def heuristic_choices(session: Session) -> dict[Any, str]:
    usual = "Manhattan" if session.search.options["moves"] == 4 else "Octile"
    choices = {None: f"{usual} (default)"} | {name: name.capitalize() for name in HEURISTICS}
    own, file = session.search.own_heuristic, session.files.heuristic_file
    return choices | ({own: file.name if file else "Your own"} if own else {})


def top_bar(ui: Ui, session: Session, rect: Rect) -> None:
    ui.painter.fill(rect, "panel")
    row = Space(rect.inset(MARGIN, 0))
    ui.painter.text("Pathfinder", row.left(112), font=TITLE)
    for tab in TABS:
        label, on = tab.capitalize(), tab == session.tab
        place = row.left(ui.width(label, BOLD) + 30)
        hovered = ui.clickable(f"{label} tab", place, partial(setattr, session, "tab", tab))
        ui.painter.text(
            label, place, "text" if on or hovered else "muted", BOLD if on else BODY, CENTRE
        )
        if on:
            ui.painter.box(Space(place.inset(8, 0)).bottom(3), "accent", 1.5)
    buttons = Space(row.rest.inset(0, 9))
    ui.button(buttons.right(66, GAP), "Help", partial(show_help, session), key="?")
    other = "Light" if session.theme == "dark" else "Dark"
    ui.button(buttons.right(54, GAP), other, session.switch_theme, name="Theme")
    ui.button(buttons.right(54, GAP), "Save", session.saving.save, name="Save scene")
    ui.button(buttons.right(54, 14), "Open", session.files.browse, name="Open scene")
    if session.has_scene:
        grid = session.document.grid
        size = f"  ·  {grid.width:,} × {grid.height:,}"
        size += "  ·  edited" if session.document.unsaved and ui.live else ""
        ui.painter.text(size, buttons.right(ui.width(size)), "muted")
        ui.painter.text(session.document.scene.name, buttons.rest.inset(0), "muted", align=RIGHT)


def side_panel(ui: Ui, space: Space) -> tuple[Rect, Rect]:
    """The panel's body, and the strip at its foot."""
    panel = Space(space.right(PANEL_WIDTH))
    ui.painter.fill(panel.rest, "panel")
    foot = panel.bottom(BAR_HEIGHT).inset(MARGIN, 13)
    panel.top(6)
    return panel.rest, foot


def one_pane(space: Space, panels: bool) -> tuple[list[Rect], Rect]:
    """The room for a single board, and for the legend under it."""
    margin = MARGIN * panels
    foot = space.bottom(34 * panels).inset(margin, 0)
    space.top(12 * panels)
    return [space.rest.inset(margin, 0)], foot


def description(ui: Ui, session: Session, space: Space) -> None:
    """A lesson's few sentences."""
    if text := session.document.scene.description:
        lines = ui.lines(text, BODY, space.rest.width - 2 * MARGIN - 28, 5)
        space.top(12)
        card = space.top(19 * len(lines) + 16).inset(MARGIN, 0)
        ui.painter.box(card, "panel", RADIUS)
        ui.painter.box(Space(card.inset(0, 8)).left(3), "accent", 1.5)
        ui.paragraph(Space(card.inset(14, 8)), text, "text", BODY, 5)


def legend(ui: Ui, rect: Rect, marks: dict[str, str], readout: str = "") -> None:
    """What the colours mean, giving way to the readout of the cell under the pointer."""
    row = Space(rect)
    ui.painter.text(readout, row.right(min(ui.width(readout, SMALL), rect.width), 8), font=SMALL)
    for label, role in marks.items():
        if ui.width(label, SMALL) + 18 > row.rest.width:
            return
        size = (12, 4) if role in ("path", "unit") else (7, 7) if role == "frontier" else (12, 12)
        if role:
            swatch = row.left(12, 6).middle(*size)
            ui.painter.box(swatch.inset(-1), "faint", 3)
            ui.painter.box(swatch, role, 2)
        ui.painter.text(label, row.left(ui.width(label, SMALL), 16), "muted", SMALL)


def tiles(ui: Ui, space: Space, figures: dict[str, str]) -> None:
    for tile, (label, figure) in zip(
        space.top(52, GAP).columns(len(figures)), figures.items(), strict=True
    ):
        ui.painter.box(tile, "card", RADIUS)
        inner = Space(tile.inset(9, 5))
        ui.painter.text(label, inner.top(17), "muted", SMALL)
        font = next((f for f in (FIGURE, BOLD) if ui.width(figure, f) <= inner.rest.width), SMALL)
        ui.painter.text(figure, inner.rest, font=font)


def slider_row(
    ui: Ui, session: Session, rect: Rect, name: str, value: float, span: Range,
    change: Callable[[Any], object] | None, most: float = 0, unit: str = "",
) -> None:  # fmt: skip
    """A slider and its value, which can be clicked to type one up to `most`."""
    row = Space(rect)
    place = row.right(48)
    ui.slider(row.rest, name, value, span, change)

    def ask() -> None:
        if change:
            label, top = name.split(":")[0], most or span.high
            session.dialog = number_prompt(
                label, value, span.low, top, lambda number: change(span.snapped(number))
            )

    if ui.clickable(
        f"{name} value", place, ask if change else None, "Click to type a value" if change else ""
    ):
        ui.painter.box(place.inset(-3, 2), "hover", 4)
    shown = f"{value:,.0f}" if span.step == 1 else f"{value:.2f}".removesuffix("0")
    ui.painter.text(shown + unit, place, "text" if change else "faint", align=RIGHT)


def _icon_button(
    ui: Ui, rect: Rect, name: str, action: Action | None, way: int, bar: bool, on: bool = False
) -> None:
    ui.button(rect, "", action, name=name.split(" (")[0], on=on, hint=name)
    role, icon = "on_accent" if on else "text" if action else "faint", rect.middle(9, 11)
    ui.painter.triangle(icon._replace(x=icon.x - way * bar), role, (way, 0))
    if bar:
        ui.painter.box(Rect(icon.centre[0] + 5 * way - 1, icon.y, 2, 11), role)


def play_button(ui: Ui, session: Session, rect: Rect, playing: bool) -> None:
    rect = rect.middle(34, 34)
    hovered = ui.clickable("Play", rect, session.toggle_pause, "Pause or play (P)")
    ui.painter.box(rect.inset(-hovered), "accent", 18)
    icon = rect.middle(12, 14)
    if playing:
        for bar in icon.columns(2, 4):
            ui.painter.box(bar, "on_accent")
    else:
        ui.painter.triangle(icon._replace(x=icon.x + 2), "on_accent", (1, 0))


def timeline(ui: Ui, session: Session, rect: Rect) -> None:
    replay, row = session.replay, Space(rect.inset(MARGIN, 13))
    ui.painter.fill(rect, "panel")

    def if_loaded(action: Any) -> Any:
        return action if replay.total else None

    reverse = if_loaded(partial(replay.toggle, -1))
    _icon_button(ui, row.left(30, GAP), "Reverse (R)", reverse, -1, False, replay.direction < 0)
    play_button(ui, session, row.left(34, GAP), replay.direction != 0)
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
    ui.painter.text(f"{speed} cells/s", row.right(88, GAP), "muted", SMALL, RIGHT)
    counter = row.right(ui.width(f"{replay.total:,} / {replay.total:,}") + 2, GAP)
    ui.painter.text(f"{replay.step:,} / {replay.total:,}", counter, align=RIGHT)
    ui.slider(row.rest, "Timeline", replay.step, Range(0, replay.total), if_loaded(replay.seek))


def notices(ui: Ui, session: Session, rect: Rect) -> None:
    """Errors, messages and work in progress, stacked at the foot of the board."""
    room = Space(rect.inset(2 * MARGIN, 12))
    for part, text, border in (
        ("error", session.error, "bad"),
        ("message", session.message, "faint"),
        ("", session.tasks.label, "accent"),
    ):
        if lines := ui.lines(text, BODY, min(room.rest.width, 720) - 28, 6):
            width, height = max(map(ui.width, lines)) + 28, 19 * len(lines) + 18
            card = room.bottom(height, GAP).middle(width, height)
            ui.floating(card, border)
            for line, place in zip(lines, card.inset(14, 9).rows(len(lines), 0), strict=True):
                ui.painter.text(line, place)
            if part:
                ui.clickable(part, card, partial(setattr, session, part, ""), "Click to dismiss")
