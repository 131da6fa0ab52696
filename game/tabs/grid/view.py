"""Lays out the Edit tab."""

from functools import partial

from pathfinder.formats.generators import GENERATORS
from pathfinder.wording import amount

from ...boards.board import Showing
from ...boards.marks import paint_path
from ...geometry import Rect, Space
from ...model import algorithms
from ...model.editor import LARGEST_SIDE
from ...shell import chrome, rows
from ...shell.board import BoardView
from ...shell.shared import Shared
from ...ui.widgets import GAP, ROW, Range, Ui
from .keys import KEYS
from .state import GridTab

_SIDES = Range(3, LARGEST_SIDE, logarithmic=True)


class GridView(BoardView):
    tab: GridTab
    keys, edits = KEYS, "everything"

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        solution = self.shared.solution
        if panels:
            _panel(ui, self.tab, *chrome.side_panel(ui, space))
        self.panes, foot = chrome.one_pane(space, panels)
        legend = self.shared.document.board.legend | {"start": "start", "goal": "goal"}
        with self.pane(ui, self.panes[0], Showing()) as pane:
            if solution.run and solution.walk and solution.replay.at_end:
                paint_path(pane, solution.walk.line)
                result = solution.run.result
                found = (
                    f"path, cost {amount(result.cost, 1)}" if len(result.path) else "finds no path"
                )
                legend[f"{algorithms.label(result.algorithm)} {found}"] = "path"
        if panels:
            chrome.legend(ui, foot, legend, self.describe(self.pointed_node(ui)))


def _panel(ui: Ui, tab: GridTab, body: Rect, foot: Rect) -> None:
    shared, document = tab.shared, tab.shared.document
    left, right = foot.columns(2)
    ui.button(left, "Reset grid", tab.reset)
    ui.button(right, "Save as…", shared.saving.save_as)
    with ui.scrolling("Grid panel", body, chrome.MARGIN) as space:
        _generators(ui, shared, space)
        if not document.board.has_cells:
            return
        rows.tools(ui, shared, space)
        left, right = space.top(ROW, 10).columns(2)
        ui.button(left, "Undo", document.undo if document.can_undo else None, key="Ctrl+Z")
        ui.button(right, "Redo", document.redo if document.can_redo else None, key="Ctrl+Y")
        if shared.editor.tool == "goal":
            ui.paragraph(
                space, "Click to add a goal, or on one to remove it. A search finds the nearest."
            )
        else:
            ui.paragraph(
                space,
                "Drag to paint. Right-drag erases and Shift-drag paints mud. "
                "Drag the start or a goal to move it.",
            )


def _generators(ui: Ui, shared: Shared, space: Space) -> None:
    editor, recipe = shared.editor, shared.editor.recipe
    ui.heading(space, "Generate")
    places = [
        place for _ in range(0, len(GENERATORS), 4) for place in space.top(ROW, GAP).columns(4)
    ]
    for place, kind in zip(places, GENERATORS, strict=False):
        label = "Random" if kind == "walls" else kind.capitalize()
        ui.button(place, label, partial(editor.generate, kind=kind), on=kind == recipe["kind"])

    if not shared.document.board.has_cells:
        return
    row = partial(rows.labelled_slider, ui, shared, space)
    row("Width", recipe["width"], _SIDES, lambda side: editor.adjust(width=side))
    row("Height", recipe["height"], _SIDES, lambda side: editor.adjust(height=side))
    density, seeded = recipe["density"], recipe["kind"] not in (None, "empty")
    set_density = None if density is None else lambda share: editor.adjust(density=share / 100)
    row("Walls", 100 * (density or 0), Range(0, 60), set_density, most=100, unit="%")
    set_seed = (lambda seed: editor.adjust(seed=seed)) if seeded else None
    row("Seed", recipe["seed"], Range(0, 99), set_seed, most=999_999)


VIEW = GridView
