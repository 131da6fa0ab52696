"""Spoilt and oversized levels, for the readers and the painters alike."""

import base64
import json
import re
import subprocess
import sys
import zlib

import numpy as np
import pytest

import pathfinder as pf
from tests.library import test_ldtk as ldtk
from tests.library.test_formats import SPLICES, UNDER_A_CAP, png
from tests.library.test_level_art import QUARTERS, SHEET
from tests.library.test_tiled import TILES, WANG, chunks
from tests.library.tiled_maps import (
    csv,
    objects,
    shape,
    shaped_tile,
    tile_layer,
    tileset,
    tmj,
    tmx,
)

POLYGON = '<polygon points="0,0 9,0 0,9"/>'
CLASSES = [
    {"name": "Tree", "members": [{"name": "a", "propertyType": "Tree", "value": {"cost": 2}}]}
]
TILE = {"px": [0, 0], "src": [0, 0], "f": 1, "a": 0.5}
SAMPLES = {
    "a.tmx": tmx(
        '<tileset firstgid="1" source="a.tsx"/>'
        + tile_layer("Ground", opacity=0.5, offsetx=1)
        + objects("Walls", shape(1, 2, inside=POLYGON, rotation=3), shape(9, 9, template="a.tx"))
        + f'<imagelayer repeatx="1" offsety="2">{SHEET}</imagelayer>'
    ),
    "a.tsx": tileset(
        SHEET + '<tileoffset x="1"/>' + shaped_tile(shape(1, 1, 8, 2)) + TILES + WANG, margin=0
    ),
    "a.tx": '<template><tileset firstgid="1" source="a.tsx"/><object gid="2"/></template>',
    "a.tiled-project": json.dumps({"folders": ["."], "propertyTypes": CLASSES}),
    "b.tmx": tmx(
        tileset(SHEET)
        + tile_layer("Walls", chunks((-2, 0, "0,1,0,0")))
        + objects("A", shape(1, 2, name="start")),
        orientation="hexagonal",
        hexsidelength=4,
        infinite=1,
    ),
    "a.tmj": tmj(
        {"name": "Walls", "data": [0, 1, 2, 3, 0, 0]},
        [{"firstgid": 1, "image": "sheet.png", "tilewidth": 5, "tiles": [{"id": 0}]}],
        orientation="isometric",
    ),
    "a.ldtk": ldtk.project(
        ldtk.level(
            ldtk.entities(("Player", [5, 10]), ("Wall", [15, 10])),
            ldtk.layer("Walls", [0, 0, 1, 0], autoLayerTiles=[TILE], __tilesetRelPath="sheet.png"),
        ),
        values=["wall"],
    ),
}
NUMBERS = [b"0", b"-1", b"1", b"0.001", b"1e-300", b"999", b"999999999", b"4294967295"]


def mutant_of(sample, rng):
    """With a few bytes spliced in, or with other numbers, which leave it well formed."""
    if rng.random() < 0.5:
        chance = 2 / len(re.findall(rb"\d+", sample))
        return re.sub(
            rb"\d+", lambda n: rng.choice(NUMBERS) if rng.random() < chance else n[0], sample
        )
    position = rng.integers(len(sample))
    rest = sample[position + rng.integers(3) :] if rng.random() < 0.9 else b""
    return sample[:position] + SPLICES[rng.integers(len(SPLICES))] + rest


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("name", SAMPLES)
def test_a_mutated_level_loads_and_paints_or_gets_an_input_error(write, name):
    write("sheet.png", png(QUARTERS))
    paths = {other: write(other, content) for other, content in SAMPLES.items()}
    path = paths[name if name.endswith((".tmx", ".tmj", ".ldtk")) else "a.tmx"]
    assert pf.load(path)._art(32).image
    rng, outcomes = np.random.default_rng(1), set()
    for _ in range(80):
        write(name, mutant_of(SAMPLES[name].encode(), rng))
        try:
            scene = pf.load(path, start=(0, 0), goal=(0, 0))
        except pf.InputError as error:
            assert path.name in str(error)
            outcomes.add("refused")
        else:
            picture = scene._art(32)
            assert picture.image is None or max(picture.image.size) <= 32
            outcomes.add(scene.notes)
    assert len(outcomes) > 1


def under_a_cap(script, paths):
    run = subprocess.run([sys.executable, "-c", script, *paths], capture_output=True, text=True)
    assert run.returncode == 0, run.stderr
    return run.stdout.split()


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_oversized_levels_are_refused_under_a_cap_on_memory_and_time(write):
    packer = zlib.compressobj(1)
    bomb = b"".join([*(packer.compress(bytes(2**20)) for _ in range(200)), packer.flush()])
    packed = f'<data encoding="base64" compression="zlib">{base64.b64encode(bomb).decode()}</data>'
    laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(10))
    zigzag = " ".join(f"{x},{x % 2 * 10**5}" for x in range(2000))
    nested = '<properties><property type="class">' * 5000 + "</property></properties>" * 5000
    group = {"type": "group"}
    for _ in range(40):
        group = {"type": "group", "layers": [group]}
    levels = [
        tmx(tile_layer("Walls", packed)),
        tmx(tile_layer("Walls"), (10**5, 10**5)),
        tmx(tile_layer("Walls", packed, width=10**5, height=10**5)),
        tmx(tile_layer("Walls", chunks((0, 0, "1,1,1,1"), (10**8, 0, "1,1,1,1"))), infinite=1),
        tmx("<group>" * 50_000 + "</group>" * 50_000),
        tmx(nested),
        f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]>' + tmx("&e10;"),
        tmx(objects("Walls", shape(0, 0, inside=f'<polygon points="{zigzag}"/>')), (1, 9999)),
        tmx(tileset(size=(10**6, 10**6)) + tile_layer("Walls", csv(*[1] * 9999)), (1, 9999)),
    ]
    paths = [write(f"{number}.tmx", content) for number, content in enumerate(levels)]
    paths += [
        write("a.json", "[" * 200_000),
        write("a.tmj", tmj(group)),
        write("a.ldtk", "[" * 200_000),
        write("b.ldtk", ldtk.project(ldtk.level(ldtk.layer("Walls", [1], (10**5, 10**5))))),
    ]
    assert under_a_cap(UNDER_A_CAP, paths) == ["refused"] * len(paths)


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
def test_oversized_art_is_painted_under_the_same_cap(write):
    write("sheet.png", png(QUARTERS))
    write("huge.pgm", "P5 90000 90000 255\n")
    levels = [
        tileset(SHEET) + objects("A", shape(0, 10**8, 10**9, 10**9, gid=1, rotation=1)),
        f'<imagelayer repeatx="1" repeaty="1">{SHEET}</imagelayer>',
        '<imagelayer><image source="huge.pgm"/></imagelayer>',
    ]
    size = {"tilewidth": 2**20, "tileheight": 2**20}
    paths = [write(f"{n}.tmx", tmx(b + objects("Walls"), **size)) for n, b in enumerate(levels)]
    script = UNDER_A_CAP.replace("pf.load(path)", "print(len(pf.load(path)._art(512).notes))")
    assert under_a_cap(script, paths) == ["0", "1", "1"]
