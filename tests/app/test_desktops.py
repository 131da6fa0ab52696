"""Keys and the wheel, with the events that pyglet sends on each desktop."""

import signal
import sys
from types import SimpleNamespace
from unittest.mock import Mock

import pyglet
import pytest
from arcade import key
from pyglet.window.key import user_key

from bench.monkey import send
from game import macos
from game.desktop import MACOS, WINDOWS, X11

WINDOWS_ALT_GRAPH, X_ALT_GRAPH = key.MOD_CTRL | key.MOD_ALT, key.MOD_SCROLLLOCK
OPTION = key.MOD_ALT | key.MOD_OPTION


@pytest.fixture
def blank(app, write):
    app.open(write("mine.yaml", "generate: {kind: empty, width: 31, height: 21}\n"))
    return app


def strike(app, desktop, symbol, modifiers=0, text="", released=None):
    app.window.desktop = desktop
    events = [("on_key_press", symbol, modifiers)] + [("on_text", text)] * bool(text)
    for event in reversed(events) if desktop is MACOS else events:
        app.send(*event)
    app.send("on_key_release", released or symbol, 0)


@pytest.mark.parametrize(
    "keystroke",
    [
        (WINDOWS, key.Q, WINDOWS_ALT_GRAPH, "@"),
        (WINDOWS, key.S, WINDOWS_ALT_GRAPH, "ś"),
        (WINDOWS, key.E, WINDOWS_ALT_GRAPH, "€"),
        (WINDOWS, key.KEY_7, key.MOD_SHIFT, "/"),
        (WINDOWS, key.TAB, key.MOD_ALT),
        (WINDOWS, user_key(26)),
        (X11, user_key(26), X_ALT_GRAPH, "ę"),
        (MACOS, key.E, OPTION, "€"),
        (MACOS, None),
    ],
)
def test_typing_something_else_on_a_shortcuts_key_does_nothing(blank, keystroke):
    strike(blank, *keystroke)
    session = blank.session
    assert not (session.quitting or session.dialog or session.message or session.replay.at_end)
    assert (session.tab, blank.search.options["algorithm"]) == ("search", "astar")


def test_alt_graph_types_into_a_prompt(blank):
    blank.press("ctrl+o")
    for symbol, modifiers, text in [
        (key.M, 0, "m"), (key.A, WINDOWS_ALT_GRAPH, "ą"), (key.V, WINDOWS_ALT_GRAPH, "@"),
    ]:  # fmt: skip
        strike(blank, WINDOWS, symbol, modifiers, text)
    assert blank.session.dialog.entry.text == "mą@"


@pytest.mark.parametrize(
    "keystroke",
    [
        (X11, key.PLUS, key.MOD_SHIFT, "+", key.EQUAL),  # Shift is let go first
        (X11, key.NUM_ADD, key.MOD_NUMLOCK, "+"),
        (WINDOWS, key.KEY_1, key.MOD_SHIFT, "+"),  # Swiss
        (MACOS, key.PLUS, key.MOD_SHIFT, "+", key.EQUAL),
    ],
)
def test_plus_zooms_once(blank, keystroke):
    strike(blank, *keystroke)
    blank.wait(1)
    assert blank.session.camera.zoom == 1.25


@pytest.mark.parametrize(
    "keystroke",
    [
        (WINDOWS, key.KEY_9, WINDOWS_ALT_GRAPH, "]"),  # German
        (WINDOWS, key.PARENRIGHT, WINDOWS_ALT_GRAPH, "]"),  # French
        (X11, key.BRACKETRIGHT, X_ALT_GRAPH, "]", key.KEY_9),  # German
        (X11, user_key(35), 0, "ъ"),
        (MACOS, key.KEY_6, OPTION, "]"),  # German
    ],
)
def test_a_bracket_resizes_the_brush_once_wherever_it_is(blank, keystroke):
    strike(blank, *keystroke)
    blank.wait(1)
    assert (blank.session.editor.size, blank.search.options["algorithm"]) == (2, "astar")


@pytest.mark.parametrize("desktop", [X11, WINDOWS, MACOS])
def test_digits_and_minus_on_azerty(blank, desktop):
    strike(blank, desktop, key.KEY_1, key.MOD_SHIFT, "1")
    strike(blank, desktop, key.KEY_6 if desktop is WINDOWS else key.MINUS, 0, "-")
    assert (blank.search.options["algorithm"], blank.session.camera.zoom) == ("bfs", 0.8)
    assert not blank.session.message


def test_shortcuts_on_a_russian_layout_under_x11(blank):
    strike(blank, X11, user_key(58), 0, "ь")
    assert blank.session.editor.tool == "mud"
    blank.drag((5, 3), (5, 9))
    strike(blank, X11, user_key(39), key.MOD_CTRL)
    assert blank.session.message.startswith("Saved")
    strike(blank, X11, user_key(52), key.MOD_CTRL)
    assert blank.document.grid.costs[5, 5] == 1
    strike(blank, X11, user_key(32), key.MOD_CTRL)
    assert blank.session.dialog.verb == "Open"
    blank.press("escape")
    strike(blank, X11, user_key(24), key.MOD_CTRL)
    assert blank.session.dialog.title == "Save your edits?"


def test_iso_left_tab_goes_back_a_tab(blank):
    strike(blank, X11, user_key(23), key.MOD_SHIFT | key.MOD_CTRL, released=key.TAB)
    assert blank.session.tab == "scenes"


def test_a_held_arrow_stops_when_command_hides_its_release(blank):
    blank.press("home")
    blank.send("on_key_press", key.RIGHT, 0)
    strike(blank, MACOS, key.LCOMMAND, key.MOD_COMMAND)
    blank.wait(1)
    assert blank.search.replay.step == 1


@pytest.mark.parametrize(("desktop", "away"), [(X11, 1), (WINDOWS, 1), (MACOS, -1)])
def test_the_wheel_turned_away_zooms_in_at_the_pointer(blank, monkeypatch, desktop, away):
    blank.window.desktop, (x, y) = desktop, blank.where((5, 5))
    unit = 1.5 if desktop is WINDOWS else 1
    with monkeypatch.context() as scaled:
        scaled.setattr(blank.window, "get_pixel_ratio", lambda: 1.5)
        send(blank.window, "on_mouse_scroll", x * unit, y * unit, 0, away)
    assert blank.session.camera.zoom == 1.2 and blank.where((5, 5)) == pytest.approx((x, y))


def test_every_scroll_event_of_a_frame_counts(app):
    app.resize(1024, 640)
    app.click("Scenes tab")
    app.window.desktop = MACOS
    for _ in range(5):
        send(app.window, "on_mouse_scroll", 500, 300, 0, 0.2)
    assert app.window.ui.scrolled["Gallery"] == pytest.approx(48)


@pytest.fixture
def cocoa(blank, monkeypatch):
    """Stands in for pyglet's Cocoa modules, which cannot be imported elsewhere."""
    methods, charmap = {}, {}
    delegate = SimpleNamespace(method=lambda _: lambda f: methods.update({f.__name__: f}))
    implementation = SimpleNamespace(_AppDelegate=delegate)
    for name, module in {
        "pyglet.app.cocoa": SimpleNamespace(_AppDelegate_Implementation=implementation),
        "pyglet.libs.darwin.quartzkey": SimpleNamespace(charmap=charmap),
    }.items():
        monkeypatch.setitem(sys.modules, name, module)
    monkeypatch.setattr(pyglet.app, "platform_event_loop", Mock())
    monkeypatch.setattr(pyglet.app, "run", Mock())
    monkeypatch.setattr(signal, "signal", Mock())
    macos.run(blank.window.may_terminate)
    return SimpleNamespace(
        terminate=lambda: methods["applicationShouldTerminate_"](None, None), charmap=charmap
    )


def test_terminating_on_macos_asks_about_unsaved_edits(blank, cocoa):
    blank.drag((5, 3), (5, 9))
    assert cocoa.terminate() == 0 and blank.session.dialog.title == "Save your edits?"
    blank.press("escape", "ctrl+z")
    assert cocoa.terminate() == 1


def test_macos_learns_the_cyrillic_keys(cocoa):
    assert [cocoa.charmap[letter] for letter in "ЫЯЩЙ"] == [key.S, key.Z, key.O, key.Q]
