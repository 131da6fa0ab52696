"""The window: it owns the views and shows the one that the session's tab names."""

from pathlib import Path
from typing import Any

import arcade
import pyglet

from pathfinder.figures.geometry import Point, Rect

from . import desktop, sizing, speaker
from .capture import screenshots
from .capture.exporting import Exporter
from .gl.renderer import Renderer
from .model.dialogs import Progress
from .model.palette import Palette
from .pacing import RESTING_TICK, Pacer
from .session import Session
from .shell import commands
from .shell.view import TabView
from .ui.widgets import Ui
from .views import BINDINGS, VIEWS

_PATIENCE = 0.03  # seconds that a frame waits for a quick search
_LONGEST_TICK = RESTING_TICK  # after a stall, animations go on from where they were


class AppWindow(arcade.Window):
    def __init__(self, session: Session, visible: bool = True) -> None:
        self.desktop, self.bindings = desktop.CURRENT, BINDINGS
        self._pacer = Pacer(self.set_update_rate)
        screen = pyglet.display.get_display().get_default_screen()
        place = sizing.placement(screen, self.desktop) if visible else None
        # The shaders smooth their own edges; multisampling would double the frame time.
        super().__init__(
            *(place.size if place else sizing.USUAL), "Pathfinder",
            resizable=True, antialiasing=False, visible=False, vsync=True,
        )  # fmt: skip
        self.renderer = Renderer(self.ctx)
        self.attach(session)
        self.refresh()
        if place:
            self.set_minimum_size(*sizing.SMALLEST_WINDOW)
            self.set_location(*place.corner)
            self.set_visible(True)
            self.activate()

    @property
    def _file_drops(self) -> bool:
        """Turn on pyglet's `file_drops`, which Arcade has no way to pass."""
        return True

    @_file_drops.setter
    def _file_drops(self, _: bool) -> None:
        pass

    def attach(self, session: Session) -> None:
        self.session = session
        session.largest_side = self.renderer.largest_side
        self.ui = Ui()
        self.views = {
            name: VIEWS[name](self, session.shared, tab) for name, tab in session.tabs.named.items()
        }
        self._recording: tuple[Progress, screenshots.Job] | None = None
        self._exporter = Exporter(session, self._begin)
        self.show_view(self.shown)

    @property
    def shown(self) -> TabView:
        return self.views[self.session.tab]

    @property
    def layout_scale(self) -> float:
        """Return the pixels to a point of the layout."""
        return self.get_pixel_ratio() * self.zoom

    @property
    def zoom(self) -> float:
        presenting, tab = self.session.appearance.presenting, self.session.tabs.current
        return sizing.zoom_for(self.get_size(), presenting, tab.presented_width)

    def layout_point(self, x: float, y: float) -> Point:
        """Return where a mouse event falls in the layout."""
        return x / self.zoom, (self.height - y) / self.zoom

    def refresh(self) -> None:
        """Bring the model up to date, and lay the current tab out from it."""
        self.session.sync(_PATIENCE)
        if self.current_view is not self.shown:
            self.ui.menu = None
            self.show_view(self.shown)
        scale = self.ui.density = self.layout_scale
        room = (pixels / scale for pixels in self.get_framebuffer_size())
        screen = Rect(0, 0, *map(max, room, sizing.PRESENTED_LAYOUT))
        self.frame, self.frame_scale = self.shown.lay_out(self.ui, screen), scale
        self.ui.follow_layout()

    def render(self) -> None:
        """Draw the frame that was laid out last."""
        self.renderer.draw(self.frame, self.frame_scale)

    def dispatch_event(self, *event: Any) -> None:
        self._pacer.notice(event[0])
        super().dispatch_event(*event)

    def draw(self, dt: float) -> None:
        """Draw after an update, but leave the screen alone unless the picture has changed."""
        if self._pacer.should_draw((self.frame, self.frame_scale)):
            self.switch_to()
            self.shown.on_draw()
            self.flip()

    def on_update(self, delta_time: float) -> None:
        self._pacer.update(delta_time)
        if self.visible and self.fullscreen != self.session.appearance.presenting:
            self._switch_fullscreen()
        if self._recording:
            self._record(*self._recording)
        else:
            self.session.update(min(delta_time, _LONGEST_TICK))
        for sound in self.session.tabs.current.stage.take_sounds():
            if self.visible and self.session.appearance.has_sound:
                speaker.play(sound)
        if self._recording or self.session.tasks.busy():
            self._pacer.wake()
        if self._pacer.should_look():
            self.refresh()
        if self.session.quitting or self.session.fatal:
            arcade.exit()

    def _switch_fullscreen(self) -> None:
        if not self.fullscreen:  # pyglet comes back at the size last requested, not the user's own
            points = (round(side / self.scale) for side in self.get_framebuffer_size())
            self._requested_width, self._requested_height = points
        self.set_fullscreen(not self.fullscreen)

    def on_resize(self, width: int, height: int) -> None:
        if hasattr(self, "ui"):  # the first comes while the window is being made
            self.ui.menu = None
            self.ui.controls.end()

    @property
    def _keys_down(self) -> set[int]:
        """Return the symbols that are down. On X11, pyglet drops their presses as repeats."""
        return getattr(self, "pressed_keys", set())

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        if symbol not in self._keys_down:  # it went down as another symbol, which would stay there
            self._keys_down.clear()

    def on_deactivate(self) -> None:
        self._keys_down.clear()  # their releases will go to another window

    def on_close(self) -> None:
        self.session.quit()

    def may_terminate(self) -> bool:
        """Return whether the desktop may end the process, as it may with no edits to ask about."""
        self.session.quit()
        self._pacer.wake()
        if self.session.quitting:
            self.session.close()
        return self.session.quitting

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.session.files.open(Path(paths[0]))

    def save_still(self) -> None:
        screenshots.save_still(self, self.ui, self.frame_scale)

    def save_film(self) -> None:
        self._begin("Recording…", screenshots.save_film(self, self.ui))

    def export(self) -> None:
        self._exporter.ask()

    def find_command(self) -> None:
        self.session.notices.ask(Palette.of(commands.of(self.views, self.shown, BINDINGS)))

    def _begin(self, title: str, job: screenshots.Job) -> None:
        progress = self.session.notices.dialog = Progress(title)
        self._recording = progress, job

    def _record(self, progress: Progress, film: screenshots.Job) -> None:
        """Take one step of a film or an export in each frame, so that the window never freezes."""
        share = next(film, None) if self.session.dialog is progress else None
        if share is not None:
            progress.share = share
            return
        film.close()
        self._recording = None
        if self.session.dialog is progress:
            self.session.notices.dialog = None
