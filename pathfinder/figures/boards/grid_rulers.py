"""The numbers of a grid's columns and rows."""

import numpy as np

from ..draw.display_list import CENTRE
from ..draw.tiling import Tiling
from ..geometry import Rect
from . import marks
from .board import Pane


def paint(pane: Pane, tiling: Tiling, shape: tuple[int, ...]) -> None:
    viewport, board = pane.viewport, pane.board
    widest, _ = marks.ruler_room(viewport.scale, str(max(shape) - 1))
    step = round(marks.round_step(max((widest - 6) / viewport.scale, 1)))
    left, top, right, bottom = tiling.visible(viewport, shape)
    ticks: list[marks.Ticks] = []
    for axis, (low, high) in enumerate([(left, right), (top, bottom)]):
        numbers = np.arange(low + -low % step, high, step)
        firsts = board.positions(np.outer(numbers, (1 - axis, axis)))  # of each column or row
        if (
            viewport.slant.is_sheared
        ):  # no ruler could follow a slanting edge, so they stand beside it
            beside = firsts - np.array([axis, 1 - axis]) * (0.5 + widest / 2 / viewport.scale)
            for (x, y), number in zip(viewport.centres(beside).tolist(), numbers, strict=True):
                font = marks.ruler_font(viewport.scale)
                pane.painter.text(str(number), Rect(x - 100, y, 200, 0), "muted", font, CENTRE)
        else:
            places = viewport.centres(firsts)[:, axis].tolist()
            ticks.append(list(zip(places, map(str, numbers), strict=True)))
    if ticks:
        room = board.margin(viewport.scale, pane.switches)
        marks.paint_rulers(pane, viewport.placed(board.extent), room, (ticks[0], ticks[1]))
