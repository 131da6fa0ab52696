"""What every view shares: the frame round it, and the routing of input."""

from collections.abc import Iterable
from typing import ClassVar, Protocol, cast

import arcade
from arcade import key

from pathfinder.figures.draw.display_list import Frame
from pathfinder.figures.draw.theme import load_theme
from pathfinder.figures.geometry import Point, Rect, Space

from ..desktop import Desktop
from ..model.dialogs import InPlace, Prompt
from ..model.palette import Command
from ..ui import fields, keyboard, popups
from ..ui.bindings import Binding, Bindings, binding_for
from ..ui.control import ARROWS, Press
from ..ui.widgets import Ui
from . import chrome, dialogs, top_bar
from .shared import Shared
from .tab import Tab

_BUTTONS = {arcade.MOUSE_BUTTON_LEFT: "left", arcade.MOUSE_BUTTON_RIGHT: "right"}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.05
_REPEATING = *ARROWS, "tab", "pageup", "pagedown"  # on a control


class Host(Protocol):
    """What a view needs of the window, beyond what any Arcade window has."""

    ui: Ui
    desktop: Desktop
    bindings: Bindings

    def layout_point(self, x: float, y: float) -> Point: ...
    def refresh(self) -> None: ...
    def render(self) -> None: ...
    def save_still(self) -> None: ...
    def save_film(self) -> None: ...
    def export(self) -> None: ...
    def find_command(self) -> None: ...
    def on_close(self) -> None: ...


class TabView(arcade.View):
    keys: ClassVar[tuple[Binding, ...]] = ()  # its own, which may work on other tabs too

    def __init__(self, host: Host, shared: Shared, tab: Tab) -> None:
        super().__init__(cast(arcade.Window, host))  # a capture lays out with no window
        self.host: Host = host
        self.shared, self.tab = shared, tab
        self.panes = [Rect(0, 0, 1, 1)]  # where the last layout put the board
        self._held: keyboard.Stroke | None = None
        self._until_repeat = 0.0

    @property
    def is_landscape(self) -> bool:
        return self.shared.appearance.is_landscape

    def lay_out_panels(self, ui: Ui, space: Space) -> None:
        """Lay out what stands round the board, and leave the board its room."""

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        raise NotImplementedError

    def commands(self) -> Iterable[Command]:
        """Return what the palette offers for this tab, beyond its keys and its panels."""
        return ()

    def content(self) -> list[Rect]:
        """Return the part of each pane of the last layout that the world and its labels cover."""
        return []

    def lay_out(self, ui: Ui, screen: Rect, panels: bool = True) -> Frame:
        """Paint everything and register its controls. This only reads the model."""
        ui.begin(screen, load_theme(self.shared.appearance.theme, self.is_landscape))
        ui.painter.fill(screen, "background")
        space = Space(screen)
        if panels and not self.shared.appearance.presenting:
            export, find = lambda: self.host.export(), lambda: self.host.find_command()
            top_bar.lay_out(ui, self.shared, space.top(48), export, find)
        if refusal := self.tab.refusal:
            self.panes = [space.rest]
            chrome.refusal(ui, space.rest, *refusal)
            if panels:
                chrome.mode_switch(ui, self.shared, Space(space.rest).right(chrome.PANEL_WIDTH))
        else:
            if panels:
                self.lay_out_panels(ui, space)
            self.lay_out_tab(ui, space, panels)
        if ui.live:
            chrome.notices(ui, self.shared, space.rest)
            dialogs.lay_out(ui, self.shared.notices, self.host.bindings)
            popups.lay_out(ui)
        return ui.painter.frame()

    def on_draw(self) -> None:
        self.host.render()

    def on_update(self, delta_time: float) -> None:
        self.host.ui.controls.hint_timer.update(delta_time)
        self._until_repeat -= delta_time
        if self._held and self._until_repeat <= 0:
            self._take(self._held)
            self._until_repeat = _REPEAT_EVERY

    def on_hide_view(self) -> None:
        self.on_deactivate()

    def on_deactivate(self) -> None:
        self._held = None
        self._end_gesture()

    def _end_gesture(self) -> None:
        self.host.ui.controls.end()
        self.shared.editor.finish_gesture()

    def _finish_edit(self) -> None:
        if not self.host.ui.controls.gesture:
            self.shared.editor.finish_gesture()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        self.host.ui.controls.move(self.host.layout_point(x, y))

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self.host.ui.controls.move(self.host.layout_point(x, y))

    def on_mouse_leave(self, x: int, y: int) -> None:
        self.host.ui.controls.move(None)

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._end_gesture()
        self.host.refresh()  # an earlier event of this frame may have moved things
        shift = bool(modifiers & key.MOD_SHIFT)
        control = bool(modifiers & (keyboard.CONTROL | key.MOD_ALT))
        self.host.ui.controls.press(
            Press(self.host.layout_point(x, y), _BUTTONS.get(button, "middle"), shift, control)
        )

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self.host.ui.controls.release(self.host.layout_point(x, y), _BUTTONS.get(button, "middle"))
        self._finish_edit()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        host = self.host
        unit = self.window.get_pixel_ratio() if host.desktop.wheel_in_pixels else 1
        notches = min(max(scroll_y * host.desktop.wheel_up, -10), 10)
        host.ui.controls.scroll(host.layout_point(x / unit, y / unit), notches)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        stroke = keyboard.pressed(symbol, modifiers, self.host.desktop)
        if stroke.symbol == key.ESCAPE:
            self._escape()
        else:
            self._take(stroke)
            self._until_repeat = _REPEAT_AFTER
        return True  # or Escape would close the window

    def _escape(self) -> None:
        """Close whatever is topmost."""
        notices, ui = self.shared.notices, self.host.ui
        self._end_gesture()
        if ui.menu:
            ui.menu = None
        elif notices.dialog:
            notices.cancel()
        else:
            self.shared.appearance.presenting &= bool(notices.error or ui.controls.ringed)
            notices.error = notices.message = ""
            if ui.controls.ringed:
                ui.controls.move(None)
            ui.controls.focus.drop()

    def _take(self, stroke: keyboard.Stroke) -> None:
        """Offer a key to the control that has the focus, then the dialog, and then the bindings."""
        notices, ui = self.shared.notices, self.host.ui
        if stroke.key.name and not isinstance(notices.dialog, InPlace):
            self._held = stroke if stroke.key.name in _REPEATING else None
            self.host.refresh()  # an earlier event of this frame may have moved things
            if ui.take_key(stroke.key):
                self._finish_edit()
                return
        self._held = None
        if dialog := notices.dialog:
            dialogs.take_stroke(notices, stroke, self.window.get_clipboard_text)
            if not (isinstance(dialog, InPlace) and stroke.control):
                return
        self._obey(stroke)

    def _obey(self, stroke: keyboard.Stroke) -> None:
        # An earlier event of this frame may have changed the tab, or made its results stale.
        binding = binding_for(stroke, self.host.bindings, self.shared.tabs.current)
        if binding and not self.shared.notices.dialog:
            self._held = stroke if binding.repeats else None
            self._end_gesture()
            self.host.ui.menu = None
            self.host.refresh()
            binding.act(self.window.current_view, stroke)

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if self._held and self._held.symbol == keyboard.named(symbol, self.host.desktop):
            self._held = None
        if symbol in (key.LSHIFT, key.RSHIFT):
            self._held = None
            self.host.ui.controls.let_go()
            self._finish_edit()

    def on_text(self, text: str) -> None:
        dialog, focus = self.shared.notices.dialog, self.host.ui.controls.focus
        if not (isinstance(dialog, Prompt) and text.isprintable()):
            self._obey(keyboard.typed(text))
        # The Space that presses a button, or that has just opened this field, is not text.
        elif text != " " or (self._is_typing() and not dialog.entry.selected):
            dialog.entry.type(text)
            if not isinstance(dialog, InPlace):
                focus.give(fields.CONTROL)

    def on_text_motion(self, motion: int) -> None:
        if isinstance(dialog := self.shared.notices.dialog, Prompt) and self._is_typing():
            dialogs.follow_motion(dialog, motion)

    def _is_typing(self) -> bool:
        self.host.refresh()
        controls = self.host.ui.controls
        return bool(controls.typing) or controls.focus.name == fields.CONTROL
