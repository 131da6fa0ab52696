import threading

import numpy as np
import pytest
from arcade import key

import pathfinder as pf
from game.model import solution as search_model
from game.tabs.search.inspector import lit_line
from pathfinder.figures.searches.narration import narrate
from pathfinder.figures.searches.pseudocode import STOP, TAKE, UPDATE, pseudocode
from pathfinder.wording import amount
from tests import oracle
from tests.app.driver import MIDDLE

FIELD = "map: |\n  .........\n  .S..#..G.\n  ....#....\n  ..9......\n"


def lit(app):
    run, replay = app.search.run, app.search.replay
    last = narrate(run, replay.step, app.document.board).line
    return lit_line(pseudocode(run.algorithm, run.options), last, replay)


@pytest.fixture
def field(app, write):
    app.open(write("field.yaml", FIELD))
    return app


def test_a_scene_plays_by_itself_then_traces_its_path_back(field):
    assert field.shows((1, 1), "start", within=(0, 0.1)) and field.shows((4, 1), "wall")
    field.wait(0.5)
    assert 0 < field.search.replay.step < field.search.replay.total
    field.press("p")
    step = field.search.replay.step
    field.wait(0.5)
    assert field.search.replay.step == step
    field.press("p")
    while field.search.replay.revealed < 0.3:
        field.wait(0.05)
    traced = field.count("path")
    field.press("e")
    assert 0 < traced < 0.6 * field.count("path")
    assert field.says("8 moves") and field.says("searched in")


@pytest.mark.parametrize(("number", "name"), list(enumerate(oracle.CLASSIC, 1)))
def test_a_key_or_a_click_runs_an_algorithm(field, number, name):
    field.press(str(number))
    assert field.search.run.result.algorithm == name
    field.press("e", "c")
    assert field.search.run is None and field.count("path") == 0
    field.choose("Algorithm", pf.ALGORITHMS[name].label)
    assert (field.search.run.result.algorithm, field.search.replay.step) == (name, 0)
    field.press("e", "space")
    assert (field.search.replay.step, field.search.replay.direction) == (0, 1)


def test_the_board_shows_exactly_the_step_on_screen(app):
    app.open("walls", algorithm="bfs", size="45x30")
    app.click("Timeline", share=0.4)
    moment, picture = app.search.moment, app.picture()
    assert moment.step == pytest.approx(0.4 * app.search.replay.total, rel=0.05)
    costs, trace = app.document.grid.costs, app.search.run.trace
    skipped = {*oracle.cells_of(moment.route(moment.current)), app.document.scene.goal}
    for y, x in np.ndindex(costs.shape):
        column, row = app.viewport().centres(np.array((x, y))).astype(int)
        expected = app.rgb("ground" if costs[y, x] else "wall")
        if (step := trace.expanded_at[y, x]) <= moment.step:
            expected = (
                app.rgb("first")
                + (app.rgb("last") - app.rgb("first")) * step / app.search.replay.total
            )
        elif moment.cell((x, y)).in_frontier:
            expected = app.rgb("frontier")
        expected = app.rgb("path") if (x, y) in skipped else expected
        if (x, y) not in (app.document.scene.start, app.document.scene.goal):
            assert np.abs(picture[row, column] - expected).max() <= 2, (x, y)
    early, late = trace.result.order[[3, moment.step // 2]]
    app.click("Page: What is shown?", "Shade by visit order")
    assert (app.colour(early, within=(0.35, 0.35)) == app.colour(late, within=(0.35, 0.35))).all()


def test_stepping_reversing_and_jumping(field):
    replay = field.search.replay
    field.press("1", "right", "right", "right", "left")
    assert replay.step == 2
    field.click("Step forwards")
    field.press("shift+right")
    assert replay.step == 13
    field.press("r")
    field.wait(0.5)
    assert 0 < replay.step < 13
    field.click(tuple(field.search.run.result.order[20]))
    assert replay.step == 21 and not field.document.unsaved
    field.send("on_key_press", key.LEFT, 0)
    field.wait(1)
    assert replay.step < 15  # a held key repeats


def test_the_speed_slider(field):
    field.click("Speed", share=0.01)
    field.wait(2.1)
    assert field.search.replay.step == 2


def test_the_pseudocode_lights_line_by_line(field):
    field.press("home", "right")
    assert lit(field) == TAKE
    field.wait(1)
    assert lit(field) == UPDATE
    assert field.says("Took (1, 1): the only cell waiting. Added 4 cells to the frontier.")
    field.press("e")
    assert lit(field) == STOP


@pytest.mark.parametrize("algorithm", oracle.CLASSIC)
def test_the_inspector_equals_the_oracle_at_random_steps(some, app, algorithm):
    app.open("terrain", algorithm=algorithm, size="24x18", moves=8)
    scene, rng = app.document.scene, np.random.default_rng(1)
    problem = oracle.Problem(scene.grid, scene.start, scene.goal, {"moves": 8})
    for share in rng.uniform(0.1, 0.9, some(5)):
        app.click("Timeline", share=share)
        expected = oracle.replay(problem, algorithm, steps=app.search.replay.step)
        rows = [name for name in app.names if name.startswith("frontier ")]
        waiting = [f"frontier {cell}" for cell in expected.frontier]
        at_end = len(rows) // 3 if algorithm == "bfs" else 0  # of a queue, where entries join
        assert rows and rows == waiting[: len(rows) - at_end] + waiting[len(waiting) - at_end :]
        for cell in (expected.frontier[-1], expected.order[-1]):
            app.hover(cell)
            assert app.says(f"g {amount(expected.g[cell] / oracle.STRAIGHT)}")
            assert app.says(f"from {expected.parent[cell]}")
            assert app.says(f"h {amount(expected.h(cell) / oracle.STRAIGHT)}") == (
                algorithm in ("astar", "greedy")
            )
        assert app.says(f"expanded at step {len(expected.order)}")


def test_settings_reach_the_search_and_its_guarantee(field):
    field.press("e")
    field.click("Weight", share=0.999)
    assert field.search.run.options["weight"] == 6 and field.says("Within 6× the cheapest")
    field.click("Presets", "menu: A* × 1.5")
    assert field.search.run.options["weight"] == 1.5
    field.click("Moves: 8-way", "Heuristic", "menu: Manhattan", "Corners: Cut")
    assert field.says("May not be") and field.search.run.options["corners"] == "cut"
    field.press("1")
    assert field.says("Fewest moves, which")
    field.click("Page: How does it choose?")
    assert field.says("If there is a path, it finds one") and field.says("time grows like n,")
    field.press("6")
    assert field.says("JPS needs") and field.search.run.result.algorithm == "bfs"


def test_compare_all_lists_the_five(field):
    field.press("a")
    scene = field.document.scene
    for name, result in pf.compare(scene.grid, scene.start, scene.goal).items():
        assert field.search.table[name].expanded == result.expanded
    assert field.says("cheapest")
    field.click("row: DFS")
    assert field.search.run.result.algorithm == "dfs"


def test_an_edit_clears_a_running_replay_and_renews_a_finished_one(field):
    field.wait(0.5)
    field.drag((0, 0), (0, 3))
    assert field.search.run is None and field.count("frontier") == 0
    field.press("space", "e")
    field.drag((7, 1), (2, 1))
    assert field.search.run.result.cost == 1 and field.search.replay.at_end
    field.drag((2, 1), (7, 1))
    field.drag((4, 0), (4, 3))
    assert field.says("no path") and field.count("path") == 0
    field.click("Page: What is shown?", "Closest cell if there is no path")
    assert field.search.run.result.path[-1].tolist() == [3, 1] and field.says("Closest cell  ·")


def test_a_slow_search_blocks_nothing_and_never_shows_up_outdated(field, monkeypatch):
    gate, make_run = threading.Event(), search_model.make_run
    monkeypatch.setattr(
        search_model, "make_run", lambda *a, **k: gate.wait(60) and make_run(*a, **k)
    )
    field.press("e")
    for goal in [(8, 3), (2, 1)]:
        field.document.move(1, goal)
        assert field.count("path") == 0 and field.search.run is None
    gate.set()
    field.settle()
    assert field.search.run.result.path[-1].tolist() == [2, 1]


def test_a_unit_walks_the_path_slower_in_mud(app, write):
    app.open(write("mud.txt", "S....99999G\n"))
    app.press("e")
    app.wait(0.3)
    before = app.session.solution.walker.position[0]
    assert before == pytest.approx(3.6) and app.count("unit")
    app.wait(0.3)
    assert 4 < app.session.solution.walker.position[0] < 4.5


def test_wide_units_and_smoothed_paths(app):
    app.open("empty")
    app.press("e")
    app.click("Page: What is shown?", "Path: Smooth")
    assert len(app.search.walk.line.corners) == 2
    app.enter("Unit size", 3)
    assert app.search.run.result.status == "blocked" and app.says("too tight")


def test_zooming_panning_and_fitting(app):
    app.open("marsh")
    app.click("Timeline")
    point = app.where((10, 14))
    app.send("on_mouse_scroll", *point, 0, 7)
    assert app.where((10, 14)) == pytest.approx(point) and app.viewport().scale > 48
    assert app.says("arrows show the way back") and len(app.texts()) > 200
    app.drag((10, 14), (12, 15), button=MIDDLE)
    assert app.where((8, 13)) == pytest.approx(point) and not app.document.unsaved
    app.press("f")
    assert app.session.camera.zoom == 1


def test_a_long_path_stays_visible_on_a_large_grid(app):
    app.open("maze", size="1501")
    app.press("e")
    assert len(app.search.walk.line.corners) > 5000 and app.count("path") > 5000


def test_a_heuristic_file_reloads_and_its_errors_are_shown(app, write):
    source = "def heuristic(cell, goal):\n    return {}\n"
    app.open("empty", heuristic=str(write("mine.py", source.format(0))))
    app.press("e", "h")
    assert app.search.run.result.expanded > 1000 and app.count("too_high") < 600
    write("mine.py", source.format("9 * abs(cell[0] - goal[0])"))
    app.wait(0.4)
    assert app.search.run.result.expanded < 200 and app.count("too_high") > 10_000
    assert app.says("your h overestimates")
    write("mine.py", source.format("1 / 0"))
    app.wait(0.4)
    assert "mine.py, line 2: ZeroDivisionError" in app.session.error
    write("mine.py", source.format(0.0))
    app.wait(0.4)
    assert app.search.run.result.found and not app.session.error


def test_a_heuristic_that_is_broken_at_first_or_never_returns_can_be_mended(app, write):
    app.open("empty", heuristic=str(write("mine.py", "def heuristic(:\n")))
    assert "mine.py, line 1" in app.session.error and app.search.run
    write("mine.py", "import time\ndef heuristic(cell, goal):\n    time.sleep(600)\n")
    while not app.session.tasks.label:
        app.session.update(0.1)
    write("mine.py", "def heuristic(cell, goal):\n    return 0\n")
    app.session.update(0.4)
    app.settle()
    assert app.search.run.result.expanded > 1000


@pytest.mark.parametrize("algorithm", ["jps", "astar", "dfs"])
def test_the_narration_counts_every_reroute(app, algorithm):
    app.open("walls", algorithm=algorithm, moves=8, size="30x20")
    trace, replay, total = app.search.run.trace, app.search.replay, 0
    for step in range(1, trace.result.expanded):
        before, after = trace.at(step - 1), trace.at(step)
        count = (np.isfinite(before.g) & (before.parent != after.parent).any(axis=2)).sum()
        replay.seek(step)
        text = narrate(app.search.run, replay.step, app.document.board).text.lower()
        assert f"a new way to {count} cell" in text if count else "new way" not in text
        total += count
    assert total > 3


@pytest.mark.parametrize("algorithm", ["buckets", "auto"])
def test_landmarks_steer_every_algorithm_that_takes_them(app, algorithm):
    app.open("maze", algorithm=algorithm)
    plain, scene = app.search.run.result.expanded, app.document.scene
    app.click("Heuristic", "menu: Landmarks")
    guided = pf.search(scene.grid, scene.start, scene.goal, algorithm, heuristic="landmarks")
    assert app.search.run.result.expanded == guided.expanded < plain


def test_a_time_is_shown_only_for_machine_code(field):
    assert field.says("searched in")
    field.search.run.result.compiled = False
    assert not field.says("searched in") and not field.says(" ms")
