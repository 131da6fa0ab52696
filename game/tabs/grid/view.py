"""Lays out the Edit tab."""

from collections.abc import Callable
from functools import partial

import numpy as np

from pathfinder.formats.generators import GENERATORS
from pathfinder.wording import amount
from pathfinder.worlds.hexes import HEX_LAYOUTS

from ...boards import query_marks
from ...boards.board import Showing
from ...boards.marks import paint_path
from ...entities.markers import Mark
from ...geometry import Lens, Node, Rect, Space
from ...model import algorithms
from ...model.dialogs import InPlace
from ...model.editor import LARGEST_SIDE
from ...shell import chrome, rows
from ...shell.board import BoardView
from ...shell.shared import Shared
from ...ui.control import Control, Gesture, Press
from ...ui.widgets import GAP, ROW, Range, Ui
from . import graph_panel, graph_tools
from .keys import KEYS
from .questions import ON_BOARD, SCENE_NAME
from .state import GridTab

_SIDES = Range(3, LARGEST_SIDE, logarithmic=True)
_PANEL = "Grid panel"
_LAYOUTS = {None: "Squares"} | {
    name: f"Hexes in {'rows' if name.endswith('r') else 'columns'}, {name}" for name in HEX_LAYOUTS
}
_BRUSH_ADVICE = (
    "Drag to paint. Right-drag erases and Shift-drag paints mud. "
    "Drag the start or a goal to move it."
)
_ADVICE = {
    "erase": "Drag to erase walls, mud, blocks and links, and the fences that you cross.",
    "goal": "Click to add a goal, or on one to remove it. A search finds the nearest.",
    "link": "Drag from one cell to another to join them, as stairs or a teleporter would. "
    "Right-click an end to remove a link.",
    "fence": "Drag along the edges of cells, or click one edge. A one-way fence can be crossed "
    "from the side where you begin. Right-drag removes.",
    "block": "Click or drag to block cells, as other units would. Click one again to free it.",
}


class GridView(BoardView):
    tab: GridTab
    keys = KEYS

    def begin_gesture(
        self, pane: Rect, press: Press, click: Callable[[Node], object] | None
    ) -> Gesture | None:
        if self.tab.has_graph:
            return graph_tools.begin(self.tab, pane, press)
        return super().begin_gesture(pane, press, click)

    def on_hide_view(self) -> None:
        super().on_hide_view()
        self.shared.document.board.reframe()  # so that other tabs show all that was drawn

    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        solution = self.shared.solution
        if panels:
            _panel(ui, self.tab, *chrome.side_panel(ui, space))
        self.panes, foot = chrome.one_pane(space, panels)
        legend = self.shared.document.board.legend(self.shared.settings.switches)
        legend |= {"start": "start", "goal": "goal"}
        prompt, board = self.shared.notices.dialog, self.shared.document.board
        typed_for = [prompt.node] if isinstance(prompt, InPlace) else []
        marks = [Mark(node, "accent") for node in typed_for if board.contains(node)]
        with self.pane(ui, self.panes[0], Showing(), marks) as pane:
            if self.tab.has_graph:
                graph_tools.paint_intent(
                    self.tab, pane, ui.controls.gesture, self.pointer_on_board(ui)
                )
            if solution.run and solution.walk and solution.replay.at_end:
                paint_path(pane, solution.walk.line)
                result = solution.run.result
                found = (
                    f"path, cost {amount(result.cost, 1)}" if len(result.path) else "finds no path"
                )
                legend[f"{algorithms.label(result.algorithm)} {found}"] = "path"
        self._place_field(ui, pane.lens)
        if panels:
            readout = [self.describe(node := self.pointed_node(ui))]
            readout += pane.board.describe_query(pane, node) if node is not None else []
            chrome.legend(ui, foot, legend | query_marks.legend(pane), "   ".join(readout))

    def _place_field(self, ui: Ui, lens: Lens) -> None:
        if isinstance(prompt := self.shared.notices.dialog, InPlace) and prompt.position:
            x, y = lens.centres(np.array(prompt.position)).tolist()
            width = min(max(ui.width(prompt.entry.text) + 28, 56), 260)
            ui.add(Control(ON_BOARD, Rect(x, y, 0, 0).middle(width, ROW)))


def _panel(ui: Ui, tab: GridTab, body: Rect, foot: Rect) -> None:
    shared, has_graph = tab.shared, tab.has_graph
    left, right = foot.columns(2)
    reset = partial(tab.start_afresh, has_graph)
    ui.button(left, "Reset graph" if has_graph else "Reset grid", reset)
    ui.button(right, "Save as…", shared.saving.save_as)
    with ui.scrolling(_PANEL, body, chrome.MARGIN) as space:
        _scene(ui, tab, space)
        if has_graph:
            graph_panel.tools(ui, tab, space)
            _undo(ui, shared, space)
            graph_panel.nodes(ui, tab, space, _PANEL)
        else:
            _generators(ui, shared, space)
            rows.tools(ui, shared, space)
            _undo(ui, shared, space)
            refusal = shared.settings.why_no_fences * (shared.editor.tool == "fence")
            advice = refusal or _ADVICE.get(shared.editor.tool, _BRUSH_ADVICE)
            ui.paragraph(space, advice, "warning" if refusal else "muted")


def _scene(ui: Ui, tab: GridTab, space: Space) -> None:
    def choose(with_graph: bool) -> None:
        if with_graph != tab.has_graph:
            tab.start_afresh(with_graph)

    scene, questions = tab.shared.document.scene, tab.questions
    space.top(GAP)
    worlds = {False: "Grid", True: "Graph"}
    ui.segmented(ui.labelled(space, "World"), "World", worlds, tab.has_graph, choose)
    if not tab.has_graph:
        editor = tab.shared.editor
        why = "This map's cells are squares, measured in metres." * bool(scene.frame)
        place, lay_out = ui.labelled(space, "Cells", not why), None if why else editor.lay_out_as
        ui.dropdown(place, "Cells", _LAYOUTS, editor.recipe["hex"], lay_out, hint=why)
    ui.value(ui.labelled(space, "Name"), SCENE_NAME, scene.name, questions.ask_scene_name, "none")
    place = ui.labelled(space, "Caption")
    ui.value(place, "Scene caption", scene.description, questions.ask_caption, "add a caption")


def _undo(ui: Ui, shared: Shared, space: Space) -> None:
    document, (left, right) = shared.document, space.top(ROW, 10).columns(2)
    ui.button(left, "Undo", document.undo if document.can_undo else None, key="Ctrl+Z")
    ui.button(right, "Redo", document.redo if document.can_redo else None, key="Ctrl+Y")


def _generators(ui: Ui, shared: Shared, space: Space) -> None:
    editor, recipe = shared.editor, shared.editor.recipe
    ui.heading(space, "Generate")
    places = [
        place for _ in range(0, len(GENERATORS), 4) for place in space.top(ROW, GAP).columns(4)
    ]
    for place, kind in zip(places, GENERATORS, strict=False):
        label = "Random" if kind == "walls" else kind.capitalize()
        ui.button(place, label, partial(editor.generate, kind=kind), on=kind == recipe["kind"])

    row = partial(rows.labelled_slider, ui, shared, space)
    row("Width", recipe["width"], _SIDES, lambda side: editor.adjust(width=side))
    row("Height", recipe["height"], _SIDES, lambda side: editor.adjust(height=side))
    density, seeded = recipe["density"], recipe["kind"] not in (None, "empty")
    set_density = None if density is None else lambda share: editor.adjust(density=share / 100)
    row("Walls", 100 * (density or 0), Range(0, 60), set_density, most=100, unit="%")
    set_seed = (lambda seed: editor.adjust(seed=seed)) if seeded else None
    row("Seed", recipe["seed"], Range(0, 99), set_seed, most=999_999)


VIEW = GridView
