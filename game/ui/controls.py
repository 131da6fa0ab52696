"""Routes the pointer to whatever the last layout put under it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from ..geometry import Node, Point, Rect
from .hints import HintTimer


class Press(NamedTuple):
    point: Point
    button: str  # left, right or middle
    shift: bool = False
    control: bool = False  # or Command, or Alt
    ends_typing: bool = False  # it has just closed a field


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


@dataclass
class Control:
    name: str
    rect: Rect
    press: Callable[[Press], Gesture | None] | None = None
    scroll: Callable[[Point, float], object] | None = None
    hint: str = ""
    node_at: Callable[[Point], Node | None] | None = None  # for a control that shows nodes
    only_explains: bool = False  # the pointer goes through it


class Focus(NamedTuple):
    """The control that is being typed in."""

    name: str
    leave: Callable[[], bool]  # says whether it could be left


class Controls:
    def __init__(self) -> None:
        self.all: list[Control] = []  # the topmost is last
        self.pointer: Point | None = None
        self.hovered: str | None = None
        self.node: Node | None = None  # that the hovered control shows under the pointer
        self.gesture: Gesture | None = None
        self.focus: Focus | None = None
        self.hint_timer = HintTimer()
        self._button = ""

    def _under(self, point: Point | None) -> list[Control]:
        return [control for control in reversed(self.all) if control.rect.holds(point)]

    def top(self) -> Control | None:
        return next((one for one in self._under(self.pointer) if not one.only_explains), None)

    def explained(self) -> Control | None:
        """The topmost with a hint under the pointer. What takes the wheel hides all beneath it."""
        first = next((one for one in self._under(self.pointer) if one.hint or one.scroll), None)
        return first if first and first.hint else None

    def move(self, point: Point | None) -> None:
        self.pointer = point
        if self.gesture and point:
            self.gesture.drag(point)
        else:
            self.hovered = top.name if (top := self.top()) else None
            self.node = top.node_at(point) if top and top.node_at and point else None
            self.hint_timer.follow(one.name if (one := self.explained()) else None, point)

    def press(self, press: Press) -> None:
        self.end()
        self.move(press.point)
        self.hint_timer.dismiss()
        if self.focus and self.hovered != self.focus.name:
            if not self.focus.leave():
                return
            press = press._replace(ends_typing=True)
        if (top := self.top()) and top.press:
            self.gesture, self._button = top.press(press), press.button

    def release(self, point: Point, button: str) -> None:
        if self.gesture and button == self._button:
            gesture, self.gesture = self.gesture, None
            gesture.release(point)

    def end(self) -> None:
        """Drop a gesture without completing it."""
        self.gesture = None

    def scroll(self, point: Point, amount: float) -> None:
        self.hint_timer.dismiss()
        if control := next((control for control in self._under(point) if control.scroll), None):
            assert control.scroll
            control.scroll(point, amount)
