"""A field that is being typed in, on one line or wrapped over several."""

import bisect
import functools
import itertools
import re
from collections.abc import Callable

from arcade import key

from pathfinder.figures.draw import glyphs
from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Point, Rect

from ..model.dialogs import TextField
from .control import Control, Gesture, Key, Press
from .widgets import RADIUS, Ui

CONTROL = "Text field"
LINE = 19  # points
_PADDING = 9
_EDITING = "left", "right", "home", "end", "space"


class _Lines:
    """Unlike `glyphs.wrap` it keeps every space, so that the caret has a place after each."""

    def __init__(self, text: str, room: float) -> None:
        self._text, self.starts = text, [0]
        self._xs = [0.0, *itertools.accumulate(glyphs.advance(letter, BODY) for letter in text)]
        while (end := self._last_within(self._xs[start := self.starts[-1]] + room)) < len(text):
            self.starts.append(text.rfind(" ", start, end + 1) + 1 or max(end, start + 1))

    def _last_within(self, x: float) -> int:
        return bisect.bisect_right(self._xs, x) - 1

    def text(self, row: int) -> str:
        return self._text[self.starts[row] : self.starts[row + 1] if self._goes_on(row) else None]

    def _goes_on(self, row: int) -> bool:
        return row + 1 < len(self.starts)

    def place(self, caret: int) -> tuple[int, float]:
        """Return a caret's row, and how far along that it is."""
        row = bisect.bisect_right(self.starts, caret) - 1
        return row, self._xs[caret] - self._xs[self.starts[row]]

    def caret(self, row: int, x: float) -> int:
        """Return the caret that is nearest to a place."""
        row = min(max(row, 0), len(self.starts) - 1)
        first = self.starts[row]
        carets = range(first, first + len(self.text(row)) + (not self._goes_on(row)))
        return min(carets, key=lambda caret: abs(self._xs[caret] - self._xs[first] - x))


@functools.lru_cache(4)
def _lines(text: str, rows: int, width: float) -> _Lines:
    return _Lines(text, width - 2 * _PADDING if rows > 1 else float("inf"))


def field(
    ui: Ui, rect: Rect, entry: TextField, rows: int = 1,
    other_keys: Callable[[Key], bool] = lambda key: False,
) -> None:  # fmt: skip
    """Lay out a field that keeps its caret in view. `other_keys` gets those that edit no text."""
    painter, lines = ui.painter, _lines(entry.text, rows, rect.width)
    inner, (row, x) = rect.middle(rect.width - 2 * _PADDING, rows * LINE), lines.place(entry.caret)
    first = max(row - rows + 1, 0)
    left = inner.x - (max(x - inner.width, 0) if rows == 1 else 0)

    def put_caret(point: Point) -> None:
        at = lines.caret(first + int((point[1] - inner.y) // LINE), point[0] - left)
        entry.move(at - entry.caret)

    def press(press: Press) -> Gesture | None:
        put_caret(press.point)
        return None

    def take_key(key: Key) -> bool:
        """Take a key. One that edits comes again as text or as a motion, and is obeyed then."""
        return key.name in _EDITING + (("up", "down") if rows > 1 else ()) or other_keys(key)

    ui.add(Control(CONTROL, rect, press, take_key=take_key))
    painter.box(rect, "ground", RADIUS)
    has_focus = bool(ui.controls.typing) or ui.controls.focus.name == CONTROL
    painter.box(rect, "accent" if has_focus else "faint", RADIUS, stroke=1)
    with painter.clipped(inner.inset(-4, -2)):
        for index in range(first, min(first + rows, len(lines.starts))):
            text = lines.text(index)
            place = Rect(left, inner.y + (index - first) * LINE, ui.width(text), LINE)
            if entry.selected:
                painter.box(place, "highlight")
            painter.text(text, place)
        if has_focus:
            painter.box(Rect(left + x, inner.y + (row - first) * LINE, 1, LINE), "text")


def move_caret(entry: TextField, motion: int, rows: int, width: float) -> None:
    """Follow one of pyglet's text motions, in a field of this size."""
    text, caret, lines = entry.text, entry.caret, _lines(entry.text, rows, width)
    row, x = lines.place(caret)
    words = [0, *(word.start() for word in re.finditer(r"\S+", text)), len(text)]
    carets = {
        key.MOTION_LEFT: caret - 1,
        key.MOTION_RIGHT: caret + 1,
        key.MOTION_PREVIOUS_WORD: max((at for at in words if at < caret), default=caret),
        key.MOTION_NEXT_WORD: min((at for at in words if at > caret), default=caret),
        key.MOTION_BEGINNING_OF_LINE: lines.starts[row],
        key.MOTION_END_OF_LINE: lines.caret(row, 1e9),
        key.MOTION_BEGINNING_OF_FILE: 0,
        key.MOTION_END_OF_FILE: len(text),
    }
    if rows > 1:
        carets |= {key.MOTION_UP: lines.caret(row - 1, x), key.MOTION_DOWN: lines.caret(row + 1, x)}
    if motion in carets:
        entry.move(carets[motion] - caret)
