"""Which control has the keyboard, and where Tab and the arrows lead from it."""

from dataclasses import dataclass, field

import numpy as np

from pathfinder.figures.geometry import Rect

from .control import ARROWS, Control, Key
from .order import neighbour, reading_order

_PAGE = 8  # controls


@dataclass
class _Layer:
    """The view, or a dialog or menu over it. Only the topmost can be reached."""

    name: str = ""
    first: str = ""  # the control that has the focus until it is moved
    controls: dict[str, Control] = field(default_factory=dict)


class Focus:
    """It is kept by name, so it outlives a layout, and returns to a control that comes back."""

    def __init__(self) -> None:
        self.is_shown = False  # a key has been used since the last click
        self._layers = [_Layer()]
        self._held: dict[str, Control] = {}  # in each layer, as it was last seen

    def begin(self) -> None:
        self._layers = [_Layer()]

    def add_layer(self, name: str, first: str) -> None:
        self._layers.append(_Layer(name, first))

    def add(self, control: Control) -> None:
        self._layers[-1].controls.setdefault(control.name, control)

    def follow_layout(self) -> None:
        layers = {layer.name for layer in self._layers}
        self._held = {name: held for name, held in self._held.items() if name in layers}
        if control := self.control:
            self._held[self._layers[-1].name] = control

    @property
    def popup(self) -> str:
        """Return the name of the topmost dialog or menu, if one is open."""
        return self._layers[-1].name

    @property
    def control(self) -> Control | None:
        layer = self._layers[-1]
        if not (held := self._held.get(layer.name)):
            return layer.controls.get(layer.first)
        # A button whose label changes gets another name, but stays where it was.
        heirs = (one for one in self._stops if one.whole == held.whole and one.area is None)
        return layer.controls.get(held.name) or next(heirs, None)

    @property
    def name(self) -> str:
        return control.name if (control := self.control) else ""

    @property
    def _stops(self) -> list[Control]:
        return [one for one in self._layers[-1].controls.values() if one.takes_focus]

    def give(self, name: str) -> None:
        if control := self._layers[-1].controls.get(name):
            self._held[self._layers[-1].name] = control

    def drop(self) -> None:
        self._held.clear()
        self.is_shown = False

    def order(self) -> list[Control]:
        """Return the controls in order. An area that scrolls is read whole, where it stands."""
        current = self.control  # which may have been greyed out
        blocks: dict[Rect, list[tuple[Rect, Control]]] = {}
        for one in self._layers[-1].controls.values():
            if one.takes_focus or one is current:
                blocks.setdefault((one.area or one).whole, []).append((one.whole, one))
        ordered = reading_order(list(blocks.items()))
        return [control for block in ordered for control in reading_order(block)]

    def move(self, key: Key) -> bool:
        """Move the focus, and return whether it is a key that does so from here."""
        current = self.control
        if key.control:
            return False
        if key.name == "tab":
            target = self._next(current, -1 if key.shift else 1)
        elif current and key.name in ARROWS:
            target = self._beside(current, key.name)
        elif current and self.popup and key.name in ("home", "end", "pageup", "pagedown"):
            fellows = [one for one in self.order() if one.area is current.area]
            at = fellows.index(current)
            places = {"home": 0, "end": len(fellows), "pageup": at - _PAGE, "pagedown": at + _PAGE}
            target = fellows[min(max(places[key.name], 0), len(fellows) - 1)]
        else:
            return False
        if target:
            self.give(target.name)
        return True

    def _next(self, current: Control | None, way: int) -> Control | None:
        if not (order := self.order()):
            return None
        if current:
            return order[(order.index(current) + way) % len(order)]
        if gone := self._held.get(self._layers[-1].name):
            gaps = np.subtract([one.whole.centre for one in order], gone.whole.centre)
            return order[np.hypot(*gaps.T).argmin()]
        return order[min(way, 0)]

    def _beside(self, current: Control, arrow: str) -> Control | None:
        """Return the next control that way. Its own area comes first, even if out of sight."""
        fellows = [one for one in self._stops if current.area and one.area is current.area]
        in_sight = [one for one in self._stops if one.rect.height]
        for others in (fellows, in_sight) if ARROWS[arrow][1] else (fellows + in_sight,):
            index = neighbour(current.whole, np.array([o.whole for o in others]), ARROWS[arrow])
            if index is not None:
                return others[index]
        return None
