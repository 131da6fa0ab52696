"""Draws the current view into a picture of any size."""

from typing import TYPE_CHECKING

from PIL import Image

import pathfinder as pf

from ..model.document import Cell
from ..model.geometry import Rect
from ..sizing import SMALLEST_LAYOUT, USUAL, share_of
from ..ui.widgets import Ui

if TYPE_CHECKING:
    from ..window import AppWindow


def scale_for(size: tuple[int, int], panels: bool) -> float:
    """Pixels a point: the panels shrink to fit a small picture, and all grows with a large one."""
    usual, smallest = share_of(USUAL, size), share_of(SMALLEST_LAYOUT, size)
    return max(usual, min(smallest, 1) if panels else 1)


class Studio:
    def __init__(
        self, window: "AppWindow", size: tuple[int, int], panels: bool, scale: float
    ) -> None:
        if max(size) > (most := window.ctx.info.MAX_TEXTURE_SIZE):
            raise pf.InputError(
                f"this graphics card draws {most:,} pixels a side; ask for a smaller picture"
            )
        self._window, self._size, self._panels = window, size, panels
        self._screen = Rect(0, 0, size[0] / scale, size[1] / scale)
        self._target = window.ctx.framebuffer(
            color_attachments=[window.ctx.texture(size, components=4)]
        )
        self.ui = Ui(window.painter(scale))

    def lay_out(self) -> None:
        self._window.session.sync()
        self._window.shown.lay_out(self.ui, self._screen, self._panels, live=False)

    def point_at(self, cell: Cell) -> None:
        self.lay_out()
        lens = self._window.session.camera.lens(self._window.shown.panes[0])
        self.ui.controls.move(lens.rect((*cell, cell[0] + 1, cell[1] + 1)).centre)

    def picture(self) -> Image.Image:
        self.lay_out()
        with self._target.activate():
            self.ui.painter.draw()
            pixels = self._target.read(components=4)
        self._window.ctx.gc()  # no buffer swap does it here
        return Image.frombuffer("RGB", self._size, pixels, "raw", "RGBX", 0, -1).convert("RGB")
