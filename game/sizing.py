"""Fits the window to the screen, and the layout to the window."""

import math
from typing import TYPE_CHECKING, NamedTuple

from pathfinder.figures.geometry import USUAL, Size

from .desktop import Desktop

if TYPE_CHECKING:
    from pyglet.display.base import Screen

SMALLEST_LAYOUT = 1024, 640  # the least room in which everything has its place
PRESENTED_LAYOUT = 816, 560  # likewise, with the few controls of a presentation
SMALLEST_WINDOW = 640, 400  # in the screen's own units; with fewer pixels, text cannot be read
_ZOOM_STEPS = 32  # each scale needs its own glyphs, too slow to make at every pixel of a resize


class Placement(NamedTuple):
    size: Size  # in points
    corner: tuple[int, int]  # in the screen's own units


def placement(screen: "Screen", desktop: Desktop) -> Placement:
    """Return a place in the middle of the screen, as near the usual size as its bars allow."""
    unit = 1 if desktop.screen_in_points else screen.get_scale()
    width = min(USUAL[0], int(screen.width / unit) - desktop.bars[0])
    height = min(USUAL[1], int(screen.height / unit) - desktop.bars[1])
    left = screen.x + round((screen.width - width * unit) / 2)
    top = screen.y + round((screen.height - height * unit) / 2)
    return Placement((width, height), (left, top))


def share_of(layout: Size, size: Size) -> float:
    """Return how many times a layout fits into a size."""
    return min(size[0] / layout[0], size[1] / layout[1])


def zoom_for(size: Size, presenting: bool = False, width: int = 0) -> float:
    """Return what the layout is scaled by in a window of this many points.

    It is shrunk only if it would not fit. A presentation is made as large as will fit,
    with this `width` if it can have that without being shrunk.
    """
    layout = PRESENTED_LAYOUT if presenting else SMALLEST_LAYOUT
    share = min(share_of(layout, size), max(size[0] / max(width, 1), 1))
    zoom = max(math.floor(share * _ZOOM_STEPS), 1) / _ZOOM_STEPS
    return zoom if presenting else min(zoom, 1)
