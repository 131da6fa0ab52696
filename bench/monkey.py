"""Seeded random input for the app, which the soak run and the tests share."""

import random
import re
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pathfinder as pf
from game.model.browsing import Browser
from game.model.dialogs import InPlace, Prompt
from pathfinder.figures.geometry import Rect

from .samples import SAMPLES, write_sample

if TYPE_CHECKING:
    from game.window import AppWindow

_NUMBERS = ("0", "1", "2", "0.25", "2.5", "40", "300", "1e-9", "1e200", "inf", "-1")
_TYPED = ("0", "7", "2.5", "-1", "1e14", "nan", " ", "S", "007", "null", "a: #b", "Αθήνα", "x" * 99)


def send(window: "AppWindow", event: str, *arguments: Any) -> None:
    window.dispatch_event(event, *arguments)
    window.dispatch_events()


def window_point(window: "AppWindow", x: float, y: float) -> tuple[float, float]:
    """A point of the layout as mouse events give it: unshrunk, and from the bottom left."""
    zoom = window.zoom
    return x * zoom, window.height - y * zoom


class Monkey:
    """It keeps to `folder`, which must be the working folder, and to grids of a modest size."""

    def __init__(self, window: "AppWindow", folder: Path, seed: int) -> None:
        from arcade import key

        from game.views import BINDINGS

        self._window, self._folder, self._dice = window, folder.resolve(), random.Random(seed)
        bindings = [binding for group in BINDINGS.values() for binding in group]
        # Not V or I, which would spend the run on encoding pictures.
        self._keys = [
            (symbol, key.MOD_CTRL * binding.control)
            for binding in bindings
            for symbol in binding.symbols
            if symbol not in (key.V, key.I)
        ] + [(key.ESCAPE, 0), (key.ENTER, 0), (key.TAB, 0)] * 4
        self._navigation = [key.LEFT, key.RIGHT, key.UP, key.DOWN, key.TAB, key.ENTER] * 3
        self._navigation += key.SPACE, key.HOME, key.END, key.PAGEUP, key.PAGEDOWN, key.LSHIFT
        self._characters = [c for binding in bindings for c in binding.characters] + [*"0é.S "]
        self._motions = [key.MOTION_BACKSPACE, key.MOTION_DELETE, key.MOTION_LEFT, key.MOTION_UP]
        self._motions += key.MOTION_DOWN, key.MOTION_NEXT_PAGE
        self._enders = [key.ENTER, key.TAB]
        self._shift, self._control, self._escape = key.MOD_SHIFT, key.MOD_CTRL, key.ESCAPE
        for name in SAMPLES:
            write_sample(folder, name)
        window.set_clipboard_text = lambda text: None  # the user's own is left alone
        self._clicks: Counter[str] = Counter()
        self.sent = 0

    def _send(self, event: str, *arguments: Any) -> None:
        self.sent += 1
        send(self._window, event, *arguments)
        # No slash is ever typed or pasted, so only a browser's folder could lead a file astray.
        browser = self._window.session.dialog
        if isinstance(browser, Browser) and not browser.folder.is_relative_to(self._folder):
            browser.enter(self._folder)

    def strike(self, symbol: int, modifiers: int = 0) -> None:
        self._send("on_key_press", symbol, modifiers)
        self._send("on_key_release", symbol, modifiers)

    def _navigate(self) -> None:
        """Work whatever has the keyboard's focus, which is often the board."""
        dice = self._dice
        if dice.random() < 0.3:
            self._window.ui.controls.focus.give("Board")
        for _ in range(dice.randint(1, 4)):
            modifiers = dice.choice([0] * 6 + [self._shift, self._shift, self._control])
            self._send("on_key_press", symbol := dice.choice(self._navigation), modifiers)
            if dice.random() < 0.95:
                self._send("on_key_release", symbol, modifiers)

    def _point(self) -> tuple[float, float]:
        """In some control, or now and then anywhere, even outside the window."""
        window, dice = self._window, self._dice
        controls = [c for c in window.ui.controls.all if c.rect.height and c.rect.width]
        if dice.random() < 0.1 or not controls:
            return dice.uniform(-50, window.width + 50), dice.uniform(-50, window.height + 50)
        rect = dice.choices(controls, [40 if c.name == "Board" else 1 for c in controls])[0].rect
        x, y = dice.uniform(rect.x, rect.right), dice.uniform(rect.y, rect.bottom)
        document = window.session.document
        if (
            rect in window.shown.panes
            and isinstance(document.grid, pf.Graph)
            and dice.random() < 0.6
        ):
            return self._on_graph(rect)
        return window_point(window, x, y)

    def _on_graph(self, pane: Rect) -> tuple[float, float]:
        """On a node, or now and then in the middle of an edge."""
        session, dice = self._window.session, self._dice
        graph, board = session.document.grid, session.document.board
        on_edge = graph.edges and dice.random() < 0.25
        nodes = dice.choice(graph.edges)[:2] if on_edge else [dice.choice(graph.nodes)]
        x, y = session.camera.viewport(pane).centres(board.positions(nodes).mean(0)).tolist()
        return window_point(self._window, x, y)

    def _use_a_rare_control(self) -> None:
        """On any page of the panel, click one of the kinds that have been clicked least."""
        session, dice, window = self._window.session, self._dice, self._window
        if session.dialog or window.ui.controls.gesture:
            return
        if (tab := session.tabs.current).pages:
            tab.page = dice.choice(list(tab.pages))
        window.refresh()
        usable = (one for one in window.ui.controls.all if one.take_key and one.rect.height)
        if kinds := {re.sub(r"\d+", "", one.name): one.rect for one in usable}:
            kind = min(kinds, key=lambda kind: self._clicks[kind] + dice.random())
            self._clicks[kind] += 1
            x, y, width, height = kinds[kind]
            point = window_point(window, x + dice.random() ** 3 * width, y + height / 2)
            self._send("on_mouse_press", *point, 1, 0)
            self._send("on_mouse_release", *point, 1, 0)

    def act(self) -> None:
        window, dice, session = self._window, self._dice, self._window.session
        roll, point = dice.random(), self._point()
        button, shift = dice.choice([1, 1, 1, 1, 4, 2]), self._shift * (dice.random() < 0.1)
        if session.dialog and dice.random() < 0.2:  # or it would spend the run behind dialogs
            self._send("on_key_press", self._escape, 0)
        elif isinstance(session.dialog, InPlace) and dice.random() < 0.5:
            self._send("on_text", dice.choice(_TYPED))
            self._send("on_key_press", dice.choice(self._enders), shift)
        elif type(session.dialog) is Prompt and dice.random() < 0.6:
            self._send("on_text", dice.choice(_NUMBERS))
            self._send("on_key_press", self._enders[0], 0)
        elif dice.random() < 0.12:
            self._navigate()
        elif roll < 0.08:
            self._use_a_rare_control()
        elif roll < 0.45:
            self._send("on_mouse_press", *point, button, shift)
            for _ in range(dice.choice([0, 0, 1, 4])):
                point = point[0] + dice.gauss(0, 60), point[1] + dice.gauss(0, 60)
                if isinstance(session.document.grid, pf.Graph) and dice.random() < 0.4:
                    point = self._on_graph(window.shown.panes[0])
                self._send("on_mouse_drag", *point, 0, 0, button, shift)
            if dice.random() < 0.95:
                self._send("on_mouse_release", *point, button, shift)
        elif roll < 0.52:
            self._send("on_text", dice.choice(self._characters))
        elif roll < 0.7:
            symbol, modifiers = dice.choice(self._keys)
            self.strike(symbol, modifiers | shift)
        elif roll < 0.8:
            self._send("on_mouse_scroll", *point, 0, dice.gauss(0, 4))
        elif roll < 0.88:
            self._send("on_mouse_motion", *point, 0, 0)
        elif roll < 0.93:
            self._send("on_mouse_drag", *point, 0, 0, button, shift)
        elif roll < 0.97:
            self._send("on_text", dice.choice(self._characters))
            self._send("on_text_motion", dice.choice(self._motions))
        elif roll < 0.99:
            resize(window, dice.randint(640, 1280), dice.randint(400, 800))
        else:
            self._send("on_file_drop", 0, 0, [str(dice.choice(sorted(self._folder.iterdir())))])
        session.quitting = False
        if (recipe := session.editor.recipe)["width"] * recipe["height"] > 300**2:
            session.document.replace(pf.generate("rooms", 60, 40, hex=recipe["hex"]))
            session.tasks.cancel("generate")
        if dice.random() < 0.5:
            send(window, "on_update", dice.uniform(0, 0.1))
        if dice.random() < 0.15:
            window.refresh()
            window.draw(0)


def resize(window: "AppWindow", width: int, height: int) -> None:
    if window.headless:  # it ignores `set_size`
        window._width, window._height = width, height
    else:
        window.set_size(width, height)
    send(window, "on_resize", width, height)
