"""The parts round the board that several tabs have."""

from collections.abc import Mapping
from functools import partial

from ..draw.display_list import CENTRE, RIGHT
from ..draw.glyphs import BODY, BOLD, FIGURE, SMALL, TITLE
from ..geometry import Rect, Space
from ..model.dialogs import Action, Help
from ..ui.widgets import GAP, RADIUS, ROW, Ui
from .legend_hints import legend_hint
from .shared import Shared
from .tab import Tab

PANEL_WIDTH, BAR_HEIGHT, MARGIN = 320, 56, 16
_LINES = "path", "unit", "jump"  # roles that a legend shows as lines
_PRESENTED_WIDTH = 304


def show_help(shared: Shared) -> None:
    shared.notices.dialog = Help()


def present(shared: Shared) -> None:
    shared.appearance.presenting = not shared.appearance.presenting
    hint = "PageDown goes on, PageUp goes back, and Esc ends the presentation."
    shared.notices.say(hint * shared.appearance.presenting)


def switch_art(shared: Shared) -> None:
    if shared.document.board.has_art:
        shared.settings.switch(art=not shared.settings.switches.art)
    else:
        shared.notices.say("This scene has no art. Tiled, LDtk, image and ROS maps have their own.")


def top_bar(ui: Ui, shared: Shared, rect: Rect, export: Action) -> None:
    ui.painter.fill(rect, "panel")
    row = Space(rect.inset(MARGIN, 0))
    ui.painter.text("Pathfinder", row.left(104), font=TITLE)
    tabs = shared.tabs
    for name in tabs.places:
        label, on = tabs.named[name].title or name.capitalize(), name == tabs.place
        place, show = row.left(ui.width(label, BOLD) + 22), partial(tabs.show_place, name)
        hovered = ui.clickable(f"{name.capitalize()} tab", place, show, tabs.named[name].purpose)
        ui.painter.text(
            label, place, "text" if on or hovered else "muted", BOLD if on else BODY, CENTRE
        )
        if on:
            ui.painter.box(Space(place.inset(8, 0)).bottom(3), "accent", 1.5)
    buttons = Space(row.rest.inset(0, 9))
    hint = "List every key (? or F1)"
    ui.button(buttons.right(66, GAP), "Help", partial(show_help, shared), key="?", hint=hint)
    other, switch = shared.appearance.other_theme, shared.appearance.switch_theme
    hint = f"Switch to the {other} theme (T)"
    ui.button(buttons.right(48, GAP), other.capitalize(), switch, name="Theme", hint=hint)
    place, hint = buttons.right(32, GAP), "Present, on the whole screen with large text (F5)"
    ui.button(place, "", partial(present, shared), name="Present", hint=hint)
    ui.painter.box(place.middle(20, 15), "text", 2, stroke=1.5)
    ui.painter.triangle(place.middle(6, 7), "text", (1, 0))
    hint = "Make a figure, or an exam question and its answer, for print (Ctrl+E)"
    ui.button(buttons.right(58, GAP), "Export", export, hint=hint)
    hint = "Save this scene to a file (Ctrl+S). With Shift, choose another file."
    ui.button(buttons.right(48, GAP), "Save", shared.saving.save, name="Save scene", hint=hint)
    hint = "Open a scene, a map or a search of your own (Ctrl+O). Or drop its file on the window."
    ui.button(buttons.right(48, GAP), "Open", shared.opening.browse, name="Open scene", hint=hint)
    if shared.document.board.has_art and shared.tabs.current.has_board:
        on, hint = shared.settings.switches.art, "Show the map's own art under the search (U)"
        ui.button(buttons.right(36, GAP), "Art", partial(switch_art, shared), on=on, hint=hint)
    if not shared.appearance.why_no_landscape and shared.tabs.current.has_board:
        other = "diagram" if shared.appearance.is_landscape else "landscape"
        place, hint = buttons.right(80, GAP), f"Draw the same search as a {other} (Y)"
        ui.button(place, other.capitalize(), shared.appearance.switch_look, name="Look", hint=hint)
    if (reading := shared.opening.reading) and ui.live:
        label = "Layers" if reading.choices.layers else "Notes"
        hint = "See what was assumed about this file"
        hint += ", and choose its walls" * bool(reading.choices.layers)
        hint += " or another level" * (len(reading.choices.levels) > 1)
        ui.button(buttons.right(56, GAP), label, shared.opening.review, hint=f"{hint} (Ctrl+L)")
    if shared.document.has_scene:
        buttons.right(4)
        size = f"  ·  {shared.document.board.summary}"
        edited = "  ·  edited" if shared.document.unsaved and ui.live else ""
        name = shared.document.scene.name
        has_room = ui.width(name + size + edited) <= buttons.rest.width
        font = BODY if has_room else SMALL
        ui.explain("Scene title", buttons.rest, f"The scene on show: {name}{size}{edited}")
        if edited:  # apart, so that a name which is cut short cannot hide it
            ui.painter.text(edited, buttons.right(ui.width(edited, font)), "muted", font, RIGHT)
        if buttons.rest.width > 2 * font.size:
            ui.painter.text(name + size * has_room, buttons.rest, "muted", font, RIGHT)


def side_panel(ui: Ui, space: Space) -> tuple[Rect, Rect]:
    """The panel's body, and the strip at its foot."""
    panel = Space(space.right(PANEL_WIDTH))
    ui.painter.fill(panel.rest, "panel")
    foot = panel.bottom(BAR_HEIGHT).inset(MARGIN, 13)
    panel.top(6)
    return panel.rest, foot


def panel_and_bar(ui: Ui, shared: Shared, space: Space) -> tuple[Rect, Rect | None, Rect]:
    """The same with room for a timeline. In a presentation, that takes the place of the foot."""
    if not shared.appearance.presenting:
        return *side_panel(ui, space), space.bottom(BAR_HEIGHT)
    bar, body = space.bottom(BAR_HEIGHT), space.right(_PRESENTED_WIDTH)
    ui.painter.fill(body, "panel")
    return body.inset(0, 6), None, bar


def mode_switch(ui: Ui, shared: Shared, body: Rect) -> Rect:
    """At the head of a panel's body. Returns the rest."""
    tabs, space = shared.tabs, Space(body)
    titles = {tab: tab.mode_title for tab in tabs.modes}
    hints = {tab: f"{tab.mode_purpose} (O goes to the next mode)" for tab in tabs.modes}
    place = space.top(ROW + 16).inset(MARGIN, 8)
    ui.segmented(place, "Mode", titles, tabs.current, tabs.show, hints=hints)
    return space.rest


def page_tabs(ui: Ui, space: Space, tab: Tab) -> None:
    """The row that turns a panel's pages."""
    rect = space.top(24, GAP)
    ui.painter.box(Space(rect).bottom(1), "hover")
    widths = {name: ui.width(page.label, BOLD) for name, page in tab.pages.items()}
    row, spare = Space(rect), (rect.width - sum(widths.values())) / len(widths)
    for name, (label, hint) in tab.pages.items():
        place, on = row.left(widths[name] + spare), name == tab.page
        hovered = ui.clickable(f"Page: {label}", place, partial(setattr, tab, "page", name), hint)
        role, font = "text" if on or hovered else "muted", BOLD if on else BODY
        ui.painter.text(label, Space(place).top(20), role, font, CENTRE)
        if on:
            ui.painter.box(Space(place).bottom(2), "accent", 1)


def refusal(ui: Ui, rect: Rect, title: str, advice: str) -> None:
    """In place of a board that the tab cannot use."""
    card = Space(rect.middle(rect.width, 60))
    ui.painter.text(title, card.top(30), "text", TITLE, CENTRE)
    ui.painter.text(advice, card.rest, "muted", align=CENTRE)


def one_pane(space: Space, panels: bool) -> tuple[list[Rect], Rect]:
    """The room for a single board, and for the legend under it."""
    margin = MARGIN * panels
    foot = space.bottom(34 * panels).inset(margin, 0)
    space.top(12 * panels)
    return [space.rest.inset(margin, 0)], foot


def expanded_legend(is_shaded: bool) -> dict[str, str]:
    shades = {"expanded early": "first", "expanded late": "last"}
    return shades if is_shaded else {"expanded": "last"}


def legend(ui: Ui, rect: Rect, roles: dict[str, str], readout: str = "") -> None:
    """What the colours mean, giving way to the readout of the node under the pointer."""
    row = Space(rect)
    ui.painter.text(readout, row.right(min(ui.width(readout, SMALL), rect.width), 8), font=SMALL)
    for label, role in roles.items():
        if ui.width(label, SMALL) + 18 > row.rest.width:
            return
        entry = row.rest._replace(width=ui.width(label, SMALL) + 18 * bool(role))
        ui.explain(f"Legend: {label}", entry, legend_hint(label, role))
        size = (12, 4) if role in _LINES else (7, 7) if role == "frontier" else (12, 12)
        if role:
            swatch = row.left(12, 6).middle(*size)
            ui.painter.box(swatch.inset(-1), "faint", 3)
            ui.painter.box(swatch, role, 2)
        ui.painter.text(label, row.left(ui.width(label, SMALL), 16), "muted", SMALL)


def tiles(ui: Ui, space: Space, figures: dict[str, str], hints: Mapping[str, str]) -> None:
    """Both are by label."""
    for tile, (label, figure) in zip(
        space.top(46, 4).columns(len(figures)), figures.items(), strict=True
    ):
        ui.explain(f"Figure: {label}", tile, hints[label])
        ui.painter.box(tile, "card", RADIUS)
        inner = Space(tile.inset(9, 3))
        ui.painter.text(label, inner.top(17), "muted", SMALL)
        font = next((f for f in (FIGURE, BOLD) if ui.width(figure, f) <= inner.rest.width), SMALL)
        ui.painter.text(figure, inner.rest, font=font)


def notices(ui: Ui, shared: Shared, rect: Rect) -> None:
    """Errors, messages and work in progress, stacked at the foot of the board."""
    room = Space(rect.inset(2 * MARGIN, 12))
    for part, text, border in (
        ("error", shared.notices.error, "bad"),
        ("message", shared.notices.message, "faint"),
        ("", shared.tasks.label, "accent"),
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
