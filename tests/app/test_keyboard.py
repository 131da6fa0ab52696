"""Working the app with no mouse."""

import numpy as np
import pytest
from arcade import key

from game.tabs import NAMES
from game.ui import hints
from game.ui.control import Key, Press
from game.ui.order import reading_order
from game.ui.widgets import Menu, Range
from pathfinder.figures.draw.display_list import Box
from pathfinder.figures.geometry import Rect
from tests.app.driver import flattened
from tests.app.test_choosing import tiled

PICTURES = "Board", "Search tree", "Text field"  # in which it matters where a press falls


def focus(app):
    return app.window.ui.controls.focus.name


def tab_round(app):
    """Each control that Tab stops at, all of which must be in sight then."""
    ui, seen = app.window.ui, []
    while True:
        scrolled = dict(ui.scrolled)
        assert ui.take_key(Key("tab"))
        if ui.scrolled != scrolled:
            app.settle()
        if (control := ui.controls.focus.control).name in seen:
            return seen
        assert control.rect.height == pytest.approx(control.whole.height), control.name
        seen.append(control.name)


def tab_to(app, name):
    """Without the layouts that each press of Tab would cost."""
    ui = app.window.ui
    assert any(ui.controls.take_key(Key("tab")) and focus(app) == name for _ in app.names), name
    app.settle()


def worked_by_the_mouse(app):
    """Those of the topmost layer, except the rows of files, which the arrows choose."""
    controls = app.window.ui.controls.all
    covers = [index for index, one in enumerate(controls) if one.name.startswith("outside ")]
    return [
        one.name
        for one in controls[max(covers, default=-1) + 1 :]
        if one.press and not one.name.startswith("file: ")
        and (one.name in PICTURES or one.press(Press(one.rect.centre, "left")))
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("scene", "tab", "chords"),
    [
        *(("depot", tab, "") for tab in NAMES),
        ("romania", "search", "b"),
        ("romania", "search", "f5"),
        ("romania", "grid", ""),
        *(("marsh", "search", chords) for chords in ("f1", "ctrl+o", "ctrl+shift+s", "ctrl+e")),
        ("level.tmj", "search", ""),
    ],
)
def test_tab_reaches_all_that_the_mouse_can_work(app, write, scene, tab, chords):
    write("level.tmj", tiled(*"ABCDEFGHIJKLMNOPQRSTU"))
    app.resize(1024, 640)
    app.open(scene)
    app.session.tab = tab
    app.press("e", *chords.split())
    shown = app.session.tabs.current
    for page in [shown.page] if chords else shown.pages or [""]:
        shown.page = page
        app.settle()
        seen, wanted = tab_round(app), worked_by_the_mouse(app)
        assert wanted and set(wanted) <= set(seen)
        assert all(wanted.count(name) == 1 for name in set(wanted) - {"Board"})


def test_controls_are_read_by_rows_and_a_tall_one_keeps_its_neighbours_together():
    places = {
        "bar left": (0, 0, 50, 20), "bar right": (300, 0, 50, 20), "board": (0, 30, 200, 100),
        "upper": (300, 30, 50, 20), "lower": (250, 60, 50, 20), "foot": (0, 140, 50, 20),
    }  # fmt: skip
    placed = [(Rect(*place), name) for name, place in sorted(places.items())]
    assert reading_order(placed) == list(places)


def test_space_and_the_arrows_work_the_replay_only_while_nothing_has_the_focus(app):
    app.open("marsh")
    app.press("home", "tab", "right", "right")
    assert (focus(app), app.session.replay.step) == ("Compare tab", 0)
    ring = app.window.ui.controls.focus.control.rect.inset(-3)
    boxes = [item for item in flattened(app.window.frame.items) if isinstance(item, Box)]
    assert any(box.rect.x == ring.x and box.rect.width == ring.width for box in boxes)
    app.press("space")
    assert (app.session.tab, focus(app)) == ("compare", "Compare tab")
    app.press("shift+tab", "left", "enter", "escape", "home", "right")
    assert (app.session.tab, focus(app), app.session.replay.step) == ("search", "", 1)
    app.press("tab", "f1")
    app.click("answer: Close")
    app.press("right")
    assert app.session.replay.step == 2


def test_a_slider_takes_the_arrows_and_its_value_can_be_typed(app):
    app.open("marsh")
    app.press("home")
    tab_to(app, "Timeline")
    app.press("right", "right", "left")
    assert app.session.replay.step == 1
    app.press("end", "shift+left")
    assert app.session.replay.step == round(0.9 * app.session.replay.total)
    app.press("ctrl+tab")
    tab_to(app, "Page: Generate")
    app.press("enter")
    tab_to(app, "Width value")
    app.press("space")
    assert app.session.dialog.entry.text == str(app.document.grid.width)
    app.type("12")
    assert (app.document.grid.width, focus(app)) == (12, "Width value")


@pytest.mark.parametrize(
    ("span", "value", "name", "after"),
    [
        (Range(1, 6, 0.1), 1.2, "right", 1.3),
        (Range(1, 6, 0.1), 1, "left", 1),
        (Range(1, 6, 0.1), 50, "right", 50),
        (Range(1, 6, 0.1), 50, "left", 6),
        (Range(3, 4096, logarithmic=True), 3, "right", 4),
        (Range(3, 4096, logarithmic=True), 1000, "right", 1155),
        (Range(0, 9), 4, "up", None),
    ],
)
def test_an_arrow_moves_a_slider_its_own_way_or_not_at_all(span, value, name, after):
    assert span.after(value, Key(name)) == after


def test_a_menu_opens_on_its_choice_and_gives_the_focus_back(app):
    app.open("marsh")
    app.press("ctrl+tab", "ctrl+tab")
    tab_to(app, "Algorithm: 1")
    before = app.session.race.entrants[0]
    app.press("enter")
    menu = app.window.ui.menu
    assert focus(app) == f"menu: {menu.choices[menu.chosen]}"
    app.press("down", "escape")
    assert (focus(app), app.session.race.entrants[0]) == ("Algorithm: 1", before)
    app.press("enter", "down", "enter")
    assert focus(app) == "Algorithm: 1" and app.session.race.entrants[0] != before


def test_a_menu_taller_than_the_screen_opens_with_its_choice_in_sight(app):
    app.open("marsh")
    app.resize(1024, 640)
    choices = {number: f"Choice {number}" for number in range(30)}
    app.window.ui.menu = Menu(Rect(900, 300, 90, 28), choices, 29, print, choices)
    app.settle()
    app.settle()
    assert 0 < app.where("menu: Choice 29")[1] < 640
    app.press("home")
    assert 0 < app.where("menu: Choice 0")[1] < 640


def test_enter_gives_the_answer_that_has_the_focus(app):
    app.open("marsh")
    app.click("Grid tab", (3, 3))
    app.press("ctrl+q", "right", "enter")
    assert app.session.quitting and app.document.unsaved


def test_the_board_has_a_cursor_that_clicks_and_drags(app, write):
    app.open(write("a.txt", "S.....\n......\n.....G\n"))
    app.press("ctrl+tab")
    tab_to(app, "Board")
    app.press("right", "right", "up", "enter", "right", "shift+down", "shift+down", "lshift")
    assert np.argwhere(app.document.grid.costs == 0).tolist() == [[0, 2], [0, 3], [1, 3], [2, 3]]
    assert app.says("(3, 2)   wall")
    app.press("shift+enter")
    assert app.document.grid.costs[2, 3] == 1
    app.press("ctrl+z", "ctrl+z")
    assert np.argwhere(app.document.grid.costs == 0).tolist() == [[0, 2]]
    app.press("tab", "shift+tab", "shift+down", "lshift")
    assert app.document.scene.start == (0, 1)


def test_the_camera_follows_the_cursor(app):
    app.open("empty")
    tab_to(app, "Board")
    for _ in range(8):
        app.send("on_text", "+")
    x, y = app.document.scene.start
    app.press(*["right"] * 15)
    assert app.says(f"({x + 15}, {y})")


def test_the_cursor_goes_from_node_to_node_on_a_graph(app):
    app.open("romania")
    app.press("e")
    tab_to(app, "Board")
    app.press("down")
    assert app.window.shown.pointed_node(app.window.ui) == "Timisoara"


def test_a_held_tab_goes_on_until_it_is_released(app):
    app.open("marsh")
    app.send("on_key_press", key.TAB, 0)
    app.wait(0.5)
    app.send("on_key_release", key.TAB, 0)
    reached = focus(app)
    app.wait(0.2)
    assert "Search tab" != reached == focus(app)


def test_a_hint_waits_for_the_user_and_leaves_when_its_control_is_used(app):
    app.open("marsh")
    hint = app.window.ui.controls.all[app.names.index("Play")].hint
    app.hover("Play")
    app.send("on_update", hints.DELAY / 2)
    assert not app.says(hint)
    app.send("on_update", hints.DELAY / 2)
    assert app.says(hint)
    app.click("Play")
    app.send("on_update", hints.DELAY)
    hint = app.window.ui.controls.all[app.names.index("Play")].hint
    assert not app.says(hint)
    app.press("tab")
    tab_to(app, "Play")
    app.send("on_update", hints.DELAY)
    assert app.says(hint)


def test_an_explanation_lets_clicks_and_the_wheel_through(app):
    app.open("marsh")
    ui, pane = app.window.ui, app.window.shown.panes[0]
    ui.explain("Note", pane, "Words")
    ui.controls.move(pane.centre)
    ui.controls.scroll(pane.centre, 1)
    assert (ui.controls.explained()[1], ui.controls.hovered) == ("Words", "Board")
    assert app.session.camera.zoom > 1
