"""A map's own art under the search, and the shapes that its cells take."""

import base64
import io
from dataclasses import replace
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image, ImageDraw

import pathfinder as pf
from game.capture.shots import Look
from game.capture.takes import Take
from game.gl.ground import GroundSprite
from pathfinder.figures.draw.display_list import Segments
from pathfinder.figures.draw.theme import THEMES
from pathfinder.formats.art import Picture
from tests.app.driver import RIGHT, flattened

WIDTH, HEIGHT = 9, 8
DIAMOND = [(0, -8), (16, 0), (0, 8), (-16, 0)]
WIDE_HEX = [(0, -12), (16, -6), (16, 6), (0, 12), (-16, 6), (-16, -6)]
FLAT_HEX = [(-12, 0), (-6, 12), (6, 12), (12, 0), (6, -12), (-6, -12)]
# The layout, the steps across and down, and a cell's corners, all in pixels.
SHAPES = {
    "square": (None, (16, 0), (0, 16), [(-8, -8), (8, -8), (8, 8), (-8, 8)]),
    "oblong": (None, (32, 0), (0, 16), [(-16, -8), (16, -8), (16, 8), (-16, 8)]),
    "isometric": (None, (16, 8), (-16, 8), DIAMOND),
    "staggered": ("odd-r", (32, 0), (0, 8), DIAMOND),
    "staggered in columns": ("even-q", (16, 0), (0, 16), DIAMOND),
    "wide hexes": ("even-r", (32, 0), (0, 18), WIDE_HEX),
    "hexes in columns": ("odd-q", (18, 0), (0, 24), FLAT_HEX),
}
CELLS = [(x, y) for y in range(HEIGHT) for x in range(WIDTH)]


def own_colour(x, y):
    return 30 * x, 35 * y, 255 * ((x + y) % 2)


def level(shape="square", colour=own_colour, notes=()):
    """An open field whose art gives each cell a colour, with a margin of 20 clear pixels."""
    layout, across, down, corners = SHAPES[shape]
    grid, cells = pf.Grid(np.ones((HEIGHT, WIDTH)), hex=layout), np.array(CELLS, float)
    if layout:
        along = int(layout.endswith("q"))
        cells[:, along] += (cells[:, 1 - along] + layout.startswith("even")) % 2 / 2
    centres = cells @ (across, down)
    origin = 20 + np.max(corners, axis=0) - centres.min(axis=0)
    size = centres.max(axis=0) + origin + np.max(corners, axis=0) + 20
    image = Image.new("RGBA", tuple(size.astype(int).tolist()))
    for cell, centre in zip(CELLS, centres + origin, strict=True) if colour else ():
        ImageDraw.Draw(image).polygon((centre + corners - 0.5).ravel().tolist(), colour(*cell))
    if "staggered" in shape:
        for x, y in CELLS:
            if (beside := (x + 1 - along, y + along)) in CELLS:
                grid.fence((x, y), beside)
    picture = Picture(colour and image, tuple(origin), across, down, corners == DIAMOND, notes)
    return pf.Scene(grid, (0, 0), (WIDTH - 1, HEIGHT - 1), _art=lambda side: picture)


def show(app, scene, tab="grid"):
    app.session.show_scene(scene, None)
    app.session.solution.clear()
    app.session.tab = tab
    app.session.say("")
    app.settle()


def veiled(app, colour):
    return 0.9 * np.array(colour) + 0.1 * app.rgb("ground")


def patch(app, cell, picture=None):
    """The pixels round a cell's middle, clear of its sides."""
    x, y = app.viewport().centres(app.document.board.positions([cell]))[0].astype(int)
    reach = int(0.3 * app.viewport().scale)
    picture = app.picture() if picture is None else picture
    return picture[y - reach : y + reach, x - reach : x + reach].reshape(-1, 3)


@pytest.mark.parametrize("shape", SHAPES)
def test_the_cell_under_the_pointer_is_the_one_that_the_art_shows_there(app, shape):
    show(app, level(shape))
    app.session.camera.zoom_at(app.viewport().pane, (300, 300), 1.3)
    board, viewport, picture = app.document.board, app.viewport(), app.picture()
    corners = np.array(SHAPES[shape][3]) / board._art._pixels.level(0).shape[1]
    corners *= 0.7 * board._art.rect.width * viewport.scale  # the picture is not distorted
    checked = 0
    for cell in CELLS[1:-1]:
        for point in (viewport.centres(board.positions([cell])) + corners).tolist():
            if viewport.pane.holds(point):
                seen, checked = picture[int(point[1]), int(point[0])], checked + 1
                assert np.abs(seen - veiled(app, own_colour(*cell))).max() <= 2
                assert board.node_at(viewport, point) == cell
    assert checked > 150


@pytest.mark.parametrize("shape", ["isometric", "staggered"])
def test_diamonds_can_be_painted_and_searched_even_if_their_art_is_missing(app, shape):
    show(app, level(shape, colour=None))
    fences = app.document.grid.fences
    app.drag((4, 2), (4, 4))
    assert not app.document.grid.costs[[2, 4], 4].any() and "Art" not in app.names
    assert (patch(app, (4, 2)) == app.rgb("wall")).all()
    assert app.viewport().slant.box(app.document.board.extent) != app.document.board.extent
    app.click("Search tab")
    app.press("space", "e")
    assert (patch(app, tuple(app.search.run.result.path[3])) == app.rgb("path")).all(axis=1).any()
    app.click("Grid tab")
    app.drag((4, 2), (4, 4), (0, 4), (8, 4), button=RIGHT)
    assert app.document.grid.costs.all() and app.document.grid.fences == fences


def test_only_the_fences_on_a_diamond_s_sides_are_drawn(app):
    def drawn():
        items = flattened(app.window.frame.items)
        return sum(
            len(i.ends) // 32 for i in items if isinstance(i, Segments) and i.role == "fence"
        )

    show(app, level("staggered"))
    before = set(app.document.grid.fences)
    assert before and not drawn() and not app.says("fence")
    app.press("n")
    middle = np.mean([app.where((4, 4)), app.where((4, 5))], axis=0).tolist()
    app.send("on_mouse_press", *middle, 1, 0)
    app.send("on_mouse_release", *middle, 1, 0)
    assert set(app.document.grid.fences) - before == {((4, 4), (4, 5)), ((4, 5), (4, 4))}
    assert drawn() == 1


@pytest.mark.parametrize("theme", THEMES)
def test_walls_mud_and_the_search_stand_out_on_art_of_any_colour(app, theme):
    app.session.appearance.theme = theme
    app.resize(1024, 640)
    for art in (0, 0, 0), (255, 255, 255), (150, 105, 50), (255, 160, 62):
        scene = level(colour=lambda x, y, art=art: art)
        scene.grid.set_cost([(6, 1), (6, 3)], [0, 5])
        show(app, replace(scene, options={"algorithm": "bfs"}), "search")
        app.session.camera.zoom = 0.5  # too small for numbers
        app.press("space")
        app.session.replay.seek(10)
        app.settle()
        cells = (6, 5), (6, 1), (6, 3), (1, 1), (3, 1)
        picture = app.picture()
        floor, wall, mud, expanded, frontier = (patch(app, cell, picture) for cell in cells)
        assert not np.ptp(floor, axis=0).any()
        assert min(np.ptp(marked, axis=0).max() for marked in (wall, mud, frontier)) > 40
        assert np.abs(np.median(expanded, axis=0) - floor[0]).max() > 40


def test_the_switch_shows_only_where_there_is_art(app):
    app.open("marsh")
    app.press("u")
    assert "Art" not in app.names and app.says("has no art")
    for tab in "search", "compare", "crowd", "grid":
        show(app, level(), tab)
        app.session.crowd.count, app.session.crowd.show_heat = 0, False
        app.session.crowd.show_arrows = False
        assert np.abs(app.colour((5, 2)) - veiled(app, own_colour(5, 2))).max() <= 2
        app.press("u")
        assert app.shows((5, 2), "ground")
        app.click("Art")
    app.click("Scenes tab")
    assert "Art" not in app.names


def test_edits_cover_the_art_and_undo_brings_it_back(app):
    scene = level()
    scene.grid.set_cost([(2, 2)], 0)
    show(app, scene)

    def board():
        app.send("on_mouse_leave", 0, 0)
        return app.picture()[60:760, :940]

    before = board()
    app.drag((2, 2), button=RIGHT)
    app.click((5, 2))
    assert patch(app, (2, 2)).min() > 160 and np.median(patch(app, (5, 2)), axis=0).max() < 60
    app.press("ctrl+z", "ctrl+z")
    assert np.array_equal(board(), before)
    for change in (
        lambda: app.enter("Width", 12),
        lambda: app.click("Caves"),
        lambda: app.click("Cells", "menu: Hexes in rows, odd-r"),
    ):
        change()
        assert not app.document.board.has_art and "Art" not in app.names
        app.press("ctrl+z")
        assert np.array_equal(board(), before)


def test_pixel_art_is_crisp_close_up_and_steady_from_afar(app):
    def chequered(side):
        pixels = (np.indices((side, side)).sum(axis=0) % 2 * 255).astype(np.uint8)
        step = side / 8
        picture = Picture(
            Image.fromarray(pixels).convert("RGBA"), (step / 2,) * 2, (step, 0), (0, step)
        )
        return pf.Scene(pf.Grid(np.ones((8, 8))), (0, 0), (7, 7), _art=lambda _: picture)

    show(app, chequered(64))
    assert (np.abs(patch(app, (3, 3))[:, 0] - 118) > 105).mean() > 0.8
    show(app, chequered(2048))
    for _ in range(3):
        app.session.camera.pan(app.viewport().pane, 1.3, 0.7)
        assert np.ptp(patch(app, (3, 3))[:, 0]) <= 2


def test_playing_over_art_uploads_nothing(app, monkeypatch):
    show(app, level("isometric"), "search")
    app.press("space")
    app.picture()
    textures, make = [], GroundSprite._texture
    monkeypatch.setattr(app.window.ctx, "texture", lambda *_, **__: pytest.fail("a new texture"))
    monkeypatch.setattr(
        GroundSprite, "_texture", lambda *a: textures.append(a[1].version) or make(*a)
    )
    for step in 5, 30, 12:
        app.session.replay.seek(step)
        app.picture()
    assert len(textures) == 15 and not any(textures)


def shoot(window, scene, output, **look):
    take = Take(lambda: scene, Look(panels=False, picture_size=[400, 300], **look), output)
    list(take.shoot(window))
    return take.warnings


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_captures_show_the_art_unless_told_not_to(window, tmp_path, name):
    def green(**look):
        scene = level(colour=lambda x, y: (0, 255, 0))
        assert not shoot(window, scene, tmp_path / name, view="grid", duration=0.2, **look)
        pixels = np.asarray(Image.open(tmp_path / name).convert("RGB"))
        return ((pixels[..., 1] > 200) & (pixels[..., 0] < 20)).mean()

    assert green() > 0.3 and green(art=False) == 0


def test_a_capture_warns_of_art_that_is_missing(window, tmp_path):
    scene = level(colour=None, notes=("The picture a.png is missing.",))
    assert shoot(window, scene, tmp_path / "a.png") == ["The picture a.png is missing."]
    (warning,) = shoot(window, pf.load("marsh"), tmp_path / "a.png", art=True)
    assert "no picture of its own" in warning


@pytest.mark.parametrize("shape", ["square", "isometric", "staggered"])
def test_an_svg_has_its_walls_over_their_art(tmp_path, shape):
    scene = level(shape)
    scene.grid.set_cost([(5, 2)], 0)
    shoot(None, scene, tmp_path / "a.svg", camera={"zoom": 1.5, "centre": [5, 2]})
    svg = ElementTree.parse(tmp_path / "a.svg").getroot()
    image, wall = svg.find(".//{*}image"), svg.find(".//*[@fill='url(#hatch)']")
    steps = np.array(wall.get("d")[1:-1].replace("l", " ").split(), float).reshape(-1, 2)
    corners = steps.cumsum(axis=0)
    data = base64.b64decode(image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2])
    pixels = Image.open(io.BytesIO(data))
    box = np.array([float(image.get(name)) for name in ("x", "y", "width", "height")])
    for point in 0.7 * corners + 0.3 * corners.mean(axis=0):
        at = ((point - box[:2]) / box[2:] * pixels.size).astype(int).tolist()
        assert pixels.getpixel(at)[:3] == own_colour(5, 2)
