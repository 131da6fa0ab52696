import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

import pathfinder as pf
from game.capture.script import read_script
from game.ui.theme import load_theme
from tests.conftest import ROOT

NO_DISPLAY = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
DOOR = "map: |\n  ...#...\n  S.....G\n  ...#...\n  .......\n"


def command(folder, line, status=0):
    done = subprocess.run(
        [sys.executable, "-m", "pathfinder_app", *line.split()],
        cwd=folder,
        env=NO_DISPLAY,
        capture_output=True,
        text=True,
    )
    assert done.returncode == status, done.stderr
    return done


def count(picture, role, theme="dark"):
    colour = 255 * np.array(load_theme(theme)[role][:3])
    return (np.abs(np.asarray(picture.convert("RGB")) - colour).max(axis=2) < 8).sum()


@pytest.fixture
def shoot(window, write, tmp_path):
    def shoot(script):
        write("door.yaml", DOOR)
        for take in read_script(write("script.yaml", script)):
            assert len(list(take.shoot(window))) == take.frames
        return lambda name: Image.open(tmp_path / name)

    return shoot


def test_a_screenshot_needs_no_display_and_gives_the_same_bytes(tmp_path):
    for name in ("a.png", "b.png"):
        command(tmp_path, f"--screenshot {name} --scene walls --algorithm astar --seed 4")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert count(Image.open(tmp_path / "a.png"), "path") > 2000


def test_the_default_film_of_the_maze(tmp_path):
    command(tmp_path, "--record a.gif --scene maze --algorithm bfs")
    frames = [frame.copy() for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))]
    assert len(frames) >= 30 and (tmp_path / "a.gif").stat().st_size <= 3_000_000
    assert sum(frame.info["duration"] for frame in frames) == 5000
    assert (
        count(frames[0], "path")
        < 200
        < 5000
        < count(frames[-20], "path")
        == count(frames[-1], "path")
    )


@pytest.mark.parametrize(
    ("line", "message"),
    [
        pytest.param(
            "maze",
            "--screenshot out.png",
            marks=pytest.mark.skipif(sys.platform != "linux", reason="has a display"),
        ),
        ("gone.yaml --screenshot a.png", "no such file"),
        ("--screenshot a.png --view cmopare", "did you mean 'compare'"),
        ("--record a.png", "--record .gif"),
    ],
)
def test_mistakes_on_the_command_line(tmp_path, line, message):
    assert message in command(tmp_path, line, 2).stderr and not list(tmp_path.iterdir())


def test_stills_of_any_view_size_step_and_theme(shoot):
    views = "".join(
        f"- {{view: {view}, output: {view}.png}}\n"
        for view in ("grid", "compare", "crowd", "scenes")
    )
    picture = shoot(
        "defaults: {scene: door.yaml, picture_size: 640x400}\nshots:\n" + views
        + "- {output: bare.png, panels: false, theme: light, picture_size: [2100, 1200]}\n"
        "- {output: early.png, step: 1}\n- {output: half.png, step: 50%}\n- {output: end.png}\n"
        "- {output: shut.png, edits: [{rectangle: [[3, 0], [3, 3]]}]}\n"
    )  # fmt: skip
    assert (
        len({picture(f"{view}.png").tobytes() for view in ("grid", "compare", "crowd", "scenes")})
        == 4
    )
    assert (
        picture("bare.png").size == (2100, 1200)
        and count(picture("bare.png"), "accent", "light") == 0
    )
    paths = [count(picture(f"{name}.png"), "path") for name in ("shut", "early", "half", "end")]
    assert paths[0] < 50 and len(set(paths)) == 4 and min(paths[1:]) > 100


def test_a_film_plays_edits_and_matches_a_still(shoot, tmp_path):
    script = (
        "defaults: {scene: door.yaml, picture_size: 350x200, panels: false, duration: 3, fps: 10,\n"
        "  edits: [{at: 2, cells: [3, 1]}]}\n"
        "shots: [{output: a.gif}, {output: a.png}, {output: a.mp4, picture_size: 351x201}]\n"
    )
    picture = shoot(script)
    frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(picture("a.gif"))]
    assert len(frames) == 30 and count(frames[19], "wall") < count(frames[20], "wall")
    assert np.abs(np.asarray(frames[-1]).astype(int) - picture("a.png")).max() < 12
    import imageio_ffmpeg

    assert imageio_ffmpeg.count_frames_and_secs(tmp_path / "a.mp4") == (30, 3)
    before = [path.read_bytes() for path in sorted(tmp_path.glob("a.*"))]
    shoot(script)
    assert before == [path.read_bytes() for path in sorted(tmp_path.glob("a.*"))]


@pytest.mark.parametrize(
    ("shot", "message"),
    [
        ("{output: b.png, heuristic: mine.py}", "cannot load code"),
        ("{output: b.png, scene: gone.map}", "no such file"),
        ("{output: b.png, algorithm: jps}", "8 moves"),
        ("{output: b.png, edits: [{cells: [99, 0]}]}", "outside"),
        ("{output: b.gif, edits: [{at: 60, cells: [0, 0]}]}", "after the film ends"),
        ("{output: b.png, stpe: 3}", "did you mean 'step'"),
        ("{output: b.doc}", "not a picture"),
        ("{output: a.png}", "earlier shot"),
        ("{output: a.png/b.png}", "earlier shot"),
        ("{output: b.gif, duration: 2, fps: 1, edits: [{at: 1.5}]}", "after the film ends"),
        ("{output: script.yaml/b.png}", "no folder"),
        ("{view: grid}", "needs a scene and an output"),
    ],
)
def test_a_whole_script_is_checked_before_anything_is_drawn(shoot, tmp_path, shot, message):
    with pytest.raises(pf.InputError, match=f"script.yaml, line 4: .*{message}"):
        shoot(f"defaults: {{scene: maze}}\nshots:\n- {{output: a.png}}\n- {shot}\n")
    assert not (tmp_path / "a.png").exists()


def test_one_script_makes_every_picture_in_the_docs():
    outputs = {take.output for take in read_script(ROOT / "docs/figures.yaml")}
    assert outputs == set((ROOT / "docs/images").iterdir())


def test_keys_save_a_still_and_a_film_and_say_where(app, tmp_path):
    app.open("marsh")
    app.click("Timeline")
    step = app.search.replay.step
    app.press("i")
    assert app.session.message == f"Saved {tmp_path / 'marsh-crossing-1.png'}"
    assert count(Image.open("marsh-crossing-1.png"), "frontier") > 1000
    app.press("v")
    app.wait(0.2)
    app.press("escape")
    app.wait(0.05)
    assert len(list(tmp_path.glob("*.*"))) == 2  # the still, and the app's own folder
    app.press("v")
    app.wait(4)
    assert (
        Image.open("marsh-crossing-1.gif").n_frames == 75
        and "marsh-crossing-1.gif" in app.session.message
    )
    assert app.search.replay.step == step
