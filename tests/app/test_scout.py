"""The Play tab's Scout mode."""

import threading
from itertools import islice

import numpy as np
import pytest
from PIL import Image

import pathfinder as pf
from bench.monkey import Monkey
from game.capture.script import read_script
from game.tabs.scout.fog import Fog
from pathfinder.agents import scouting
from pathfinder.agents.scouting import Scout
from pathfinder.figures.draw.glyphs import width
from pathfinder.jit import poll

HALL = "map: |\n  ................\n  S..............G\n  ................\n"


@pytest.fixture
def scout(app, write):
    app.open(write("hall.yaml", HALL))
    app.click("Play tab", "Mode: Scout")
    app.session.scout.sight = 2
    app.settle()
    return app.session.scout


def test_a_wall_painted_on_the_way_is_news_only_once_it_is_in_sight(app, scout):
    scout.replay.seek(3)
    app.drag((9, 1))
    assert scout.replay.step == 3 and [9, 1] in scout.stop.plan.tolist()
    app.hover((9, 1))
    assert app.says("not known")
    app.click("Next repair")
    assert scout.stop.cell == (7, 1) and [9, 1] not in scout.stop.plan.tolist()
    assert app.says("Replanned")
    app.press("end")
    assert app.says("The map changed on the way")
    app.press("space", "end")
    assert app.says("It walked a cheapest path") and scout.stop.walked == 17


def test_a_finished_walk_follows_edits_and_says_when_there_is_no_way(app, scout):
    app.press("end")
    app.click("Tool: Block", (9, 1))
    app.click("Tool: Wall", (9, 0), (9, 2))
    assert app.says("The goal cannot be reached") and app.says("No path")
    assert scout.stop.cell == (7, 1)
    app.press("ctrl+z")
    assert app.says("Arrived")
    app.session.settings.change(unit_size=3)
    app.settle()
    assert app.says("cannot be reached") and app.says("start")


def test_fog_hides_a_wall_until_it_is_seen(app, scout):
    app.drag((12, 0))
    app.click("Hidden walls", "Expanded cells")
    assert app.shows((12, 0), "fog")
    app.press("end")
    assert app.shows((12, 0), "wall")


def test_the_camera_can_follow(app, scout):
    app.session.camera.zoom = 4
    scout.replay.seek(10)
    app.click("Follow")
    assert app.viewport().position(app.viewport().pane.centre) == pytest.approx(
        (10.5, 1.5), abs=0.1
    )


def test_fog_is_the_same_by_any_way_through_the_timeline():
    scene = pf.generate("rooms", 21, 15)
    first = list(islice(Scout(scene.grid, scene.start, scene.goals, 3).walk(), 9))
    scene.grid.set_cost([(0, 1), (1, 1)], [1, 2])  # behind it, and so not seen again
    stages = [*first, *Scout(scene.grid, scene.start, scene.goals, 3).walk(first)]

    def after(*steps):
        fog = Fog(scene.grid.costs)
        for step in steps:
            fog.move_to(stages, step)
        return np.array([tint.level(0) for tint in (fog.unknown, fog.gone, fog.lit, fog.expanded)])

    assert (after(len(stages) - 1, 0, 12, 5) == after(5)).all() and (after(5) != after(6)).any()
    unknown, gone, *_ = after(5)
    assert np.argwhere(gone).tolist() == [[1, 0]] and unknown[1, 1] and not unknown[0, 0]


def test_a_walk_plays_while_it_is_worked_out_and_goes_on_after_another_tab(app, scout, monkeypatch):
    usual, is_held, free = Scout._stage, threading.Event(), threading.Event()

    def slow(self, step, last):
        while step == 6 and not free.wait(0.001):
            is_held.set()
            poll()
        return usual(self, step, last)

    monkeypatch.setattr(Scout, "_stage", slow)
    scout.sight = 3
    app.session.sync()
    assert is_held.wait(30)
    app.session.update(0.5)
    assert (scout.replay.step, scout.replay.total) == (4, 5) and not scout.has_ended
    app.session.tab = "grid"
    app.settle()
    free.set()
    app.session.tab = "scout"
    app.settle()
    assert scout.replay.step == 4
    assert [stage.cell for stage in scout.journey.stages] == [(x, 1) for x in range(16)]


def test_a_walk_that_reaches_its_limit_says_so(app, scout, monkeypatch):
    monkeypatch.setattr(scouting, "MOST_EXPANSIONS", 3)
    app.enter("Sight", 4)
    assert app.says("Stopped") and not scout.stop


def test_the_lesson_fits_a_small_window_and_its_captions_need_the_usual_sight(app):
    app.resize(1024, 640)
    app.session.tab = "squad"  # as after the lesson before it
    app.open("fog-of-war")
    assert app.says("Every search so far")
    app.press("pagedown", "pagedown", "pagedown")
    assert app.says("takes 78 expansions") and app.says("Repair 1 78 47")
    assert app.says("won 0 of 1 repair, and lost 1.")
    for text, rect, font in app.texts():
        assert width(text, font) <= rect.width + 1, text
    app.enter("Sight", 9)
    assert app.says("You changed the search")
    app.click("Change it back")
    assert app.says("takes 78 expansions") and app.session.replay.step == 12


def test_stills_and_films_are_captured(window, write):
    script = write(
        "shots.yaml",
        "defaults: {scene: fog-of-war, view: scout, sight: 2}\nshots:\n"
        "  - {output: a.svg, step: 15, panels: true}\n"
        "  - {output: b.svg, lesson_page: 3, sight: 5, panels: true}\n"
        "  - {output: c.svg, lesson_page: 3, panels: true}\n"
        "  - {output: a.gif, duration: 1, fps: 5, hold: 0, picture_size: 200x120, panels: false}\n",
    )
    for take in read_script(script):
        list(take.shoot(window))
    a, b, c = (script.with_name(f"{name}.svg").read_text("utf-8") for name in "abc")
    assert ">Repair 1<" in a and ">Replanned<" in a
    assert "A wall comes into sight" in b and "A wall comes into sight" not in c
    with Image.open(script.with_name("a.gif")) as film:
        assert film.n_frames >= 4


@pytest.mark.parametrize("events", [80, pytest.param(3000, marks=pytest.mark.slow)])
def test_random_input_raises_nothing(app, tmp_path, events):
    monkey, journeys = Monkey(app.window, tmp_path, 1), set()
    app.open("ledges.yaml")
    while monkey.sent < events or len(journeys) <= 3:
        assert monkey.sent < events + 2000
        app.session.tab = "scout"
        monkey.act()
        assert not app.session.error.startswith("Unexpected")
        journeys.add(app.session.scout.journey)
