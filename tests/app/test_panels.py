"""Every panel explains itself, fits the smallest window, and shows only what applies."""

import itertools

import pytest

from game.shell.tools import pick_tool
from game.sizing import SMALLEST_LAYOUT
from pathfinder.figures.draw import glyphs
from pathfinder.figures.geometry import Rect
from pathfinder.figures.searches import algorithms
from pathfinder.formats.catalog import lessons
from tests.app.test_art import level, show

SYLLABUS = "eight-puzzle", "hanoi", "jugs", "four-corners", "getting-dressed"
LEVELS = "busy-work", "night-watch", "last-stand"
_NOT_CONTROLS = "Board", "Gallery", "Gallery scrollbar", "Grid panel scrollbar"
_NOT_CONTROLS += "Level cards", "Level cards scrollbar", "Ending"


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
    has_table = app.search.run and app.search.run.result.status == "explored"
    ignored = (*_NOT_CONTROLS, "Search panel scrollbar") if has_table else _NOT_CONTROLS
    controls = [
        control
        for control in ui.controls.all
        if control.name not in ignored and not control.name.endswith(" panel")
    ]
    found += [f"no hint: {control.name}" for control in controls if not control.hint]
    labels = [item for item in app.labels() if item.text]
    is_long_list = not tab.has_board or (app.session.tab == "grid" and tab.has_graph)
    if is_long_list or "Level cards" in app.names or has_table:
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


def also_presented(app):
    appearance, found = app.session.shared.appearance, faults(app)
    appearance.presenting = True
    found += faults(app)
    appearance.presenting = False
    return found


def on_each_page(app):
    tab = app.session.tabs.current
    for page in tab.pages or [""]:
        tab.page = page
        yield from (f"{app.session.tab} {tab.page}: {fault}" for fault in faults(app))


@pytest.mark.parametrize(
    "scene", ["marsh", "battlefield", "dungeon", "depot", "romania", "level", *SYLLABUS, *LEVELS]
)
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
            found += also_presented(small)
    assert found == []


def test_every_algorithm_and_setting(small):
    small.open("empty", size="9x7", moves=8)
    search, found = small.search, []
    search.show_truth, search.show_tree, search.solution.path_form = True, True, "waypoints"
    for name in algorithms.NAMES:
        search.choose(name)
        small.press("escape", "e", "left")
        found += also_presented(small)
    search.choose("astar")
    small.session.settings.change(moves=8)
    small.session.settings.change(heuristic="manhattan", weight=2.5, blocked=[(3, 3)])
    small.settle()
    small.click("Page: How does it choose?", "Reopening", "menu: On a cheaper route")
    small.press("e")
    assert [*found, *on_each_page(small)] == []


@pytest.mark.parametrize("size", ["20x14", "90x10"])
def test_every_tool_and_comparison(small, size):
    small.open("walls", size=size)
    shared, found = small.session.shared, []
    for tab in (tab for tab in shared.tabs if "draw" in tab.pages):
        shared.tabs.show(tab)
        for tool in ("mud", "link", "fence"):
            pick_tool(shared, tool)
            found += faults(small)
    for clicks in (
        ["Compare tab", "Options"],
        ["Add a search", "Settings: 6"],
        ["Remove: 1"] * 2,
        ["Remove: 1"] * 2 + ["Overlay"],
        ["Scenes tab"],
    ):
        small.click(*clicks)
        found += faults(small)
    assert found == []


@pytest.mark.slow
@pytest.mark.parametrize("name", lessons())
def test_every_page_of_every_lesson(small, name):
    small.open(name)
    lesson, found = small.session.shared.lesson, []
    for page in range(len(lesson.pages)):
        lesson.go_to(page)
        found += also_presented(small)
        small.press("e")
        found += also_presented(small)
    assert found == []


@pytest.mark.parametrize("tab", ["search", "compare", "squad", "scout"])
def test_space_pauses_resumes_and_runs_a_finished_replay_again(app, tab):
    app.open("empty", size="12x9")
    app.session.tab = tab
    app.settle()
    app.wait(0.5)
    replay = app.session.replay
    app.press("space")
    step = replay.step
    app.wait(0.3)
    assert 0 < replay.step == step < replay.total
    app.press("space")
    assert (replay.step, replay.direction) == (step, 1)
    for keys in (["e", "space"], ["right", "shift+space"]):
        app.press(*keys)
        assert (replay.step, replay.direction) == (0, 1)


def test_space_resumes_from_the_edit_tab_and_pauses_a_crowd(app):
    app.open("empty", size="12x9")
    app.press("right", "right")
    app.click("Grid tab")
    app.press("space")
    assert (app.session.tab, app.session.replay.step, app.session.replay.direction) == (
        "search",
        2,
        1,
    )
    app.click("Play tab", "Mode: Flow")
    app.press("space")
    assert app.session.crowd.stage.is_paused


@pytest.mark.parametrize(
    ("digit", "letters", "controls"),
    [
        ("1", "g", set()),
        ("3", "g", set()),
        ("5", "gh", {"Heuristic"}),
        ("4", "ghf", {"Heuristic", "Weight"}),
    ],
)
def test_an_algorithm_shows_only_the_letters_and_controls_that_it_uses(
    app, digit, letters, controls
):
    app.open("empty", size="40x30")
    app.press(digit, "right")
    shown = [item.text for item in app.labels() if item.text in ("g", "h", "f")]
    assert sorted(shown) == sorted(2 * letters)  # explained, and at the head of a column
    app.click("Page: How does it choose?")
    assert {"Heuristic", "Weight"} & {*app.names} == controls


def test_the_menu_offers_what_can_run_here_and_switches_the_moves_for_it(app):
    app.open("empty", size="12x9")
    app.click("Algorithm")
    assert app.says("Switches to 8-way moves") and "menu: Hierarchy" not in app.names
    app.click("menu: JPS")
    assert (app.search.run.result.algorithm, app.search.options["moves"]) == ("jps", 8)
    app.open("romania")
    app.click("Algorithm")
    assert "menu: Hierarchy" in app.names and "menu: JPS" not in app.names
