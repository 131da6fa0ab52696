"""Numbers a sliding puzzle's boards as they are met, in a hash table with linear probing."""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, fixed_kernel, inline, wide
from .rules import NO_TILES, Tiles, key_of


class Boards(NamedTuple):
    tiles: Tiles
    cells: np.ndarray  # uint8 by node × the count of cells + cell: the tile there
    slots: np.ndarray  # int32, a power of two of them: a node, or 0
    board: np.ndarray  # uint8 by cell: the one that is being worked on


NO_BOARDS = Boards(NO_TILES, np.empty(0, np.uint8), np.empty(0, np.int32), np.empty(0, np.uint8))


@inline
def load(boards: Boards, node: int) -> int:
    """Make a node's board the one that is worked on, and return the cell of its blank."""
    board, blank = boards.board, 0
    for cell in range(len(board)):
        board[at(cell)] = boards.cells[at(node * len(board) + cell)]
        blank = cell if board[at(cell)] == boards.tiles.blank else blank
    return blank


@inline
def slot_of(boards: Boards) -> int:
    """Return the slot that has the working board's node, or the empty one where it would go."""
    board, slot = boards.board, key_of(boards.tiles, boards.board)
    while True:
        slot = slot + 1 & len(boards.slots) - 1
        node, cell = wide(boards.slots[at(slot)]), 0
        while (
            node
            and cell < len(board)
            and boards.cells[at(node * len(board) + cell)] == board[at(cell)]
        ):
            cell += 1
        if not node or cell == len(board):
            return slot


@inline
def store(boards: Boards, slot: int, node: int) -> bool:
    """Give the working board a node, and return whether it is the goal."""
    board, is_goal = boards.board, True
    for cell in range(len(board)):
        boards.cells[at(node * len(board) + cell)] = board[at(cell)]
        is_goal &= board[at(cell)] == cell
    boards.slots[at(slot)] = node
    return is_goal


@fixed_kernel
def find(boards: Boards, unfiled: int) -> int:
    """Return the working board's node, or 0; or first put the nodes below `unfiled` in slots."""
    for node in range(1, unfiled):
        checkpoint(node)
        load(boards, node)
        boards.slots[at(slot_of(boards))] = node
    return wide(boards.slots[at(slot_of(boards))])
