"""The Edit tab works on the shared editor, and shows the path of the shared solution."""

import re
from functools import partial
from typing import ClassVar, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.figures.boards.states import StateBoard

from ...model.dialogs import Prompt, TextField
from ...model.editor import LARGEST_SIDE, SMALLEST_SIDE
from ...model.graph_edits import GraphEdits
from ...model.results import Computed
from ...model.solution import estimates_for
from ...shell import tools
from ...shell.shared import Shared
from ...shell.tab import ALGORITHM_FLAGS, BOARD_FLAGS, REPLAY_FLAGS, SEARCH_FLAGS, PanelPage, Tab
from .casting import Casting
from .questions import Questions

_SIZE = re.compile(r" *(\d{1,9})[ x×*,]+(\d{1,9}) *", re.IGNORECASE)


class GraphTool(NamedTuple):
    key: str
    advice: str


GRAPH_TOOLS = {
    "draw": GraphTool(
        "D",
        "Click to add a node. Drag from a node to draw an edge, and type its cost. Click a node or "
        "an edge to change it. Shift-drag moves a node, and right-click deletes.",
    ),
    "move": GraphTool("M", "Drag a node to move it. Click a node or an edge to change it."),
    "erase": GraphTool("X", "Click a node or an edge to delete it."),
    "start": GraphTool("S", "Click a node to make it the start."),
    "goal": GraphTool(
        "G",
        "Drag the goal to another node. Click a node to add a goal, or a goal to remove it. "
        "A search finds the nearest.",
    ),
    "block": GraphTool(
        "K", "Click a node to block it, as another unit would. Click it again to free it."
    ),
}


class GridTab(Tab):
    title = "Edit"
    purpose = "Draw a map, a graph or a puzzle of your own, or generate one."
    pages: ClassVar = tools.PAGE | {
        "generate": PanelPage("Generate", "Make a new map, such as a maze, or change its size."),
        "entities": PanelPage("Entities", "Place doors, keys, a player and hunters."),
        "challenge": PanelPage("Challenge", "Make this scene a level of the game."),
    }
    shows_solution = stays_on_open = edits_scene = True
    shows_cast = "all"
    reads = BOARD_FLAGS | ALGORITHM_FLAGS | SEARCH_FLAGS | REPLAY_FLAGS

    def __init__(self, shared: Shared) -> None:
        super().__init__(shared.tasks, shared.solution.replay)
        self.shared = shared
        self.graph, self.graph_tool = GraphEdits(shared.document, shared.notices), "draw"
        self.questions = Questions(shared.document, shared.notices, self.graph)
        self.casting = Casting(shared)
        self._picked: tuple[int, int | None] = 0, None  # with the revision that it is for
        self.default_h: np.ndarray | None = None  # of a graph that has no h values of its own
        self._default_h: Computed[np.ndarray | None] = shared.results.computed("estimates")

    @property
    def has_graph(self) -> bool:
        return isinstance(self.shared.document.grid, pf.Graph)

    @property
    def world(self) -> str:
        return (
            "graph" if self.has_graph else "puzzle" if self.shared.document.grid is None else "grid"
        )

    @property
    def picked(self) -> int | None:
        """Return the part of a puzzle that has been clicked, and waits for a second."""
        return self._picked[1] if self._picked[0] == self.shared.document.revision else None

    def click_part(self, part: int) -> None:
        board, first, edits = self.shared.document.board, self.picked, self.shared.editor.puzzles
        assert isinstance(board, StateBoard) and edits.puzzle
        if first is None and edits.puzzle.kind != "jugs":
            self._picked = self.shared.document.revision, part
        else:
            self._picked = 0, None
            edits.start_at(board.picture.set_by_hand(board.start, first or 0, part))

    def choose_puzzle(self, kind: str) -> None:
        self.shared.solution.clear()
        self.shared.editor.start_puzzle(kind)

    def sync(self) -> None:
        self.shared.solution.sync()
        document = self.shared.document
        self.default_h = self._default_h.want(
            document.revision,
            partial(estimates_for, document.scene, {}),
            when=self.has_graph and not self.graph.chart.parts.own,
        )

    def play(self) -> None:
        """Play the search on the home tab, since this one has no timeline."""
        self.shared.tabs.home.play()

    def play_or_pause(self) -> None:
        """Play, since nothing here can be paused."""
        tabs = self.shared.tabs
        tabs.show(tabs.home)
        if not self.replay.direction:
            tabs.home.play_or_pause()

    def ask_size(self) -> None:
        """Ask for the size of a new, empty grid."""

        def accept(text: str) -> str | None:
            if not (given := _SIZE.fullmatch(text)):
                return "Give a width and a height, such as 20 x 15."
            width, height = map(int, given.groups())
            if not all(SMALLEST_SIDE <= side <= LARGEST_SIDE for side in (width, height)):
                return f"Each side must be from {SMALLEST_SIDE} to {LARGEST_SIDE} cells."
            self.start_afresh("grid", width=width, height=height)
            self.shared.camera.fit()
            return None

        entry = TextField("{width} x {height}".format_map(self.shared.editor.recipe))
        self.shared.notices.dialog = Prompt("New grid: width x height", entry, accept, "Create")

    def start_afresh(self, world: str, **size: int) -> None:
        self.shared.solution.clear()
        if world == "puzzle":
            self.choose_puzzle(getattr(self.shared.editor.puzzles.puzzle, "kind", "sliding"))
        elif world == "graph":
            self.graph_tool = "draw"
            self.shared.editor.start_graph()
        else:
            self.shared.editor.generate(kind="empty", **size)


TAB = GridTab
