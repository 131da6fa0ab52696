"""Sliding tiles."""

import functools
import math
import re
from collections.abc import Callable, Iterable
from types import MappingProxyType
from typing import Any

import numpy as np

from ..errors import InputError, quoted, whole_number
from ..kernels.tiles import rules
from ..kernels.tiles.rules import NO_TILES, Tiles
from .base import Move, Puzzle, as_list, whole_numbers
from .patterns import with_patterns

Board = tuple[int, ...]
MOST_CELLS = 256
WAYS = "up", "right", "down", "left"
USUAL_HEURISTIC = "linear-conflict"
_ABOUT_H = {
    "misplaced": "h counts the tiles that are out of place.",
    "manhattan": "h adds up how many rows and columns each tile is from its place.",
    "linear-conflict": "h is the tiles' Manhattan distances, plus 2 for each tile that must leave "
    "its own row or column to let others pass.",
    "pattern-databases": "h adds up the moves that each group of tiles would need by itself.",
}
_EXAMPLE = "[1, 2, 3, 4, 5, 6, 7, 0, 8]"


class Sliding(Puzzle):
    """A state lists the tiles row by row, with 0 for the blank. An action is the blank's move."""

    kind = "sliding"
    heuristics = MappingProxyType(
        {
            "misplaced": "Misplaced tiles",
            "manhattan": "Manhattan",
            "linear-conflict": "Linear conflict",
            "pattern-databases": "Pattern databases",
        }
    )

    def __init__(self, start: Any = None, goal: Any = None, width: int | None = None) -> None:
        if start is None:
            raise InputError(f"a sliding puzzle needs a start; give its tiles, such as {_EXAMPLE}")
        self.start, row_length = _read("start", start)
        cells = whole_number("the number of cells", len(self.start), 2, MOST_CELLS)
        self.goal = (*range(1, cells), 0) if goal is None else _read("goal", goal)[0]
        if len(self.goal) != cells:
            raise InputError(f"start has {cells} cells and goal has {len(self.goal)}; give as many")
        if width is None and not row_length and math.isqrt(cells) ** 2 != cells:
            raise InputError(f"{cells} cells do not make a square; give the width too")
        self.width = whole_number(
            "width", (row_length or math.isqrt(cells)) if width is None else width, 1, cells
        )
        if cells % self.width or row_length not in (0, self.width):
            raise InputError(f"width is {self.width}, and the start's tiles do not make such rows")
        self.height = cells // self.width
        self.homes = np.argsort(self.goal).astype(np.uint8)  # by tile: the cell where it belongs
        self.rules = f"Move the blank, 0, up, right, down or left, until the rows read {self.goal}."
        self.summary = f"{self.width} × {self.height} tiles"
        if not self._is_solvable():
            self.why_unsolvable = "no moves can put these tiles in that order"
        self._tiles: dict[str, Tiles] = {}

    def _is_solvable(self) -> bool:
        """A move is one swap, and takes the blank one cell. So the two parities stay together."""
        if min(self.width, self.height) == 1:
            return list(filter(None, self.start)) == list(filter(None, self.goal))
        order, swaps = self.homes[list(self.start)].tolist(), 0
        for cell in range(len(order)):
            while (home := order[cell]) != cell:
                order[cell], order[home], swaps = order[home], home, swaps + 1
        blanks = (divmod(board.index(0), self.width) for board in (self.start, self.goal))
        return (swaps + sum(map(sum, blanks))) % 2 == 0

    @property
    def settings(self) -> dict[str, Any]:
        given: dict[str, Any] = {"start": list(self.start)}
        given |= {} if self.goal == (*range(1, len(self.goal)), 0) else {"goal": list(self.goal)}
        return given | ({} if self.width == self.height else {"width": self.width})

    def __reduce__(self) -> tuple[Any, ...]:
        return Sliding, (self.start, self.goal, self.width)

    def successors(self, state: Board) -> list[Move]:
        blank, moves = state.index(0), []
        for way, cell in zip(WAYS, _neighbours(self.width, self.height)[blank], strict=True):
            if cell >= 0:
                board = list(state)
                board[blank], board[cell] = board[cell], 0
                moves.append((tuple(board), 1, way))
        return moves

    @property
    def task(self) -> str:
        return "Slide the tiles into their places. Each changes colour when it is in its own."

    def about_h(self, name: str | None) -> str:
        return _ABOUT_H[name or USUAL_HEURISTIC]

    def h(self, state: Board) -> int:
        return self.h_named(USUAL_HEURISTIC)(state)

    def h_named(self, name: str) -> Callable[[Board], int]:
        tiles = self.tiles(name)
        return lambda state: rules.estimate(tiles, self.encoded(state))

    def encoded(self, state: Iterable[int]) -> np.ndarray:
        return self.homes[list(state)]

    def tiles(self, heuristic: str) -> Tiles:
        """Return the kernels' form of the puzzle, with scratch space that the caller may keep."""
        if heuristic not in self._tiles:
            tiles = _tiles(self.width, self.height, int(self.homes[0]), heuristic)
            self._tiles[heuristic] = (
                with_patterns(tiles) if heuristic == "pattern-databases" else tiles
            )
        return self._tiles[heuristic]._replace(scratch=np.empty(2 * len(self.goal), np.int64))


def _read(what: str, written: Any) -> tuple[Board, int]:
    """Return the tiles of a list, of a list of rows or of text; and the length of any rows."""
    if isinstance(written, str) and re.fullmatch(
        r"[0-9]{1,3}([ ,]+[0-9]{1,3})+|[0-9]{2,10}", written.strip()
    ):
        parts = re.split(r"[ ,]+", written.strip())
        written = list(map(int, parts if parts[1:] else parts[0]))
    values, row_length = as_list(what, written, _EXAMPLE), 0
    if values and all(isinstance(row, list | tuple) for row in values):
        if len({row_length := len(values[0]), *map(len, values)}) > 1:
            raise InputError(f"the rows of {what} differ in length; give each as many tiles")
        values = [tile for row in values for tile in row]
    board = whole_numbers(what, values, _EXAMPLE)
    if missing := set(range(len(board))).difference(board):
        raise InputError(
            f"{what} {quoted(list(board))} has no {min(missing)}; give each number from 0 to "
            f"{len(board) - 1} once, with 0 for the blank"
        )
    return board, row_length


@functools.lru_cache(16)
def _neighbours(width: int, height: int) -> list[list[int]]:
    cells = np.pad(np.arange(width * height).reshape(height, width), 1, constant_values=-1)
    around = cells[:-2, 1:-1], cells[1:-1, 2:], cells[2:, 1:-1], cells[1:-1, :-2]
    return np.dstack(around).reshape(-1, 4).tolist()


@functools.lru_cache(64)
def _tiles(width: int, height: int, blank: int, heuristic: str) -> Tiles:
    homes = np.array(np.divmod(np.arange(width * height), width), np.int32)
    distances = abs(homes[:, :, None] - homes[:, None]).sum(0, dtype=np.int32)
    distances = distances.clip(max={"zero": 0, "misplaced": 1}.get(heuristic, MOST_CELLS))
    codes = np.random.default_rng(0).integers(0, 2**62, distances.shape)
    distances[blank] = codes[blank] = 0
    return NO_TILES._replace(
        width=width, blank=blank, neighbours=np.array(_neighbours(width, height), np.int32),
        codes=codes, distances=distances,
        homes=homes if heuristic == "linear-conflict" else NO_TILES.homes,
    )  # fmt: skip
