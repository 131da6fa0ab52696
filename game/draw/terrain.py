"""Costs as two shades, each a byte: how much of a cell is wall, and how muddy it looks."""

import numpy as np

import pathfinder as pf

from .pyramid import Pyramid, mean
from .theme import Theme

# Most of the range goes to costs up to 9, which most scenes use.
_MUD = np.interp(np.log(np.arange(1, 256)), np.log([1, 2, 9, 255]), [0, 55, 215, 255])
_SHADES = np.array([(255, 0), *((0, round(mud)) for mud in _MUD)], np.uint8)


def shade(costs: np.ndarray) -> np.ndarray:
    """uint8 [y, x, 2]."""
    return _SHADES.view(np.uint16)[:, 0][np.ceil(costs.clip(0, 255)).astype(int)][..., None].view(
        np.uint8
    )


def shades(grid: pf.Grid) -> Pyramid:
    return Pyramid(shade(grid.costs), mean)


def coloured(shaded: np.ndarray, theme: Theme) -> np.ndarray:
    """Shades as the plain ground shows them: uint8 [y, x, RGBA]."""
    ground, mud, wall = (255 * np.array(theme[role]) for role in ("ground", "mud", "wall"))
    solid, muddy = shaded[..., :1] / 255, shaded[..., 1:] / 255
    colours = (ground + (mud - ground) * muddy) * (1 - solid) + wall * solid
    return colours.round().astype(np.uint8)
