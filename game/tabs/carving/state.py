"""The Maze mode's state."""

from collections.abc import Collection

from pathfinder.figures.demonstrations import of_carving

from ...shell.demonstration import DemonstrationTab


class CarvingTab(DemonstrationTab):
    mode_title, mode_purpose = "Maze", "Depth-first search carves a maze out of the free ground."
    step_meaning = "the search digs to a new room, or goes back from one"
    demonstrate = of_carving
    seed = 0

    @property
    def setting(self) -> int:
        return self.seed

    def show(self, extras: Collection[str]) -> None:
        self.seed = 0

    def carve_another(self) -> None:
        self.seed += 1
        self.play()


TAB = CarvingTab
