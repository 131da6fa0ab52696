import numpy as np
import pytest
from PIL import Image

import pathfinder as pf
from game.model.fitting import _nearest_room


@pytest.fixture
def robot(app, write, tmp_path):
    """A room of 3 × 2 metres in a wide border, as a mapping run leaves it."""
    pixels = np.full((120, 120), 205, np.uint8)
    pixels[50:70, 40:70] = 254
    Image.fromarray(pixels).save(tmp_path / "room.pgm")
    keys = "resolution: 0.1\norigin: [0, 0, 0]\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
    app.open(write("room.yaml", f"image: room.pgm\nnegate: 0\n{keys}"))
    app.press("e")
    app.click("Page: What moves?")
    return app


def test_the_room_fills_the_board_and_its_path_is_in_metres(robot):
    viewport = robot.viewport()
    assert viewport.sees(viewport.centres(np.array([(40, 50), (69, 69)])), 0).all()
    assert 30 * viewport.scale > viewport.pane.width / 2
    assert robot.says(f"{(29 + 19) / 10:.2f} m")


def test_endpoints_that_the_app_picked_make_room_for_the_robot(robot):
    for radius in (0.22, 0.4):
        robot.enter("Radius", radius)
        assert robot.search.run.result.found
    robot.drag(robot.document.scene.start, (45, 60))
    robot.enter("Radius", 0.8)
    assert robot.document.scene.start == (45, 60) and robot.says("Drag it to a clearer place")


@pytest.mark.parametrize(("radius", "side"), [(0, 1), (0, 3), (1.2, 1), (2.5, 1)])
def test_the_room_that_is_found_is_the_nearest(radius, side):
    grid = pf.generate("caves", 40, 30, seed=2).grid
    body = {"radius": radius, "unit_size": side}
    cells = list(np.ndindex(40, 30))
    fitting = np.array([cell for cell in cells if pf.search(grid, cell, cell, **body).found])
    for cell in cells[::37]:
        gap = np.hypot(*(fitting - cell).T).min()
        found = _nearest_room(grid, cell, radius, side)
        expected = gap if gap <= 3 * np.ceil(radius + side) else 0
        assert np.hypot(*np.subtract(found, cell)) == pytest.approx(expected)
        assert found == cell or pf.search(grid, found, found, **body).found


def test_a_wide_unit_is_told_that_its_width_is_the_trouble(app, write):
    app.open(write("door.txt", "S..#...\n....G..\n...#...\n"), unit_size=2)
    app.press("e")
    assert app.says("for a unit as wide as this")
