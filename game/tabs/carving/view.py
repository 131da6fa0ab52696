"""Lays out the Maze mode."""

from pathfinder.figures.geometry import Space

from ...shell.demonstration_view import DemonstrationView
from ...ui.widgets import GAP, ROW, Ui
from .state import CarvingTab

_ABOUT = "The rooms are two cells apart. Drag on the map to draw walls, which it cannot dig."


class CarvingView(DemonstrationView):
    tab: CarvingTab

    def lay_out_settings(self, ui: Ui, space: Space) -> None:
        hint = "Carve again, with each room's neighbours in another random order."
        ui.button(space.top(ROW, GAP), "Carve another maze", self.tab.carve_another, hint=hint)
        ui.paragraph(space, _ABOUT)


VIEW = CarvingView
