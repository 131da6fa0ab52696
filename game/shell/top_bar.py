"""The bar with the tabs and the buttons that they share."""

from functools import partial

import numpy as np

from pathfinder.errors import listed
from pathfinder.figures.draw.display_list import CENTRE, RIGHT
from pathfinder.figures.draw.glyphs import BODY, BOLD, SMALL, TITLE
from pathfinder.figures.geometry import Rect, Space
from pathfinder.wording import isolated

from ..model.dialogs import Action, Help
from ..ui.widgets import GAP, Ui
from .chrome import MARGIN
from .shared import Shared
from .tab import Tabs

_ROOMY = 1200  # points; a narrower bar has no room for the name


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


def lay_out(ui: Ui, shared: Shared, rect: Rect, export: Action, find: Action) -> None:
    """A calm screen keeps the buttons for files to where scenes are chosen or edited."""
    ui.painter.fill(rect, "panel")
    row, tab = Space(rect.inset(MARGIN, 0)), shared.tabs.current
    is_full = not shared.appearance.is_calm or tab.edits_scene or not tab.has_board
    if rect.width >= _ROOMY:
        ui.painter.text("Pathfinder", row.left(104), font=TITLE)
    _tabs(ui, shared.tabs, row)
    buttons = Space(row.rest.inset(0, 9))
    _ways_to_the_rest(ui, shared, buttons, find, is_full)
    if is_full:
        _common_buttons(ui, shared, buttons, export)
    if is_full or (shared.document.unsaved and ui.live):
        hint = "Save this scene to a file (Ctrl+S). With Shift, choose another file."
        ui.button(buttons.right(48, GAP), "Save", shared.saving.save, name="Save scene", hint=hint)
    if is_full:
        hint = "Open a scene, a map or a search of your own (Ctrl+O). Or drop its file here."
        browse = shared.opening.browse
        ui.button(buttons.right(48, GAP), "Open", browse, name="Open scene", hint=hint)
        _look_buttons(ui, shared, buttons)
    _notes_button(ui, shared, buttons)
    if shared.document.has_scene and not tab.drills:
        buttons.right(4)
        _scene_title(ui, shared, buttons)


def _ways_to_the_rest(ui: Ui, shared: Shared, row: Space, find: Action, is_brief: bool) -> None:
    label, hint = "More", "Show every control, and the details of each step."
    if shared.appearance.is_detailed:
        label, hint = "Less", "Show only the few controls that you need to begin with."
    ui.button(row.right(56, GAP), label, shared.appearance.switch_detail, hint=hint)
    place = row.right(32 if is_brief else 196, GAP)
    hint = "Type a few letters to find any command, setting, lesson or scene (Ctrl+K)"
    ui.button(place, "", find, name="Find a command", hint=hint)
    lens = (inner := Space(place)).left(32).middle(11, 11)
    ui.painter.box(lens := lens._replace(x=lens.x - 1, y=lens.y - 1), "text", 6, stroke=1.5)
    handle = np.add([lens.right, lens.bottom] * 2, [[-1.5, -1.5, 2, 2]])
    ui.painter.segments(handle, 1.8, "text")
    if not is_brief:
        ui.painter.text("Ctrl+K", inner.right(46), "muted", SMALL)
        ui.painter.text("Find a command", inner.rest)


def _tabs(ui: Ui, tabs: Tabs, row: Space) -> None:
    for name in tabs.places:
        label, on = tabs.title_of(name), name == tabs.place
        place, show = row.left(ui.width(label, BOLD) + 22), partial(tabs.show_place, name)
        hovered = ui.clickable(f"{name.capitalize()} tab", place, show, tabs.named[name].purpose)
        ui.painter.text(
            label, place, "text" if on or hovered else "muted", BOLD if on else BODY, CENTRE
        )
        if on:
            ui.painter.box(Space(place.inset(8, 0)).bottom(3), "accent", 1.5)


def _common_buttons(ui: Ui, shared: Shared, buttons: Space, export: Action) -> None:
    hint = "What this app is, and a list of every key (? or F1)"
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


def _look_buttons(ui: Ui, shared: Shared, buttons: Space) -> None:
    if shared.document.board.has_art and shared.tabs.current.has_board:
        on, hint = shared.settings.switches.art, "Show the map's own art under the search (U)"
        ui.button(buttons.right(36, GAP), "Art", partial(switch_art, shared), on=on, hint=hint)
    if not shared.appearance.why_no_landscape and shared.tabs.current.has_board:
        other = "diagram" if shared.appearance.is_landscape else "landscape"
        place, hint = buttons.right(80, GAP), f"Draw the same search as a {other} (Y)"
        ui.button(place, other.capitalize(), shared.appearance.switch_look, name="Look", hint=hint)


def _notes_button(ui: Ui, shared: Shared, buttons: Space) -> None:
    if (opened := shared.opening.opened) and ui.live:
        choices, answers = opened.choices, opened.attempt.answers
        label = "Layers" if choices.layers else "Read as" if answers else "Notes"
        offered = {
            "its walls": choices.layers,
            "another level": choices.levels[1:],
            "another way to read it": answers,
        }
        hint = "See what was assumed about this file"
        if names := [name for name, options in offered.items() if options]:
            hint += f", and choose {listed(names)}"
        place = buttons.right(max(ui.width(label) + 10, 56), GAP)
        ui.button(place, label, shared.opening.review, hint=f"{hint} (Ctrl+L)")


def _scene_title(ui: Ui, shared: Shared, room: Space) -> None:
    size = f"  ·  {shared.document.board.summary}"
    edited = "  ·  edited" if shared.document.unsaved and ui.live else ""
    name = isolated(shared.document.scene.name)
    has_room = ui.width(name + size + edited) <= room.rest.width
    font = BODY if has_room else SMALL
    ui.explain("Scene title", room.rest, f"The scene on show: {name}{size}{edited}")
    if edited:  # apart, so that a name which is cut short cannot hide it
        ui.painter.text(edited, room.right(ui.width(edited, font)), "muted", font, RIGHT)
    if room.rest.width > 2 * font.size:
        lines = [name + size] if has_room else ui.lines(name, font, room.rest.width, 2)
        for line, place in zip(lines, room.rest.rows(len(lines) or 1, 0), strict=False):
            ui.painter.text(line, place, "muted", font, RIGHT)
