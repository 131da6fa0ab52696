"""Writes a display list as an SVG document, in which text stays text."""

import math
import zlib
from collections.abc import Iterable, Iterator
from xml.sax.saxutils import escape

import numpy as np
from PIL import Image

from ...wording import is_right_to_left, printable
from ..draw import glyphs, unit_art
from ..draw.display_list import (
    CENTRE,
    RIGHT,
    Box,
    Clip,
    Figures,
    Fill,
    Frame,
    Ground,
    Item,
    Picture,
    Segments,
    Text,
    Tokens,
    Triangle,
    unpacked,
)
from ..draw.theme import Theme
from ..geometry import UPRIGHT, Rect
from . import art, polygons, squares, textures
from .markup import element, number, paint, picture

DENSITY = 2  # pixels a point, in what is embedded as a picture
# Text is measured in Liberation, whose widths are those of Arial and Courier New.
_SANS = "Liberation Sans, Arial, Helvetica, sans-serif"
_MONO = "Liberation Mono, Courier New, Courier, monospace"
_ANCHORS = {CENTRE: "middle", RIGHT: "end"}


def document(frame: Frame, crop: Rect, scale: float = 1, title: str = "") -> str:
    """Return the SVG, leaving out what lies outside `crop`. `scale` is pixels a point."""
    body = "".join(_Writer(frame.theme).items(frame.items, crop))
    head = element("title", escape(printable(title))) if title else ""
    head += element("defs", textures.patterns(frame.theme))
    spaces = {"xmlns:xlink": "http://www.w3.org/1999/xlink", "xml:space": "preserve"}
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + element(
        "svg", f"\n{head}{body}", xmlns="http://www.w3.org/2000/svg", **spaces,
        width=crop.width * scale, height=crop.height * scale, viewBox=" ".join(map(number, crop)),
        font_family=_SANS, stroke_linecap="round", stroke_linejoin="round",
    )  # fmt: skip


class _Writer:
    def __init__(self, theme: Theme) -> None:
        self._theme = theme
        self._defined: set[str] = set()  # the names of clips and figures
        self._has_art = False

    def items(self, items: Iterable[Item], shown: Rect) -> Iterator[str]:
        for item in items:
            match item:
                case Clip():
                    yield from self._clip(item, item.rect.within(shown))
                case Ground():
                    yield from self._ground(item)
                case Segments():
                    yield from self._segments(item, shown)
                case Tokens():
                    yield from self._tokens(item, shown)
                case Figures():
                    yield from self._figures(item, shown)
                case Text() if item.text.strip() and _meets(item.inked, shown):
                    yield self._text(item)
                case Fill() if _meets(item.rect, shown):
                    yield self._box(Box(item.rect.within(shown), item.role, 0, 0))
                case Box() if _meets(item.rect, shown):
                    yield self._box(item)
                case Triangle() if _meets(item.rect, shown):
                    yield self._triangle(item)
                case Picture() if _meets(item.rect, shown):
                    yield picture(Image.frombytes("RGBA", item.size, item.pixels), item.rect)

    def _ground(self, ground: Ground) -> Iterator[str]:
        if ground.art and not self._has_art:
            self._has_art = True
            yield element("defs", art.patterns(self._theme))
        is_plain = not (ground.tiling.layout or ground.art) and ground.viewport.slant == UPRIGHT
        yield from (squares if is_plain else polygons).markup(ground, self._theme, DENSITY)

    def _clip(self, clip: Clip, shown: Rect) -> Iterator[str]:
        if all(shown[2:]) and (inside := "".join(self.items(clip.items, shown))):
            # Named by its place, so that several figures can stand in one web page.
            name = "clip_" + "_".join(map(number, shown))
            if name not in self._defined:
                self._defined.add(name)
                yield element("clipPath", element("rect", **shown._asdict()), id=name)
            yield element("g", f"\n{inside}", clip_path=f"url(#{name})")

    def _box(self, box: Box) -> str:
        rect, radius = box.rect.inset(box.stroke / 2), max(box.radius - box.stroke / 2, 0)
        colour = self._theme[box.role]
        style = paint("fill", colour)
        if box.stroke:
            style = paint("stroke", colour) | {"fill": "none", "stroke_width": number(box.stroke)}
        return element("rect", **rect._asdict(), rx=radius or None, **style)

    def _triangle(self, triangle: Triangle) -> str:
        rect, (x, y) = triangle.rect, triangle.pointing
        ways = np.array([(x, y), (y - x, x - y), (-x - y, -x - y)])
        corners = rect.centre + ways * rect[2:] / 2
        return element(
            "polygon", points=_points(corners), **paint("fill", self._theme[triangle.role])
        )

    def _text(self, text: Text) -> str:
        words, (x, y) = glyphs.place(text.text, text.rect, text.font, text.align)
        # Anchored, so that it keeps its place in another font, or when someone edits it.
        # The middle is the one anchor that means the same in both directions.
        direction = "rtl" if is_right_to_left(words) else None
        anchor = _ANCHORS.get(align := CENTRE if direction else text.align)
        x += glyphs.width(words, text.font) * align if anchor else 0
        return element(
            "text", escape(words), x=x, y=y, text_anchor=anchor, font_size=text.font.size,
            font_family=_MONO if text.font.face.startswith("Mono") else None,
            font_weight="bold" if text.font.is_bold else None, direction=direction,
            **paint("fill", self._theme[text.role]),
        )  # fmt: skip

    def _segments(self, segments: Segments, shown: Rect) -> Iterator[str]:
        ends, colour = unpacked(segments.ends, 4), self._theme[segments.role]
        ends = ends[_reach(ends[:, :2], ends[:, 2:], shown.inset(-segments.width))].round(2)
        is_disc = (ends[:, :2] == ends[:, 2:]).all(axis=1)
        data, pen = [], None
        for x0, y0, x1, y1 in ends[~is_disc].tolist():
            move = "" if pen == (x0, y0) else f"M{number(x0)} {number(y0)}"
            data.append(f"{move}L{number(x1)} {number(y1)}")
            pen = x1, y1
        if data:
            stroke = paint("stroke", colour)
            yield element(
                "path", d="".join(data), fill="none", stroke_width=segments.width, **stroke
            )
        for x, y in ends[is_disc, :2].tolist():
            yield element("circle", cx=x, cy=y, r=segments.width / 2, **paint("fill", colour))

    def _tokens(self, tokens: Tokens, shown: Rect) -> Iterator[str]:
        centres, line = unpacked(tokens.centres, 2), max(tokens.size / 10, 1)
        style = paint("fill", self._theme[tokens.role]) | paint("stroke", self._theme["outline"])
        style["stroke_width"], reach = number(line), max(tokens.size - line, 0) / 2
        for x, y in centres[_reach(centres, centres, shown.inset(-tokens.size))].tolist():
            if tokens.shape == "circle":
                yield element("circle", cx=x, cy=y, r=reach, **style)
            else:
                square = Rect(x, y, 0, 0).inset(-reach)
                yield element("rect", **square._asdict(), rx=tokens.size / 8, **style)

    def _figures(self, figures: Figures, shown: Rect) -> Iterator[str]:
        names = []
        for outfit, pose in figures.looks:
            strokes = unit_art.strokes(outfit, pose, self._theme)
            parts = "".join(_stroke(stroke, figures.size) for stroke in strokes)
            names.append(name := f"unit_{zlib.crc32(parts.encode()):x}")  # alike in any figure
            if name not in self._defined:
                self._defined.add(name)
                yield element("defs", element("g", parts, id=name))
        rows = unpacked(figures.rows, 5)
        rows = rows[_reach(rows[:, :2], rows[:, :2], shown.inset(-figures.size))]
        for x, y, heading, scale, look in rows.tolist():
            place = f"translate({number(x)} {number(y)}) rotate({number(math.degrees(heading))})"
            place += f" scale({number(scale)})" if scale != 1 else ""
            yield element("use", transform=place, **{"xlink:href": f"#{names[int(look)]}"})


def _stroke(stroke: unit_art.Stroke, size: float) -> str:
    (x1, y1), (x2, y2) = (size * np.array([stroke.start, stroke.end])).tolist()
    width = size * stroke.width
    if stroke.start == stroke.end:
        return element("circle", cx=x1, cy=y1, r=width / 2, **paint("fill", stroke.colour))
    style = paint("stroke", stroke.colour)
    return element("line", x1=x1, y1=y1, x2=x2, y2=y2, stroke_width=width, **style)


def _meets(one: Rect, other: Rect) -> bool:
    return all(one.within(other)[2:])


def _reach(starts: np.ndarray, ends: np.ndarray, rect: Rect) -> np.ndarray:
    """Return which lines do not lie wholly to one side of a rectangle."""
    low, high = np.minimum(starts, ends), np.maximum(starts, ends)
    return np.asarray(((high >= rect[:2]) & (low <= (rect.right, rect.bottom))).all(axis=1))


def _points(corners: np.ndarray) -> str:
    return " ".join(map(number, corners.ravel().tolist()))
