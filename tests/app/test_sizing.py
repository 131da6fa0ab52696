"""The window on screens of every size and scale."""

from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image

from game import sizing
from game.desktop import MACOS, WINDOWS, X11
from game.tabs import TABS

SCREENS = [
    (1024, 768, 1), (1280, 720, 1), (1280, 720, 1.5), (1366, 768, 1), (1366, 768, 1.25),
    *((1920, 1080, scale) for scale in (1, 1.25, 1.5, 1.75, 2)),
    *((3840, 2160, scale) for scale in (1, 1.5, 2, 3)),
]  # fmt: skip


def screen(width, height, scale):
    """A second monitor, so that its corner is not the desktop's."""
    return SimpleNamespace(x=5000, y=-200, width=width, height=height, get_scale=lambda: scale)


@pytest.mark.parametrize("desktop", [X11, WINDOWS])
@pytest.mark.parametrize(("width", "height", "scale"), SCREENS)
def test_the_window_opens_between_the_title_bar_and_the_task_bar(desktop, width, height, scale):
    size, (left, top) = sizing.placement(screen(width, height, scale), desktop)
    left, top, pixels = left - 5000, top + 200, np.multiply(size, scale)
    assert left >= 0 and left + pixels[0] <= width
    assert top >= 32 * scale and top + pixels[1] <= height - 48 * scale
    assert (pixels >= sizing.SMALLEST_WINDOW).all()
    assert scale * sizing.zoom_for(size) > 0.8  # text stays legible


def test_a_retina_screen_is_measured_in_points():
    assert sizing.placement(screen(1440, 900, 2), MACOS).size == (1280, 720)
    assert sizing.placement(screen(1728, 1117, 2), MACOS).size == sizing.USUAL


@pytest.mark.parametrize("size", [(944, 648), (1013, 494), (880, 420), (640, 400), (640, 800)])
def test_a_small_window_keeps_every_control_and_its_clicks_land(app, size):
    app.open("empty")
    for tab in reversed(TABS):
        app.resize(*sizing.SMALLEST_LAYOUT)
        app.click(f"{tab.capitalize()} tab")
        wanted = {c.name for c in app.window.ui.controls.all if c.rect.height}
        app.resize(*size)
        for name in wanted - {name for name in wanted if "scrollbar" in name or "card" in name}:
            x, y = app.where(name)
            assert 0 < x < size[0] and 0 < y < size[1], name
    app.click("End")
    assert app.search.replay.at_end
    app.drag((20, 3), (20, 9))
    assert np.argwhere(app.document.grid.costs[1:-1, 1:-1] == 0).tolist() == [
        [y, 19] for y in range(2, 9)
    ]
    x, y = app.where((20, 5))
    assert np.abs(app.picture()[int(size[1] - y), int(x)] - app.rgb("wall")).max() <= 3


def test_a_shrunken_window_saves_what_it_shows(app, tmp_path):
    app.open("dungeon")
    app.resize(800, 450)
    app.press("e")
    shown = app.picture()
    app.press("i")
    saved = np.asarray(Image.open(next(tmp_path.glob("*.png"))).convert("RGB"))
    assert saved.shape == shown.shape
    assert (np.abs(saved - shown).max(axis=2) > 8).mean() < 0.01  # all but the search's time


def test_a_window_that_ignores_the_minimum_still_draws(app):
    app.open("marsh")
    app.resize(8, 3)
    assert app.picture().shape == (3, 8, 3)


def test_a_presentation_comes_back_to_the_size_that_the_user_gave_the_window(app, monkeypatch):
    app.resize(1024, 640)
    monkeypatch.setattr(app.window, "_requested_width", 1280)  # as dragging an edge leaves it
    monkeypatch.setattr(app.window, "set_fullscreen", lambda _: None)
    app.window._switch_fullscreen()
    assert app.window.get_requested_size() == (1024, 640)
