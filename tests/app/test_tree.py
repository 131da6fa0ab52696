"""The search tree beside the board."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pathfinder as pf
from bench.monkey import window_point
from pathfinder.figures.draw.display_list import Box, Triangle
from pathfinder.figures.tree.tidy import tidy
from pathfinder.tracing.tree import SearchTree
from tests.app.driver import flattened


def room(app):
    return app.window.ui.controls.all[app.names.index("Search tree")].rect


def written(app):
    return [(text, rect) for text, rect, _ in app.texts() if room(app).holds(rect.centre)]


def words(app):
    return [text for text, _ in written(app)]


def point_at(app, text, which=0):
    rect = [rect for own, rect in written(app) if own == text][which]
    point = window_point(app.window, *rect.centre)
    app.send("on_mouse_motion", *point, 0, 0)
    return point


def boxes(app, role):
    items = flattened(app.window.frame.items)
    return [item.rect for item in items if isinstance(item, Box) and item.role == role]


def show(app, scene, step, **flags):
    app.open(scene, **flags)
    app.press("b")
    app.session.replay.seek(step)
    app.settle()


@given(st.lists(st.floats(0, 0.999), max_size=40))
def test_a_tidy_tree_has_no_overlaps_and_keeps_its_order(shares):
    parents = [-1] + [int(share * entry) for entry, share in enumerate(shares, 1)]
    x, y = tidy(parents).T
    for depth in set(y):
        assert (np.diff(np.sort(x[y == depth])) > 0.999).all()
    for parent in set(parents[1:]):
        children = np.flatnonzero(np.equal(parents, parent))
        assert (y[children] == y[parent] + 1).all() and (np.diff(x[children]) > 0).all()
        assert x[parent] == pytest.approx(x[children[[0, -1]]].mean())


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "astar", "iddfs", "ida"])
@pytest.mark.parametrize("name", ["romania", "admissible-and-consistent", "g-h-and-f"])
def test_each_steps_branch_is_its_route(name, algorithm):
    scene, reopen = pf.load(name), pf.Convention(reopen=True)
    trace = pf.trace(scene.grid, scene.start, scene.goal, algorithm, convention=reopen, limit=60)
    tree = SearchTree(trace)
    for step in range(1, trace.result.expanded + 1):
        branch = [tree.current(step)]
        while (above := tree.parent(branch[0])) is not None:
            assert branch[0] in tree.children(above, step)
            branch.insert(0, above)
        assert branch[0] == tree.round_at(step).start and branch[-1] in tree.round_at(step)
        route = trace.at(step).route(trace.at(step).current)
        assert np.array_equal([entry.node for entry in tree.entries(branch)], route)


def test_the_tree_grows_with_the_replay_and_keeps_still(app):
    show(app, "romania", 1)
    assert {"Arad", "Sibiu", "140+253=393"} <= set(words(app)) and "Fagaras" not in words(app)
    before = dict(written(app))["Sibiu"]
    app.press("e")
    assert words(app).count("Bucharest") == 2 and dict(written(app))["Sibiu"] == before
    app.press("b")
    assert "Search tree" not in app.names


def test_a_node_is_marked_in_the_tree_the_list_and_on_the_board(app):
    show(app, "romania", 2)
    row = app.window.ui.controls.all[app.names.index("frontier Fagaras")].rect
    on_board = tuple(app.viewport().centres(app.document.board.positions(["Fagaras"]))[0].tolist())
    in_tree = dict(written(app))["Fagaras"].centre

    def marked():
        marks = [rect for role in ("ink", "text", "hover") for rect in boxes(app, role)]
        return [
            any(rect.holds(point) for rect in marks) for point in (in_tree, row.centre, on_board)
        ]

    assert marked() == [False] * 3
    point_at(app, "Fagaras")
    assert marked() == [True] * 3
    for target in ("frontier Fagaras", "Fagaras"):
        app.hover("Neamt")
        assert marked() == [False] * 3
        app.hover(target)
        assert marked() == [True] * 3


def test_a_click_goes_to_the_step_of_that_very_entry(app):
    show(app, "admissible-and-consistent", 0, reopen=True)
    app.press("e")
    point = point_at(app, "C", 1)
    for event in ("on_mouse_press", "on_mouse_release"):
        app.send(event, *point, 1, 0)
    assert app.session.replay.step == 5


def test_a_deepening_search_has_a_tree_for_each_round(app):
    show(app, "romania", 6, algorithm="ida")
    assert words(app).count("Arad") == 1 and "Rimnicu Vilcea" in words(app)
    app.press("right")
    assert words(app).count("Arad") == 1 and "Rimnicu Vilcea" not in words(app)


def test_a_large_tree_folds_and_unfolds_to_what_is_hovered(app):
    show(app, "terrain", 30_000, size="300", algorithm="dijkstra")
    assert "{},{}".format(*app.search.moment.current) in words(app) and len(words(app)) < 100
    items = flattened(app.window.frame.items)
    assert any(isinstance(item, Triangle) and room(app).holds(item.rect.centre) for item in items)
    far = "{},{}".format(*(cell := app.search.moment.upcoming(3)[2].cell))
    assert far not in words(app)
    app.hover(f"frontier {cell}")
    assert far in words(app)


def test_a_tree_closes_with_the_lesson_that_opened_it(app):
    app.open("road-to-bucharest")
    pages = app.session.lesson.pages
    app.session.lesson.go_to(["tree" in page.get("show", ()) for page in pages].index(True))
    assert app.search.show_tree
    app.open("romania")
    assert not app.search.show_tree
    app.press("b")
    app.open("marsh")
    app.press("c")
    assert app.search.show_tree and app.says("The search tree grows here")
