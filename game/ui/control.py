"""A part of the screen that takes input, and the input that it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from pathfinder.figures.geometry import Node, Point, Rect

ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Press(NamedTuple):
    point: Point
    button: str  # left, right or middle
    shift: bool = False
    control: bool = False  # or Command, or Alt
    ends_typing: bool = False  # it has just closed a field


class Key(NamedTuple):
    name: str  # one of `keyboard.NAMES`
    shift: bool = False
    control: bool = False


class Gesture:
    """What a press goes on to do until the button is released."""

    def drag(self, point: Point) -> None:
        pass

    def release(self, point: Point) -> None:
        pass


class Click(Gesture):
    def __init__(self, rect: Rect, action: Callable[[], object]) -> None:
        self._rect, self._action = rect, action

    def release(self, point: Point) -> None:
        if self._rect.holds(point):
            self._action()


class Slide(Gesture):
    def __init__(self, point: Point, move: Callable[[Point], object]) -> None:
        self._move = move
        move(point)

    def drag(self, point: Point) -> None:
        self._move(point)


# Given the pointer, if it is on the control, and the way of an arrow, says where the pointer goes.
Steer = Callable[[Point | None, Point], Point]


@dataclass(eq=False)
class Control:
    """It can have the keyboard's focus if it has `take_key` or `steer`."""

    name: str
    rect: Rect  # the part of it that can be seen
    press: Callable[[Press], Gesture | None] | None = None
    scroll: Callable[[Point, float], object] | None = None
    hint: str = ""
    node_at: Callable[[Point], Node | None] | None = None  # for a control that shows nodes
    only_explains: bool = False  # the pointer goes through it
    take_key: Callable[[Key], bool] | None = None  # says whether it had a use for the key
    steer: Steer | None = None  # for a picture, over which the arrows move the pointer
    area: "Control | None" = None  # that it scrolls in

    def __post_init__(self) -> None:
        self.whole = self.rect

    @property
    def takes_focus(self) -> bool:
        return bool(self.take_key or self.steer)
