"""Routes the pointer and the keys to the controls of the last layout."""

from collections.abc import Callable
from typing import NamedTuple

from pathfinder.figures.geometry import Node, Point

from .control import ARROWS, Control, Gesture, Key, Press
from .focus import Focus
from .hints import HintTimer

_STEERING = "The arrows move a cursor. Enter clicks, and Shift with the arrows drags."
_NUDGE = 12  # points


class Typing(NamedTuple):
    """A field that lies over a view, and has every key."""

    name: str
    leave: Callable[[], bool]  # says whether it could be left


class Controls:
    def __init__(self) -> None:
        self.all: list[Control] = []  # the topmost is last
        self.pointer: Point | None = None
        self.hovered: str | None = None
        self.node: Node | None = None  # that the hovered control shows under the pointer
        self.gesture: Gesture | None = None
        self.typing: Typing | None = None
        self.focus = Focus()
        self.hint_timer = HintTimer()
        self._button = ""  # that holds the gesture: one of the mouse's, or shift

    def begin(self) -> None:
        self.all, self.typing = [], None
        self.focus.begin()

    def add(self, control: Control) -> None:
        self.all.append(control)
        if not control.only_explains:
            self.focus.add(control)

    def follow_layout(self) -> None:
        self.focus.follow_layout()
        if not self.gesture:
            self.move(self.pointer)

    def _under(self, point: Point | None) -> list[Control]:
        return [control for control in reversed(self.all) if control.rect.holds(point)]

    def top(self) -> Control | None:
        return next((one for one in self._under(self.pointer) if not one.only_explains), None)

    @property
    def ringed(self) -> Control | None:
        """Return the control that is shown to have the focus."""
        return self.focus.control if self.focus.is_shown and not self.typing else None

    def explained(self) -> tuple[Control, str] | None:
        """Return the control whose hint would be shown, and the hint."""
        ringed = self.ringed
        if ringed and ringed.steer and ringed.rect.holds(self.pointer):
            return ringed, _STEERING
        point = self.pointer or (ringed.rect.centre if ringed else None)
        # What takes the wheel hides all beneath it.
        first = next((one for one in self._under(point) if one.hint or one.scroll), None)
        return (first, first.hint) if first and first.hint else None

    def move(self, point: Point | None) -> None:
        self.pointer = point
        if self.gesture and point:
            self.gesture.drag(point)
            return
        top, explained = self.top(), self.explained()
        self.hovered = top.name if top else None
        self.hint_timer.follow(explained[0].name if explained else None, point)
        if not point and (top := self.ringed):
            point = top.rect.centre
        self.node = top.node_at(point) if top and top.node_at and point else None

    def press(self, press: Press) -> None:
        self.end()
        self.focus.drop()
        self.move(press.point)
        self.hint_timer.dismiss()
        if self.typing and self.hovered != self.typing.name:
            if not self.typing.leave():
                return
            press = press._replace(ends_typing=True)
        if (top := self.top()) and top.press:
            if top.area and top.takes_focus and self.focus.popup:  # keys go on from there
                self.focus.give(top.name)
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

    def take_key(self, key: Key) -> bool:
        """Return whether the key worked the control that has the focus, or moved the focus."""
        before = self.focus.control
        if not (key.shift and key.name in ARROWS):
            self.let_go()
        if before and (before.take_key(key) if before.take_key else self._steer(before, key)):
            self.hint_timer.dismiss()
        elif self.focus.move(key):
            self.end()
            self.pointer, control = None, self.focus.control
            if control and control.steer:
                self.pointer = control.steer(None, (0, 0))
        else:  # one that is greyed out must not hand its keys on to the replay
            return bool(before and not before.takes_focus and key.name in ("enter", "space"))
        self.focus.is_shown = True
        return True

    def let_go(self) -> None:
        """Complete a drag that was made with Shift and the arrows."""
        if self.pointer:
            self.release(self.pointer, "shift")

    def _steer(self, control: Control, key: Key) -> bool:
        if not (control.steer and control.press and (key.name in ARROWS or key.name == "enter")):
            return False
        if not (self.pointer and control.rect.holds(self.pointer)):
            self.end()
            self.move(control.steer(None, (0, 0)))
        elif key.name == "enter":
            button = "right" if key.shift else "left"
            self.gesture, self._button = control.press(Press(self.pointer, button)), button
            self.release(self.pointer, button)
        else:
            if key.shift and not self.gesture:
                self.gesture, self._button = control.press(Press(self.pointer, "left")), "shift"
            (x, y), (across, down) = self.pointer, ARROWS[key.name]
            if not key.control:
                self.move(control.steer(self.pointer, (across, down)))
            elif control.rect.holds(nudged := (x + across * _NUDGE, y + down * _NUDGE)):
                self.move(nudged)
        return True
