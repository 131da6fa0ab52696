"""The keys of the drawing tools. Those for a grid work on every tab that has a board."""

from typing import Any

from arcade import key

from ...shell.tab import Tab
from ...shell.tools import pick_tool
from ...shell.view import TabView
from ...ui.bindings import Binding
from ...ui.keyboard import Stroke
from .state import GRAPH_TOOLS, GridTab

_TOOLS: dict[Any, str] = {key.W: "wall", key.M: "mud", key.X: "erase", key.G: "goal"}
_TOOLS |= {key.L: "link", key.N: "fence", key.K: "block"}
_GRAPH_TOOLS: dict[Any, str] = {getattr(key, tool.key): name for name, tool in GRAPH_TOOLS.items()}


def _draws(tab: Tab) -> bool:
    return tab.has_board and tab.draws


def _edits_graph(tab: Tab) -> bool:
    return isinstance(tab, GridTab) and tab.has_graph


def _pick_graph_tool(view: TabView, stroke: Stroke) -> None:
    view.shared.tabs.find(GridTab).graph_tool = _GRAPH_TOOLS[stroke.symbol]


def _pick_tool(view: TabView, stroke: Stroke) -> None:
    pick_tool(view.shared, _TOOLS[stroke.symbol])


def _resize_brush(view: TabView, stroke: Stroke) -> None:
    editor = view.shared.editor
    editor.resize_brush(editor.size + (1 if stroke.character == "]" else -1))


KEYS = (
    Binding("Edit", "Drag", "Paint, or move start or goal", leads=True),
    Binding("Edit", "Right-drag", "Erase", leads=True),
    Binding("Edit", "Shift-drag", "Paint mud", leads=True),
    Binding("Edit", "D, M, X", "Graph: draw, move, erase", (key.D, key.M, key.X),
            _pick_graph_tool, _edits_graph, leads=True, meanings={}),
    Binding("Edit", "S, G, K", "Graph: set start, goal, block", (key.S, key.G, key.K),
            _pick_graph_tool, _edits_graph, leads=True, meanings={}),
    Binding("Edit", "W, M, X, G", "Grid: wall, mud, erase, goal", (key.W, key.M, key.X, key.G),
            _pick_tool, _draws, leads=True, meanings={}),
    Binding("Edit", "L, N, K", "Grid: link, fence, block", (key.L, key.N, key.K),
            _pick_tool, _draws, leads=True, meanings={}),
    Binding("Edit", "[ and ]", "A smaller or larger brush", (),
            _resize_brush, _draws, characters=("[", "]"), leads=True, meanings={}),
)  # fmt: skip
