import threading
from dataclasses import replace

import numpy as np
import pytest

import pathfinder as pf
from game.tabs.compare import state as race_model
from game.views import BINDINGS
from pathfinder.figures.draw.glyphs import width
from tests import oracle


def test_compare_starts_with_the_five_on_one_timeline_and_camera(app):
    app.open("marsh")
    app.click("Compare tab")
    assert [run.result.algorithm for run in app.session.race.runs] == oracle.CLASSIC
    app.click("Timeline", share=0.1)
    assert (
        sum(text.startswith(f"{app.session.replay.step} expanded") for text, _, _ in app.texts())
        >= 4
    )
    app.press("e")
    assert app.says("+57% cost") and app.says("cheapest")
    assert all(app.shows((13, 15), "wall", pane=pane) for pane in range(5))
    app.send("on_mouse_scroll", *app.where((13, 15), pane=3), 0, 4)
    assert len({app.viewport(pane).scale for pane in range(5)}) == 1 < app.session.camera.zoom


def test_compare_takes_two_to_six_searches_with_their_own_settings(app):
    app.open("terrain")
    app.click("Compare tab", "Add a search")
    assert "Add a search" not in app.names
    app.click("Algorithm: 1", "menu: A*", "Settings: 1", "Heuristic: 1", "menu: Landmarks")
    app.click("Settings: 4")
    app.enter("Weight: 4", 5)
    options = [run.options for run in app.session.race.runs]
    assert len(options) == 6 and (options[0]["heuristic"], options[3]["weight"]) == ("landmarks", 5)
    app.click("Algorithm: 2", "menu: Quick A*", "Algorithm: 3", "menu: JPSW")
    assert app.says("Switched to 8-way moves") and app.says("Quick A* needs 4-way moves")
    app.click(*["Remove: 2"] * 4)
    assert len(app.session.race.runs) == 2 and "Remove: 2" not in app.names


def test_the_overlay_shows_what_only_one_search_expanded(app):
    app.open("astar-and-dijkstra")
    app.press("e")
    app.click("Overlay")
    assert (
        app.shows((3, 3), "only_first")
        and app.shows((16, 12), "both")
        and app.shows((40, 0), "ground")
    )


@pytest.mark.parametrize("rule", oracle.RULES[:2])
def test_the_crowd_turns_at_once_and_never_enters_a_wall(app, rule):
    app.open("walls", **rule)
    app.click("Play tab", "Mode: Flow")
    crowd, rng = app.session.crowd, np.random.default_rng(0)
    app.enter("Speed", 4)
    for frame in range(300):
        if frame % 30 == 29:
            app.drag(*oracle.cells_of(rng.integers(5, 35, (2, 2))), button=int(rng.choice([1, 4])))
        crowd.update(rng.uniform(0, 0.1))
        x, y = crowd.units.positions.round().astype(int).T
        assert len(x) > 900 and app.document.grid.costs[y, x].all()
    assert crowd.units.arrived > 1000 and app.count("path") > 200


def test_the_crowd_follows_a_dragged_goal(app):
    app.open("empty")
    app.click("Play tab", "Mode: Flow")
    app.drag((44, 29), (0, 0))
    before = app.session.crowd.units.positions.mean(axis=0).sum()
    app.wait(0.5)
    app.press("p")
    paused = app.session.crowd.units.positions.copy()
    app.wait(0.2)
    assert paused.mean(axis=0).sum() < before - 1 and np.array_equal(
        paused, app.session.crowd.units.positions
    )


@pytest.mark.slow
def test_the_gallery_opens_lessons_and_recent_files(app, write):
    app.open(mine := write("mine.txt", "S#G\n...\n"))
    app.click("Scenes tab")
    assert (app.picture() == app.rgb("wall")).all(axis=2).sum() > 5000
    app.click("card: fan-and-snake")
    assert app.session.tab == "compare" and app.says("is a graph too")
    app.restart()
    app.click("Scenes tab", f"card: {mine}")
    assert app.document.grid.width == 3


def test_help_lists_every_key_and_takes_all_input(app):
    app.open("marsh")
    app.send("on_text", "?")
    assert all(app.says(binding.text) for group in BINDINGS.values() for binding in group)
    app.press("1", "escape")
    assert app.session.dialog is None and app.search.options["algorithm"] == "astar"


def test_the_theme_switches_and_is_remembered(app):
    app.press("t")
    app.restart()
    app.open("marsh")
    assert app.colour((1, 1)).min() > 240


def test_no_label_of_the_help_is_cut_short(app):
    app.resize(1024, 640)
    app.press("f1")
    assert app.says("Show the whole map")
    assert not [text for text, rect, font in app.texts() if width(text, font) > rect.width + 0.5]


def test_the_keys_of_the_help_end_above_its_foot_in_the_smallest_window(app):
    app.resize(1024, 640)
    app.press("f1")
    places = {text: rect for text, rect, _ in app.texts()}
    foot = places["On a Mac, Command works as Ctrl."]
    assert all(places[one.text].bottom <= foot.y for group in BINDINGS.values() for one in group)


def test_results_for_the_last_scene_never_reach_a_new_one(app):
    app.open("marsh")
    app.session.tab = "compare"
    app.session.race.sync()
    app.session.show_scene(pf.load("greedy-trap"), None)
    while app.session.tasks.busy():
        app.session.tasks.poll(0.05)
    assert not any(app.session.race.runs)
    app.settle()
    assert len(app.session.race.runs) == 2


def test_a_comparison_plays_while_its_slowest_search_is_still_running(app, monkeypatch):
    gate, make_run = threading.Event(), race_model.make_run

    def slow_for_landmarks(scene, options, inspect):
        assert options.get("heuristic") != "landmarks" or gate.wait(60)
        return make_run(scene, options)

    monkeypatch.setattr(race_model, "make_run", slow_for_landmarks)
    app.session.show_scene(replace(pf.load("costly-terrain"), stops=()), None)
    while app.session.replay.step < 100:
        app.session.update(0.01)
        app.window.refresh()
    assert app.session.race.runs[3] is None
    gate.set()
    app.settle()
    assert all(app.session.race.runs) and app.session.replay.step >= 100
