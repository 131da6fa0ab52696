"""Each widget paints itself and registers its control, under a name that is unique on screen."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import Any, NamedTuple

from pathfinder.figures.draw import glyphs
from pathfinder.figures.draw.display_list import CENTRE, LEFT, RIGHT
from pathfinder.figures.draw.glyphs import BODY, BOLD, CAPS, SMALL, Font
from pathfinder.figures.draw.painter import Painter
from pathfinder.figures.draw.theme import Theme
from pathfinder.figures.geometry import Node, Point, Rect, Space

from ..model.dialogs import Action
from .control import Click, Control, Gesture, Key, Press, Slide
from .controls import Controls

ROW = 28
GAP = 6
RADIUS = 6
LABEL_WIDTH = 72
MENU = "Menu"  # the area that an open menu scrolls in
_NOTCH = 48  # points that the wheel or an arrow scrolls by


class Range(NamedTuple):
    low: float
    high: float
    step: float = 1
    logarithmic: bool = False

    def share(self, value: float) -> float:
        value = min(max(value, self.low), self.high)
        if self.logarithmic:
            return math.log(value / self.low) / math.log(self.high / self.low)
        return (value - self.low) / max(self.high - self.low, self.step)

    def at(self, share: float) -> Any:
        share = min(max(share, 0), 1)
        if self.logarithmic:
            return self.snapped(self.low * (self.high / self.low) ** share)
        return self.snapped(self.low + share * (self.high - self.low))

    def snapped(self, value: float) -> Any:
        return round(value) if self.step == 1 else round(round(value / self.step) * self.step, 6)

    def after(self, value: float, key: Key) -> Any:
        """Return where a key takes a slider, or None. Shift and an arrow go a tenth of the way."""
        if not (way := {"left": -1, "right": 1}.get(key.name)):
            return {"home": self.at(0), "end": self.at(1)}.get(key.name)
        stride = self.at(self.share(value) + way * (0.1 if key.shift else 0.02 * self.logarithmic))
        step = self.snapped(min(max(value + way * self.step, self.low), self.high))
        # A value that was typed may lie beyond the slider's end.
        return max(value, step, stride) if way > 0 else min(value, step, stride)


class Menu(NamedTuple):
    anchor: Rect
    choices: Mapping[Any, str]
    chosen: Any
    choose: Callable[[Any], object]
    lines: Mapping[Any, str]


class Offer(NamedTuple):
    """One thing that a widget can do, in words that make sense away from it."""

    text: str
    action: Action
    hint: str


class Ui:
    """Holds only what belongs to the widgets themselves: the focus, the menu and scrolling."""

    def __init__(self, live: bool = True) -> None:
        self.painter = Painter(Rect(0, 0, 1, 1), {})
        self.controls = Controls()
        self.live = live  # False in a capture, which must come out the same each time
        self.density = 1.0  # pixels a point
        self.menu: Menu | None = None
        self.offers: list[Offer] = []  # of the last layout
        self.scrolled: dict[str, float] = {}
        self._scrollable: dict[str, tuple[Rect, float]] = {}  # each area, and how far it can go
        self._area: Control | None = None  # that is being laid out
        self._popup = ""  # that was open in the last layout

    def begin(self, screen: Rect, theme: Theme) -> None:
        """Start a layout. It makes a frame and a list of controls, and changes nothing else."""
        self.painter = Painter(screen, theme, self.density)
        self._scrollable, self.offers = {}, []
        self.controls.begin()

    def follow_layout(self) -> None:
        """Catch up with what the last layout has moved under the pointer, or made shorter."""
        if (popup := self.controls.focus.popup) not in ("", self._popup):
            self._reveal_focus()  # a long menu opens at its choice
        self._popup = popup
        for name, (_, spare) in self._scrollable.items():
            self.scrolled[name] = min(self.scrolled.get(name, 0), spare)
        self.controls.follow_layout()

    def take_key(self, key: Key) -> bool:
        """Offer a key to the controls, and return whether they had a use for it."""
        if is_used := self.controls.take_key(key):
            self._reveal_focus()
        return is_used

    def _reveal_focus(self) -> None:
        """Scroll to the focus with a row to spare, so that a table lays out its next row."""
        if (control := self.controls.focus.control) and control.area:
            self.reveal(control.area.name, control.whole.inset(0, -ROW - GAP))

    def reveal(self, name: str, rect: Rect) -> None:
        """Scroll an area no further than it takes to show what was laid out here."""
        view, spare = self._scrollable[name]
        shift = min(max(rect.bottom - view.bottom, 0), rect.y - view.y)
        self.scrolled[name] = min(max(self.scrolled.get(name, 0) + shift, 0), spare)

    def add(self, control: Control) -> bool:
        """Add a control, and return whether the pointer is on it."""
        control.rect, control.area = control.rect.within(self.painter.clip), self._area
        self.controls.add(control)
        return self.controls.hovered == control.name

    def clickable(
        self, name: str, rect: Rect, action: Action | None, hint: str = "",
        keys: tuple[str, ...] = ("enter", "space"),
    ) -> bool:  # fmt: skip
        """Add a control to click, by `keys` too. With no keys, it never takes the focus."""

        def press(press: Press) -> Gesture | None:
            return Click(rect, action) if action and press.button == "left" else None

        def take_key(key: Key) -> bool:
            if action and key.name in keys:
                action()
            return key.name in keys

        control = Control(name, rect, press, hint=hint)
        control.take_key = take_key if action and keys else None
        return self.add(control) and action is not None

    def offer(self, text: str, action: Action | None, hint: str) -> None:
        if action:
            self.offers.append(Offer(text, action, hint))

    @contextmanager
    def unoffered(self) -> Iterator[None]:
        count = len(self.offers)
        yield
        del self.offers[count:]

    def explain(self, name: str, rect: Rect, hint: str) -> None:
        """Give a hint to whatever is painted here. Clicks and the wheel go through it."""
        if hint:
            self.add(Control(name, rect, hint=hint, only_explains=True))

    def node_control(self, name: str, rect: Rect, node: Node, action: Action, hint: str) -> bool:
        """Add a node's control, and return whether that node is hovered anywhere."""
        self.clickable(name, rect, action, hint)
        self.controls.all[-1].node_at = lambda point: node
        return self.controls.node == node

    def cover(self, name: str, rect: Rect, action: Action | None = None, first: str = "") -> None:
        """Keep the pointer and the keys from what lies beneath. `first` is to have the focus."""
        self.controls.focus.add_layer(name, first)
        self.clickable(name, rect, action, keys=())
        self.controls.all[-1].scroll = lambda point, amount: None

    def width(self, text: str, font: Font = BODY) -> float:
        return math.ceil(glyphs.width(text, font))

    def heading(self, space: Space, text: str, hint: str = "") -> Rect:
        rect = space.top(22, 2)
        words = rect._replace(width=min(self.width(text.upper(), CAPS), rect.width))
        self.explain(f"{text} heading", words, hint)
        self.painter.text(text.upper(), rect, "muted", CAPS)
        return rect

    def lines(self, text: str, font: Font, width: float, most: int = 99) -> list[str]:
        lines = glyphs.wrap(text, font, width)
        return (
            lines
            if len(lines) <= most
            else [*lines[: most - 1], " ".join(lines[most - 1 : most + 1])]
        )

    def paragraph(
        self, space: Space, text: str, role: str = "muted", font: Font = SMALL, most: int = 99
    ) -> None:
        for line in self.lines(text, font, space.rest.width, most):
            self.painter.text(line, space.top(font.size + 5), role, font)

    def button(
        self,
        rect: Rect,
        label: str,
        action: Action | None,
        *,
        on: bool = False,
        key: str = "",
        name: str = "",
        hint: str = "",
    ) -> None:
        """Lay out a button, which is greyed out if it has no action."""
        hovered = self.clickable(name or label, rect, action, hint)
        self.offer(name if name.endswith(label) else label, action, hint)
        self.painter.box(rect, "accent" if on else "hover" if hovered else "card", RADIUS)
        role = "on_accent" if on else "text" if action else "faint"
        inner = Space(rect.inset(9 if key else 3, 0))
        if key:
            place = inner.right(self.width(key, SMALL), 2)
            self.painter.text(key, place, "on_accent" if on else "muted", SMALL, RIGHT)
        self.painter.text(label, inner.rest, role, BOLD if on else BODY, LEFT if key else CENTRE)

    def labelled(self, space: Space, label: str, enabled: bool = True, hint: str = "") -> Rect:
        """Paint a row's label, and return the room that is left for a widget."""
        row = Space(space.top(ROW, GAP))
        self.explain(f"{label} label", row.rest, hint)
        place = row.left(max(LABEL_WIDTH, self.width(label)))
        self.painter.text(label, place, "text" if enabled else "faint")
        return row.rest

    def segmented(
        self, rect: Rect, name: str, choices: Mapping[Any, str], chosen: Any,
        choose: Callable[[Any], object] | None, hints: Mapping[Any, str] | None = None,
    ) -> None:  # fmt: skip
        for place, (value, label) in zip(rect.columns(len(choices)), choices.items(), strict=True):
            action, on = partial(choose, value) if choose else None, value == chosen
            hint = hints.get(value, "") if hints else ""
            self.button(
                place, label, action, on=bool(choose) and on, name=f"{name}: {label}", hint=hint
            )

    def toggle(
        self, space: Space, label: str, on: bool, change: Callable[[bool], object], hint: str = ""
    ) -> None:
        row = Space(space.top(ROW, 2))
        self.clickable(label, row.rest, partial(change, not on), hint)
        self.offer(f"{label}: {'off' if on else 'on'}", partial(change, not on), hint)
        switch = row.right(34, GAP).middle(34, 18)
        self.painter.text(label, row.rest)
        self.painter.box(switch, "accent" if on else "faint", 9)
        self.painter.box(Rect(switch.x + (18 if on else 2), switch.y + 2, 14, 14), "panel", 7)

    def slider(
        self,
        rect: Rect,
        name: str,
        value: float,
        span: Range,
        change: Callable[[Any], object] | None,
        hint: str = "",
    ) -> None:
        track = rect.middle(rect.width - 16, 4)

        def press(press: Press) -> Gesture | None:
            if change is None or press.button != "left":
                return None
            last = value

            def move(point: Point) -> None:
                nonlocal last
                if (now := span.at((point[0] - track.x) / track.width)) != last:
                    last = now
                    change(now)

            return Slide(press.point, move)

        def take_key(key: Key) -> bool:
            now = span.after(value, key)
            if change and now not in (None, value):
                change(now)
            return now is not None

        control = Control(name, rect, press, hint=hint, take_key=take_key if change else None)
        hovered = self.add(control) and change is not None
        filled = track._replace(width=track.width * span.share(value))
        self.painter.box(track, "hover", 2)
        self.painter.box(filled, "accent" if change else "faint", 2)
        size = 16 if hovered else 14
        knob = Rect(filled.right, track.y, 0, 4).middle(size, size)
        self.painter.box(knob, "text" if change else "faint", size / 2)

    def dropdown(
        self, rect: Rect, name: str, choices: Mapping[Any, str], chosen: Any,
        choose: Callable[[Any], object], font: Font = BODY,
        hint: str = "", lines: Mapping[Any, str] | None = None,
    ) -> None:  # fmt: skip
        """Lay out a menu, with `lines` under the choices. With none chosen, it shows its name."""
        unfold = partial(self._unfold, Menu(rect, choices, chosen, choose, lines or {}))
        hovered = self.clickable(name, rect, unfold, hint)
        for value, label in choices.items():
            self.offer(f"{name}: {label}", partial(choose, value), (lines or {}).get(value, hint))
        self.painter.box(rect, "hover" if hovered else "card", RADIUS)
        inner = Space(rect.inset(9, 0))
        self.painter.triangle(inner.right(8, 4).middle(8, 6), "muted", (0, 1))
        self.painter.text(choices.get(chosen, name), inner.rest, font=font)

    def _unfold(self, menu: Menu) -> None:
        self.menu, self.scrolled[MENU] = menu, 0

    def value(
        self,
        rect: Rect,
        name: str,
        text: str,
        action: Action,
        absent: str = "",
        role: str = "text",
        hint: str = "",
    ) -> None:
        """Lay out text that a click edits. `absent` stands in for no text."""
        hovered = self.clickable(name, rect, action, hint)
        self.offer(f"{name}…", action, hint)
        self.painter.box(rect, "hover" if hovered else "card", RADIUS)
        inner = rect.inset(9, 0)
        first, *rest = self.lines(text, BODY, inner.width - BODY.size, 2) or [""]
        self.painter.text(
            (f"{first}…" if rest else first) or absent, inner, role if first else "faint"
        )

    @contextmanager
    def scrolling(self, name: str, rect: Rect, margin: float = 0) -> Iterator[Space]:
        """Yield room of any height, taken from the top, seen through a rectangle."""
        offset = self.scrolled.get(name, 0)

        def scroll_to(position: float) -> None:
            self.scrolled[name] = min(max(position, 0), spare)

        def wheel(_: Point, amount: float) -> None:
            scroll_to(self.scrolled[name] - _NOTCH * amount)  # several may come between two layouts

        def take_key(key: Key) -> bool:
            page = rect.height - _NOTCH
            shifts = {"up": -_NOTCH, "down": _NOTCH, "pageup": -page, "pagedown": page}
            shifts |= {"home": -spare, "end": spare}
            if shift := 0 if key.control else shifts.get(key.name):
                scroll_to(offset + shift)
            return bool(shift)

        self.add(area := Control(name, rect, scroll=wheel))
        space = Space(
            Rect(rect.x + margin, rect.y - offset, rect.width - 2 * margin, rect.height + offset)
        )
        with self.painter.clipped(rect):
            outer, self._area = self._area, area
            yield space
            self._area = outer
        spare = max(space.rest.y + offset - rect.bottom, 0)
        self._scrollable[name] = rect, spare
        if spare:
            shown, lane = rect.height / (rect.height + spare), Space(rect).right(12)

            def drag(point: Point) -> None:
                scroll_to((point[1] - rect.y) / shown - rect.height / 2)

            def press(press: Press) -> Gesture:
                return Slide(press.point, drag)

            self.add(Control(f"{name} scrollbar", lane, press, take_key=take_key))
            thumb = Rect(lane.x + 4, rect.y + offset * shown, 4, rect.height * shown)
            self.painter.box(thumb.inset(0, 2), "faint", 2)

    def floating(self, rect: Rect, border: str = "faint") -> None:
        self.painter.box(rect, "panel", 8)
        self.painter.box(rect, border, 8, stroke=1)
