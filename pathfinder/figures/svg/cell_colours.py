"""The colour of each cell. This is assets/shaders/diagram.fragment.glsl, in numpy."""

from typing import Any, NamedTuple

import numpy as np

from ..draw.display_list import Ground, Shading
from ..draw.pyramid import Pyramid
from ..draw.theme import Theme
from ..geometry import Bounds

DOTS_FROM = 6  # points a cell; a smaller one in the frontier is coloured whole


class Cells(NamedTuple):
    """Arrays of [y, x]. Colours are uint8 RGBA."""

    colours: np.ndarray
    stripes: np.ndarray  # the colour of a cell's stripes, or its own if it has none
    waiting: np.ndarray  # in the frontier
    muddy: np.ndarray


def _mix(one: np.ndarray, other: np.ndarray, share: Any) -> np.ndarray:
    return one + (other - one) * np.asarray(share, np.float32)[..., None]


def cells_of(ground: Ground, theme: Theme, level: int, bounds: Bounds) -> Cells:
    """Return the cells' colours for a part of one level of the pyramids."""
    overlay, (left, top, right, bottom) = ground.overlay, bounds
    plain, wall, mud, expanded_mud, edge, low, high, mark = (
        np.array(theme[role], np.float32)
        for role in ("ground", "wall", "mud", "expanded_mud", "edge", *overlay.roles)
    )

    def read(layer: Pyramid | None) -> np.ndarray:
        assert layer
        part = layer.level(level)[top:bottom, left:right]
        return part / np.float32(255) if part.dtype == np.uint8 else part

    land = np.atleast_3d(read(ground.terrain))
    solid, waiting = land[..., 0], np.zeros(land.shape[:2], bool)
    if overlay.is_see_through:
        values = read(overlay.values)
        cover = values > overlay.hidden if overlay.shading == Shading.LINE else values
        film = _bytes(_mix(mark * (1, 1, 1, 0), mark, cover))
        return Cells(film, film, waiting, waiting)
    dirt = 0 * solid if ground.network else land[..., 1]
    paint, searched = _mix(edge if ground.network else plain, mud, dirt), waiting
    striped, opacity = paint, 0 * solid  # over art, of the paint that an overlay gives
    if overlay.shading == Shading.SEARCH:
        steps = read(overlay.steps)
        done = steps <= overlay.now
        waiting = ~done & (read(overlay.others) <= overlay.now)
        blue = _mix(low, high, done * steps / overlay.total if overlay.total else 0.55)
        blue = _mix(blue, expanded_mud, 0.85 * dirt)
        paint = _mix(paint, _mix(blue, plain, 0.4 * overlay.numbered), done)
        filled = waiting & (ground.viewport.scale < DOTS_FROM)
        paint = striped = _mix(paint, mark, filled)
        searched = done | waiting
        opacity = np.maximum(searched * (0.78 if overlay.numbered else 0.62), filled)
    elif overlay.shading == Shading.DIFFERENCE:
        one, two = (read(layer) <= overlay.now for layer in (overlay.steps, overlay.others))
        searched, first = one | two, _mix(low, mark, two)
        opacity = 0.75 * searched
        paint, striped = (
            _mix(paint, _mix(_mix(second, first, one), mud, 0.25 * dirt), searched)
            for second in (high, _mix(high, plain, 0.45))
        )
    elif overlay.shading in (Shading.HEAT, Shading.TRUTH):
        values, dirt_shown = read(overlay.values), 0.85 * dirt * (overlay.shading == Shading.HEAT)
        ramp = _mix(low, high, values.clip(0, 1))
        opacity = 0.62 * (1 - solid) * (values >= 0)
        paint, striped = (
            _mix(paint, _mix(_mix(ramp, fault, values > 1.5), mud, dirt_shown), values >= 0)
            for fault in (mark, _mix(mark, plain, 0.55))
        )
    # Zoomed out, a texel is part wall; what the search did there matters more.
    walled = np.where(searched & (level > 0), 0.7 * solid, solid)
    if ground.art:
        shadow, chalk = (np.array(theme[role], np.float32) for role in ("shadow", "chalk"))
        bare = _mix(chalk, shadow, solid), 0.7 * read(ground.art.repainted)
        share = np.where(opacity, opacity, 0.45 * np.sqrt(dirt))
        colours, stripes = (
            _bytes(_film(bare, (_mix(mud, some, opacity > 0), share), (shadow, 0.4 * walled)))
            for some in (paint, striped)
        )
        return Cells(colours, stripes, waiting, dirt > 0)
    colours, stripes = (
        _bytes(_mix(plain, some, solid) if ground.network else _mix(some, wall, walled))
        for some in (paint, striped)
    )
    return Cells(colours, stripes, waiting, dirt > 0)


def _film(*layers: tuple[np.ndarray, np.ndarray]) -> np.ndarray:
    """Return the one see-through colour that equals several laid on in turn."""
    premultiplied = np.zeros(4, np.float32)
    for colour, opacity in layers:
        premultiplied = _mix(premultiplied, colour, opacity)
    premultiplied[..., :3] /= np.maximum(premultiplied[..., 3:], 1e-6)
    return premultiplied.clip(0, 1)


def _bytes(colours: np.ndarray) -> np.ndarray:
    return np.rint(255 * colours).astype(np.uint8)
