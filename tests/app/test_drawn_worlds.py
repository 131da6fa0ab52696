"""How hexes, any costs, links, fences and a query's marks are drawn, and how units move on them."""

from xml.etree import ElementTree

import numpy as np
import pytest

import pathfinder as pf
from game.entities.crowd import Crowd, Flow
from game.stage.stage import Stage
from pathfinder.figures.boards.kinds import board_of
from pathfinder.figures.boards.numerals import brief
from pathfinder.figures.draw.display_list import Box, Ground, Segments, Shading, Text, unpacked
from pathfinder.figures.draw.terrain import CostShades
from pathfinder.figures.geometry import Rect, Viewport
from pathfinder.figures.svg.document import DENSITY, document
from pathfinder.worlds.hexes import HEX_LAYOUTS
from tests import oracle
from tests.app.driver import Spot, flattened
from tests.app.test_figures import numbers, rgb, svg_colours, tagged

LAYOUTS = None, *HEX_LAYOUTS


def show(app, grid, start, goal, **keys):
    pf.save(pf.Scene(grid, start, goal, **keys), "scene.yaml")
    app.open("scene.yaml")
    app.session.solution.play(at_end=True)
    app.session.sync()
    app.settle()


def items(app, kind, role=None):
    app.window.refresh()
    found = [item for item in flattened(app.window.frame.items) if isinstance(item, kind)]
    return [item for item in found if role is None or item.role == role]


def strokes(app, role):
    """Rows of two positions on the board."""
    points = np.vstack(
        [np.empty((0, 2)), *(unpacked(s.ends, 2) for s in items(app, Segments, role))]
    )
    return np.column_stack(app.viewport().position(points.T)).reshape(-1, 2, 2) - 0.5


def hover(app, cell):
    app.hover(Spot(*app.document.board.positions(cell)[0]))


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_pointer_finds_the_cells_and_sides_that_the_library_means(layout):
    board, viewport = (
        board_of(grid := pf.Grid(np.ones((7, 8)), layout)),
        Viewport(Rect(0, 0, 9, 9), 30, 7, 3),
    )
    for cell in (3, 3), (4, 4), (3, 4):
        neighbours = pf.reachable(grid, cell, 1).cells[1:]
        assert len(neighbours) == (6 if layout else 4)
        for other in map(tuple, neighbours.tolist()):
            here, there = viewport.centres(board.positions([cell, other]))
            assert board.side_at(viewport, 0.52 * here + 0.48 * there) == (cell, other)
            assert board.side_at(viewport, 0.48 * here + 0.52 * there) == (other, cell)
        for end in np.ndindex(8, 7):
            line = board.cells_between(cell, end)
            assert len(line) == pf.search(grid, cell, end).steps + 1 and tuple(line[-1]) == end
            assert np.allclose(np.hypot(*np.diff(board.positions(line), axis=0).T), 1)
        if layout:
            assert {*map(tuple, board.brush(cell, 5))} == {
                *map(tuple, pf.reachable(grid, cell, 2).cells)
            }
    assert (
        board.cell_at(viewport, (-50, -50)) < (0, 0) and board.side_at(viewport, (-50, -50)) is None
    )


@pytest.mark.parametrize(
    ("layout", "side"), [*((layout, 9) for layout in HEX_LAYOUTS), ("odd-r", 140), ("even-q", 2000)]
)
def test_both_back_ends_draw_each_hex_where_the_pointer_finds_it(app, layout, side):
    dice = np.random.default_rng(0)
    costs = dice.choice([0, 1, 1, 1, 4, 9], (side // 9 if side > 999 else side, side))
    costs[0, 0] = costs[5, 5] = 1
    app.session.show_scene(pf.Scene(pf.Grid(costs, layout), (0, 0), (5, 5)), None)
    app.click("Grid tab")
    app.resize(800, 600)
    ground, board, frame = items(app, Ground)[0], app.document.board, app.window.frame
    frame = frame._replace(items=(frame.items[0], ground))
    svg = ElementTree.fromstring(document(frame, frame.screen))
    picture = np.asarray(app.window.renderer.image(frame, DENSITY)).astype(int)
    cells = dice.integers(0, costs.shape[::-1], (300, 2))
    # Near a corner, where a square of the same area would not reach.
    corners = board.tiling.corners[dice.integers(0, 6, 300)] * (0.85 if side == 9 else 0)
    pixels = np.floor(ground.viewport.centres(board.positions(cells) + corners) * DENSITY).astype(
        int
    )
    seen, points = picture[pixels[:, 1], pixels[:, 0]], (pixels + 0.5) / DENSITY
    if side == 9:
        assert [board.node_at(ground.viewport, p) for p in points.tolist()] == [*map(tuple, cells)]
        hexes = [
            (np.cumsum(np.reshape(numbers(outline), (6, 2)), axis=0).mean(axis=0), rgb(path))
            for path in svg.iterfind(".//*[@shape-rendering]/*")
            for outline in path.get("d").split("z")[:-1]
        ]
        middles, fills = map(np.array, zip(*hexes, strict=True))
        written = fills[np.linalg.norm(points[:, None] - middles, axis=2).argmin(axis=1)]
        assert len(hexes) == costs.size and not tagged(svg, "image")
    else:
        written = svg_colours(svg, points)[:, :3]
    if side < 999:
        assert ((abs(seen - app.rgb("wall")).max(axis=1) < 9) == (costs[*cells.T[::-1]] == 0)).all()
    assert (abs(seen - written).max(axis=1) < 9).mean() >= (1 if side < 999 else 0.6)


@pytest.mark.parametrize(
    "costs",
    [
        np.geomspace(0.001, 1e6, 40), np.linspace(1000, 1001, 40), np.linspace(0.2, 0.3, 40),
        np.append(np.linspace(1, 2, 39), 1e6), np.linspace(300, 4200, 40),
    ],
)  # fmt: skip
def test_any_range_of_costs_shows_its_relief(costs):
    row = pf.Grid([[0, *costs]]).costs
    (wall, *shades), slowness = CostShades.of(row).shade(row)[0], CostShades.of(row).slowness(row)
    solid, mud = np.transpose(shades).astype(int)
    assert wall[0] == 255 and not solid.any() and (mud[0], mud[-1]) == (0, 255)
    assert np.diff(mud).min() >= 2 and slowness.min() == 1 and slowness.max() == pytest.approx(9)


def test_shades_follow_edits_and_a_fraction_leaves_the_rest_as_it_was():
    board = board_of(grid := pf.Grid([[1, 2, 9, 0, 1]]))
    assert (usual := board.terrain.level(0)[0, :4, 1].tolist()) == [0, 55, 215, 0]
    for cost in 2.5, 4.5, 1e6, 0.001, 1:
        grid.set_cost([(4, 0)], cost)
        board.note_edit((4, 0, 5, 1))
        assert np.array_equal(shades := board.terrain.level(0), board_of(grid).terrain.level(0))
        assert (shades[0, :4, 1].tolist() == usual) == (1 <= cost < 9)


def test_costs_of_any_size_are_printed_and_read_out(app):
    show(app, pf.Grid([[0.001, 0.25, 2.5], [340.5, 12_345, 1e6]]), (0, 0), (1, 0))
    app.session.settings.switch(costs=True)
    assert {"0.001", "0.25", "2.5", "340", "12.3k", "1M"} <= {text for text, _, _ in app.texts()}
    for cell, words in ((0, 0), "cost 0.001 "), ((2, 1), "cost 1,000,000"), ((0, 1), "340.5"):
        app.hover(cell)
        assert app.says(words)
    assert [brief(n, 1) for n in (0, 999.6, 47.2, 3e-7, np.inf)] == ["0", "1k", "47", "3e-7", "∞"]


@pytest.mark.parametrize("form", ["cells", "smooth"])
def test_a_path_jumps_a_link_and_so_does_its_walker(app, form):
    grid = pf.Grid([[1, 1, 1, 0, 0, 0, 1, 1, 1]] * 3)
    grid.link((2, 1), (6, 1), 7.5, one_way=True)
    grid.link((6, 1), (8, 1), 99)  # which the path walks along, and does not take
    app.session.solution.path_form = form
    show(app, grid, (0, 1), (8, 1))
    lines = strokes(app, "path")[..., 0]
    assert lines[lines[:, 0] != lines[:, 1]].round(3).tolist() == [[0, 2], [6, 8]]
    assert ((lines > 3) & (lines < 5)).sum() > 10  # dots
    walker, visited = app.session.solution.walker, []
    for walker.walked in np.linspace(0.001, 1, 200):
        visited.append(walker.position[0])
    assert not [x for x in visited if 2 < x < 6] and visited[-1] == 8
    letters = [(t.text, t.role) for t in items(app, Text) if t.role in ("ground", "link")]
    letters = [letter for letter in letters if letter[0].isalpha()]
    assert letters == [("A", "ground"), ("A", "link"), ("B", "ground"), ("B", "ground")]
    assert app.says("7.5") and app.says("link")
    app.hover((6, 1))
    assert app.says("one-way link A from (2, 1)") and app.says("link B to (8, 1) costs 99")


def test_hundreds_of_links_show_only_their_ends_until_one_is_pointed_at(app):
    grid = pf.Grid(np.ones((60, 60)))
    ends = np.random.default_rng(0).permutation(list(np.ndindex(60, 60)))[:600].reshape(-1, 2, 2)
    for a, b in ends:
        grid.link(a, b, 500)
    show(app, grid, (0, 0), (1, 0))
    assert len(dots := strokes(app, "link")) == 600 and np.allclose(dots[:, 0], dots[:, 1])
    app.hover(tuple(ends[7, 0]))
    curve = np.array([line for line in strokes(app, "link") if not np.allclose(*line)])
    assert np.allclose([curve[0, 0], curve[-1, 1]], ends[7]) and app.says("link H to")


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_fence_lies_on_its_side_and_points_the_way_that_is_open(app, layout):
    grid = pf.Grid(np.ones((4, 4)), layout)
    grid.fence((1, 1), (2, 1), one_way=True)
    show(app, grid, (0, 0), (0, 3))
    side, *head = strokes(app, "fence")
    barred, allowed = app.document.board.positions([(1, 1), (2, 1)])
    reach = np.hypot(*app.document.board.tiling.corners[0])
    assert np.allclose([np.hypot(*(side - middle).T) for middle in (barred, allowed)], reach)
    assert (head[0][1] - head[0][0]) @ (barred - allowed) > 0 and app.says("fence (arrow: one-way)")
    app.document.grid.fence((2, 1), (1, 1))
    app.document.board.note_passages()
    assert len(strokes(app, "fence")) == 1 and not app.says("one-way")


def test_a_range_and_blocked_cells_are_marked_and_explained(app):
    app.open("battlefield")
    scene, board = app.document.scene, app.document.board
    area = pf.reachable(scene.grid, scene.start, 5, blocked=scene.options["blocked"])
    [tint] = [ground.overlay for ground in items(app, Ground) if ground.overlay.tint == "range"]
    assert {*map(tuple, np.argwhere(tint.values.level(0).T))} == {*map(tuple, area.cells)}
    crosses = strokes(app, "blocked").mean(axis=1)[::2]
    assert np.allclose(crosses, board.positions(scene.options["blocked"]))
    hover(app, area.cells[-1])
    assert app.says("in range for 5")
    hover(app, (9, 3))
    assert app.says("cost 1   blocked")


def test_a_graph_shows_its_blocked_nodes_and_its_range(app):
    app.open("romania", blocked=["Sibiu"])
    app.session.settings.range = 150
    app.wait(0.05)
    positions = app.document.board.positions
    assert np.allclose(strokes(app, "blocked").mean(axis=1), positions(["Sibiu"]))
    reached = positions(["Arad", "Zerind", "Timisoara", "Oradea"])
    assert np.allclose(strokes(app, "pale range")[:, 0], reached)
    app.hover("Oradea")
    assert app.says("in range for 146")


def test_a_robot_has_its_true_size_and_its_walls_follow_edits(app):
    app.open("depot")
    assert {
        round(box.rect.width / app.viewport().scale, 6) for box in items(app, Box, "clear start")
    } == {4.4}
    for cell in (30, 20), (1, 20), (45, 3):
        app.drag(cell, (cell[0] + 1, cell[1]))
        [tint] = [g.overlay.values for g in items(app, Ground) if g.overlay.shading == Shading.TINT]
        own, raised = app.document.grid.costs, pf.inflate(app.document.grid, 2.2, 2).costs
        opacity = tint.level(0)
        assert not own[cell[::-1]] and np.array_equal(opacity > 200, (raised == 0) & (own > 0))
        assert np.array_equal((opacity > 0) & (opacity < 200), raised > own)


def test_theta_draws_a_line_to_each_parent_and_is_walked_in_straight_lines(app):
    show(app, pf.Grid(np.ones((5, 9))), (0, 0), (8, 3), options={"algorithm": "theta"})
    assert strokes(app, "path").round(3).tolist() == [[[0, 0], [8, 3]]]
    app.session.solution.walker.walked = 0.3
    x, y = app.session.solution.walker.position
    assert 0 < x < 8 and y == pytest.approx(3 * x / 8)
    waiting = app.search.moment.upcoming(99)
    lines = strokes(app, "frontier").round(3).tolist()
    assert sorted(lines) == sorted([[*s.parent], [*s.cell]] for s in waiting) and len(lines) > 5


def test_a_reopened_cell_is_in_the_frontier_again(app):
    options = {"algorithm": "astar", "weight": 3, "convention": pf.Convention(reopen=True)}
    grid = pf.Grid(np.random.default_rng(7).integers(1, 9, (9, 9)))
    show(app, grid, (0, 0), (8, 8), options=options)
    trace, again = app.search.run.trace, 0
    for step in range(trace.result.expanded):
        app.search.replay.seek(step)
        overlay = items(app, Ground)[0].overlay
        waiting = (overlay.steps.level(0) > step) & (overlay.others.level(0) <= step)
        assert {*map(tuple, np.argwhere(waiting.T))} == {*map(tuple, trace.at(step).frontier)}
        again += (trace.expanded_at[waiting] <= step).sum()
    assert again


def test_thumbnails_show_hexes_passages_and_what_a_query_adds(app):
    app.click("Scenes tab")
    cards = {card.source: card.thumbnail for card in app.session.tabs.current.others}
    counts = {name: {s.role: len(s.ends) for s in card.strokes} for name, card in cards.items()}
    assert (counts["dungeon"]["fence"], counts["dungeon"]["link"]) == (9, 6)
    assert counts["battlefield"]["blocked"] == 5
    width, height = cards["battlefield"].size
    assert width / height == pytest.approx(18.5 / 9.81, 0.02)
    app.resize(1280, 1200)
    assert (abs(app.picture() - app.rgb("clearance")).max(axis=2) < 16).sum() > 100


def walled_and_fenced(layout):
    dice = np.random.default_rng(2)
    grid = pf.Grid(dice.uniform(0.001, 0.004, (12, 12)) * (dice.random((12, 12)) > 0.12), layout)
    cells = dice.integers(1, 11, (70, 2))
    for cell, around in zip(cells, board_of(grid).tiling.neighbours(cells), strict=True):
        grid.fence(cell, dice.choice(around), one_way=dice.random() < 0.3)
    grid.set_cost([(0, 0), (1, 1), (10, 10)], 0.001)
    grid.link((10, 10), (1, 1), 0, one_way=True)
    return grid


@pytest.mark.parametrize("flees", [False, True])
@pytest.mark.parametrize(
    ("layout", "options"), [("odd-r", {}), ("even-q", {}), (None, {"moves": 8})]
)
def test_the_crowd_keeps_off_walls_and_blocked_cells(layout, options, flees):
    grid, options = walled_and_fenced(layout), options | {"blocked": [(5, 5), (6, 2)]}
    stage, tiling = Stage(crowd := Crowd()), board_of(grid).tiling
    crowd.follow(Flow.of(pf.Scene(grid, (1, 1), (0, 0)), options, flees), 30)
    for _ in range(200):
        stage.update(0.05)
        cells = oracle.cells_of(tiling.cells_at(crowd.positions + 0.5))
        assert all(grid.costs[y, x] and (x, y) not in options["blocked"] for x, y in cells)
    assert crowd.arrived > 10


def test_the_flee_switch_turns_the_crowd_round(app):
    app.open("empty")
    app.click("Play tab", "Mode: Flow", "Flee")
    before = app.session.crowd.units.positions.mean(axis=0).sum()
    app.wait(0.5)
    assert app.session.crowd.units.positions.mean(axis=0).sum() < before - 1 and app.says("Escaped")


def test_the_crowd_stops_within_reach_of_a_blocked_goal_or_says_why_not(app):
    app.open("battlefield")
    app.click("Play tab", "Mode: Flow")
    app.wait(0.5)
    crowd = app.session.crowd
    ends = {*map(tuple, np.argwhere(crowd.units.flow.distance.T == 0).tolist())}
    assert ends == {(15, 4), (16, 4), (14, 5), (16, 5), (15, 6), (16, 6)}
    assert crowd.units.arrived and not app.says("No unit has a way")
    app.enter("Stop within", 0)
    assert app.says("No unit has a way")


def test_the_edit_tab_explains_blocks_and_the_range(app):
    app.open("battlefield")
    app.click("Grid tab")
    assert app.says("blocked (×)") and app.says("in range")
