"""Shares out the room round the board, and has the parts of panels that several tabs use."""

from collections.abc import Mapping
from functools import partial

from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.glyphs import BODY, BOLD, FIGURE, SMALL, TITLE
from pathfinder.figures.geometry import Rect, Space
from pathfinder.progress import UNDER_WAY

from ..ui.widgets import GAP, RADIUS, ROW, Ui
from .shared import Shared
from .tab import Tab

PANEL_WIDTH, BAR_HEIGHT, MARGIN = 320, 56, 16
_PRESENTED_WIDTH, _LEGEND_HEIGHT = 304, 34
_PAGE_FONT = BOLD._replace(size=13)


def side_panel(ui: Ui, space: Space) -> tuple[Rect, Rect]:
    """Return the panel's body, and the strip at its foot."""
    panel = Space(space.right(PANEL_WIDTH))
    ui.painter.fill(panel.rest, "panel")
    foot = panel.bottom(BAR_HEIGHT).inset(MARGIN, 13)
    panel.top(6)
    return panel.rest, foot


def has_controls(shared: Shared) -> bool:
    """A presentation's panel has none, except on a page that asks for a change."""
    return not shared.appearance.presenting or shared.lesson.is_experiment


def is_calm(shared: Shared) -> bool:
    appearance = shared.appearance
    return appearance.is_calm or (appearance.presenting and has_controls(shared))


def panel_and_bar(ui: Ui, shared: Shared, space: Space) -> tuple[Rect, Rect | None, Rect]:
    """Return a side panel's parts and room for a timeline, which in a presentation is its foot."""
    if has_controls(shared):
        return *side_panel(ui, space), space.bottom(BAR_HEIGHT)
    bar, body = space.bottom(BAR_HEIGHT), space.right(_PRESENTED_WIDTH)
    ui.painter.fill(body, "panel")
    return body.inset(0, 6), None, bar


def mode_switch(ui: Ui, shared: Shared, body: Rect) -> Rect:
    """Lay out the switch at the head of a panel's body, and return the rest."""
    tabs, space = shared.tabs, Space(body)
    if shared.appearance.presenting and shared.lesson.is_experiment:  # the panel needs the room
        return body
    titles = {tab: tab.mode_title for tab in tabs.modes}
    hints = {tab: f"{tab.mode_purpose} (O goes to the next mode)" for tab in tabs.modes}
    space.top(8)
    for some in (tabs.modes[at : at + 3] for at in range(0, len(titles), 3)):
        place, labels = space.top(ROW - 4, 4).inset(MARGIN, 0), {tab: titles[tab] for tab in some}
        with ui.unoffered():
            ui.segmented(place, "Mode", labels, tabs.current, tabs.show, hints=hints)
    space.top(4)
    return space.rest


def page_tabs(ui: Ui, space: Space, tab: Tab) -> None:
    """Lay out the labels that turn a panel's pages, in as many rows as they need."""
    rows: list[dict[str, float]] = [{}]
    for name, page in tab.pages.items():
        width = ui.width(page.label, _PAGE_FONT) + 4
        rows += [{}] if sum(rows[-1].values()) + width > space.rest.width else []
        rows[-1][name] = width
    for widths in rows:
        row = Space(space.top(24, 2))
        ui.painter.box(Space(row.rest).bottom(1), "hover")
        spare = (row.rest.width - sum(widths.values())) / len(widths)
        for name, width in widths.items():
            (label, hint), place, on = tab.pages[name], row.left(width + spare), name == tab.page
            turn = partial(setattr, tab, "page", name)
            role = "text" if ui.clickable(f"Page: {label}", place, turn, hint) or on else "muted"
            font = _PAGE_FONT if on else BODY._replace(size=_PAGE_FONT.size)
            ui.painter.text(label, Space(place).top(21), role, font, CENTRE)
            if on:
                ui.painter.box(Space(place).bottom(2), "accent", 1)
    space.top(GAP - 2)


def refusal(ui: Ui, rect: Rect, title: str, advice: str) -> None:
    """Paint the reason in place of a board that the tab cannot use."""
    card = Space(rect.middle(rect.width, 60))
    ui.painter.text(title, card.top(30), "text", TITLE, CENTRE)
    ui.painter.text(advice, card.rest, "muted", align=CENTRE)


def one_pane(space: Space, panels: bool) -> tuple[list[Rect], Rect]:
    """Return the room for a single board, and for the legend under it."""
    margin = MARGIN * panels
    foot = space.bottom(_LEGEND_HEIGHT * panels).inset(margin, 0)
    space.top(12 * panels)
    return [space.rest.inset(margin, 0)], foot


def tiles(ui: Ui, space: Space, figures: dict[str, str], hints: Mapping[str, str]) -> None:
    """Paint tiles of figures. The values and their hints are both by label."""
    for tile, (label, figure) in zip(
        space.top(46, 4).columns(len(figures)), figures.items(), strict=True
    ):
        ui.explain(f"Figure: {label}", tile, hints[label])
        ui.painter.box(tile, "card", RADIUS)
        inner = Space(tile.inset(9, 3))
        ui.painter.text(label, inner.top(17), "muted", SMALL)
        font = next((f for f in (FIGURE, BOLD) if ui.width(figure, f) <= inner.rest.width), SMALL)
        ui.painter.text(figure, inner.rest, font=font)


def _work_under_way(shared: Shared) -> str:
    builds = (f"{title}: {share:.0%}" for title, share in list(UNDER_WAY.items()))
    return next(builds, shared.tasks.label)


def notices(ui: Ui, shared: Shared, rect: Rect) -> None:
    """Lay out errors, messages and work in progress, stacked at the foot of the board."""
    # A presentation's board has no room to spare, so there they begin over the legend.
    below = _LEGEND_HEIGHT + 12 if shared.appearance.presenting else 0
    room = Space(rect._replace(height=rect.height + below).inset(2 * MARGIN, 12))
    for part, text, border in (
        ("error", shared.notices.error, "bad"),
        ("message", shared.notices.message, "faint"),
        ("", _work_under_way(shared), "accent"),
    ):
        if lines := ui.lines(text, BODY, min(room.rest.width, 720) - 28, 6):
            width, height = max(map(ui.width, lines)) + 28, 19 * len(lines) + 18
            card = room.bottom(height, GAP).middle(width, height)
            ui.floating(card, border)
            for line, place in zip(lines, card.inset(14, 9).rows(len(lines), 0), strict=True):
                ui.painter.text(line, place)
            if part:
                ui.clickable(
                    part, card, partial(setattr, shared.notices, part, ""), "Click to dismiss"
                )
