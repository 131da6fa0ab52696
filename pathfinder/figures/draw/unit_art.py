"""The figure of a unit, seen from above. Both back ends draw it from the same strokes."""

import math
from typing import NamedTuple

from .theme import Colour, Theme, mixed

STANDING = 0  # a pose; 1 to STRIDE_POSES make up a stride with each foot
STRIDE_POSES = 8
_LINE = 0.035


class Outfit(NamedTuple):
    role: str
    ring: str = ""  # the role of a circle on the ground, as round a selected unit


class Stroke(NamedTuple):
    """A line with round ends, in a square of side 1 about the origin. The unit faces along x."""

    start: tuple[float, float]
    end: tuple[float, float]
    width: float
    colour: Colour


def strokes(outfit: Outfit, pose: int, theme: Theme) -> tuple[Stroke, ...]:
    """Return a unit's strokes, from the ground up."""
    coat, edge = theme[outfit.role], theme["outline"]
    dark, pale = mixed(coat, edge, 0.45), mixed(coat, theme["chalk"], 0.7)
    swing = math.sin(2 * math.pi * (pose - 1) / STRIDE_POSES) * (pose != STANDING)
    boots, arms = [], []
    for side in (-1, 1):
        foot, hand = 0.04 + 0.27 * side * swing, 0.12 - 0.2 * side * swing
        boots.append(Stroke((0, 0.13 * side), (foot, 0.13 * side), 0.19, dark))
        arms.append(Stroke((-0.04, 0.28 * side), (hand, 0.31 * side), 0.16, coat))
    pack = Stroke((-0.24, -0.11), (-0.24, 0.11), 0.22, dark)
    twist = 0.05 * swing
    shoulders = Stroke((twist - 0.04, -0.2), (-twist - 0.04, 0.2), 0.36, coat)
    helmet = Stroke((0.04, 0), (0.06, 0), 0.33, pale)
    figure = []
    if outfit.ring:
        for width, colour in ((1, edge), (0.97, theme[outfit.ring]), (0.84, theme["highlight"])):
            figure.append(Stroke((0, 0), (0, 0), width, colour))
    for layer in (boots, [pack], [*arms, shoulders], [helmet]):
        figure += [part._replace(width=part.width + 2 * _LINE, colour=edge) for part in layer]
        figure += layer
    return (*figure, Stroke((0.16, -0.07), (0.16, 0.07), 0.09, edge))  # the visor
