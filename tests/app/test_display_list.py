"""A frame is plain data, and making or drawing one changes nothing."""

import numpy as np
import pytest

from game.tabs import TABS
from pathfinder.figures.draw.display_list import Frame
from pathfinder.figures.draw.glyphs import Font
from pathfinder.figures.draw.painter import Painter
from pathfinder.figures.draw.pyramid import Pyramid
from pathfinder.figures.draw.theme import load_theme
from pathfinder.figures.draw.tiling import Tiling
from pathfinder.figures.geometry import Rect


def leaves(value):
    return (
        [leaf for part in value for leaf in leaves(part)] if isinstance(value, tuple) else [value]
    )


@pytest.fixture(params=TABS)
def midway(app, request):
    app.open("marsh")
    app.click(f"{request.param.capitalize()} tab")
    app.send("on_mouse_motion", 300, 400, 0, 0)
    app.wait(0.5)
    return app


def test_a_frame_is_plain_data_and_the_same_each_time(midway):
    window, frame = midway.window, midway.window.frame
    assert isinstance(frame, Frame) and len(frame.items) > 10
    plain = int | float | str | bytes | Pyramid | Tiling | None
    assert all(isinstance(leaf, plain) for leaf in leaves(frame.items))
    assert window.shown.lay_out(window.ui, frame.screen) == frame


def test_laying_out_and_drawing_start_no_work(midway):
    window, session = midway.window, midway.session
    session.settings.change(moves=8)
    session.crowd.count = 10
    units, run = session.crowd.units.positions.copy(), session.search.run
    window.shown.lay_out(window.ui, window.frame.screen)
    window.draw(0)
    window.shown.on_draw()
    assert not session.tasks.busy() and session.search.run is run
    assert np.array_equal(session.crowd.units.positions, units)


def test_text_is_whole_after_earlier_frames_have_filled_the_atlas(window):
    def draw(size):
        painter = Painter(screen := Rect(0, 0, 900, 300), load_theme("dark"))
        painter.fill(screen, "background")
        painter.text("MWQ", screen, font=Font("Sans_Bold", size))
        return (np.asarray(window.renderer.image(painter.frame(), 1)).min(axis=2) > 200).sum()

    ink = np.array([draw(size) / size**2 for size in range(200, 230)])
    assert ink.min() > 0.95 * ink.max() > 0


@pytest.mark.parametrize("patches", [1, 5, 300])
def test_a_copy_of_a_pyramid_catches_up_from_the_patched_part(patches):
    dice, image = np.random.default_rng(0), np.full((37, 53), 9, np.uint8)
    pyramid = Pyramid(image)
    copy = pyramid.level(2).copy()
    for x, y in dice.integers(0, 34, (patches, 2)).tolist():
        pyramid.patch((x, y, x + 3, y + 2), dice.integers(0, 9, (2, 3)))
    left, top, right, bottom = pyramid.patched_since(0, 2)
    copy[top:bottom, left:right] = pyramid.level(2)[top:bottom, left:right]
    assert np.array_equal(copy, Pyramid(image.copy()).level(2))
