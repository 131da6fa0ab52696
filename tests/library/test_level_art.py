import pickle

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.formats.levels import canvas
from pathfinder.worlds.hexes import shifted
from tests.library import test_ldtk as ldtk
from tests.library.test_formats import png
from tests.library.tiled_maps import csv, objects, shape, tile_layer, tileset, tmx

RED, GREEN, BLUE, WHITE = (255, 0, 0, 255), (0, 255, 0, 255), (0, 0, 255, 255), (255,) * 4
NAMES = {RED: "r", GREEN: "g", BLUE: "b", WHITE: "w", (0, 0, 0, 0): "."}
QUARTERS = np.kron([[RED, GREEN], [BLUE, WHITE]], np.ones((5, 5, 1), int))
SHEET = '<image source="sheet.png"/>'
NO_WALLS = objects("Walls")


def seen(picture):
    """The colour of each square of 5 pixels."""
    rows = np.asarray(picture.image)[2::5, 2::5].tolist()
    return "/".join("".join(NAMES.get(tuple(pixel), "?") for pixel in row) for row in rows)


@pytest.fixture
def paint(write):
    write("sheet.png", png(QUARTERS))

    def paint(body, size=(1, 1), side=999, **more):
        scene = pf.load(write("a.tmx", tmx(body + NO_WALLS, size, **more)))
        return pickle.loads(pickle.dumps(scene._art))(side)

    return paint


@pytest.mark.parametrize(
    ("flips", "rows"),
    [(0, "rg/bw"), (4, "gr/wb"), (2, "bw/rg"), (1, "rb/gw"), (5, "br/wg"), (3, "gw/rb")],
)
def test_flips(paint, flips, rows):
    gid = 1 | flips << 29
    assert seen(paint(tileset(SHEET) + tile_layer("A", csv(gid)))) == rows
    assert seen(paint(tileset(SHEET) + objects("A", shape(0, 10, gid=gid)))) == rows


@pytest.mark.parametrize(
    ("body", "rows"),
    [
        (tileset(SHEET + '<tileoffset x="5"/>') + tile_layer("A", csv(1, 0)), ".rg./.bw."),
        (tileset(SHEET) + tile_layer("A", csv(0, 1), offsety=-5), "..bw/...."),
        (tileset(SHEET, (5, 5)) + tile_layer("A", csv(2, 3)), "..../g.b."),
        (tileset(SHEET, (3, 3), margin=1, spacing=2) + tile_layer("A", csv(4, 0)), "..../w..."),
        (
            tileset('<image source="sheet.png" trans="00ff00"/>') + tile_layer("A", csv(1, 0)),
            "r.../bw..",
        ),
        (tileset(f'<tile id="7">{SHEET}</tile>', (1, 1)) + tile_layer("A", csv(0, 8)), "..rg/..bw"),
        (
            tileset(f'<tile id="0" x="5" width="5">{SHEET}</tile>') + tile_layer("A", csv(1, 0)),
            "g.../w...",
        ),
        (tileset(SHEET) + objects("A", shape(0, 10, 20, 10, gid=1)), "rrgg/bbww"),
        (tileset(SHEET) + objects("A", shape(0, 0, gid=1, rotation=90)), "br../wg.."),
        (tileset(SHEET, objectalignment="center") + objects("A", shape(10, 5, gid=1)), ".rg./.bw."),
        (f'<imagelayer offsetx="5">{SHEET}</imagelayer>', ".rg./.bw."),
        (f'<imagelayer offsetx="5" repeatx="1" opacity="?">{SHEET}</imagelayer>', "grgr/wbwb"),
    ],
)
def test_where_tiles_and_images_go(paint, body, rows):
    assert seen(paint(body, (2, 1))) == rows


@pytest.mark.parametrize("most_stamps", [0, 99])
def test_later_tiles_cover_earlier_ones(paint, monkeypatch, most_stamps):
    monkeypatch.setattr(canvas, "_MOST_STAMPS", most_stamps)
    body = tileset(SHEET) + tile_layer("A", csv(1, 1, 0))
    for order, rows in [("right-down", "rrg/bbw"), ("left-down", "rgg/bww")]:
        assert seen(paint(body, (3, 1), tilewidth=5, renderorder=order)) == rows


def test_hidden_faint_and_tinted_layers_over_a_background(paint):
    faint = f'<group opacity="0.5">{tile_layer("A", csv(1, 0), tintcolor="#ff0000")}</group>'
    hidden = f'<group visible="0">{tile_layer("B", csv(1, 1))}</group>'
    image = paint(tileset(SHEET) + faint + hidden, (2, 1), backgroundcolor="#0000ff").image
    assert image.getpixel((7, 7)) == (128, 0, 127, 255) and image.getpixel((17, 7)) == BLUE


@pytest.mark.parametrize("side", [999, 70])
@pytest.mark.parametrize(
    "given",
    [{}, {"orientation": "isometric"}, {"orientation": "oblique", "skewx": 4}]
    + [
        {"orientation": kind, "staggeraxis": axis, "staggerindex": index, "hexsidelength": 10}
        for kind in ("staggered", "hexagonal")
        for axis in "xy"
        for index in ("odd", "even")
    ],
    ids=str,
)
def test_each_cell_lies_over_its_own_tile(paint, write, given, side):
    dots = np.zeros((20, 40, 4), int)
    dots[4:16, 4:16], dots[4:16, 24:36] = RED, BLUE
    write("sheet.png", png(dots))
    gids = np.random.default_rng(0).integers(1, 3, (4, 5))
    body = tileset(SHEET, (20, 20)) + tile_layer("A", csv(*gids.flat))
    picture = paint(body, (5, 4), side, tilewidth=20, tileheight=20, **given)
    assert max(picture.image.size) <= side
    assert picture.diamonds == (given.get("orientation") in ("isometric", "staggered"))
    by_columns = given.get("staggeraxis") == "x"
    layout = f"{given['staggerindex']}-{'rq'[by_columns]}" if "staggerindex" in given else None
    for (y, x), gid in np.ndenumerate(gids):
        cell = np.add((x, y), np.eye(2)[int(by_columns)] / 2 * shifted(layout, np.array([x, y])))
        centre = cell @ [picture.across, picture.down] + picture.origin
        assert picture.image.getpixel(tuple(centre.astype(int).tolist())) == (RED, BLUE)[gid - 1]


def test_cells_smaller_than_a_pixel_leave_no_gaps(paint):
    body = tileset(SHEET, (5, 5), tilerendersize="grid") + tile_layer("A", csv(*[1] * 300**2))
    pixels = np.asarray(paint(body, (300, 300), side=70).image)
    assert pixels.shape == (70, 70, 4) and (pixels == RED).all()


def test_missing_or_damaged_art_is_a_note(paint, write):
    body = tileset(SHEET) + tile_layer("A", csv(1))
    picture = paint(body + '<imagelayer><image source="gone.png"/></imagelayer>')
    assert seen(picture) == "rg/bw" and "'gone.png'" in picture.notes[0]
    write("sheet.png", png(QUARTERS)[:50])
    picture = paint(body)
    assert picture.image is None and "'sheet.png'" in picture.notes[0]
    scene = pf.load(path := write("a.tmx", tmx(tile_layer("Walls"))))
    path.unlink()
    assert "no such file" in scene._art(99).notes[0]


def test_art_among_arcades_resources(paint):
    picture = paint(
        '<imagelayer><image source=":resources:images/tiles/grassMid.png"/></imagelayer>'
    )
    assert picture.image and not picture.notes


def test_ldtk_shows_its_tiles_or_else_the_colours_of_its_values(write):
    tiles = [{"px": [0, 0], "src": [0, 0], "f": 1}, {"px": [10, 0], "src": [0, 0], "f": 2}]
    walls = ldtk.layer("Walls", [0, 1], (2, 1), autoLayerTiles=tiles, __tilesetRelPath="sheet.png")
    path = write("a.ldtk", ldtk.project(ldtk.level(walls, __bgColor="#0000ff"), values=["wall"]))
    picture = pf.load(path)._art(99)
    assert seen(picture) == "bbrr/bbrr" and "'sheet.png'" in picture.notes[0]
    write("sheet.png", png(QUARTERS))
    picture = pickle.loads(pickle.dumps(pf.load(path)._art))(99)
    assert (seen(picture), picture.origin, picture.notes) == ("grbw/wbrg", (5, 5), ())


def test_ldtk_shows_its_backdrop_and_entities(write):
    write("sheet.png", png(QUARTERS))
    things = ldtk.entities(("Chest", [35, 10]))
    things["entityInstances"][0]["__tile"] = {"tilesetUid": 5, "x": 0, "y": 5, "w": 5, "h": 5}
    place = {"topLeftPx": [0, 0], "scale": [2, 2], "cropRect": [0, 0, 10, 5]}
    level = ldtk.level(things, ldtk.layer("Walls", [0] * 4), bgRelPath="sheet.png", __bgPos=place)
    path = write("a.ldtk", ldtk.project(level, tilesets=[{"uid": 5, "relPath": "sheet.png"}]))
    assert seen(pf.load(path)._art(99)) == "rrgg..bb/rrgg..bb"
