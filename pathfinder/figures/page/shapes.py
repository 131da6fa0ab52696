"""Display lists and timed marks, in the form that `player/canvas.js` draws."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np

from ..boards.state_pictures import Posture, StatePicture
from ..draw import glyphs
from ..draw.display_list import Box, Clip, Item, Segments, Text, unpacked
from ..draw.painter import Painter
from ..geometry import Rect
from ..timed_marks import Marks
from .columns import reals

_PICTURE_UNIT = 14  # points to each unit of a picture's size
_FEW_LINES = 40  # which are shorter as JSON than as columns


def blank_painter(screen: Rect) -> Painter:
    """Shapes name their colours by role, so it has no theme."""
    return Painter(screen, {})


def _rounded(numbers: Iterable[float]) -> list[float]:
    return [round(float(number), 2) for number in numbers]


def text_shape(text: Text) -> list[Any]:
    words, (x, y) = glyphs.place(text.text, text.rect, text.font, text.align)
    width = glyphs.width(words, text.font)
    place = _rounded((x + text.align * width, y, text.font.size, text.align, width))
    return ["text", text.role, words, text.font.is_bold, *place]


def shapes(items: Iterable[Item]) -> Iterator[list[Any]]:
    for item in items:
        match item:
            case Clip():
                yield from shapes(item.items)
            case Box():
                yield ["box", item.role, *_rounded((*item.rect, item.radius, item.stroke))]
            case Text() if item.text:
                yield text_shape(item)
            case Segments() if item.ends:
                ends = unpacked(item.ends, 4).round(2).T
                write = _rounded if ends.shape[1] <= _FEW_LINES else reals
                yield ["lines", item.role, round(item.width, 2), *map(write, ends)]


def timed(marks: Marks) -> dict[str, Any]:
    return marks._asdict() | {"rows": list(map(reals, np.round(marks.rows, 3).T))}


def pictures(picture: StatePicture, states: Iterable[Any]) -> dict[str, Any]:
    """Paint each state, as the numbers of its shapes, most of which it shares with others."""
    rect = Rect(0, 0, *(_PICTURE_UNIT * side for side in picture.size))
    numbers: dict[Item, int] = {}
    parts, ends = [], []
    for state in states:
        picture.paint(painter := blank_painter(rect), rect, Posture(state))
        parts += [numbers.setdefault(item, len(numbers)) for item in painter.frame().items]
        ends.append(len(parts))
    return {
        "size": picture.size,
        "unit": _PICTURE_UNIT,
        "shapes": [list(shapes([item])) for item in numbers],
        "parts": np.array(parts),
        "ends": np.array(ends),
    }
