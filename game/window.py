"""The window: it owns the views and shows the one that the session's tab names."""

from collections.abc import Generator
from pathlib import Path

import arcade

from .board.board import Board
from .capture import keepsakes
from .model.dialogs import Progress
from .model.geometry import Rect
from .model.session import Session
from .ui.painter import Painter
from .ui.theme import load_theme
from .ui.widgets import Ui
from .views.compare import CompareView
from .views.crowd import CrowdView
from .views.grid import GridView
from .views.scenes import ScenesView
from .views.screen import Screen
from .views.search import SearchView

SIZE, SMALLEST = (1280, 800), (1024, 640)
_VIEWS = {
    "search": SearchView, "grid": GridView, "compare": CompareView, "crowd": CrowdView,
    "scenes": ScenesView,
}  # fmt: skip
_PATIENCE = 0.03  # seconds that a frame waits for a quick search
_LONGEST_TICK = 0.1


class AppWindow(arcade.Window):
    def __init__(self, session: Session, visible: bool = True) -> None:
        # The shaders smooth their own edges; multisampling would double the frame time.
        super().__init__(
            *SIZE, "Pathfinder", resizable=True, antialiasing=False, visible=visible, vsync=True
        )
        if not self.headless:
            self.set_minimum_size(*SMALLEST)
        self._painters: dict[tuple[float, str], Painter] = {}
        self.attach(session)

    @property
    def _file_drops(self) -> bool:
        """Arcade has no way to pass pyglet's `file_drops`."""
        return True

    @_file_drops.setter
    def _file_drops(self, _: bool) -> None:
        pass

    def attach(self, session: Session) -> None:
        self.session = session
        session.largest_side = self.ctx.info.MAX_TEXTURE_SIZE
        self.board = Board(session)
        self.ui = Ui(self.painter(self.get_pixel_ratio()))
        self.views = {tab: view(self) for tab, view in _VIEWS.items()}
        self._recording: tuple[Progress, Generator[float, None, None]] | None = None
        self.show_view(self.shown)

    @property
    def shown(self) -> Screen:
        return self.views[self.session.tab]

    def painter(self, scale: float) -> Painter:
        key = scale, self.session.theme
        if key not in self._painters:
            if len(self._painters) > 3:
                self._painters.clear()
            self._painters[key] = Painter(self.ctx, scale, load_theme(self.session.theme))
        return self._painters[key]

    def refresh(self) -> None:
        """Bring the model up to date, and lay the current tab out from it."""
        self.session.sync(_PATIENCE)
        if self.current_view is not self.shown:
            self.ui.menu = None
            self.show_view(self.shown)
        self.ui.painter = self.painter(self.get_pixel_ratio())
        self.shown.lay_out(self.ui, Rect(0, 0, *map(max, self.get_size(), SMALLEST)))

    def on_update(self, delta_time: float) -> None:
        if self._recording:
            self._record(*self._recording)
        else:
            self.session.update(min(delta_time, _LONGEST_TICK))
        if self.session.quitting or self.session.fatal:
            arcade.exit()

    def on_resize(self, width: int, height: int) -> None:
        if hasattr(self, "ui"):  # the first comes while the window is being made
            self.ui.menu = None
            self.ui.controls.end()

    def on_close(self) -> None:
        self.session.quit()

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        if paths:
            self.session.files.open(Path(paths[0]))

    def save_still(self) -> None:
        keepsakes.save_still(self)

    def save_film(self) -> None:
        progress = self.session.dialog = Progress("Recording…")
        self._recording = progress, keepsakes.save_film(self)

    def _record(self, progress: Progress, film: Generator[float, None, None]) -> None:
        """A frame of the film for each of the window's, so that it never freezes."""
        share = next(film, None) if self.session.dialog is progress else None
        if share is not None:
            progress.share = share
            return
        film.close()
        self._recording = None
        if self.session.dialog is progress:
            self.session.dialog = None
