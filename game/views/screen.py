"""What every view shares: the frame round it, and the routing of input."""

from typing import TYPE_CHECKING

import arcade
from arcade import key

from ..model.dialogs import Prompt, Question
from ..model.geometry import Rect, Space
from ..model.session import Session
from ..ui.controls import Press
from ..ui.widgets import Ui
from . import chrome, dialogs, keyboard, keys

if TYPE_CHECKING:
    from ..window import AppWindow

_BUTTONS = {arcade.MOUSE_BUTTON_LEFT: "left", arcade.MOUSE_BUTTON_RIGHT: "right"}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.05


class Screen(arcade.View):
    window: "AppWindow"

    def __init__(self, window: "AppWindow") -> None:
        super().__init__(window)
        self.session: Session = window.session
        self.board = window.board
        self.panes = [Rect(0, 0, 1, 1)]  # where the last layout put the grid
        self._held: keyboard.Stroke | None = None
        self._until_repeat = 0.0

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        raise NotImplementedError

    def lay_out(self, ui: Ui, screen: Rect, panels: bool = True, live: bool = True) -> None:
        """Paint and register everything. A capture is not `live`: it has no dialogs or clocks."""
        ui.begin(screen)
        ui.live = live
        ui.painter.fill(screen, "background")
        space = Space(screen)
        if panels:
            chrome.top_bar(ui, self.session, space.top(48))
        self.lay_out_tab(ui, space, panels)
        if live:
            chrome.notices(ui, self.session, space.rest)
            dialogs.lay_out(ui, self.session, screen)
            ui.popups()

    def on_draw(self) -> None:
        """Draw what the last `refresh` of the window laid out."""
        self.window.ui.painter.draw()

    def on_update(self, delta_time: float) -> None:
        self._until_repeat -= delta_time
        if self._held and self._until_repeat <= 0:
            self._obey(self._held)
            self._until_repeat = _REPEAT_EVERY

    def on_hide_view(self) -> None:
        self.on_deactivate()

    def on_deactivate(self) -> None:
        self._held = None
        self._end_gesture()

    def _end_gesture(self) -> None:
        self.window.ui.controls.end()
        self.session.editor.finish_gesture()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.window.ui.controls.move(self.window.layout_point(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.window.ui.controls.move(self.window.layout_point(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.window.ui.controls.move(None)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._end_gesture()
        self.window.refresh()  # an earlier event of this frame may have moved things
        shift = bool(modifiers & key.MOD_SHIFT)
        control = bool(modifiers & (keyboard.CONTROL | key.MOD_ALT))
        self.window.ui.controls.press(
            Press(self.window.layout_point(x, y), _BUTTONS.get(button, "middle"), shift, control)
        )

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.window.ui.controls.release(
            self.window.layout_point(x, y), _BUTTONS.get(button, "middle")
        )
        if not self.window.ui.controls.gesture:
            self.session.editor.finish_gesture()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        window = self.window
        unit = window.get_pixel_ratio() if window.desktop.wheel_in_pixels else 1
        notches = min(max(scroll_y * window.desktop.wheel_up, -10), 10)
        window.ui.controls.scroll(window.layout_point(x / unit, y / unit), notches)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        session, ui = self.session, self.window.ui
        stroke = keyboard.pressed(symbol, modifiers, self.window.desktop)
        if stroke.symbol == key.ESCAPE:
            self._end_gesture()
            if ui.menu or session.dialog:
                ui.menu = session.dialog = None
            else:
                session.error = session.message = ""
        elif session.dialog:
            self._answer(stroke)
        else:
            self._obey(stroke)
            self._until_repeat = _REPEAT_AFTER
        return True  # or Escape would close the window

    def _obey(self, stroke: keyboard.Stroke) -> None:
        binding = None if self.session.dialog else keys.binding_for(stroke, self.session.tab)
        self._held = stroke if binding and binding.repeats else None
        if binding:
            self._end_gesture()
            self.window.ui.menu = None
            self.session.sync()
            binding.act(self, stroke)

    def _answer(self, stroke: keyboard.Stroke) -> None:
        session, dialog = self.session, self.session.dialog
        if stroke.symbol in (key.ENTER, key.NUM_ENTER):
            if isinstance(dialog, Question):
                session.answer(next(iter(dialog.answers.values())))
            elif isinstance(dialog, Prompt):
                session.submit(dialog)
        elif isinstance(dialog, Prompt) and stroke.control:
            if stroke.symbol == key.V:
                dialog.entry.type(self.window.get_clipboard_text())
            dialog.entry.selected |= stroke.symbol == key.A

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if self._held and self._held.symbol == symbol:
            self._held = None

    def on_text(self, text: str) -> None:
        if isinstance(self.session.dialog, Prompt) and text.isprintable():
            self.session.dialog.entry.type(text)
        else:
            self._obey(keyboard.typed(text))

    def on_text_motion(self, motion: int) -> None:
        if isinstance(self.session.dialog, Prompt):
            entry = self.session.dialog.entry
            erasing = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
            moving = {key.MOTION_LEFT: -1, key.MOTION_RIGHT: 1}
            moving |= {
                key.MOTION_BEGINNING_OF_LINE: -len(entry.text),
                key.MOTION_END_OF_LINE: len(entry.text),
            }
            if motion in erasing:
                entry.erase(erasing[motion])
            elif motion in moving:
                entry.move(moving[motion])
