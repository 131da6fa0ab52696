"""The fills, stripes and stipples that cells of any shape share."""

from collections.abc import Iterator

import numpy as np

from ..draw.theme import Theme
from ..geometry import Rect
from .markup import element, number, paint

MOST_SHAPES = 128 * 128  # cells; more are a picture
_STRIPE, _STRIPE_PITCH = 3.2, 8  # points across
STIPPLED = "url(#stipple)"


def patterns(theme: Theme) -> str:
    """Return the patterns. Mud is stippled, since in grey it is like an expanded cell."""
    ink = paint("fill", (*theme["ink"][:3], 0.4))
    dots = "".join(element("circle", cx=at, cy=at, r=0.55, **ink) for at in (1.5, 4.5))
    return element("pattern", dots, id="stipple", width=6, height=6, patternUnits="userSpaceOnUse")


def fill(outlines: str, code: int) -> str:
    """Return a path whose colour is RGBA in one number, or nothing if that is clear."""
    red, green, blue, alpha = (part / 255 for part in code.to_bytes(4))
    return element("path", d=outlines, **paint("fill", (red, green, blue, alpha))) if alpha else ""


def in_stripe(x_less_y: np.ndarray) -> np.ndarray:
    return x_less_y % _STRIPE_PITCH < _STRIPE


def stripes(rect: Rect) -> Iterator[str]:
    """Yield the parts of a rectangle in which x - y is just past a multiple of the pitch."""
    first = (rect.x - rect.bottom) // _STRIPE_PITCH * _STRIPE_PITCH
    for offset in np.arange(first, rect.right - rect.y, _STRIPE_PITCH).tolist():
        sides = []
        for shift in (offset, offset + _STRIPE):
            inside = (min(max(y + shift, rect.x), rect.right) for y in (rect.y, rect.bottom))
            sides.append([(x, min(max(x - shift, rect.y), rect.bottom)) for x in inside])
        corners = sides[0] + sides[1][::-1]
        yield "M" + "L".join(f"{number(x)} {number(y)}" for x, y in corners) + "z"
