import base64
import gzip
import json
import zlib

import numpy as np
import pytest
import zstandard

import pathfinder as pf
from tests.library.test_formats import costs_of

GIDS = np.array([[0, 1, 2 | 0x80000000], [3 | 0x60000000, 0, 0]], "<u4")
TILES = (
    '<tile id="1"><properties><property name="collides" type="bool" value="true"/>'
    "</properties></tile>"
    '<tile id="2"><properties><property name="cost" type="int" value="7"/></properties></tile>'
)


def tmx(body, size=(3, 2), extra='orientation="orthogonal"'):
    sizes = f'width="{size[0]}" height="{size[1]}" tilewidth="10" tileheight="10"'
    return f"<map {extra} {sizes}>{body}</map>"


def tile_layer(name, data='<data encoding="csv">0,1,2,\n3,0,0\n</data>'):
    return f'<layer name="{name}">{data}</layer>'


def tmj(layer, tilesets=()):
    size = {"width": 3, "height": 2, "tilewidth": 10, "tileheight": 10}
    group = {"type": "group", "name": "All", "layers": [{"type": "tilelayer"} | layer]}
    return json.dumps(
        {"orientation": "orthogonal", **size, "layers": [group], "tilesets": tilesets}
    )


PACKERS = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress, "zstd": zstandard.compress}


@pytest.mark.parametrize("compression", PACKERS)
def test_tiled_base64_in_both_syntaxes(write, compression):
    text = base64.b64encode(PACKERS[compression](GIDS.tobytes())).decode()
    write("sets/old.tsx", f"<tileset>{TILES}</tileset>")
    data = f'<data encoding="base64" compression="{compression}">\n {text}\n</data>'
    as_xml = tmx('<tileset firstgid="1" source="sets/old.tsx"/>' + tile_layer("Ground", data))
    as_json = tmj(
        {"name": "Ground", "data": text, "encoding": "base64", "compression": compression},
        [{"firstgid": 1, "source": "sets/old.tsx"}],
    )
    assert (
        costs_of(write("a.tmx", as_xml))
        == costs_of(write("a.tmj", as_json))
        == [[1, 1, 0], [7, 1, 1]]
    )


def test_tiled_says_what_it_took_and_what_it_left(write):
    shaped = (
        '<tileset firstgid="1"><tile id="0"><objectgroup><object/></objectgroup></tile></tileset>'
    )
    full = '<data encoding="csv">1,1,1,1,1,1</data>'
    scene = pf.load(
        write("a.tmx", tmx(shaped + tile_layer("No Collision", full) + tile_layer("Walls")))
    )
    assert scene.grid.costs.tolist() == [[1, 0, 0], [0, 1, 1]]
    assert "'Walls' as walls" in scene.notes[0] and "inside tiles" in scene.notes[1]


def test_tiled_walls_by_name_or_by_choice(write):
    walled = [[1, 0, 0], [0, 1, 1]]
    as_elements = "<data>" + "".join(f'<tile gid="{gid}"/>' for gid in GIDS.flat) + "</data>"
    assert costs_of(write("a.tmx", tmx(tile_layer("CollisionLayer", as_elements)))) == walled
    assert (
        costs_of(write("a.tmx", tmx(f'<group name="Walls">{tile_layer("Stone")}</group>')))
        == walled
    )
    path = write("a.json", tmj({"name": "Wallpaper", "data": GIDS.ravel().tolist()}))
    with pytest.raises(pf.InputError, match=r"--walls LAYER.*'All' and 'Wallpaper'"):
        pf.load(path)
    assert costs_of(path, walls="wallpaper") == walled
    assert costs_of(write("scene.yaml", "file: a.json\nwalls: Wallpaper\n")) == walled
    older = [{"firstgid": 1, "tileproperties": {"0": {"solid": True}}}]
    assert costs_of(write("a.json", tmj({"data": GIDS.ravel().tolist()}, older))) == [
        [1, 0, 1],
        [1, 1, 1],
    ]


@pytest.mark.parametrize(
    ("shape", "rows"),
    [
        ('<object x="6" y="0" width="20" height="14"/>', ".##./..../..../...."),
        ('<object x="0" y="0" width="40" height="40"><ellipse/></object>', ".##./####/####/.##."),
        ('<object x="0" y="0"><polygon points="0,0 32,0 0,32"/></object>', "###./##../#.../...."),
        ('<object x="20" y="0" width="30" height="10" rotation="90"/>', ".#../.#../.#../...."),
        ('<object gid="1" x="10" y="20" width="10" height="10"/>', "..../.#../..../...."),
        ('<object x="15" y="15"><point/></object>', "..../..../..../...."),
    ],
)
def test_a_tiled_shape_blocks_the_cells_whose_centres_it_covers(write, shape, rows):
    layer = f'<group offsetx="5"><objectgroup name="Obstacles" offsetx="-5">{shape}'
    layer += "</objectgroup></group>"
    expected = [[int(cell == ".") for cell in row] for row in rows.split("/")]
    assert costs_of(write("a.tmx", tmx(layer, (4, 4)))) == expected
