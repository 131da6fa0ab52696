import pytest

import pathfinder as pf
from bench.monkey import Monkey


@pytest.mark.parametrize(("seed", "scene"), [(0, "marsh"), (1, "marsh"), (2, "romania")])
def test_random_input_raises_nothing(app, tmp_path, seed, scene):
    app.open(scene)
    monkey, tabs = Monkey(app.window, tmp_path, seed), set()
    while monkey.sent < 1500:
        monkey.act()
        tabs.add(app.session.tab)
        assert not app.session.error.startswith("Unexpected")
    assert len(tabs) == 5 and app.document.revision > 10


def facts(scene):
    graph = scene.grid
    h = pf.check_heuristic(graph, scene.goal, None).h
    return graph.nodes, graph.edges, graph.positions, graph.directed, scene.start, scene.goal, h


@pytest.mark.parametrize(("seed", "scene"), [(3, "romania"), (4, "one-way.yaml")])
def test_a_graph_edited_at_random_can_be_saved_and_undone(app, tmp_path, seed, scene):
    monkey, seen = Monkey(app.window, tmp_path, seed), {}
    app.open(scene)
    while len(seen) < 12:
        assert monkey.sent < 5000
        if app.document.board.has_cells:
            app.session.show_scene(pf.load(scene), None)
        app.session.tab = "grid"
        monkey.act()
        assert not app.session.error.startswith("Unexpected")
        if not app.document.board.has_cells:
            seen.setdefault(app.document.state.edition, facts(app.document.scene))
            last = app.document.scene
    pf.save(last, tmp_path / "last.yaml")
    assert facts(pf.load(tmp_path / "last.yaml")) == facts(last)
    while app.document.can_undo and not app.document.board.has_cells:
        now = facts(app.document.scene)
        assert seen.get(app.document.state.edition, now) == now
        app.document.undo()
