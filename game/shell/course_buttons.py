"""The ways into the lessons and the drills."""

from functools import partial

from pathfinder.figures.geometry import Rect, Space

from ..ui.widgets import Ui
from .chrome import BAR_HEIGHT, MARGIN
from .shared import Shared


def lay_out(ui: Ui, shared: Shared, panel: Space) -> None:
    """Lay out one at a calm panel's foot, on the scene that the app opens on or in a lesson."""
    lesson, is_calm = shared.lesson, shared.appearance.is_calm
    if is_calm and lesson.is_welcome:
        onwards(ui, shared, panel.bottom(BAR_HEIGHT).inset(MARGIN, 12))
    elif is_calm and lesson.file and ui.live:
        practise(ui, shared, panel.bottom(BAR_HEIGHT).inset(MARGIN, 13), is_main=False)
    else:
        panel.bottom(6)


def onwards(ui: Ui, shared: Shared, rect: Rect, is_main: bool = True) -> None:
    if not shared.course.has_more:
        practise(ui, shared, rect, is_main)
        return
    label, hint = "Start the lessons", "Open the first lesson. They are all on the Scenes tab."
    if shared.course.has_begun:
        label, hint = "Carry on with the lessons", "Go on from where you stopped."
    ui.button(rect, label, shared.lesson.carry_on, on=is_main, hint=hint)


def show_drills(shared: Shared) -> None:
    shared.tabs.show(next(tab for tab in shared.tabs if tab.drills))


def practise(ui: Ui, shared: Shared, rect: Rect, is_main: bool) -> None:
    show = partial(show_drills, shared)
    hint = "Be the algorithm yourself, on small maps and graphs that are new each time."
    ui.button(rect, "Practise with drills", show, on=is_main, hint=hint)
