"""Writes a display list as SVG, PDF or PNG. The last two are the first, typeset."""

import functools
import io
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from PIL import Image

from ..formats import typesetting
from ..wording import is_right_to_left
from .draw import glyphs
from .draw.display_list import LEFT, Box, Clip, Fill, Frame, Item, Text
from .draw.theme import hex_code
from .geometry import Rect
from .svg.document import DENSITY, document

MARGIN = 8  # points; a marker on a small cell stands out from the board by nearly this much
_LEAST_MEASURE = 560  # points; the width of a footnote under a narrow figure
_POINTS_A_PIXEL = 0.75  # in a PDF, as in an SVG


class Drawing(NamedTuple):
    """The part of a frame that is to be printed."""

    frame: Frame
    crop: Rect
    scale: float = 1  # pixels a point
    title: str = ""

    def cropped_to(self, parts: Sequence[Rect]) -> "Drawing":
        """Keep these parts, and whatever is painted outside the panes, since that labels them."""
        labels = [item.inked for item in self.frame.items if isinstance(item, Text) and item.text]
        labels += [item.rect for item in self.frame.items if isinstance(item, Box)]
        rect = functools.reduce(Rect.around, [*parts, *labels]).inset(-MARGIN)
        x, y = math.floor(rect.x), math.floor(rect.y)
        whole = Rect(x, y, math.ceil(rect.right) - x, math.ceil(rect.bottom) - y)
        return self._replace(crop=whole.within(self.frame.screen))

    def with_footnote(self, words: str) -> "Drawing":
        frame = self.frame
        crop = self.crop.inset(min(self.crop.width - _LEAST_MEASURE, 0) // 2, 0)
        crop = crop.within(frame.screen)
        font = glyphs.BODY._replace(size=max(round(crop.width / 62), 12))
        pitch, measure = round(1.35 * font.size), crop.width - 2 * MARGIN
        first = Rect(crop.x + MARGIN, crop.bottom + MARGIN, measure, pitch)
        lines = [
            Text(line, first._replace(y=first.y + row * pitch), "ink", font, LEFT)
            for row, line in enumerate(glyphs.wrap(words, font, measure))
        ]
        foot = crop._replace(y=crop.bottom, height=len(lines) * pitch + 2 * MARGIN)
        items = (*frame.items, Fill(foot, "background"), *lines)
        longer = Frame(frame.screen.around(foot), frame.theme, items)
        return self._replace(frame=longer, crop=crop.around(foot))

    def written_as(self, suffix: str) -> bytes:
        if suffix == ".svg":
            return document(*self).encode()
        if suffix == ".pdf":
            return typesetting.pdf([{"figure": self.for_typesetting()}], self.title)
        typesetting.check_fonts(shaped_texts(self.frame))
        return typesetting.png({"figure": self.for_typesetting()}, DENSITY / _POINTS_A_PIXEL)

    def for_typesetting(self) -> dict[str, Any]:
        """Typst's reader of SVG cannot always join two fonts in a line, so Typst sets those."""
        shaped: list[Text] = []
        plain = self.frame._replace(items=tuple(_unshaped(self.frame.items, self.crop, shaped)))
        unit = self.scale * _POINTS_A_PIXEL
        return {
            "svg": document(plain, self.crop, self.scale),
            "width": unit * self.crop.width,
            "height": unit * self.crop.height,
            "labels": [
                _label(text, self.crop, unit, hex_code(self.frame.theme[text.role]))
                for text in shaped
            ],
        }


def _unshaped(items: Sequence[Item], shown: Rect, shaped: list[Text]) -> Iterator[Item]:
    """Yield the items without the text that needs shaping, which is added to `shaped`."""
    for item in items:
        if isinstance(item, Clip):
            yield item._replace(items=tuple(_unshaped(item.items, item.rect.within(shown), shaped)))
        elif not (isinstance(item, Text) and glyphs.needs_shaping(item.text)):
            yield item
        elif shown.holds(item.inked.centre):
            shaped.append(item)


def shaped_texts(frame: Frame) -> list[str]:
    """Return those that may need a font of this computer's."""
    shaped: list[Text] = []
    list(_unshaped(frame.items, frame.screen, shaped))
    return [glyphs.place(text.text, text.rect, text.font, text.align)[0] for text in shaped]


def _label(text: Text, crop: Rect, unit: float, colour: str) -> dict[str, Any]:
    words, (x, y) = glyphs.place(text.text, text.rect, text.font, text.align)
    width = glyphs.width(words, text.font)
    return {
        "text": words,
        "x": unit * (x + text.align * width - crop.x),
        "y": unit * (y - crop.y),
        "room": unit * width,
        "align": text.align,
        "size": unit * text.font.size,
        "weight": "bold" if text.font.is_bold else "regular",
        "colour": colour,
        "rtl": is_right_to_left(words),
    }


SHAPED_SIZE = 48  # pixels


@functools.lru_cache(512)
def shaped_line(words: str, face: str) -> Image.Image:
    """Return a line's coverage, for a back end that cannot shape text.

    It is as wide as `glyphs.width` says and twice its size in height, with the baseline 3/4 down.
    """
    font = glyphs.Font(face, SHAPED_SIZE)
    rect = Rect(0, 0, max(glyphs.width(words, font), 1), 2 * SHAPED_SIZE)
    label = _label(Text(words, rect, "", font, LEFT), rect, 1, "#000") | {"y": 1.5 * SHAPED_SIZE}
    figure = {"width": rect.width, "height": rect.height, "labels": [label]}
    return Image.open(io.BytesIO(typesetting.png({"figure": figure}, 1))).getchannel("A")
