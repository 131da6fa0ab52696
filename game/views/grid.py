"""The Grid tab: generators and drawing tools."""

from functools import partial
from typing import Any

from pathfinder.formats.generators import GENERATORS
from pathfinder.wording import amount

from ..board import marks
from ..board.ground import Overlay
from ..model.editor import LARGEST_BRUSH, LARGEST_SIDE
from ..model.geometry import Rect, Space
from ..model.session import Session
from ..ui.widgets import GAP, ROW, Range, Ui
from . import chrome
from .pane import describe_cell, pane, pointed_cell
from .screen import Screen

_SIDES = Range(3, LARGEST_SIDE, logarithmic=True)
_TOOLS = {"wall": "Wall", "mud": "Mud", "erase": "Erase", "goal": "Goal"}
_SHAPES = {"brush": "Brush", "line": "Line", "rectangle": "Rectangle"}


class GridView(Screen):
    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        session, search = self.session, self.session.search
        if panels:
            _panel(ui, session, *chrome.side_panel(ui, space))
        self.panes, foot = chrome.one_pane(space, panels)
        legend = {"mud": "mud", "wall": "wall", "start": "start", "goal": "goal"}
        with pane(self, ui, self.panes[0], Overlay()) as lens:
            if search.run and search.walk and search.replay.at_end:
                marks.paint_line(
                    self.board, ui.painter, lens, search.walk.line, 1, search.options["unit_size"]
                )
                result = search.run.result
                found = (
                    f"path, cost {amount(result.cost, 1)}" if len(result.path) else "finds no path"
                )
                legend[f"{chrome.label_of(result.algorithm)} {found}"] = "path"
        if panels:
            chrome.legend(
                ui, foot, legend, describe_cell(session, pointed_cell(ui, session, self.panes))
            )


def _panel(ui: Ui, session: Session, body: Rect, foot: Rect) -> None:
    document = session.document
    left, right = foot.columns(2)
    ui.button(left, "Reset grid", session.reset_grid)
    ui.button(right, "Save as…", session.saving.save_as)
    with ui.scrolling("Grid panel", body, chrome.MARGIN) as space:
        _generators(ui, session, space)
        tools(ui, session, space)
        left, right = space.top(ROW, 10).columns(2)
        ui.button(left, "Undo", document.undo if document.can_undo else None, key="Ctrl+Z")
        ui.button(right, "Redo", document.redo if document.can_redo else None, key="Ctrl+Y")
        if session.editor.tool == "goal":
            ui.paragraph(
                space, "Click to add a goal, or on one to remove it. A search finds the nearest."
            )
        else:
            ui.paragraph(
                space,
                "Drag to paint. Right-drag erases and Shift-drag paints mud. "
                "Drag the start or a goal to move it.",
            )


def _generators(ui: Ui, session: Session, space: Space) -> None:
    editor, recipe = session.editor, session.editor.recipe
    ui.heading(space, "Generate")
    places = [
        place for _ in range(0, len(GENERATORS), 4) for place in space.top(ROW, GAP).columns(4)
    ]
    for place, kind in zip(places, GENERATORS, strict=False):
        label = "Random" if kind == "walls" else kind.capitalize()
        ui.button(place, label, partial(editor.generate, kind=kind), on=kind == recipe["kind"])

    def row(
        label: str, value: float, span: Range, change: Any, enabled: bool = True, **options: Any
    ) -> None:
        chrome.slider_row(
            ui,
            session,
            ui.labelled(space, label, enabled),
            label,
            value,
            span,
            change if enabled else None,
            **options,
        )

    row("Width", recipe["width"], _SIDES, lambda side: editor.adjust(width=side))
    row("Height", recipe["height"], _SIDES, lambda side: editor.adjust(height=side))
    row(
        "Walls",
        100 * (recipe["density"] or 0),
        Range(0, 60),
        lambda share: editor.adjust(density=share / 100),
        recipe["density"] is not None,
        most=100,
        unit="%",
    )
    row(
        "Seed",
        recipe["seed"],
        Range(0, 99),
        lambda seed: editor.adjust(seed=seed),
        recipe["kind"] not in (None, "empty"),
        most=999_999,
    )


def tools(ui: Ui, session: Session, space: Space) -> None:
    editor = session.editor
    ui.heading(space, "Draw")
    ui.segmented(space.top(ROW, GAP), "Tool", _TOOLS, editor.tool, partial(setattr, editor, "tool"))
    ui.segmented(
        space.top(ROW, GAP), "Shape", _SHAPES, editor.shape, partial(setattr, editor, "shape")
    )
    chrome.slider_row(
        ui,
        session,
        ui.labelled(space, "Brush"),
        "Brush",
        editor.size,
        Range(1, LARGEST_BRUSH),
        editor.resize_brush,
    )
    costs = Range(2, 255, logarithmic=True)
    chrome.slider_row(
        ui,
        session,
        ui.labelled(space, "Mud cost"),
        "Mud cost",
        editor.mud,
        costs,
        partial(setattr, editor, "mud"),
    )
