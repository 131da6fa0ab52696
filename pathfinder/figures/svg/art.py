"""A map's own art, and the marks that show its walls over it, as the ground's shader has them."""

import math
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..draw.display_list import Art, Ground
from ..draw.theme import Theme
from ..geometry import Rect, Viewport
from .markup import element, number, paint, picture

HATCHED, DOTTED = "url(#hatch)", "url(#dots)"
_PITCH, _LINE, _OPACITY = 7, 1, 0.45  # of the hatching; the first two are in points


def patterns(theme: Theme) -> str:
    chalk, tile = theme["chalk"][:3], {"patternUnits": "userSpaceOnUse"}
    lines = "".join(f"M{x} {_PITCH}l{_PITCH} -{_PITCH}" for x in (-_PITCH, 0, _PITCH))
    hatch = element("path", d=lines, stroke_width=_LINE, **paint("stroke", (*chalk, _OPACITY)))
    dots = "".join(
        element("circle", cx=at, cy=at, r=1, **paint("fill", (*theme[role][:3], _OPACITY)))
        for at, role in ((2, "chalk"), (6, "shadow"))
    )
    hatching = element("pattern", hatch, id="hatch", width=_PITCH, height=_PITCH, **tile)
    return hatching + element("pattern", dots, id="dots", width=8, height=8, **tile)


def hatched(
    image: Image.Image, x_and_y: np.ndarray, solid: np.ndarray, theme: Theme
) -> Image.Image:
    """Return the same hatching, on cells that are embedded as a picture."""
    lines = Image.new("RGB", image.size, paint("fill", theme["chalk"])["fill"])
    is_line = x_and_y % _PITCH < _LINE * math.sqrt(2)
    lines.putalpha(Image.fromarray((_OPACITY * solid * is_line).astype(np.uint8)))
    return Image.alpha_composite(image, lines)


def visible_part(art: Art, viewport: Viewport, density: float) -> Iterator[str]:
    """Yield the visible part, enlarged here because many viewers would blur it."""
    whole, level = viewport.placed(art.rect), art.level(viewport.scale * density)
    shown = whole.within(viewport.pane)
    if not all(shown[2:]):
        return
    texel = np.divide(whole[2:], art.pixels.level(0).shape[1::-1]) * 2**level  # points
    (left, top), _, (right, bottom), _ = np.subtract(shown.corners, whole[:2]) / texel
    part = art.pixels.level(level)[int(top) : math.ceil(bottom), int(left) : math.ceil(right)]
    size, factor = part.shape[1::-1], max(round(texel[0] * density), 1)
    image = Image.frombytes("RGBa", size, part.tobytes()).convert("RGBA")
    image = image.resize((size[0] * factor, size[1] * factor), Image.Resampling.NEAREST)
    rect = Rect(*(whole[:2] + texel * (int(left), int(top))).tolist(), *(texel * size).tolist())
    yield element("g", picture(image, rect), opacity=1 - art.veil)


def rims(ground: Ground, walls: np.ndarray, theme: Theme) -> Iterator[str]:
    """Yield a light line in a dark one, between these cells and their free neighbours."""
    tiling, terrain = ground.tiling, ground.terrain.level(0)
    around = tiling.neighbours(walls)
    x, y = around.clip(0, np.subtract(terrain.shape[1::-1], 1)).T
    is_free = (terrain[y, x, 0] == 0) & (x == around.T[0]) & (y == around.T[1])
    rows, sides = np.nonzero(is_free.T)
    ends = ground.viewport.centres(tiling.sides(walls[rows], around[rows, sides]).reshape(-1, 2, 2))
    data = "".join("M" + " ".join(map(number, side)) for side in ends.reshape(-1, 4).tolist())
    line = min(max(ground.viewport.scale / 16, 0.7), 1.5)
    for role, width in (("shadow", 2.2 * line), ("chalk", 0.9 * line)) if data else ():
        yield element("path", d=data, stroke_width=width, **paint("stroke", theme[role]))
