"""Lays a view out at any size, and has it drawn."""

from typing import TYPE_CHECKING, Any, Protocol

from PIL import Image

import pathfinder as pf
from pathfinder.figures.draw.display_list import Fill, Frame
from pathfinder.figures.geometry import Node, Rect
from pathfinder.figures.printing import MARGIN, Drawing

from ..session import Session
from ..sizing import SMALLEST_LAYOUT, USUAL, Size, share_of
from ..tabs import view_class
from ..ui.widgets import Ui

if TYPE_CHECKING:  # these import Arcade, which must wait until there is to be a window
    from ..gl.renderer import Renderer
    from ..shell.view import TabView


class Stage(Protocol):
    """What a capture needs of the window."""

    session: Session
    renderer: "Renderer"

    @property
    def shown(self) -> "TabView": ...
    def attach(self, session: Session) -> None: ...


def scale_for(size: Size, panels: bool) -> float:
    """Return the pixels in a point, which are fewer in a small picture and more in a large."""
    usual, smallest = share_of(USUAL, size), share_of(SMALLEST_LAYOUT, size)
    return max(usual, min(smallest, 1) if panels else 1)


def windowless_view(session: Session) -> Any:
    """Return the view of the tab on show, with no window, since a capture has no input."""
    return view_class(session.tab)(object(), session.shared, session.tabs.current)


class Studio:
    def __init__(
        self, session: Session, view: "TabView", size: Size, panels: bool, scale: float
    ) -> None:
        self.session, self.view, self.panels, self.scale = session, view, panels, scale
        self.screen = Rect(0, 0, size[0] / scale, size[1] / scale)
        self.ui = Ui(live=False)
        self.ui.density = scale

    def frame(self) -> Frame:
        """Bring the model up to date, and lay it out for any back end."""
        self.session.sync()
        return self.view.lay_out(self.ui, self.screen, self.panels)

    def point_at(self, node: Node) -> None:
        self.frame()
        viewport = self.session.camera.viewport(self.view.panes[0])
        x, y = viewport.centres(self.session.document.board.positions([node]))[0].tolist()
        self.ui.controls.move((x, y))

    def shows(self, switch: str) -> bool:
        """Return whether a switch that is on makes any difference to the picture."""
        settings, frame = self.session.settings, self.frame()
        settings.switch(**{switch: False})
        differs = self.frame() != frame
        settings.switch(**{switch: True})
        return differs

    def drawing(self) -> Drawing:
        """Return it for print. With no panels, it is cropped to the board."""
        frame, session = self.frame(), self.session
        title = "" if session.settings.switches.blank else session.document.scene.name
        if self.panels or not (parts := self.view.content()):
            return Drawing(frame, frame.screen, self.scale, title)
        screen = frame.screen.inset(-MARGIN)  # so that nothing at the board's edge is cut off
        frame = Frame(screen, frame.theme, (Fill(screen, "background"), *frame.items))
        return Drawing(frame, screen, self.scale, title).cropped_to(parts)

    def picture(self, renderer: "Renderer") -> Image.Image:
        frame = self.frame()
        if round(max(frame.screen) * self.scale) > (most := renderer.largest_side):
            raise pf.InputError(
                f"this graphics card draws {most:,} pixels a side; ask for a smaller picture"
            )
        return renderer.image(frame, self.scale)
