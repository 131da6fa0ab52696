"""Runs the examples in the README and the manual."""

import doctest
import re
import shlex
import subprocess
import sys

import pytest

import pathfinder as pf
from game import command as app_command
from game.capture.script import read_script
from pathfinder import cli
from pathfinder.formats.overrides import Overrides
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(
        rf"```{language}\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.DOTALL
    )


def on_pages(names):
    return pytest.mark.parametrize("page", ["README.md", *(f"docs/{n}.md" for n in names.split())])


@on_pages("library graphs conventions worlds robots game hierarchy agents problems figures")
def test_python_sessions(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed


@on_pages(
    "commands capture graphs worlds library robots hierarchy problems algorithms figures play "
    "lessons"
)
def test_commands(page, run, window, monkeypatch):
    programs = {"pathfinder": cli.main, "pathfinder-app": app_command.main}
    monkeypatch.setattr("game.launch.open_window", lambda *_, **__: window)
    lines = "".join(blocks(page, "console")).splitlines()
    assert lines
    for _, program, *arguments in map(shlex.split, lines):
        run(shlex.join(arguments), main=programs[program])


def test_the_tutorial(run, write):
    page = ROOT / "docs/library-tutorial.md"
    write("level.txt", blocks(page, "text")[0])
    failed, attempted = doctest.testfile(str(page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
    assert "My level" in run(blocks(page, "console")[0].removeprefix("$ pathfinder ")).out


def test_example_files(write):
    scene = pf.load(write("scene.yaml", blocks("docs/files.md", "yaml")[0]))
    assert pf.search(scene.grid, scene.start, scene.goal, **scene.options).cost == 11
    assert len(pf.load(write("agents.yaml", blocks("docs/files.md", "yaml")[1])).agents) == 2
    scene = pf.load(write("graph.yaml", blocks("docs/graphs.md", "yaml")[0]))
    assert pf.search(scene.grid, scene.start, scene.goal, "astar").path == ["S", "A", "G"]
    scene = pf.load(write("hexes.yaml", blocks("docs/worlds.md", "yaml")[0]))
    assert pf.search(scene.grid, scene.start, scene.goal, **scene.options).cost == 4
    lesson = pf.load(write("lesson.yaml", blocks("docs/lessons.md", "yaml")[0]))
    problem, rules = (lesson.grid, lesson.start, lesson.goal), lesson.stops[1]["compare"]
    usual, fifo = (pf.trace(*problem, **options) for options in rules)
    assert [(one.cell, one.f) for one in usual.at(1).upcoming(9)] == [((1, 0), 5), ((0, 1), 5)]
    assert fifo.result.expanded > usual.result.expanded
    level = pf.load(write("level.yaml", blocks("docs/play.md", "yaml")[0]))
    assert pf.search(level.grid, level.start, level.goal, **level.options).cost == 9
    assert len(read_script(write("script.yaml", blocks("docs/capture.md", "yaml")[0]))) == 2
    flags = Overrides(heuristic=str(write("mine.py", blocks("docs/own-code.md", "python")[-1])))
    assert flags.apply({})["heuristic"]((0, 0), (4, 3)) == 5


PLAY = """
import runpy, sys
from pathfinder_app.launch import open_window
from pathfinder_app.session import Session
open_window(Session(), visible=False)
game = runpy.run_path(sys.argv[1])["Game"]()
for y in range(20):
    game.on_mouse_press(*game.frame.to_pixels((8, y))[0], 1, 0)
assert game.grid.costs[:, 8].sum() == 1
farthest = 0
for _ in range(900):
    game.on_update(1 / 30)
    places = game.crowd.positions[game.crowd.positions[:, 0] > -1]
    assert game.grid.costs[*places.round().astype(int).T[::-1]].all()
    farthest = max(farthest, places[:, 0].max())
game.on_draw()
assert farthest > 28
"""


def test_the_monsters_of_the_example_game_arrive(write):
    example = write("example.py", blocks("docs/game.md", "python")[0])
    subprocess.run([sys.executable, "-c", PLAY, example], check=True)


def anchors(page):
    prose = re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)
    headings = re.findall(r"(?m)^#+ (.*)", prose)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text(encoding="utf-8")):
        target = page.parent / name if name else page
        assert target.exists(), name
        assert not anchor or anchor in anchors(target), f"{name}#{anchor}"
