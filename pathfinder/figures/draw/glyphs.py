"""The fonts, and the measures of text in them, in points."""

import functools
import unicodedata
from typing import NamedTuple

import numpy as np
from PIL import ImageFont

from ...formats.typesetting import font_folder
from ...wording import has_right_to_left, printable
from ..geometry import Point, Rect

_LONGEST = 2000  # characters; no more could fit on a screen
_UNHINTED = 2048  # a size at which hinting does not round each advance to a whole pixel


class Font(NamedTuple):
    face: str
    size: float

    @property
    def is_bold(self) -> bool:
        return self.face.endswith("Bold")


BODY = Font("Sans_Regular", 14)
BOLD = Font("Sans_Bold", 14)
SMALL = Font("Sans_Regular", 12)
CAPS = Font("Sans_Bold", 11)
TITLE = Font("Sans_Bold", 17)
FIGURE = Font("Sans_Bold", 20)
CODE = Font("Mono_Regular", 12)


@functools.lru_cache(64)
def typeface(face: str, pixels: float) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(
        font_folder() / f"Liberation_{face}.ttf",
        max(pixels, 1),
        layout_engine=ImageFont.Layout.BASIC,
    )


@functools.lru_cache(8192)
def _is_lacking(character: str) -> bool:
    """Say whether Liberation has only its box for it."""
    mask = typeface(BODY.face, 16).getmask
    return bytes(mask(character)) == bytes(mask("\uffff"))


def needs_shaping(text: str) -> bool:
    """Say whether it would come out wrong if Liberation's glyphs were set from left to right."""
    if text.isascii():
        return False
    return has_right_to_left(text) or any(map(_is_lacking, printable(text[:_LONGEST])))


@functools.lru_cache(8192)
def advance(character: str, font: Font) -> float:
    """Another font has to set what Liberation lacks, so the width of that is an estimate."""
    if unicodedata.category(character) in ("Mn", "Cf"):
        return 0
    if character.isascii() or not _is_lacking(character):
        return typeface(font.face, _UNHINTED).getlength(character) * font.size / _UNHINTED
    return font.size * (1 if unicodedata.east_asian_width(character) in "WF" else 0.6)


@functools.lru_cache(4096)
def width(text: str, font: Font) -> float:
    return sum(advance(character, font) for character in text[:_LONGEST])


def _head(text: str, font: Font, room: float) -> str:
    used = np.cumsum([advance(character, font) for character in text[:_LONGEST]])
    return text[: max(int(np.searchsorted(used, room, "right")), 1)]


@functools.lru_cache(256)
def wrap(text: str, font: Font, room: float) -> list[str]:
    lines, rest = [], " ".join(text[:_LONGEST].split())
    while rest:
        line = _head(rest, font, room)
        if len(line) < len(rest) and " " in rest[1 : len(line) + 1]:
            line = rest[: rest.rindex(" ", 0, len(line) + 1)]
        lines.append(line)
        rest = rest[len(line) :].lstrip()
    return lines


def place(text: str, rect: Rect, font: Font, align: float) -> tuple[str, Point]:
    """Return the characters to draw, with any ellipsis, and the left end of their baseline."""
    if width(text, font) > (room := rect.width + 0.5):
        text = _head(text, font, room - font.size) + "…"
    x = rect.x + align * (rect.width - width(text, font))
    return printable(text[:_LONGEST]), (x, rect.centre[1] + 0.35 * font.size)
