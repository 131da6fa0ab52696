"""Small files of every kind of world, and some bad ones, for random input to open."""

from pathlib import Path

from PIL import Image

import pathfinder as pf

_BUNDLED = "romania", "battlefield", "dungeon", "depot", "giving-way"
_LEVEL = f"""
<map orientation="{{}}" staggeraxis="y" staggerindex="odd" width="6" height="9"
  tilewidth="24" tileheight="12">
 <tileset firstgid="1" tilewidth="24" tileheight="18" tilecount="1" columns="1">
  <image source="tiles.png" width="24" height="18"/></tileset>
 <layer name="Floor"><data encoding="csv">{",".join("1" * 54)}</data></layer>
 <layer name="Walls"><data encoding="csv">{",".join("000010000" * 6)}</data></layer>
</map>"""
_TEXTS = {
    "broken.yaml": "map: [",
    "tiny.txt": "S\n",
    "solid.csv": "0,0\n0,0\n",
    "fractions.csv": "1,0.5,2.25,1,1\n1,0,0,7.5,1\n0.1,1,1,1,1\n",
    "one-way.yaml": (
        "graph: {directed: true, edges: [[0, 1, 2], [1, 0, 3], [1, 2, 0], [2, 3], [4, 3]]}"
    ),
    "ledges.yaml": (
        "{generate: {kind: hills, width: 9, height: 7}, hex: even-q, range: 6,\n"
        " search: {blocked: [[8, 6], [2, 2]], within: 1, fewest_turns: true},\n"
        " agents: [{start: [0, 0], goal: [8, 5]}, {start: [8, 5], goal: [3, 3]}],\n"
        " links: [[[0, 0], [8, 5], 0.5]], fences: [{from: [3, 3], to: [3, 4], one_way: true}]}"
    ),
    "robot.yaml": (
        "{image: floor.pgm, resolution: 0.05, origin: [-1, -1, 0], negate: 0,\n"
        " occupied_thresh: 0.65, free_thresh: 0.196}"
    ),
    **{f"{name}.tmx": _LEVEL.format(name) for name in ("orthogonal", "isometric", "staggered")},
}
SAMPLES = (*_TEXTS, *(f"{name}.yaml" for name in _BUNDLED))


def write_sample(folder: Path, name: str) -> Path:
    """With the pictures that it may need. Random input may have saved over any of them."""
    picture = Image.effect_mandelbrot((24, 18), (-2, -1, 1, 1), 9)
    picture.save(folder / "tiles.png")
    picture.point(lambda shade: 254 if shade else 0).save(folder / "floor.pgm")
    path = folder / name
    if name in _TEXTS:
        path.write_text(_TEXTS[name])
    else:
        path.unlink(missing_ok=True)
        pf.save(pf.load(path.stem), path)
    return path
