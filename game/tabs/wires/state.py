"""The Wires mode's state: the order in which the wires are laid."""

from collections.abc import Collection

import pathfinder as pf
from pathfinder.figures.demonstrations import of_wires

from ...shell.demonstration import DemonstrationTab


class WiresTab(DemonstrationTab):
    mode_title = "Wires"
    mode_purpose = "BFS lays the wires of a circuit board, and their order decides if they fit."
    step_meaning = "BFS spreads by one move, or a wire is laid"
    demonstrate = of_wires

    @property
    def setting(self) -> tuple[int, ...]:
        """Return the order. The Squad mode may have added or removed some since it was chosen."""
        wires = range(len(self.shared.document.scene.agents))
        return tuple(dict.fromkeys((*(one for one in self._order if one in wires), *wires)))

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        super().adopt(scene, reloaded_from)
        self._order: tuple[int, ...] = ()

    def show(self, extras: Collection[str]) -> None:
        self._order = self.setting[::-1] if "reversed" in extras else ()

    def lay_first(self, wire: int) -> None:
        self._order = wire, *self.setting
        self.play()


TAB = WiresTab
