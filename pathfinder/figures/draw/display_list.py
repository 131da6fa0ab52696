"""A frame as plain data, which views make and a back end draws.

Lengths are in points from the top left, and colours are roles in the frame's theme. Later items
cover earlier ones. Equal frames give the same picture, so arrays are held as bytes.
"""

import math
from enum import IntEnum
from typing import Literal, NamedTuple

import numpy as np

from ..geometry import Rect, Viewport
from .glyphs import Font, place, width
from .pyramid import Pyramid
from .theme import Theme
from .tiling import SQUARES, Tiling
from .unit_art import Outfit

LEFT, CENTRE, RIGHT = 0.0, 0.5, 1.0
NUMBERED_FROM = 48  # points a cell
TokenShape = Literal["circle", "square"]


def packed(numbers: np.ndarray) -> bytes:
    return np.asarray(numbers, np.float64).tobytes()


def unpacked(data: bytes, columns: int) -> np.ndarray:
    return np.frombuffer(data, np.float64).reshape(-1, columns)


class Fill(NamedTuple):
    """A plain, opaque background."""

    rect: Rect
    role: str


class Box(NamedTuple):
    rect: Rect
    role: str
    radius: float  # of its corners
    stroke: float  # the width of an outline just inside the rectangle, or 0 to fill it


class Triangle(NamedTuple):
    rect: Rect
    role: str
    pointing: tuple[int, int]


class Segments(NamedTuple):
    """Straight lines with round ends. One of no length is a disc."""

    ends: bytes  # packed rows of x0, y0, x1, y1
    width: float
    role: str


class Text(NamedTuple):
    """One line in a rectangle. `glyphs.place` says what fits of it, and where that goes."""

    text: str
    rect: Rect
    role: str
    font: Font
    align: float

    @property
    def inked(self) -> Rect:
        """Return the room that its characters take."""
        words, (x, y) = place(self.text, self.rect, self.font, self.align)
        return Rect(x, y - 0.9 * self.font.size, width(words, self.font), 1.15 * self.font.size)


class Tokens(NamedTuple):
    """Copies of one shape, each edged in the theme's outline colour."""

    shape: TokenShape
    role: str
    size: float
    centres: bytes  # packed rows of x, y


class Figures(NamedTuple):
    """Units, as unit_art.py draws them."""

    size: float
    looks: tuple[tuple[Outfit, int], ...]  # each an outfit and a pose
    rows: bytes  # packed: x, y, a heading in radians, a share of the size, and a look


class Cutouts(NamedTuple):
    """Copies of one of the landscape's characters or props, which only OpenGL draws."""

    name: str  # as gl/cutouts.py has it
    height: float
    feet: bytes  # packed rows of x, y
    faces_left: bool


class Picture(NamedTuple):
    """A small image, stretched over a rectangle with its pixels kept square."""

    rect: Rect
    size: tuple[int, int]
    pixels: bytes  # RGBA, from the top left


class Shading(IntEnum):
    """The ways to colour cells, numbered as in assets/shaders/cells.glsl."""

    PLAIN = 0
    SEARCH = 1
    DIFFERENCE = 2
    HEAT = 3
    TRUTH = 4
    LINE = 5  # only the cells of a path, with no ground under them
    TINT = 6  # likewise a colour alone, as opaque as each value


_SHADING_ROLES = {  # for low values, for high values, and for the cells that stand out
    Shading.PLAIN: ("ground", "ground", "ground"),
    Shading.SEARCH: ("first", "last", "frontier"),
    Shading.DIFFERENCE: ("only_first", "only_second", "both"),
    Shading.HEAT: ("near", "far", "far"),
    Shading.TRUTH: ("vague", "exact", "too_high"),
    Shading.LINE: ("path", "path", "path"),
}


class Overlay(NamedTuple):
    """What to show over the ground."""

    shading: Shading = Shading.PLAIN
    steps: Pyramid | None = None  # the step that expands each cell
    others: Pyramid | None = None  # the step that reaches it, or expands it in a second search
    values: Pyramid | None = None
    now: int = 0  # the step on show
    total: int = 0  # of steps, or 0 for no shading by order
    hidden: float = 0  # the share of a line that is not drawn yet
    numbered: bool = False  # cells are pale, to go under their numbers
    tint: str = ""  # the role of a tint's colour

    @property
    def roles(self) -> tuple[str, ...]:
        return (self.tint,) * 3 if self.tint else _SHADING_ROLES[self.shading]

    @property
    def is_see_through(self) -> bool:
        return self.shading in (Shading.LINE, Shading.TINT)


class Art(NamedTuple):
    """A map's own picture. Over it, the cells' colours are see-through and walls are hatched."""

    pixels: Pyramid  # RGBA, premultiplied
    rect: Rect  # on the board
    repainted: Pyramid  # the cells that edits have made it untrue of; patched with the terrain
    veil: float  # how far it is faded into the ground

    def level(self, cell_pixels: float) -> int:
        """Return the level with about a texel a pixel."""
        pixel = cell_pixels * self.rect.width / self.pixels.level(0).shape[1]
        return max(math.ceil(math.log2(0.75 / pixel)), 0)


class Ground(NamedTuple):
    """The cells that a viewport can see."""

    viewport: Viewport
    terrain: Pyramid  # see terrain.py
    version: int  # of the terrain, which is too large to copy and so is patched in place
    overlay: Overlay
    # If so, the cells are pixels of a large graph's edges. The terrain has one channel, which says
    # how much of each is covered, and only that much takes the overlay's colour or the edges'.
    network: bool = False
    tiling: Tiling = SQUARES
    art: Art | None = None
    landscape: bool = False  # which only OpenGL draws

    def level(self, pixels_a_point: float) -> int:
        """Return the pyramids' level with about a texel a pixel, or with a line 2 points wide."""
        least = 2 if self.overlay.shading == Shading.LINE else 1 / pixels_a_point  # points
        return max(math.ceil(math.log2(least / self.viewport.scale)), 0)


class Clip(NamedTuple):
    """Items that show only within a rectangle, which lies within any outer clip."""

    rect: Rect
    items: tuple["Item", ...]


Shape = Box | Triangle | Segments | Text
Item = Fill | Shape | Tokens | Figures | Cutouts | Picture | Ground | Clip


class Frame(NamedTuple):
    screen: Rect
    theme: Theme
    items: tuple[Item, ...]
