import subprocess
import sys

import numpy as np
import pytest

import pathfinder as pf
from tests.library.test_formats import ROS, png, tile_layer, tmx

SCENE = "name: Mine\nmap: |\n  S....\n  ....G\n"


@pytest.fixture
def edited(app, write):
    app.open(write("mine.yaml", SCENE))
    app.drag((2, 0), (2, 1))
    assert app.document.unsaved
    return app


def walls_in(path):
    return int((pf.load(path).grid.costs == 0).sum())


def test_save_writes_the_open_file_with_its_settings(edited):
    edited.click("Moves: 8", "Save scene")
    assert walls_in("mine.yaml") == 2 and pf.load("mine.yaml").options == {
        "algorithm": "astar",
        "moves": 8,
    }
    edited.wait(0.5)
    assert not edited.document.unsaved and edited.document.can_undo  # its own save is no reload
    edited.press("ctrl+z")
    assert edited.document.unsaved


def test_save_as_asks_before_overwriting(edited, write):
    other = write("other é.yaml", SCENE)
    for answer, walls in (("Cancel", 0), ("Replace", 2)):
        edited.press("ctrl+shift+s")
        edited.type("other é")
        edited.click(f"answer: {answer}")
        assert walls_in(other) == walls
    assert edited.document.state.path == other and walls_in("mine.yaml") == 0


def test_a_mistyped_folder_keeps_the_dialog_and_the_edits(edited):
    edited.press("ctrl+shift+s")
    edited.type("nowhere/a.yaml")
    assert edited.says("There is no") and edited.session.dialog and edited.document.unsaved


def test_save_never_replaces_a_map_of_another_kind(app, write):
    write("m.png", png([[254] * 3] * 2))
    app.open(write("robot.yaml", ROS))
    app.hover((1, 1))
    assert app.says("-0.25, 2.25 m")
    app.press("ctrl+s")
    assert app.says("Save a scene")


@pytest.mark.parametrize("answer", ["Save", "Discard", "Cancel"])
@pytest.mark.parametrize("leaving", ["drop", "close"])
def test_edits_are_not_discarded_without_asking(edited, write, leaving, answer):
    if leaving == "drop":
        edited.send("on_file_drop", 0, 0, [str(write("new.txt", "S.G\n"))])
    else:
        edited.send("on_close")
    edited.click(f"answer: {answer}")
    assert (edited.session.quitting or edited.document.grid.width == 3) == (answer != "Cancel")
    assert walls_in("mine.yaml") == 2 * (answer == "Save")


def test_the_open_dialog_browses_folders_and_asks_for_a_walls_layer(app, write):
    write("maps/level.tmx", tmx(tile_layer("Stone")))
    app.open("marsh")
    app.press("ctrl+o")
    app.click("file: maps", "file: level.tmx", "answer: Open", "answer: Stone")
    assert app.document.grid.costs.tolist() == [[1, 0, 0], [0, 1, 1]] and app.says("no endpoints")


def test_a_scene_reloads_when_saved_and_a_broken_one_keeps_the_screen(app, write):
    app.open(write("mine.yaml", SCENE))
    write("mine.yaml", SCENE + "  ..\n")
    app.wait(0.4)
    assert app.says("line 5") and app.document.grid.height == 2 and app.search.run
    app.press("ctrl+s")
    assert app.says("has changed since it was opened")
    app.press("enter", "3")
    write("mine.yaml", SCENE + "  ..#..\n")
    app.wait(0.4)
    assert app.document.grid.height == 3 and not app.session.error
    assert app.search.run.result.algorithm == "dijkstra"


def test_a_comparison_is_saved_as_it_stands(app, write):
    app.open(write("mine.yaml", SCENE))
    app.click("Compare tab", "Remove: 1", "Remove: 1", "Remove: 1")
    app.enter("Weight: 1", 3)
    app.press("ctrl+s")
    expected = {"algorithm": "astar", "weight": 3}, {"algorithm": "greedy"}
    assert pf.load("mine.yaml").compare == expected


def test_a_reload_asks_before_replacing_edits(edited, write):
    write("mine.yaml", SCENE + "  .....\n")
    edited.wait(0.4)
    edited.press("enter")
    assert edited.document.grid.height == 2 and edited.document.unsaved


def test_a_grid_too_large_for_the_card_is_refused(edited, write):
    edited.session.largest_side = 100
    edited.open(write("wide.txt", "." * 101))
    edited.click("answer: Discard")
    assert edited.says("graphics card can draw 100 cells") and edited.document.grid.width == 5


def test_a_name_from_a_file_is_drawn_as_plain_text(app, write):
    app.open(
        write(
            "a.yaml",
            'name: "{bold True}<b>\\0\\n\\U0001F600"\ndescription: ' + "x" * 50_000 + "\nmap: SG",
        )
    )
    assert app.says("{bold True}<b>") and app.count("start")


CRASH = """
import os, pathlib, sys
from pathfinder_app.model.session import Session
session = Session(pathlib.Path(sys.argv[1]))
session.editor.draw_line((5, 5), (9, 5), 0)
session.update(2)
while session.tasks.busy():
    session.tasks.poll(0.1)
os._exit(1)
"""


def test_unsaved_edits_are_offered_back_after_a_crash(app):
    subprocess.run([sys.executable, "-c", CRASH, app.home])
    app.session.recovery.offer()
    app.settle()
    app.click("answer: Recover")
    assert np.count_nonzero(app.document.grid.costs == 0) == 5 and app.document.unsaved
    running = app.session
    app.wait(1.1)
    app.restart()
    assert not app.session.storage.abandoned()  # the first app is still running
    running.close()
    assert not list(app.home.glob("unsaved-*.yaml"))
