"""A frame is drawn when the picture changes, and only then."""

import threading
import time

import arcade
import numpy as np
import pytest

from bench.monkey import Monkey, send
from game.pacing import RESTING_TICK, TICK, Pacer


class Display:
    """Runs the window as its event loop does, and keeps what a user would have before them."""

    def __init__(self, app, monkeypatch):
        self._window, self.frames = app.window, 0
        monkeypatch.setattr(app.window, "flip", self._flip)

    def _flip(self):
        self.frames += 1

    @property
    def picture(self):
        return arcade.get_image(0, 0, *self._window.get_size(), 3)

    def run(self, seconds):
        """Returns the number of frames drawn."""
        before = self.frames
        for _ in range(round(seconds / 0.1)):
            send(self._window, "on_update", 0.1)
            self._window.draw(0.1)
        return self.frames - before


@pytest.fixture
def display(app, monkeypatch):
    return Display(app, monkeypatch)


@pytest.fixture
def resting(app, display, write):
    app.open(write("mine.txt", "S...G\n"))
    app.wait(5)
    display.run(1)
    assert display.run(2) == 0
    return display


def test_the_opening_scene_plays_walks_once_and_rests(app, display):
    app.open("marsh")
    assert display.run(1) == 10
    app.wait(20)
    assert display.run(1) == 1 and display.run(5) == 0
    assert tuple(app.session.solution.walker.position) == app.document.scene.goal
    app.press("space", "e")
    assert (
        display.run(1) == 10
        and tuple(app.session.solution.walker.position) != app.document.scene.goal
    )


@pytest.mark.parametrize(
    "chords",
    ["p", "p f1", "p ctrl+o", "p ctrl+tab", "ctrl+tab " * 2 + "p", "ctrl+tab " * 3 + "p",
     "ctrl+shift+tab", "p tab"],
)  # fmt: skip
def test_nothing_is_drawn_while_nothing_moves(app, display, chords):
    app.open("marsh")
    app.wait(1)
    app.press(*chords.split())
    assert display.run(1) and display.run(4) == 0


def test_a_walking_crowd_is_drawn_every_time(app, display):
    app.open("marsh")
    app.click("Play tab", "Mode: Flow")
    assert display.run(2) == 20


@pytest.mark.parametrize(
    "event", [("on_expose",), ("on_show",), ("on_resize", 1280, 800), ("on_scale", 1.0, 96)]
)
def test_lost_pixels_are_drawn_again_at_once(app, resting, event):
    send(app.window, *event)
    assert resting.run(0.1) == 1 and resting.run(1) == 0


def test_a_message_comes_and_goes(app, resting):
    before = resting.picture
    app.session.say("Hello.")
    assert resting.run(1) == 1 and resting.picture != before
    assert resting.run(7) == 1 and resting.picture == before


def test_the_busy_label_and_a_tasks_result_are_drawn(app, resting):
    gate, tasks = threading.Event(), app.session.tasks
    tasks.start("slow", "Working…", gate.wait, lambda _: app.session.say("Done."))
    while not tasks.label:
        time.sleep(0.05)
    assert resting.run(0.1) == 1 and resting.run(3) == 0
    gate.set()
    while tasks.busy():
        tasks.poll()
    assert resting.run(0.1) == 1


def test_a_reloaded_file_is_drawn(app, resting, write):
    write("mine.txt", "S..#..G\n")
    app.wait(0.5)
    assert resting.run(0.1) == 1 and app.document.grid.width == 7


def test_an_edit_that_only_the_ground_shows_is_drawn(app, display):
    app.open("empty")
    app.click("Grid tab")
    app.session.editor.draw_line((5, 5), (5, 5), 0)
    display.run(3)
    app.session.editor.draw_line((9, 9), (9, 9), 0)
    assert display.run(1) == 1


@pytest.mark.slow
def test_the_screen_is_never_stale_under_random_input(app, display, tmp_path):
    app.open("marsh")
    monkey = Monkey(app.window, tmp_path, seed=5)
    for _ in range(200):
        monkey.act()
        app.settle()
        display.run(0.1)
        app.settle()
        send(app.window, "on_update", 1e-9)
        app.window.draw(0)
        shown = display.picture
        app.window.shown.on_draw()
        # A picture is sampled a shade differently once its atlas has grown.
        assert abs(np.asarray(shown, int) - display.picture).max() <= 2


def test_a_resting_window_ticks_slowly_and_seldom_lays_out_until_there_is_input():
    pacer = Pacer((ticks := []).append)
    pacer.should_draw("a frame")
    looks = []
    for _ in range(100):
        pacer.notice("on_update")
        pacer.update(0.1)
        looks.append(pacer.should_look())
    assert all(looks[:10]) and 5 <= sum(looks[50:]) <= 10 and ticks == [RESTING_TICK]
    pacer.notice("on_mouse_motion")
    pacer.update(TICK)
    assert pacer.should_look() and ticks == [RESTING_TICK, TICK]
