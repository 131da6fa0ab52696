"""What a new user sees, the palette of commands, and the picture of the frontier."""

import pytest

from game.views import BINDINGS
from pathfinder.figures.searches import algorithms
from pathfinder.formats.catalog import OPENING_SCENE, bundled


def controls(app):
    return [one.name for one in app.window.ui.controls.all if one.press and one.name != "Board"]


@pytest.mark.parametrize("keys", [(), ("home",), ("e",), ("1", "right")])
def test_a_new_user_sees_a_large_board_and_few_controls(newcomer, keys):
    newcomer.open(OPENING_SCENE)
    newcomer.press(*keys)
    (board,) = newcomer.window.shown.content()
    assert board.width * board.height >= 0.6 * 1366 * 768
    assert len(controls(newcomer)) <= 12
    assert {"Algorithm", "Brush", "Play", "Timeline", "More"} < set(controls(newcomer))


def test_one_sentence_says_what_is_happening(newcomer):
    newcomer.open("empty", size="12x9")
    newcomer.choose("Algorithm", "DFS")
    assert newcomer.says(algorithms.summary("dfs"))
    newcomer.press("right", "right")
    assert newcomer.says("it was added last")
    newcomer.press("e")
    result, least = newcomer.search.run.result, newcomer.session.solution.least
    assert newcomer.says(f"which costs {result.cost:g}. The cheapest costs {least:g}.")
    newcomer.press("1", "e")
    assert newcomer.says("None is cheaper.")
    newcomer.press("c")
    assert newcomer.says("Play button")


def test_a_path_that_costs_less_than_nothing_may_still_not_be_the_cheapest(newcomer, write):
    edges = "[[S, A, 1], [S, B, 2], [B, A, -5], [A, G, -2]]"
    text = f"start: S\ngoal: G\ngraph: {{directed: true, edges: {edges}}}"
    newcomer.open(write("a.yaml", text), algorithm="dijkstra")
    newcomer.press("e")
    assert newcomer.says("which costs -1. The cheapest costs -5.")


def test_the_rest_is_one_click_away_and_stays_open(newcomer):
    newcomer.click("Algorithm")
    menu = [name.removeprefix("menu: ") for name in newcomer.names if name.startswith("menu: ")]
    assert menu[:5] == ["BFS", "DFS", "Dijkstra", "A*", "Greedy"]
    newcomer.press("escape")
    newcomer.click("More")
    newcomer.restart()
    pages = [name for name in newcomer.names if name.startswith("Page: ")]
    assert len(pages) == 5 and all(name.endswith("?") for name in pages)
    newcomer.click("Less")
    newcomer.restart()
    assert "Speed" not in newcomer.names


def test_the_palette_finds_settings_other_tabs_and_scenes(newcomer):
    newcomer.open(OPENING_SCENE)
    newcomer.command("8-way")
    newcomer.command("weight")
    newcomer.type("2.5")
    assert newcomer.search.run.options.items() >= {"moves": 8, "weight": 2.5}.items()
    newcomer.command("speed")
    newcomer.type("3")
    assert newcomer.session.replay.speed == 3
    newcomer.command("queue stack")
    assert newcomer.session.lesson.number == 1
    newcomer.command("scene empty")
    newcomer.command("caves winding")
    assert (newcomer.session.tab, newcomer.session.editor.recipe["kind"]) == ("grid", "caves")
    newcomer.command("undo")
    assert newcomer.document.grid.costs.all() and not newcomer.session.appearance.is_detailed


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("diagonal", "Moves: 8-way"), ("reset", "Reset grid"), ("next lesson", "Next page"),
        ("quiz", "Go to Practice"), ("clear walls", "Reset grid"), ("a*", "Algorithm: A*"),
        ("uniform cost", "Algorithm: Dijkstra"), ("open list", "Lesson: The queue and the stack"),
    ],
)  # fmt: skip
def test_the_palette_puts_the_likeliest_command_first(newcomer, typed, first):
    newcomer.press("ctrl+k")
    newcomer.type(typed, "")
    assert newcomer.session.dialog.found[0].text == first


def test_drawing_on_the_opening_scene_searches_again_even_during_a_replay(newcomer):
    newcomer.open(OPENING_SCENE)
    newcomer.drag((10, 13), (10, 15))
    assert newcomer.search.run.result.found and newcomer.session.replay.at_end


def test_a_hint_waits_for_the_pointer_to_move_after_a_click(newcomer):
    newcomer.open("fan-and-snake")
    newcomer.click("Next")
    newcomer.wait(2)
    assert "Tell me" in newcomer.names and not newcomer.says("Show the answer")
    newcomer.hover("Previous")
    newcomer.dwell("Tell me")
    assert newcomer.says("Show the answer")


def test_the_palette_follows_arrows_clicks_and_escape(newcomer):
    newcomer.click("Find a command")
    newcomer.type("algorithm first", "down enter")
    assert newcomer.search.options["algorithm"] == "dfs" and not newcomer.session.dialog
    newcomer.command("xyzzy")
    assert newcomer.says("Nothing matches")
    newcomer.press("ctrl+a")
    newcomer.type("theme", "")
    newcomer.click("command: Light or dark theme (T)")
    assert newcomer.session.appearance.theme == "light"
    newcomer.press("ctrl+k", "escape")
    assert not newcomer.session.dialog


def test_the_palette_has_every_key_button_and_bundled_scene(app):
    app.open("dungeon")
    app.press("ctrl+k")
    commands = app.session.dialog.commands
    app.press("escape")
    texts, hints = {one.text for one in commands}, {one.hint for one in commands}
    tabs = app.session.tabs
    for binding in (
        one for group in BINDINGS.values() for one in group if any(map(one.when, tabs))
    ):
        assert set(binding.commands) <= texts
    assert set(bundled()) <= {one.more.split()[0] for one in commands if one.more}
    for tab in (app.search, *(one for one in tabs if one.edits_scene)):
        tabs.show(tab)
        for page in tab.pages:
            tab.page = page
            app.settle()
            panel = [one for one in app.window.ui.controls.all if one.area and one.take_key]
            own = {
                one.hint for one in panel if not one.name.startswith(("Page", "frontier", "row"))
            }
            menus = {one.hint for one in panel if any(t.startswith(f"{one.name}: ") for t in texts)}
            assert own - menus - {"Click to type a value"} <= hints


@pytest.mark.slow
@pytest.mark.parametrize("scene", ["romania", "eight-puzzle", "wires"])
def test_no_command_fails(app, scene):
    app.open(scene)
    app.press("ctrl+k")
    skipped = "Scene: ", "Lesson: ", "Level: ", "Save ", "Quit", "Algorithm: I", "Today", "Copy"
    texts = [one.text for one in app.session.dialog.commands if not one.text.startswith(skipped)]
    for text in texts:
        app.session.notices.dialog = None
        app.session.files.load(scene, app.session.storage.flags_for(scene))
        app.settle()
        app.window.find_command()
        for command in [one for one in app.session.dialog.commands if one.text == text][:1]:
            command.action()
        app.settle()
        assert not app.session.error.startswith("Unexpected"), text


def entries(app):
    """The height of each name in the panel."""
    names = ((item.text, item.rect) for item in app.labels() if len(item.text) == 1)
    return {text: rect.y for text, rect in names if text.isupper()}


@pytest.mark.parametrize(
    ("key", "holder", "order", "enters_from_above"),
    [("1", "A QUEUE", "ABCD", False), ("2", "A STACK", "ACDB", True)],
)
def test_entries_enter_and_leave_at_the_right_ends(newcomer, key, holder, order, enters_from_above):
    newcomer.open("queue-and-stack")
    newcomer.press(key, "right")
    newcomer.wait(1)
    before = entries(newcomer)
    newcomer.press("right")
    newcomer.wait(0.1)
    moving = entries(newcomer)
    newcomer.wait(1)
    after = entries(newcomer)
    assert newcomer.says(holder) and "".join(sorted(after, key=after.get)) == order
    assert after["A"] < moving["A"] < before["A"]
    assert (moving["C"] < after["C"]) == enters_from_above and moving["C"] != after["C"]


def test_a_priority_queue_is_in_the_order_of_its_numbers(newcomer):
    newcomer.open("dijkstras-table")
    newcomer.search.show_table = False
    newcomer.press("right", "right")
    newcomer.wait(1)
    after = entries(newcomer)
    assert newcomer.says("A PRIORITY QUEUE") and "".join(sorted(after, key=after.get)) == "BACD"
