"""The state space of a sliding puzzle, whose boards are made and numbered by kernels."""

from typing import Any

import numpy as np

from ..errors import InputError, listed
from ..jit import as_plain_python
from ..kernels.expanders.unfolding import EDGES, GOAL, NODES
from ..kernels.tiles import boards as kernel
from ..kernels.tiles import rules
from ..kernels.tiles.boards import Boards
from ..query import Movement
from ..worlds.problems.spaces import START, StateSpace, longer
from ..worlds.problems.states import StateNumbering
from .sliding import USUAL_HEURISTIC, WAYS, Sliding

_STATE_BYTES = 190  # of our own tables, at their fullest


class BoardNumbering(StateNumbering):
    def __init__(self, puzzle: Sliding) -> None:
        self._puzzle, self._goal = puzzle, np.array(puzzle.goal, np.uint8)
        board = puzzle.encoded(puzzle.start)
        self.boards = Boards(puzzle.tiles("zero"), np.tile(board, 2), np.zeros(0, np.int32), board)
        self.sizes = np.array([START + 1])  # until the space has its own

    @property
    def count(self) -> int:  # type: ignore[override]
        return int(self.sizes[NODES])

    def make_room(self, nodes: int) -> None:
        boards = self.boards
        boards = boards._replace(cells=longer(boards.cells, nodes * len(boards.board)))
        if len(boards.slots) < 1.3 * nodes:
            boards = boards._replace(slots=np.zeros(1 << int(1.3 * nodes).bit_length(), np.int32))
            kernel.find(boards, self.count)
        self.boards = boards

    def find(self, state: Any) -> int:
        try:
            if sorted(state) != list(range(len(self._goal))):
                return 0
        except TypeError:
            return 0
        return kernel.find(self.boards._replace(board=self._puzzle.encoded(map(int, state))), 0)

    def encoded(self, indices: Any) -> np.ndarray:
        cells = self.boards.cells[: self.count * len(self._goal)]
        return cells.reshape(self.count, -1)[indices]

    def node(self, index: int) -> Any:
        return tuple(self._goal[self.encoded(index)].tolist()) if index else None

    def nodes(self, indices: np.ndarray) -> list[Any]:
        return list(map(tuple, self._goal[self.encoded(indices)].tolist()))


class TileSpace(StateSpace):
    numbering: BoardNumbering
    has_equal_costs = has_trusted_h = True

    def __init__(self, puzzle: Sliding) -> None:
        super().__init__(BoardNumbering(puzzle))
        self.problem, self.why_unsolvable = puzzle, puzzle.why_unsolvable
        self.numbering.sizes, self.sizes[GOAL] = self.sizes, START * (puzzle.start == puzzle.goal)
        self.catch_up()

    @property
    def boards(self) -> Boards:  # type: ignore[override]
        return self.numbering.boards

    def steer_by(self, heuristic: Any) -> bool:
        name = heuristic or USUAL_HEURISTIC
        if name not in (choices := (*self.problem.heuristics, "zero")):
            raise InputError(f"a sliding puzzle has no {name} heuristic; give {listed(choices)}")
        tiles = self.problem.tiles(
            "zero" if self.why_unsolvable and name == "pattern-databases" else name
        )
        self.numbering.boards = self.boards._replace(tiles=tiles)
        self.estimates[START : self.numbering.count] = self._estimated(tiles, slice(START, None))
        return name != "zero"

    def _estimated(self, tiles: rules.Tiles, nodes: Any) -> np.ndarray:
        return np.array([rules.estimate(tiles, board) for board in self.numbering.encoded(nodes)])

    def own_estimates_at(self, nodes: np.ndarray) -> np.ndarray:
        return self._estimated(self.problem.tiles(USUAL_HEURISTIC), nodes)

    def catch_up(self) -> None:
        super().catch_up()
        self.reserve(8)
        self.numbering.make_room(len(self.firsts))
        self.goals |= {int(self.sizes[GOAL])} - {0}
        each = _STATE_BYTES + 2 * len(self.boards.board)
        self.bytes_taken = len(self.firsts) * each + 12 * int(self.sizes[EDGES])

    def is_goal(self, node: int) -> bool:
        return bool(node == self.sizes[GOAL])

    def fill(self, node: int) -> None:
        """Do as the engine would have, for a row that it has not needed."""
        self.catch_up()
        as_plain_python(self.expander(Movement())).is_ready(node)
        self.catch_up()

    def action(self, tail: int, head: int, edge: int) -> str:
        tiles = self.boards.tiles
        before, after = (self.numbering.encoded([tail, head]) == tiles.blank).argmax(1)
        return WAYS[tiles.neighbours[before].tolist().index(after)]
