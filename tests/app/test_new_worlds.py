"""Editing hexes, links, fences and blocks, and the controls for what a unit is asked."""

import math
from pathlib import Path

import numpy as np
import pytest
from arcade import key

import pathfinder as pf
from game.capture.script import read_script
from game.model import document as document_module
from pathfinder.figures.staging import with_edit
from pathfinder.worlds.hexes import HEX_LAYOUTS
from tests.app.driver import RIGHT, Spot
from tests.app.test_random_input import grid_facts


def lay_out_as(app, layout):
    kind = "rows" if layout and layout.endswith("r") else "columns"
    app.click("Cells", f"menu: Hexes in {kind}, {layout}" if layout else "menu: Squares")


def editing(app, layout=None):
    app.open("empty", size="12x9")
    app.click("Grid tab")
    if layout:
        lay_out_as(app, layout)
    return app.document


def side(app, a, b):
    """Just inside the first of two neighbours."""
    return Spot(*np.average(app.document.board.positions([a, b]), 0, (0.6, 0.4)))


def cost(app, start, goal):
    return pf.search(app.document.grid, start, goal).cost


def saved(app, name="mine"):
    app.press("ctrl+shift+s")
    app.type(name)
    return pf.load(f"{name}.yaml")


@pytest.mark.parametrize("layout", HEX_LAYOUTS)
def test_hexes_are_generated_and_painted_as_hexes(app, layout):
    document = editing(app, layout)
    assert document.grid.hex == layout and not document.unsaved
    app.click("Hills")
    app.enter("Width", 13)
    assert grid_facts(document.scene) == grid_facts(pf.generate("hills", 13, 9, hex=layout))
    app.press("bracketright", "bracketright")
    for centre in ((4, 4), (9, 3)):
        app.click(centre)
        patch = pf.reachable(pf.Grid(np.ones((9, 13)), hex=layout), centre, 1).cells
        assert sorted(np.argwhere(document.grid.costs.T == 0).tolist()) == sorted(patch.tolist())
        app.press("ctrl+z")


@pytest.mark.parametrize("layout", [None, "odd-r", "even-q"])
def test_a_fence_that_is_dragged_across_the_grid_leaves_no_gap(app, layout):
    document = editing(app, layout)
    app.press("n")
    stroke = Spot(3.2, -0.4), Spot(4, 3), Spot(6.9, 3.4), Spot(5.6, document.board.extent.bottom)
    app.drag(*stroke)
    assert cost(app, (1, 1), (10, 7)) == cost(app, (10, 7), (1, 1)) == math.inf
    assert document.grid.costs.all()
    app.drag(*stroke, button=RIGHT)
    assert not document.grid.fences


@pytest.mark.parametrize(
    ("x", "rows"), [(4.4, (-0.4, 8.4)), (4.4, (8.4, -0.4)), (4.6, (-0.4, 8.4))]
)
def test_a_one_way_fence_is_crossed_from_the_side_where_it_was_begun(app, x, rows):
    document = editing(app)
    app.click("Tool: Fence", "One way")
    app.drag(Spot(x, rows[0]), Spot(4.7, 4.2), Spot(4.3, rows[1]))
    near, far = (4, 5) if x < 4.5 else (5, 4)
    assert sorted(document.grid.fences) == [((far, y), (near, y)) for y in range(9)]


def test_links_have_a_cost_and_a_direction(app):
    document = editing(app)
    app.click("Tool: Link")
    app.enter("Link cost", 0.5)
    app.drag((1, 1), (5, 5), (9, 7))
    assert document.scene.start == (1, 1) and cost(app, (9, 7), (1, 1)) == 0.5
    app.click("One way")
    app.drag((9, 7), (1, 1))
    assert document.grid.links == [((9, 7), (1, 1), 0.5)]
    app.click((3, 3))
    assert app.says("drag from one cell to another")
    app.drag((1, 1), button=RIGHT)
    assert not document.grid.links


def draw_everything(app):
    """Yields after each edit."""
    app.press("m")
    app.enter("Mud cost", 0.25)
    yield app.drag((2, 5), (4, 5), modifiers=key.MOD_SHIFT)
    app.press("l")
    yield app.drag((2, 2), (8, 2))
    app.press("n")
    yield app.click(side(app, (5, 3), (6, 3)))
    app.press("k")
    yield app.drag((7, 6), (9, 6))
    app.press("w")


@pytest.mark.parametrize("large_from", [300_000, 3])
def test_no_edit_loses_another_and_each_can_be_undone(app, monkeypatch, large_from):
    monkeypatch.setattr(document_module, "_LARGE_EDIT", large_from)
    document = editing(app, "odd-r")
    history = [grid_facts(document.scene)]
    history += [grid_facts(document.scene) for _ in draw_everything(app)]
    app.click("Shape: Rectangle")
    for edit in (lambda: app.drag((3, 0), (8, 0)), lambda: app.enter("Width", 9)):
        edit()
        history.append(grid_facts(document.scene))
    grid = document.grid
    assert (grid.hex, grid.costs[5, 3], grid.costs[0, 4]) == ("odd-r", 0.25, 0)
    assert (len(grid.links), len(grid.fences), document.blocked) == (2, 2, ((7, 6), (8, 6)))
    assert grid_facts(saved(app)) == history[-1]
    app.drag((0, 0), (8, 8), button=RIGHT)
    history.append(grid_facts(document.scene))
    assert history[-1][:6] == (np.uint8, np.ones((9, 9)).tolist(), "odd-r", [], [], ())
    for chord, states in (("ctrl+z", history[-2::-1]), ("ctrl+y", history[1:])):
        for expected in states:
            app.press(chord)
            assert grid_facts(document.scene) == expected


def test_a_draft_and_an_export_say_or_keep_everything(app):
    document = editing(app, "even-q")
    list(draw_everything(app))
    app.wait(1.1)
    assert grid_facts(pf.load(app.session.storage.draft)) == grid_facts(document.scene)
    app.press("ctrl+shift+s")
    app.type("costs.npy")
    assert "without hexes, links or fences" in app.session.message and document.unsaved


def test_another_layout_asks_before_it_removes_a_fence(app):
    document = editing(app, "odd-r")
    app.press("n")
    app.click(side(app, (4, 3), (5, 4)), side(app, (4, 3), (5, 3)))
    lay_out_as(app, None)
    assert app.says("Remove 1 fence?")
    app.click("answer: Remove")
    assert (document.grid.hex, len(document.grid.fences)) == (None, 2)
    app.press("ctrl+z")
    assert (document.grid.hex, len(document.grid.fences)) == ("odd-r", 4)


def test_a_generators_slider_keeps_the_links_of_its_file(app):
    Path("a.yaml").write_text(
        "{generate: {kind: hills, width: 9, height: 9}, links: [[[0, 0], [3, 3], 2]],"
        " search: {blocked: [[2, 2], [8, 8]]}}"
    )
    app.open("a.yaml")
    app.click("Grid tab")
    app.enter("Width", 6)
    assert len(app.document.grid.links) == 2 and app.document.blocked == ((2, 2),)


def test_the_units_settings_are_searched_with_and_saved(app):
    app.open("depot")
    app.click("Page: What moves?")
    assert app.says("0.22 m")
    for name, value in {"Radius": 0.12, "Margin": 0, "Stop within": 2, "Range": 7.5}.items():
        app.enter(name, value)
    app.click("Fewest turns", "Pick blocked", (30, 7))
    app.press("space")
    moving = {"moves": 8, "radius": 1.2, "blocked": ((30, 7),)}
    options = moving | {"algorithm": "astar", "within": 2, "fewest_turns": True}
    scene = saved(app)
    assert (scene.options, scene.range) == (options, 7.5)
    expected = pf.search(scene.grid, scene.start, scene.goal, **options)
    assert np.array_equal(app.search.run.result.path, expected.path)
    area = pf.reachable(scene.grid, scene.start, 7.5, **moving)
    assert np.array_equal(app.session.reach.area.cells, area.cells)
    app.press("e")
    app.click("Page: Why this step?")
    assert app.says("It is within 2 moves of the goal.")


def test_resizing_a_robots_map_keeps_its_metres(app):
    app.open("depot")
    before = app.document.scene.frame.to_metres((6, 6))
    app.click("Grid tab")
    app.enter("Height", 12)
    assert np.allclose(saved(app).frame.to_metres((6, 6)), before)


def test_a_search_that_cannot_begin_says_why(app):
    app.open("depot")
    app.click("Page: What moves?")
    app.enter("Radius", 0.75)
    app.press("space")
    assert app.says("the start (6, 6) is on a wall, or within the radius")


def test_a_robot_keeps_its_radius_from_a_fence_that_is_drawn(app):
    app.open("depot")
    app.press("space")
    x, y = max(app.search.run.result.path[5:-5].tolist())
    app.press("n")
    app.drag(Spot(x + 0.5, y - 1), Spot(x + 0.5, y + 1))
    app.press("space")
    assert app.document.grid.fences and [x, y] not in app.search.run.result.path.tolist()


def test_what_cannot_be_combined_is_refused_by_name(app):
    app.open("depot")
    app.click("Page: What moves?", "Fewest turns")
    assert "Unit size" not in app.names
    app.press("1")
    assert "fewest_turns cannot be used with bfs" in app.session.message
    assert (app.search.options["unit_size"], app.search.options["algorithm"]) == (1, "astar")


def test_a_world_sets_aside_what_it_cannot_take_and_says_so(app):
    app.open("empty", size="12x9", moves=8, algorithm="theta")
    app.click("Grid tab")
    lay_out_as(app, "odd-q")
    assert "goes without 8-way moves" in app.session.message
    app.press("space")
    assert app.search.run.result.found and "Moves: 8-way" not in app.names
    app.click("Algorithm")
    assert "menu: Two-way" in app.names and "menu: Theta*" not in app.names
    app.press("escape")
    app.session.settings.change(algorithm="theta")
    app.press("h")
    assert app.search.truth.report.admissible
    app.session.settings.change(heuristic="manhattan")
    app.click("Page: Which wins?")
    assert app.says("the manhattan heuristic is for squares") and not app.session.error
    app.press("ctrl+z")
    assert app.search.options["moves"] == 8
    app.open("battlefield", moves=8)
    assert "moves=8 is for squares" in app.session.error


def test_theta_is_held_against_the_best_path_of_eight_moves(app):
    app.open("empty", size="12x9", algorithm="theta")
    app.press("e")
    straight, steps = math.hypot(9, 6), 3 + 6 * math.sqrt(2)
    assert app.says(f"1 line  ·  {1 - straight / steps:.1%} shorter than A*")
    app.press("home", "right", "right")
    assert app.says("got a straight line from (1, 1)")


def test_blocked_nodes_follow_the_edits_of_a_graph(app):
    app.open("romania")
    app.press("k")
    app.click("Sibiu", "Zerind")
    app.press("space")
    assert app.search.run.result.path[1] == "Timisoara"
    app.click("Grid tab")
    edits = app.session.tabs.current.graph
    edits.rename("Sibiu", "Hermannstadt")
    edits.delete_node("Zerind")
    app.click("Tool: Block", "Oradea")
    assert saved(app).options["blocked"] == ("Hermannstadt", "Oradea")


def test_a_page_has_its_own_blocked_cells_and_the_scene_keeps_the_users(app):
    Path("a.yaml").write_text(
        "description: A\nmap: |\n  S...\n  ....\n  ...G\nsearch: {blocked: [[1, 1]]}\n"
        "stops: [{caption: B, search: {blocked: [[2, 1]]}}]"
    )
    app.open("a.yaml")
    app.click("Next")
    assert app.search.options["blocked"] == ((2, 1),) and app.session.lesson.is_true
    app.click("Previous")
    app.press("k")
    app.click((3, 0))
    scene = saved(app)
    assert scene.options["blocked"] == ((1, 1), (3, 0))
    assert scene.stops[0]["search"]["blocked"] == ((2, 1),)


def test_a_users_heuristic_heads_for_where_the_search_will_stop(app):
    Path("h.py").write_text("def heuristic(c, goal):\n    return abs(c[0] - goal[0])\n")
    app.open("battlefield", heuristic="h.py")
    run = app.search.run
    assert run.trace.at(run.result.expanded).cell(tuple(run.result.path[-1])).h == 0


def test_a_script_shows_a_range_and_its_edits_keep_the_world(tmp_path):
    (tmp_path / "s.yaml").write_text(
        "shots: [{scene: dungeon, output: a.svg, range: 3, edits: [{cells: [2, 1], cost: 0.5}]}]"
    )
    (take,) = read_script(tmp_path / "s.yaml")
    session, before = take._set_up(None), pf.load("dungeon").grid
    grid = session.document.grid
    assert (grid.links, grid.fences, grid.costs[1, 2]) == (before.links, before.fences, 0.5)
    assert session.reach.area.costs.max() == 3 and 0.5 in session.reach.area.costs
    assert with_edit(pf.load("battlefield"), take.look.edits[0]).grid.hex == "odd-r"
