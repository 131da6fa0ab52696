"""Graphs in Search and Compare, and the switches and numbers of both kinds of board."""

import itertools

import numpy as np
import pytest

import pathfinder as pf
from game.capture.script import read_script
from pathfinder.figures.boards.graph_figure import RING
from pathfinder.figures.boards.kinds import board_of
from pathfinder.figures.draw import glyphs
from pathfinder.figures.draw.display_list import Ground, Segments, Text, unpacked
from pathfinder.figures.geometry import Rect
from tests.app.driver import flattened

SMALL = "map: |\n  ...5...\n  ...#...\n  .S5#.G.\n  ...#...\n  .......\n"
# h is admissible, but falls by 4 along the edge from 1 to 2. One node is named 0, which is falsy.
NUMBERED = """\
start: 0
goal: 3
graph:
  directed: true
  nodes: {0: {h: 2}, 1: {h: 5}, 2: {h: 1}, 3: {h: 0}}
  edges: [[0, 1, 1], [0, 2, 3], [1, 2, 1], [2, 3, 4], [2, 0, 7]]
"""


def on_board(app, pane=0):
    """Each piece of text in a pane, with the room that its letters take."""
    app.window.refresh()
    found = []
    for item in flattened(app.window.frame.items):
        if isinstance(item, Text):
            text, (x, y) = glyphs.place(item.text, item.rect, item.font, item.align)
            ink = Rect(
                x, y - 0.72 * item.font.size, glyphs.width(text, item.font), 0.72 * item.font.size
            )
            found += [(text, ink)] * app.window.shown.panes[pane].holds(ink.centre)
    return found


def words(app, pane=0):
    return [text for text, _ in on_board(app, pane)]


def centre(app, node):
    return app.viewport().centres(app.document.board.positions([node]))[0]


def is_coloured(app, point, role):
    return np.abs(app.picture()[int(point[1]), int(point[0])] - app.rgb(role)).max() <= 3


def lattice(side, placed=True):
    nodes = np.arange(side**2).reshape(side, side)
    pairs = np.vstack([np.dstack([r[:-1], r[1:]]).reshape(-1, 2) for r in (nodes, nodes.T)])
    positions = {node: divmod(node, side) for node in range(side**2)} if placed else None
    return pf.Graph(np.column_stack([pairs, np.ones(len(pairs))]), positions)


@pytest.mark.parametrize("size", [(1024, 768), (1280, 800)])
def test_romania_is_labelled_in_full_and_no_labels_touch(app, size):
    app.resize(*size)
    app.open("romania")
    app.press("e")
    graph, labels = app.document.grid, on_board(app)
    expected = [*graph.nodes, *(f"{cost:g}" for _, _, cost in graph.edges)]
    assert {*expected, "140+253=393", "418+0=418", "h=234"} <= set(words(app))
    assert len(labels) == len(expected) + len(graph.nodes)
    (content,) = app.window.shown.content()
    for (one, first), (other, second) in itertools.combinations(labels, 2):
        assert not first.within(second).width * first.within(second).height, (one, other)
        assert first.within(content) == pytest.approx(first)
    assert content.width > 0.85 * app.window.shown.panes[0].width


def gap(ink, point):
    return np.hypot(*(np.clip(point, ink[:2], (ink.right, ink.bottom)) - point))


@pytest.mark.parametrize("size", [(1024, 640), (1280, 780), (1440, 900)])
@pytest.mark.parametrize("scene", ["romania", "admissible-and-consistent"])
def test_a_label_is_nearest_to_its_own_node_or_is_tied_to_it(app, scene, size):
    app.resize(*size)
    app.open(scene)
    for step in ("e", "b", "Compare tab"):
        app.click(step) if step.endswith("tab") else app.press(step)
        labels, nodes = on_board(app), app.document.grid.nodes
        centres = {node: centre(app, node) for node in nodes}
        lines = [i for i in flattened(app.window.frame.items) if isinstance(i, Segments)]
        thin = b"".join(line.ends for line in lines if (line.width, line.role) == (1, "ink"))
        leaders = unpacked(thin, 4).reshape(-1, 2, 2)
        names = [(text, ink) for text, ink in labels if text in centres]
        assert len(names) >= (len(nodes) if step == "e" else len(nodes) / 2)
        for name, ink in names:
            nearest = min(nodes, key=lambda node: gap(ink, centres[node]))
            own = [end for start, end in leaders if np.hypot(*(start - centres[name])) < 2]
            assert nearest == name or any(gap(ink, end) < 20 for end in own), (step, name)
        for (one, first), (other, second) in itertools.combinations(labels, 2):
            assert not first.within(second).width * first.within(second).height, (step, one, other)
        ring = app.document.board.radius(app.viewport()) + RING
        for text, ink in labels:
            is_inside = text in centres and len(text) < 4
            assert is_inside or gap(ink, centres[app.document.scene.start]) > ring, (step, text)


def test_the_replay_and_the_inspector_follow_a_graph(app):
    app.open("romania")
    app.click("Sibiu")
    assert app.search.replay.step == 2 and app.says("Took Sibiu: lowest f (393).")
    assert app.says("take the node with least g + h") and not app.says("cell")
    assert is_coloured(app, centre(app, "Fagaras"), "pale frontier")
    assert is_coloured(app, centre(app, "Craiova"), "ground")
    assert is_coloured(app, (centre(app, "Arad") + centre(app, "Sibiu")) / 2, "path")
    assert is_coloured(app, (centre(app, "Sibiu") + centre(app, "Oradea")) / 2, "frontier")
    app.hover("Fagaras")
    assert app.says("g 239 + h 176 = f 415   from Sibiu   in the frontier")
    app.send("on_mouse_leave", 0, 0)
    plain = app.count("ink")
    app.hover("frontier Oradea")
    assert (
        app.window.shown.hovered_node(app.window.ui) == "Oradea" and app.count("ink") > plain + 30
    )


def test_only_what_applies_to_a_graph_is_offered(app):
    app.open("marsh", moves=8)
    app.open("romania")
    app.click("Page: What is shown?", "Heuristic")
    assert not [name for name in app.names if name.startswith(("Moves", "Corners", "Unit", "Path"))]
    offered = [name[6:] for name in app.names if name.startswith("menu: ")]
    assert offered == ["The scene's h (default)", "Straight line", "Zero", "Landmarks", "Perfect"]
    app.click("menu: Zero", "Play tab", "Mode: Flow")
    assert app.says("A crowd needs a grid.")
    app.open("romania", moves=8)
    assert "moves=8 is for grids" in app.session.error


def test_dragging_the_goal_searches_again_and_keeps_the_h_values_for_the_old_one(app, tmp_path):
    app.open("romania")
    app.press("e")
    app.drag("Bucharest", "Neamt")
    app.click("Page: How does it choose?")
    assert app.search.run.result.cost == 824 and app.says("Straight line (default)")
    assert "The h values are for Bucharest" in app.session.message
    app.press("ctrl+s")
    app.type("moved")
    app.open(tmp_path / "moved.yaml")
    app.press("e")
    assert app.document.scene.goal == "Neamt"
    app.drag("Neamt", "Bucharest")
    assert "0+366=366" in words(app)


def test_the_truth_marks_inconsistent_edges_and_overestimates(app, write):
    app.open(write("numbered.yaml", NUMBERED))
    app.press("home", "right")
    app.hover(1)
    assert app.says("from 0") and app.says("Took 0")
    app.press("home", "h")
    middles = {pair: sum(centre(app, n) for n in pair) / 2 for pair in [(0, 1), (1, 2), (2, 3)]}
    assert [pair for pair, at in middles.items() if is_coloured(app, at, "too_high")] == [(1, 2)]
    assert "h=5 ≤ 5" in words(app)
    app.open(write("over.yaml", NUMBERED.replace("h: 5", "h: 9")))
    assert "h=9 > 5" in words(app)


def test_compare_shows_numbers_only_when_there_is_room(app, write):
    app.open(write("two.yaml", NUMBERED + "compare: [{algorithm: astar}, {algorithm: bfs}]\n"))
    app.press("e")
    assert "0+2=2" in words(app, 0) and "g=0" in words(app, 1)
    app.open("empty", size="400")
    app.click("Compare tab")
    app.press("e")
    assert not words(app, 3)
    app.send("on_mouse_scroll", *app.where(app.document.scene.start), 0, 10)
    for _ in range(2):
        app.send("on_mouse_scroll", *app.where(app.document.scene.start), 0, 10)
    assert "0" in words(app, 3)


def test_five_panes_at_1024_by_768_still_have_names_or_numbers(app, write):
    app.resize(1024, 768)
    for scene, expected in ("romania", {"Arad", "Bucharest"}), (write("a.yaml", SMALL), {"6", "8"}):
        app.open(scene)
        app.click("Compare tab")
        app.press("e")
        assert expected <= set(words(app, 3))


def test_a_small_grid_fills_the_view_and_its_numbers_grow(app, write):
    app.open(write("small.yaml", SMALL))
    app.press("e")
    (content,), pane = app.window.shown.content(), app.window.shown.panes[0]
    assert content.height > 0.98 * pane.height
    assert min(ink.height for _, ink in on_board(app)) > 0.12 * app.viewport().scale > 14


def test_a_blank_question_shows_no_answer(app, write):
    app.open(write("small.yaml", SMALL))
    app.press("e", "h")
    app.click("Page: What is shown?")
    app.send("on_mouse_scroll", *app.where("Page: What is shown?"), 0, -10)
    app.click("Blank question", "Costs", "Coordinates")
    assert sorted(words(app)) == sorted("1" * 30 + "55" + "0123456" + "01234")
    assert app.count("path") == app.count("exact") == 0
    app.open("romania")
    app.click("Blank question")
    assert "h=366" in words(app) and not app.says("418") and app.count("frontier") == 0
    app.click("Compare tab")
    assert not any(app.session.race.runs)
    app.press("space")
    assert all(app.session.race.runs)


def test_a_large_graph_is_an_image_that_a_replay_does_not_remake(app):
    app.session.show_scene(pf.Scene(lattice(70), 0, 4899, options={"algorithm": "bfs"}), None)
    app.settle()
    lit, layers = [], set()
    for share in (0.1, 0.9):
        app.click("Timeline", share=share)
        (ground,) = (item for item in flattened(app.window.frame.items) if isinstance(item, Ground))
        layers.add((ground.terrain, ground.overlay.steps))
        x, y = ((centre(app, 2415) + centre(app, 2416)) / 2).astype(int)
        lit.append(np.ptp(app.picture()[y - 1 : y + 2, x - 1 : x + 2], axis=2).max())
    assert len(layers) == 1 and lit[0] < 40 < lit[1]
    for _ in range(2):
        app.send("on_mouse_scroll", *app.where(2415), 0, 8)
    assert "2415" in words(app)


def test_a_layout_is_clear_and_repeatable_and_leaves_the_heuristic_alone(app):
    romania = pf.load("romania").grid
    graphs = [pf.Graph(romania.edges) for _ in range(2)]
    first, second = (board_of(graph).positions(romania.nodes) for graph in graphs)
    assert np.array_equal(first, second)
    app.session.show_scene(pf.Scene(graphs[0], "Arad", "Bucharest"), None)
    app.settle()
    app.click("Page: How does it choose?")
    assert app.says("Zero (default)") and not graphs[0].positions
    assert app.search.run.result.expanded == 13  # as Dijkstra does


@pytest.mark.parametrize(
    "graph",
    [
        lambda: pf.Graph([], {"A": (0, 0), "B": (0, 0), "C": (0, 0)}),
        lambda: pf.Graph([("A", "B", 1), ("C", "D", 1), ("D", "E", 1)]),
        lambda: pf.Graph([("A", "B", 1), ("B", "C", 1), ("C", "D", 1)], {"A": (0, 0), "C": (9, 0)}),
        lambda: pf.Graph([(0, leaf, 1) for leaf in range(1, 300)]),
        lambda: lattice(30, placed=False),
    ],
)
def test_a_layout_keeps_nodes_apart(graph):
    board = board_of(graph := graph())
    places = board.positions(graph.nodes) @ (1, 1j)
    assert np.partition(abs(places[:, None] - places), 1)[:, 1].min() > 0.1


def test_degrees_are_drawn_in_true_proportion():
    corners = {"A": (24.93701, 60.00012), "B": (24.95701, 60.00012), "C": (24.93701, 60.01012)}
    extent = board_of(pf.Graph([], corners)).extent
    assert extent.width == pytest.approx(extent.height, rel=0.01)


def test_a_script_names_nodes(app, write):
    shot = "shots:\n- {scene: romania, output: a.png, start: Sibiu, goal: [Iasi, Eforie], %s}\n"
    keys = "hover: Fagaras, camera: {centre: Fagaras, zoom: 2}, edits: [{start: Oradea}]"
    (take,) = read_script(write("script.yaml", shot % keys))
    list(take.shoot(app.window))
    session, pane = app.window.session, app.window.shown.panes[0]
    assert session.search.run.result.path[0] == "Oradea" and take.output.exists()
    assert session.document.board.node_at(session.camera.viewport(pane), pane.centre) == "Fagaras"
    for keys, problem in {
        "hover: Fagras": "did you mean 'Fagaras'",
        "path: smooth": "is for grids",
        "edits: [{cells: [1, 1]}]": "no cells",
    }.items():
        with pytest.raises(pf.InputError, match=problem):
            read_script(write("script.yaml", shot % keys))
