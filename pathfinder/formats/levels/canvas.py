"""Composing a level's art from pieces of images, at a bounded size."""

import math
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageChops

from ...errors import InputError
from ...worlds.geometry import Geometry
from ...worlds.limits import MAX_CELLS
from ..art import Picture, Pixel
from ..images import open_image
from .affine import corners, mapped, moving, scaling
from .budget import CALL, Budget
from .names import some_of

Colour = tuple[float, float, float, float]  # red, green, blue and alpha, from 0 to 1
WHITE: Colour = (1, 1, 1, 1)
BATCH = 2**20  # pixels


def colour_of(text: str | None) -> Colour | None:
    """Read a colour from #RRGGBB or #AARRGGBB."""
    if not (match := re.fullmatch(r"#?((?:[0-9a-fA-F]{2}){3,4})", text or "")):
        return None
    alpha, red, green, blue = (byte / 255 for byte in bytes.fromhex(match[1].rjust(8, "f")))
    return red, green, blue, alpha


def _as_bytes(colour: Colour) -> tuple[int, ...]:
    return tuple(round(255 * part) for part in colour)


class Sheet(NamedTuple):
    path: Path
    transparent: Colour | None = None


class Sprite(NamedTuple):
    sheet: Sheet
    box: tuple[float, float, float, float]  # left, top, width and height


class Brush(NamedTuple):
    """A sprite as it appears on the canvas."""

    image: Image.Image
    corner: Pixel  # where its top left goes, in the canvas's pixels, before it is moved


class Canvas:
    """Takes positions in the level's pixels, and shows what lies between two corners."""

    def __init__(self, geometry: Geometry, low: Pixel, high: Pixel, side: int) -> None:
        self.geometry, self.low, self.high = geometry, np.array(low), np.array(high)
        extent = np.maximum(self.high - self.low, 1)
        scale = min(1, side / extent.max())
        # A whole number of pixels between cells leaves no seams between their tiles.
        pitch = np.abs(geometry.axes).min(axis=0, where=geometry.axes != 0, initial=np.inf)
        is_fine = scale < 1 and (pitch * scale >= 4).all()
        self.scale = np.floor(pitch * scale) / pitch if is_fine else np.full(2, scale)
        width, height = np.clip(np.round(extent * self.scale), 1, side).astype(int).tolist()
        self.image = Image.new("RGBA", (width, height))
        self.budget, self.is_blank = Budget(), True
        self._to_canvas = scaling(*self.scale) @ moving(*-self.low)
        self._sheets: dict[Sheet, Image.Image | None] = {}
        self._missing: list[str] = []
        self._files: set[Path] = set()

    def fill(self, colour: Colour | None) -> None:
        if colour:
            self.image.paste(_as_bytes(colour), (0, 0, *self.image.size))

    def lacks(self, name: str) -> None:
        self._missing.append(name)

    def sheet(self, sheet: Sheet) -> Image.Image | None:
        if sheet not in self._sheets:
            self._files.add(sheet.path)
            if sum(i.width * i.height for i in self._sheets.values() if i) > MAX_CELLS:
                self._sheets.clear()
            try:
                image = self._sheets[sheet] = _opened(sheet)
            except InputError:
                self._sheets[sheet] = None
                self.lacks(sheet.path.name)
            else:
                self.budget.spend(4 * image.width * image.height)
        return self._sheets[sheet]

    def brush(self, sprite: Sprite, matrix: np.ndarray, tint: Colour = WHITE) -> Brush | None:
        """Return a brush, or None if nothing shows. `matrix` maps sprite to level pixels."""
        left, top, width, height = map(round, sprite.box)
        sheet, matrix = self.sheet(sprite.sheet), self._to_canvas @ matrix
        if not (sheet and 0 <= left < sheet.width and 0 <= top < sheet.height):
            return None
        width, height = min(width, sheet.width - left), min(height, sheet.height - top)
        if min(width, height) < 1 or abs(np.linalg.det(matrix)) < 1e-14:
            return None
        outline = mapped(matrix, corners(width, height))
        low, high = outline.min(axis=0), outline.max(axis=0)
        if (high - low).prod() > max(self.image.width * self.image.height, BATCH):
            low, high = (np.clip(end, 0, self.image.size) for end in (low, high))
        if not (extent := high - low).all() or extent.max() > BATCH:
            return None
        size = np.maximum(np.ceil(extent - 0.01), 1)
        self.budget.spend(10 * CALL + width * height + 4 * size.prod())
        matrix = scaling(*size / extent) @ moving(*-low) @ matrix
        # Pillow's affine filters skip pixels, so the shrinking is done first, by averaging.
        shrunk = np.ceil(np.minimum(np.hypot(*matrix[:2, :2]), 1) * (width, height) - 0.01)
        across, down = np.maximum(shrunk, 1).astype(int).tolist()
        image = sheet.crop((left, top, left + width, top + height))
        image = image.resize((across, down), Image.Resampling.BOX)
        back = np.linalg.inv(matrix @ scaling(width / across, height / down))[:2].ravel().tolist()
        image = image.transform((int(size[0]), int(size[1])), Image.Transform.AFFINE, back)
        return Brush(_tinted(image, tint), (low[0], low[1]))

    def swatch(self, colour: Colour, side: float) -> Brush:
        """Return a plain square, with its top left at the level's (0, 0)."""
        width, height = np.clip(np.ceil(side * self.scale - 0.01), 1, self.image.size).astype(int)
        x, y = -self.low * self.scale
        self.budget.spend(CALL + int(width * height))
        return Brush(Image.new("RGBA", (width, height), _as_bytes(colour)), (x, y))

    def stamp(self, brush: Brush | None, x: float = 0, y: float = 0) -> None:
        """Paint over what is there, moved by so many of the level's pixels."""
        if brush:
            (width, height), (across, down) = brush.image.size, self.scale.tolist()
            left = math.floor(brush.corner[0] + x * across + 0.5)
            top = math.floor(brush.corner[1] + y * down + 0.5)
            self.budget.spend(CALL + width * height)
            if -width < left < self.image.width and -height < top < self.image.height:
                self.image.alpha_composite(brush.image, (left, top))
                self.is_blank = False

    def stride(self) -> int:
        """Return n, where very many or very small cells are drawn one in n each way, enlarged."""
        geometry = self.geometry
        pitch = np.abs([geometry.across, geometry.down]) * self.scale
        return math.ceil(max(1 / pitch.max(), math.sqrt(geometry.width * geometry.height / BATCH)))

    def painted_by(self, paint: Callable[[], None]) -> Picture:
        notes = []
        try:
            paint()
        except InputError as error:
            notes.append(f"Some of the art is left out: {error}.")
        if self._missing:
            notes.append(f"The art in {some_of(self._missing)} is missing or cannot be read.")
        geometry = self.geometry
        vectors = np.array([geometry.origin - self.low, geometry.across, geometry.down])
        origin, across, down = ((x, y) for x, y in (vectors * self.scale).tolist())
        image = None if self.is_blank else self.image
        return Picture(
            image, origin, across, down, geometry.diamonds, tuple(notes), (*self._files,)
        )


def _opened(sheet: Sheet) -> Image.Image:
    image = open_image(sheet.path).convert("RGBA")
    if sheet.transparent:
        pixels = np.array(image)
        pixels[(pixels[..., :3] == _as_bytes(sheet.transparent)[:3]).all(axis=2)] = 0
        return Image.fromarray(pixels)
    return image


def _tinted(image: Image.Image, tint: Colour) -> Image.Image:
    if tint == WHITE:
        return image
    return ImageChops.multiply(image, Image.new("RGBA", image.size, _as_bytes(tint)))
