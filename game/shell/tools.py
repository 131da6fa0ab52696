"""The drawing tools for a grid, as a page of a panel."""

import sys
from functools import partial

from pathfinder.figures.geometry import Space
from pathfinder.worlds.limits import MAX_COST

from ..model.editor import BRUSHES, LARGEST_BRUSH
from ..ui.widgets import GAP, ROW, Range, Ui
from . import rows
from .shared import Shared
from .tab import PanelPage

PAGE = {"draw": PanelPage("Draw", "Paint walls and mud, and place goals.")}
_TOOLS = {
    "wall": ("Wall", "Paint walls, which nothing can enter (W)"),
    "mud": ("Mud", "Paint ground that costs more to enter (M)"),
    "erase": ("Erase", "Turn anything back into plain ground (X)"),
    "goal": ("Goal", "Add or remove a goal (G)"),
}
_MORE_TOOLS = {
    "link": ("Link", "Join two cells that are far apart (L)"),
    "fence": ("Fence", "Draw a thin wall between cells (N)"),
    "block": ("Block", "Make a cell a wall for this search alone, as another unit would (K)"),
}
_SHAPES = {
    "brush": ("Brush", "Paint wherever you drag."),
    "line": ("Line", "Paint a straight line, from where you press to where you let go."),
    "rectangle": ("Rectangle", "Paint a rectangle, from one corner to the opposite one."),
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


def pick_tool(shared: Shared, tool: str) -> None:
    tab = shared.tabs.current
    shared.editor.tool, tab.own_tool = tool, ""
    if "draw" in tab.pages:
        tab.page = "draw"


def brush(ui: Ui, shared: Shared, space: Space) -> None:
    """Lay out every tool in one menu."""
    hint, tools = _ADVICE.get(shared.editor.tool, _BRUSH_ADVICE), _TOOLS | _MORE_TOOLS
    labels, lines = ({tool: texts[part] for tool, texts in tools.items()} for part in (0, 1))
    place, pick = ui.labelled(space, "Brush", hint=hint), partial(pick_tool, shared)
    ui.dropdown(place, "Brush", labels, shared.editor.tool, pick, hint=hint, lines=lines)


def lay_out(ui: Ui, shared: Shared, space: Space, advice: str = "") -> None:
    """Lay out the tools. `advice` takes the place of the tool's own."""
    held = shared.tabs.current.own_tool or shared.editor.tool
    for tools in (_TOOLS, _MORE_TOOLS):
        rows.choice(ui, space.top(ROW, GAP), "Tool", tools, held, partial(pick_tool, shared))
    _settings(ui, shared, space, held)
    ui.paragraph(space, advice or _ADVICE.get(held, _BRUSH_ADVICE))


def _settings(ui: Ui, shared: Shared, space: Space, held: str) -> None:
    editor, row = shared.editor, partial(rows.labelled_slider, ui, shared, space)
    if held in BRUSHES:
        reshape = partial(setattr, editor, "shape")
        rows.choice(ui, space.top(ROW, GAP), "Shape", _SHAPES, editor.shape, reshape)
        hint = "The width of the brush, in cells ([ and ])"
        row("Brush", editor.size, Range(1, LARGEST_BRUSH), editor.resize_brush, hint)
    if held == "mud":
        costs, positive = Range(2, 255, logarithmic=True), (sys.float_info.min, MAX_COST)
        hint = "What it costs to enter the mud that you paint. Plain ground costs 1."
        row("Mud cost", editor.mud, costs, partial(setattr, editor, "mud"), hint, exact=positive)
    if held == "link":
        reprice, hint = partial(setattr, editor, "link_cost"), "The cost of using a new link."
        row("Link cost", editor.link_cost, Range(0, 20), reprice, hint, exact=(0, MAX_COST))
    if held in ("link", "fence"):
        hint = f"A new {held} can be passed only from the side where you begin to draw it."
        ui.toggle(space, "One way", editor.one_way, partial(setattr, editor, "one_way"), hint)
