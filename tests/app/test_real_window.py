"""The installed command in a real window, driven by xdotool."""

import os
import shutil
import subprocess
import sys
import time

import pytest
from PIL import ImageGrab

import pathfinder as pf
from tests.app.test_capture import NO_DISPLAY, count

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xdotool")), reason="needs Xvfb and xdotool"
)


@pytest.fixture
def display():
    read, write = os.pipe()
    server = subprocess.Popen(
        ["Xvfb", "-displayfd", str(write), "-screen", "0", "1280x800x24", "-nolisten", "tcp"],
        pass_fds=[write],
    )
    os.close(write)
    with os.fdopen(read) as pipe:
        yield f":{pipe.readline().strip()}"
    server.terminate()
    server.wait()


def test_search_paint_resize_save_and_quit(display, write, tmp_path):
    scene = write("mine.yaml", "generate: {kind: empty, width: 31, height: 21}\n")
    env = NO_DISPLAY | {"DISPLAY": display, "XDG_STATE_HOME": str(tmp_path)}

    def xdotool(line):
        return subprocess.run(
            ["xdotool", *line.split()],
            env=env,
            check=True,
            capture_output=True,
            text=True,
            timeout=120,
        ).stdout.strip()

    def until(condition):
        deadline = time.monotonic() + 120
        while not condition(ImageGrab.grab(xdisplay=display)):
            assert time.monotonic() < deadline and app.poll() is None
            time.sleep(0.2)

    app = subprocess.Popen([sys.executable, "-m", "pathfinder_app", scene], env=env, cwd=tmp_path)
    try:
        window = xdotool("search --sync --onlyvisible --name ^Pathfinder$")
        xdotool(f"windowmove {window} 0 0 windowfocus {window} mousemove 700 20")
        until(lambda screen: count(screen, "start") and count(screen, "path") > 3000)
        xdotool("mousemove 480 62 mousedown 1 sleep 0.2 mousemove 480 740 sleep 0.2 mouseup 1")
        until(lambda screen: count(screen, "wall") > 10_000)
        xdotool(f"windowsize {window} 1024 640")
        until(lambda screen: count(screen.crop((704, 48, 1024, 640)), "panel") > 50_000)
        xdotool("key ctrl+q sleep 0.5 key Return")
        assert app.wait(60) == 0
    finally:
        app.kill()
    assert (pf.load(scene).grid.costs[2:19, 15] == 0).all()
