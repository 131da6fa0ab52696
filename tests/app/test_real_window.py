"""The installed command in a real window, driven by xdotool."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import pytest
from PIL import ImageGrab

import pathfinder as pf
from tests.app.test_capture import NO_DISPLAY, count

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)
EMPTY = "generate: {kind: empty, width: 31, height: 21}\n"


class Desk:
    """An X server of its own, with the app open on it."""

    def __init__(self, stack, scene, screen="1440x1000", dpi=None, layout=None, flags=()):
        read, write = os.pipe()
        line = f"Xvfb -displayfd {write} -screen 0 {screen}x24 -nolisten tcp -noreset"
        server = stack.enter_context(subprocess.Popen(line.split(), pass_fds=[write]))
        stack.callback(server.terminate)
        os.close(write)
        with os.fdopen(read) as pipe:
            self.display = f":{pipe.readline().strip()}"
        self.env = NO_DISPLAY | {"DISPLAY": self.display, "XDG_STATE_HOME": str(scene.parent)}
        if dpi:
            self.run("xrdb -nocpp -merge", f"Xft.dpi: {dpi}\n")
        if layout:
            self.run(f"setxkbmap {layout}")
        command = [sys.executable, "-m", "pathfinder_app", scene, *flags]
        self.app = stack.enter_context(subprocess.Popen(command, env=self.env, cwd=scene.parent))
        stack.callback(self.app.kill)
        self.window = self.xdotool("search --sync --onlyvisible --name ^Pathfinder$")
        self.xdotool(f"windowfocus {self.window} mousemove 0 0")

    def run(self, line, text=None):
        return subprocess.run(
            line.split(), input=text, env=self.env, check=True, capture_output=True, text=True,
            timeout=120,
        ).stdout.strip()  # fmt: skip

    def xdotool(self, line):
        return self.run(f"xdotool {line}")

    def box(self):
        lines = self.xdotool(f"getwindowgeometry --shell {self.window}").split()
        x, y, width, height = (int(line.split("=")[1]) for line in lines[1:5])
        return x, y, x + width, y + height

    def until(self, condition):
        deadline = time.monotonic() + 60
        while not condition(screen := ImageGrab.grab(xdisplay=self.display)):
            assert time.monotonic() < deadline and self.app.poll() is None
            time.sleep(0.2)
        return screen


@pytest.fixture
def open_desk():
    with ExitStack() as stack:
        yield partial(Desk, stack)


def test_search_paint_resize_save_and_quit(open_desk, write):
    desk = open_desk(scene := write("mine.yaml", EMPTY), flags=["--diagram"])
    xdotool, until, window = desk.xdotool, desk.until, desk.window
    xdotool(f"windowmove {window} 0 0 windowfocus {window} mousemove 700 20")
    until(lambda screen: count(screen, "start") and count(screen, "path") > 3000)
    xdotool("mousemove 480 62 mousedown 1 sleep 0.2 mousemove 480 740 sleep 0.2 mouseup 1")
    until(lambda screen: count(screen, "wall") > 10_000)
    xdotool(f"windowsize {window} 1024 640")
    until(lambda screen: count(screen.crop((704, 48, 1024, 640)), "panel") > 50_000)
    xdotool("key ctrl+q sleep 0.5 key Return")
    assert desk.app.wait(60) == 0
    assert (pf.load(scene).grid.costs[2:19, 15] == 0).all()


@pytest.mark.skipif(not shutil.which("xrdb"), reason="needs xrdb")
@pytest.mark.parametrize(
    ("size", "dpi"), [((1366, 768), 120), pytest.param((1920, 1080), 144, marks=pytest.mark.slow)]
)
def test_on_a_scaled_screen_the_window_fits_and_shrinks_and_clicks_land(
    open_desk, write, size, dpi
):
    desk = open_desk(write("mine.yaml", EMPTY), "{}x{}".format(*size), dpi)
    left, top, right, bottom = desk.box()
    assert left >= 0 and top >= dpi / 3 and right <= size[0] and bottom <= size[1] - dpi / 2
    desk.until(lambda screen: count(screen, "start"))
    # At 768 × 480 pixels a point of the layout is 0.75 of one, whatever the screen's scale.
    desk.xdotool(f"windowmove {desk.window} 0 0 windowsize {desk.window} 768 480")
    desk.until(lambda screen: count(screen.crop((8, 445, 42, 475)), "accent") > 200)  # Play
    desk.xdotool("mousemove 735 18 click 1 sleep 0.5 mousemove 610 18 click 1")  # More, then Light
    screen = desk.until(lambda screen: count(screen, "panel", "light") > 50_000)
    assert count(screen.crop((767, 0, 768, 480)), "panel", "light") == 480  # to the last column


@pytest.mark.skipif(not shutil.which("setxkbmap"), reason="needs setxkbmap")
def test_shortcuts_on_a_russian_layout_and_shift_tab(open_desk, write):
    desk = open_desk(write("mine.yaml", EMPTY), layout="ru")
    desk.until(lambda screen: count(screen, "start"))
    desk.xdotool("key 28")  # by keycode: the key of T
    desk.until(lambda screen: count(screen, "panel", "light") > 50_000)
    shift_up_first = "keydown 37 keydown 50 keydown 23 keyup 50 keyup 23 keyup 37"  # with Ctrl
    for underline in (422, 354):  # of Scenes, then of Crowd
        desk.xdotool(shift_up_first)
        x, y = desk.box()[0] + underline, desk.box()[1] + 46
        desk.until(
            lambda screen, x=x, y=y: count(screen.crop((x, y, x + 1, y + 1)), "accent", "light")
        )
    desk.xdotool("key 37+24")  # Ctrl and the key of Q
    assert desk.app.wait(60) == 0


@pytest.mark.slow
def test_a_presentation_fills_the_screen_and_escape_ends_it(open_desk, write):
    desk = open_desk(write("mine.yaml", EMPTY), "1024x768")
    desk.until(lambda screen: count(screen, "start"))
    corner = 1020, 764, 1024, 768
    desk.xdotool("key F5")
    desk.until(lambda screen: count(screen.crop(corner), "panel") == 16)
    desk.xdotool("mousemove 500 300 key Escape")
    desk.until(lambda screen: count(screen, "start") and not count(screen.crop(corner), "panel"))
