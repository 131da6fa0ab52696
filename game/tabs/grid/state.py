"""The Edit tab works on the shared editor, and shows the path of the shared solution."""

from ...shell.shared import Shared
from ...shell.tab import Tab


class GridTab(Tab):
    title = "Edit"
    shows_solution = stays_on_open = True

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks, shared.solution.replay)
        self.shared = shared

    def sync(self) -> None:
        self.shared.solution.sync()

    def update(self, seconds: float) -> None:
        self.shared.solution.update(seconds)

    def play(self) -> None:
        """It has no timeline, so the search is played on the home tab."""
        self.shared.tabs.home.play()

    def reset(self) -> None:
        self.shared.solution.clear()
        self.shared.editor.generate(kind="empty")


TAB = GridTab
