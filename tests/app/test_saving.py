from pathlib import Path

import pytest

import pathfinder as pf
from pathfinder.figures.draw.backdrop import backdrop_of
from tests.library.test_saving import FILES


@pytest.fixture(autouse=True)
def files(write):
    for name, content in FILES.items():
        write(name, content)


def test_the_name_of_a_robots_map_is_never_proposed(app, write):
    write("sub/robot-2.yaml", FILES["robot.yaml"])
    write("sub/robot.yaml", FILES["robot.yaml"])
    app.open("robot.yaml")
    app.press("ctrl+s")
    assert app.session.dialog.entry.text == "robot-2.yaml"
    app.click("file: sub", "file: sub")
    assert app.session.dialog.entry.text == "robot-3.yaml"


@pytest.mark.parametrize(("name", "why"), [("robot.yaml", "another program"), ("m.png", "needs")])
def test_a_name_that_would_destroy_a_file_is_explained(app, name, why):
    before = Path(name).read_bytes()
    app.open("robot.yaml")
    app.press("ctrl+s")
    app.type(name)
    assert why in app.session.dialog.text
    app.press("enter")
    assert Path(name).read_bytes() == before


def test_an_export_says_that_it_drops_the_frame(app):
    app.open("robot.yaml")
    app.press("ctrl+s")
    app.type("costs.npy")
    assert "without a frame" in app.session.message


def test_a_file_that_was_replaced_by_choice_is_then_the_scenes_own(app):
    app.open("outer.yaml")
    app.press("ctrl+s")
    app.type("mine.yaml")
    app.click("answer: Replace")
    app.document.paint((1, 0, 2, 1), True, 0)
    app.press("ctrl+s")
    assert pf.load("mine.yaml").grid.costs.tolist() == [[1, 0, 1]]


def test_an_edited_level_opens_again_with_its_art(app):
    app.open("level.tmx")
    app.document.paint((0, 0, 1, 1), True, 5)
    app.press("ctrl+s", "enter")
    app.open("marsh")
    app.open("level.yaml")
    assert app.document.board.has_art and app.document.grid.costs[0, 0] == 5
    assert app.document.state.path == Path("level.yaml").absolute()
    assert backdrop_of(app.document.scene).costs[0, 0] == 1  # so the painted cell is faded


def test_save_asks_for_a_name_for_a_benchmark(app):
    app.open("benchmark.yaml")
    app.press("ctrl+s")
    assert app.session.dialog.entry.text == "benchmark-2.yaml"
