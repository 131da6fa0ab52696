"""Lays the current view out at any size, and has it drawn."""

from typing import TYPE_CHECKING, Protocol

from PIL import Image

import pathfinder as pf

from ..draw.display_list import Frame
from ..geometry import Node, Rect
from ..session import Session
from ..sizing import SMALLEST_LAYOUT, USUAL, share_of
from ..ui.widgets import Ui

if TYPE_CHECKING:  # these import Arcade, which must wait until there is to be a window
    from ..draw.gl.renderer import Renderer
    from ..shell.view import TabView


class Stage(Protocol):
    """What a capture needs of the window."""

    session: Session
    renderer: "Renderer"

    @property
    def shown(self) -> "TabView": ...
    def attach(self, session: Session) -> None: ...


def scale_for(size: tuple[int, int], panels: bool) -> float:
    """Pixels a point: the panels shrink to fit a small picture, and all grows with a large one."""
    usual, smallest = share_of(USUAL, size), share_of(SMALLEST_LAYOUT, size)
    return max(usual, min(smallest, 1) if panels else 1)


class Studio:
    def __init__(self, stage: Stage, size: tuple[int, int], panels: bool, scale: float) -> None:
        if max(size) > (most := stage.renderer.largest_side):
            raise pf.InputError(
                f"this graphics card draws {most:,} pixels a side; ask for a smaller picture"
            )
        self._stage, self._panels, self._scale = stage, panels, scale
        self._screen = Rect(0, 0, size[0] / scale, size[1] / scale)
        self.ui = Ui(live=False)
        self.ui.density = scale

    def frame(self) -> Frame:
        """Bring the model up to date, and lay it out for any back end."""
        self._stage.session.sync()
        return self._stage.shown.lay_out(self.ui, self._screen, self._panels)

    def point_at(self, node: Node) -> None:
        self.frame()
        session = self._stage.session
        lens = session.camera.lens(self._stage.shown.panes[0])
        x, y = lens.centres(session.document.board.positions([node]))[0].tolist()
        self.ui.controls.move((x, y))

    def picture(self) -> Image.Image:
        return self._stage.renderer.image(self.frame(), self._scale)
