"""Doors, keys and switches in a diagram. Each is `size` points across."""

import numpy as np

from ..draw.painter import Painter
from ..geometry import Point, Rect

_KEY = np.array([(-0.1, 0, 0.36, 0), (0.34, 0, 0.34, 0.17), (0.18, 0, 0.18, 0.14)])


def role_of(colour: str) -> str:
    return f"{colour}_key"


def paint_door(painter: Painter, centre: Point, size: float, colour: str, is_open: bool) -> None:
    rect = Rect.centred(centre, 0.9 * size, 0.9 * size)
    painter.box(rect, role_of(colour), size / 8, max(size / 12, 1) if is_open else 0)
    if not is_open:
        hole = np.array([(0, -0.1, 0, -0.1), (0, -0.1, 0, 0.2)]) * size + np.tile(centre, 2)
        painter.segments(hole[:1], 0.26 * size, "shadow")
        painter.segments(hole[1:], 0.11 * size, "shadow")


def paint_key(painter: Painter, centre: Point, size: float, colour: str) -> None:
    bow = np.add(centre, (-0.2 * size, 0))
    for role, casing in (("shadow", size / 12), (role_of(colour), 0)):
        painter.segments(_KEY * size + np.tile(centre, 2), 0.11 * size + casing, role)
        painter.discs(bow, 0.38 * size + casing, role)
    painter.discs(bow, 0.14 * size, "shadow")


def paint_switch(painter: Painter, centre: Point, size: float, colour: str, is_on: bool) -> None:
    lever = np.array([0, 0.2, 0.22 if is_on else -0.22, -0.2]) * size + np.tile(centre, 2)
    painter.segments(lever, 0.1 * size, "ink")
    painter.discs(lever[2:], 0.26 * size, role_of(colour))
    painter.box(Rect.centred(lever[:2], 0.6 * size, 0.24 * size), role_of(colour), size / 10)
