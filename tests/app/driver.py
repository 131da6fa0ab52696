"""Uses the app as a person does: through input events, with its real threads."""

import time
from contextlib import nullcontext
from functools import partial
from typing import NamedTuple
from unittest.mock import patch

import arcade
import numpy as np
from arcade import key

from bench.monkey import resize, send, window_point
from game.desktop import X11
from game.session import Session
from game.ui import hints
from game.ui.widgets import MENU
from pathfinder.figures.draw.display_list import Clip, Text
from pathfinder.formats.overrides import Overrides as Flags
from tests.app.pixels import count_near

LEFT, RIGHT, MIDDLE = (
    arcade.MOUSE_BUTTON_LEFT,
    arcade.MOUSE_BUTTON_RIGHT,
    arcade.MOUSE_BUTTON_MIDDLE,
)


class Spot(NamedTuple):
    """A position on the board, where there need be no node."""

    x: float
    y: float


def flattened(items):
    for item in items:
        yield from flattened(item.items) if isinstance(item, Clip) else [item]


class Driver:
    def __init__(self, window, home):
        self.window, self.home = window, home
        # Most tests read colours, which are flat in a diagram.
        home.mkdir(parents=True, exist_ok=True)
        (home / "preferences.json").write_text('{"landscape": false, "detailed": true}')
        self.restart()

    def restart(self):
        session = self.session = Session(self.home)
        self.search, self.document = session.search, session.document
        session.tabs.named["practice"].seed = ""
        self._drawn = None
        self.window.desktop = X11
        self.window.attach(session)
        self.resize(1280, 800)

    def resize(self, *size):
        resize(self.window, *size)
        self.settle()

    def open(self, source, **flags):
        self.session.files.open(source, Flags(**flags))
        self.settle()

    def settle(self):
        self.window.refresh()
        while self.session.tasks.busy():
            time.sleep(0.005)  # or this thread would take the GIL from the one that works
            self.session.sync(0.05)
            if not self.session.tasks.busy():
                self.window.refresh()

    def wait(self, seconds):
        """Only one tick in five is laid out, since a layout does not change the model."""
        unseen = patch.object(self.window, "refresh", partial(self.session.sync, 0.03))
        for tick in range(round(seconds / 0.05)):
            with unseen if tick % 5 else nullcontext():
                send(self.window, "on_update", 0.05)
        self.settle()

    def send(self, event, *arguments):
        send(self.window, event, *arguments)
        self.settle()

    def press(self, *chords):
        for chord in chords:
            *held, name = chord.upper().split("+")
            modifiers = sum(getattr(key, f"MOD_{modifier}") for modifier in held)
            symbol = getattr(key, f"KEY_{name}" if name.isdigit() else name)
            send(self.window, "on_key_press", symbol, modifiers)
            if not held and symbol < 128:
                send(self.window, "on_text", chr(symbol))  # in the same frame, as on a desktop
            self.settle()
            send(self.window, "on_key_release", symbol, modifiers)

    def type(self, text, then="enter"):
        for character in text:
            send(self.window, "on_text", character)
        self.settle()
        self.press(*then.split())

    @property
    def names(self):
        return [control.name for control in self.window.ui.controls.all]

    def viewport(self, pane=0):
        return self.session.camera.viewport(self.window.shown.panes[pane])

    def _turn_to(self, control):
        """Look through the panel's pages for it, as a person would."""
        for page in [name for name in self.names if name.startswith("Page: ")]:
            if control not in self.names:
                self.click(page)

    def where(self, target, share=0.5, pane=0):
        """A control, by name, a node or a Spot, as the window counts: from the bottom left."""
        if isinstance(target, Spot):
            x, y = self.viewport(pane).centres(np.array(target)).tolist()
        elif isinstance(target, str) and not self.document.board.contains(target):
            self._turn_to(target)
            rect = self.window.ui.controls.all[self.names.index(target)].rect
            assert rect.height, f"{target} is scrolled out of view"
            x, y = rect.x + share * rect.width, rect.centre[1]
        else:
            x, y = self.viewport(pane).centres(self.document.board.positions([target]))[0].tolist()
        return window_point(self.window, x, y)

    def hover(self, target):
        self.send("on_mouse_motion", *self.where(target), 0, 0)

    def dwell(self, target):
        """Rest the pointer until any hint is shown."""
        self.hover(target)
        self.send("on_update", hints.DELAY)

    def click(self, *targets, share=0.5):
        for target in targets:
            self.drag(target, share=share)

    def drag(self, *targets, button=LEFT, modifiers=0, share=0.5):
        points = [self.where(target, share) for target in targets]
        self.send("on_mouse_press", *points[0], button, modifiers)
        for point in points[1:]:
            self.send("on_mouse_drag", *point, 0, 0, button, modifiers)
        self.send("on_mouse_release", *points[-1], button, modifiers)

    def choose(self, menu, label):
        self.click(menu)
        self.window.ui.reveal(
            MENU, self.window.ui.controls.all[self.names.index(f"menu: {label}")].whole
        )
        self.settle()
        self.click(f"menu: {label}")

    def command(self, words):
        self.press("ctrl+k")
        self.type(words)

    def enter(self, slider, value):
        self.click(f"{slider} value")
        self.type(str(value))

    def picture(self):
        self.window.refresh()
        if self._drawn != (frame := (self.window.frame, self.window.frame_scale)):
            self.window.shown.on_draw()
            image = arcade.get_image(0, 0, self.window.width, self.window.height, 3)
            self._drawn, self._pixels = frame, np.asarray(image)
        return self._pixels.astype(int)

    def colour(self, cell, pane=0, within=(0, 0)):
        x, y = self.viewport(pane).centres(np.add(cell, within))
        return self.picture()[int(y), int(x)]

    def shows(self, cell, role, **where):
        return np.abs(self.colour(cell, **where) - self.rgb(role)).max() <= 3

    def rgb(self, role):
        return np.rint(255 * np.array(self.window.ui.painter.theme[role][:3]))

    def count(self, role):
        """Pixels of a colour on the board."""
        x, y, width, height = map(int, self.window.shown.panes[0])
        return count_near(self.picture()[y : y + height, x : x + width], self.rgb(role), 3)

    def texts(self):
        """Each piece of text on screen, with the rectangle that it was given and its font."""
        self.window.refresh()
        return [
            (item.text, item.rect, item.font)
            for item in flattened(self.window.frame.items)
            if isinstance(item, Text)
        ]

    def labels(self):
        """The text that is not painted on a board."""
        self.window.refresh()
        boards = {rect for pane in self.window.shown.panes for rect in (pane, pane.inset(-8))}
        items = [i for i in self.window.frame.items if not (isinstance(i, Clip) and i[0] in boards)]
        return [item for item in flattened(items) if isinstance(item, Text)]

    def says(self, words):
        return words in " ".join(text for text, _, _ in self.texts())
