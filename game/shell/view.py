"""What every view shares: the frame round it, and the routing of input."""

from typing import ClassVar, Protocol, cast

import arcade
from arcade import key

from ..desktop import Desktop
from ..draw.display_list import Frame
from ..geometry import Point, Rect, Space
from ..model.choosing import Checklist
from ..model.dialogs import InPlace, Prompt, Question, nothing
from ..model.export import ExportDialog
from ..ui import keyboard
from ..ui.bindings import Binding, Bindings, binding_for
from ..ui.controls import Press
from ..ui.widgets import Ui
from . import checklist, chrome, dialogs, export_dialog
from .shared import Shared
from .tab import Tab

_BUTTONS = {arcade.MOUSE_BUTTON_LEFT: "left", arcade.MOUSE_BUTTON_RIGHT: "right"}
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.05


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

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        raise NotImplementedError

    def content(self) -> list[Rect]:
        """For each pane of the last layout, the part that the world and its labels cover."""
        return []

    def lay_out(self, ui: Ui, screen: Rect, panels: bool = True) -> Frame:
        """Paint everything and register its controls. This only reads the model."""
        ui.begin(screen, self.shared.appearance.colours)
        ui.painter.fill(screen, "background")
        space = Space(screen)
        if panels and not self.shared.appearance.presenting:
            chrome.top_bar(ui, self.shared, space.top(48), lambda: self.host.export())
        self.lay_out_tab(ui, space, panels)
        if ui.live:
            chrome.notices(ui, self.shared, space.rest)
            if isinstance(dialog := self.shared.notices.dialog, ExportDialog):
                export_dialog.lay_out(ui, self.shared.notices, dialog, screen)
            elif isinstance(dialog, Checklist):
                checklist.lay_out(ui, self.shared.notices, dialog, screen)
            else:
                dialogs.lay_out(ui, self.shared.notices, self.host.bindings, screen)
            ui.popups()
        return ui.painter.frame()

    def on_draw(self) -> None:
        self.host.render()

    def on_update(self, delta_time: float) -> None:
        self.host.ui.controls.hint_timer.update(delta_time)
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
        self.host.ui.controls.end()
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
        if not self.host.ui.controls.gesture:
            self.shared.editor.finish_gesture()

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        host = self.host
        unit = self.window.get_pixel_ratio() if host.desktop.wheel_in_pixels else 1
        notches = min(max(scroll_y * host.desktop.wheel_up, -10), 10)
        host.ui.controls.scroll(host.layout_point(x / unit, y / unit), notches)

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        notices, ui = self.shared.notices, self.host.ui
        stroke = keyboard.pressed(symbol, modifiers, self.host.desktop)
        if stroke.symbol == key.ESCAPE:
            self._end_gesture()
            if ui.menu or notices.dialog:
                ui.menu = notices.dialog = None
            else:
                self.shared.appearance.presenting &= bool(notices.error)
                notices.error = notices.message = ""
        elif notices.dialog:
            self._answer(stroke)
        else:
            self._obey(stroke)
            self._until_repeat = _REPEAT_AFTER
        return True  # or Escape would close the window

    def _obey(self, stroke: keyboard.Stroke) -> None:
        # An earlier event of this frame may have changed the tab, or made its results stale.
        binding = binding_for(stroke, self.host.bindings, self.shared.tabs.current)
        binding = None if self.shared.notices.dialog else binding
        self._held = stroke if binding and binding.repeats else None
        if binding:
            self._end_gesture()
            self.host.ui.menu = None
            self.host.refresh()
            binding.act(self.window.current_view, stroke)

    def _answer(self, stroke: keyboard.Stroke) -> None:
        notices, dialog = self.shared.notices, self.shared.notices.dialog
        if isinstance(dialog, InPlace) and dialogs.ends_typing(stroke):
            dialogs.move_on(notices, dialog, stroke)
            if stroke.control:
                self._obey(stroke)
        elif stroke.symbol in (key.ENTER, key.NUM_ENTER):
            if isinstance(dialog, Question):
                notices.answer(next(iter(dialog.answers.values()), nothing))
            elif isinstance(dialog, Prompt):
                notices.submit(dialog)
        elif isinstance(dialog, Checklist) and stroke.symbol == key.SPACE and dialog.options:
            dialog.tick(dialog.options[dialog.cursor])
        elif isinstance(dialog, Prompt) and stroke.control:
            if stroke.symbol == key.V:
                dialog.entry.type(self.window.get_clipboard_text())
            dialog.entry.selected |= stroke.symbol == key.A

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if self._held and self._held.symbol == symbol:
            self._held = None

    def on_text(self, text: str) -> None:
        if isinstance(self.shared.notices.dialog, Prompt) and text.isprintable():
            self.shared.notices.dialog.entry.type(text)
        else:
            self._obey(keyboard.typed(text))

    def on_text_motion(self, motion: int) -> None:
        if isinstance(dialog := self.shared.notices.dialog, Prompt):
            dialogs.follow_motion(dialog, motion)
        elif isinstance(dialog, Checklist):
            checklist.follow_motion(self.host.ui, dialog, motion)
