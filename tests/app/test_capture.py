import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image, ImageSequence

import pathfinder as pf
from game import command as app_command
from game.capture.encoders import film
from game.capture.script import read_script
from pathfinder.figures.draw.theme import load_theme
from tests.app.pixels import count_near
from tests.conftest import ROOT

NO_DISPLAY = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "ARCADE_HEADLESS")}
DOOR = "map: |\n  ...#...\n  S.....G\n  ...#...\n  .......\n"


def command(folder, line):
    done = subprocess.run(
        [sys.executable, "-m", "pathfinder_app", *line.split()],
        cwd=folder,
        env=NO_DISPLAY,
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr


def count(picture, role, theme="dark"):
    colour = np.rint(255 * np.array(load_theme(theme)[role][:3]))
    return count_near(np.asarray(picture.convert("RGB")), colour, 7)


@pytest.fixture
def shoot(window, write, tmp_path):
    def shoot(script):
        write("door.yaml", DOOR)
        for take in read_script(write("script.yaml", script)):
            assert len(list(take.shoot(window))) == take.frames
        return lambda name: Image.open(tmp_path / name)

    return shoot


@pytest.mark.slow
def test_a_screenshot_needs_no_display_and_gives_the_same_bytes(tmp_path):
    for name in ("a.png", "b.png"):
        command(tmp_path, f"--screenshot {name} --scene walls --algorithm astar --seed 4")
    assert (tmp_path / "a.png").read_bytes() == (tmp_path / "b.png").read_bytes()
    assert count(Image.open(tmp_path / "a.png"), "path") > 2000


@pytest.mark.slow
def test_the_default_film_of_the_maze(tmp_path):
    command(tmp_path, "--record a.gif --scene maze --algorithm bfs")
    frames = [frame.copy() for frame in ImageSequence.Iterator(Image.open(tmp_path / "a.gif"))]
    assert len(frames) >= 30 and (tmp_path / "a.gif").stat().st_size <= 3_000_000
    assert sum(frame.info["duration"] for frame in frames) == 5000
    first, whole, last = (count(frames[at], "path") for at in (0, -20, -1))
    assert first < 200 and whole > 5000
    assert last == pytest.approx(whole, rel=0.02)  # the character hides a little as it walks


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
        ("--record a.svg", "--record .gif"),
        ("--record a.png", "--record .gif"),
        ("--screenshot a.png --screenshot b.png", "--screenshot takes one value"),
    ],
)
def test_mistakes_on_the_command_line(tmp_path, monkeypatch, capsys, line, message):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(sys, "argv", ["pathfinder-app", *line.split()])
    with pytest.raises(SystemExit, match=r"^2$"):
        app_command.main()
    assert message in capsys.readouterr().err and not list(tmp_path.iterdir())


def test_stills_of_any_view_size_step_and_theme(shoot):
    views = "".join(
        f"- {{view: {view}, output: {view}.png}}\n"
        for view in ("grid", "compare", "crowd", "scenes")
    )
    picture = shoot(
        "defaults: {scene: door.yaml, picture_size: 640x400, landscape: false}\nshots:\n" + views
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
        ("{output: b.svg, algorithm: mine.py}", "cannot load code"),
        ("{output: b.png, scene: gone.map}", "no such file"),
        ("{output: b.png, algorithm: jps}", "8-way moves"),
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
    assert outputs == set((ROOT / "docs/images").iterdir()) - {ROOT / "docs/images/page.png"}


@pytest.mark.slow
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


def test_an_mp4_is_tagged_bt709_and_keeps_its_colours(tmp_path):
    import imageio_ffmpeg

    colours = [(255, 0, 0), (0, 200, 0), (30, 60, 220), (250, 210, 40), (16, 18, 24)]
    with film(tmp_path / "a.mp4", (65, 65), 5) as add:
        for colour in colours:
            add(Image.new("RGB", (65, 65), colour))
    decoded = subprocess.run(
        [
            imageio_ffmpeg.get_ffmpeg_exe(),
            "-i",
            "a.mp4",
            "-f",
            "rawvideo",
            "-pix_fmt",
            "rgb24",
            "-",
        ],
        cwd=tmp_path,
        capture_output=True,
    )
    assert b"yuv420p(tv, bt709" in decoded.stderr
    frames = np.frombuffer(decoded.stdout, np.uint8).reshape(5, 66, 66, 3)
    assert np.abs(frames[:, 30, 30] - np.array(colours)).max() <= 3


@pytest.mark.parametrize(
    ("behaviour", "message"),
    [
        ("sys.exit('no such codec')", "no such codec"),
        ("read(300_000); write(); os._exit(9)", "exit status 9"),
        ("read(); write(); sys.exit('disk full')", "disk full"),
        ("read()", "did not finish"),
    ],
    ids=["start", "midway", "end", "writes nothing"],
)
def test_a_failed_encode_leaves_the_old_film(write, tmp_path, monkeypatch, behaviour, message):
    path, start = write("a.mp4", b"old"), subprocess.Popen
    code = (
        "import os, pathlib, sys; read = sys.stdin.buffer.read\n"
        f"write = lambda: pathlib.Path(sys.argv[1]).write_bytes(b'part')\n{behaviour}"
    )
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", "ffmpeg")
    monkeypatch.setattr(
        subprocess,
        "Popen",
        lambda line, **rest: start([sys.executable, "-c", code, line[-1]], **rest),
    )
    with (
        pytest.raises(pf.InputError, match=f"a.mp4: .*{message}"),
        film(path, (200, 200), 5) as add,
    ):
        for _ in range(10):
            add(Image.new("RGB", (200, 200)))
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


def test_a_missing_ffmpeg_or_an_interruption_leaves_the_old_film(write, tmp_path, monkeypatch):
    path = write("a.mp4", b"old")
    with pytest.raises(KeyboardInterrupt), film(path, (64, 64), 5) as add:
        add(Image.new("RGB", (64, 64)))
        raise KeyboardInterrupt
    monkeypatch.setenv("IMAGEIO_FFMPEG_EXE", str(tmp_path / "gone"))
    with pytest.raises(pf.InputError, match="could not be started"), film(path, (64, 64), 5):
        pass
    assert path.read_bytes() == b"old" and list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("line", "warning"),
    [
        ("--record a.gif --step 3", "--step has no effect without --screenshot"),
        ("--screenshot a.png --fps 3 --hold 1", "--fps and --hold have no effect without --record"),
        ("--screenshot a.png --algorithm bfs --weight 2", "--weight has no effect with bfs"),
        ("--screenshot a.png --algorithm buckets --heuristic octile", "--heuristic has no"),
        ("--screenshot a.png --corners cut", "--corners has no effect with 4-way moves"),
        ("--screenshot a.png --view compare --weight 2", "--weight has no effect on the compare"),
        ("--screenshot a.png --view crowd --step 2 --closest", "--closest and --step have no"),
        ("--screenshot a.png --view grid --overlay truth", "--overlay has no effect on the grid"),
        ("--record a.gif --view scenes --seed 2", "--seed has no effect on the scenes view"),
        ("--screenshot a.svg --view compare --tree", "--tree has no effect on the compare"),
        ("--screenshot a.png --view scenes --no-costs", "--no-costs has no effect on the scenes"),
        ("--screenshot a.svg --blank --ties fifo --tree", "--ties and --tree have no effect with"),
        ("--screenshot a.svg --blank --ties fifo --panels --coordinates", ""),
        ("--screenshot a.svg --view compare --ties fifo", ""),
        ("--screenshot a.svg --view crowd --reopen", "--reopen has no effect on the crowd view"),
        ("--screenshot a.png --view squad --corners cut", "--corners has no effect on the squad"),
        ("--screenshot a.png --view scout --within 1", "--within has no effect on the scout"),
        ("--screenshot a.png --algorithm theta --moves 4", "--moves has no effect with theta"),
        ("--preset astar-2 --weight 3", "--preset has no effect on the weight"),
        ("--screenshot a.png --record a.gif --step 3 --fps 3 --weight 2", ""),
        ("--screenshot a.png --algorithm bfs --heuristic zero --overlay truth", ""),
    ],
)
def test_a_flag_with_no_effect_is_named(tmp_path, monkeypatch, capsys, line, warning):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", ["pathfinder-app", "maze", *line.split()])
    for name in ("capture", "run"):
        monkeypatch.setattr(f"game.launch.{name}", lambda *_: None)
    with pytest.raises(SystemExit) as stop:
        app_command.main()
    printed = capsys.readouterr().err
    assert stop.value.code == 0 and warning in printed and printed.count("\n") == bool(warning)
