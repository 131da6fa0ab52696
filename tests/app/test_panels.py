"""Every panel, on every kind of world, explains itself and fits the smallest window."""

import itertools

import pytest

from game.draw import glyphs
from game.geometry import Rect
from game.model import algorithms
from game.shell.tools import pick_tool
from game.sizing import SMALLEST_LAYOUT
from tests.app.test_art import level, show

_NOT_CONTROLS = "Board", "Gallery", "Gallery scrollbar", "Grid panel scrollbar"


def _inked(text, rect, font, align):
    width = glyphs.width(text, font)
    return Rect(rect.x + align * (rect.width - width), rect.centre[1], width, 0).inset(
        0, -0.4 * font.size
    )


def _meet(one, other):
    return min(one.within(other)[2:]) > 0.5


def faults(app):
    """Of the layout on screen, apart from what is painted on its boards."""
    app.settle()
    ui, tab, found = app.window.ui, app.session.tabs.current, []
    controls = [
        control
        for control in ui.controls.all
        if control.name not in _NOT_CONTROLS and not control.name.endswith(" panel")
    ]
    found += [f"no hint: {control.name}" for control in controls if not control.hint]
    labels = [item for item in app.labels() if item.text]
    is_long_list = not tab.has_board or (app.session.tab == "grid" and tab.has_graph)
    if is_long_list:
        return found
    found += [f"scrolls: {name}" for name in app.names if name.endswith("scrollbar")]
    found += [
        f"cut short: {item.text}"
        for item in labels
        if glyphs.width(item.text, item.font) > item.rect.width + 0.5
    ]
    texts = [(one.text, _inked(one.text, one.rect, one.font, one.align)) for one in labels]
    pressed = [(control.name, control.rect) for control in controls if not control.only_explains]
    for placed in (texts, pressed):
        found += [
            f"off the screen: {name}"
            for name, rect in placed
            if not ui.painter.screen.inset(-1).holds((rect.right, rect.bottom))
        ]
        found += [
            f"overlap: {one} and {other}"
            for (one, first), (other, second) in itertools.combinations(placed, 2)
            if _meet(first, second)
        ]
    return found


@pytest.fixture
def small(app):
    app.resize(*SMALLEST_LAYOUT)
    return app


def on_each_page(app):
    tab = app.session.tabs.current
    for page in tab.pages or [""]:
        tab.page = page
        yield from (f"{app.session.tab} {tab.page}: {fault}" for fault in faults(app))


@pytest.mark.parametrize("scene", ["marsh", "battlefield", "dungeon", "depot", "romania", "level"])
def test_every_view_of_every_world(small, scene):
    show(small, level()) if scene == "level" else small.open(scene)
    tabs, found = small.session.tabs, []
    for tab in (tab for tab in tabs if tab.has_board):
        tabs.show(tab)
        small.settle()
        tab.replay.seek(tab.replay.total // 2)
        found += on_each_page(small)
        if tab.has_timeline:
            tab.replay.skip_to_end()
            found += faults(small)
            small.session.shared.appearance.presenting = True
            found += faults(small)
            small.session.shared.appearance.presenting = False
    assert found == []


def test_every_algorithm_and_setting(small):
    small.open("empty", size="9x7", moves=8)
    search, found = small.search, []
    search.show_truth, search.show_tree, search.solution.path_form = True, True, "waypoints"
    for name in algorithms.NAMES:
        search.choose(name)
        small.press("escape", "e", "left")
        search.page = "step"
        found += faults(small)
    search.choose("astar")
    small.session.settings.change(moves=8)
    small.session.settings.change(heuristic="manhattan", weight=2.5, blocked=[(3, 3)])
    small.settle()
    small.click("Page: Rules", "Reopening", "menu: On a cheaper route")
    small.press("e")
    assert [*found, *on_each_page(small)] == []


def test_every_tool_and_comparison(small):
    small.open("walls", size="20x14")
    shared, found = small.session.shared, []
    for tab in (tab for tab in shared.tabs if "draw" in tab.pages):
        shared.tabs.show(tab)
        for tool in ("mud", "link", "fence"):
            pick_tool(shared, tool)
            found += faults(small)
    for clicks in (
        ["Compare tab", "Options"],
        ["Add a search", "Settings: 6"],
        ["Remove: 1"] * 4 + ["Overlay"],
        ["Scenes tab"],
    ):
        small.click(*clicks)
        found += faults(small)
    assert found == []
