"""A sliding puzzle's moves and heuristics. Here a tile is named by the cell where it belongs."""

from typing import NamedTuple

import numpy as np

from ...jit import at, fixed_kernel, inline, wide

VIEWS = 2  # ways of sharing out the tiles among patterns; h is the larger of their two sums


class Tiles(NamedTuple):
    """h is the sum of `distances`, perhaps with linear conflicts; or else comes from patterns."""

    width: int
    blank: int
    neighbours: np.ndarray  # int32 [cell, way], clockwise from up; -1 beyond the edge
    codes: np.ndarray  # int64 [tile, cell], at random. Their xor is a board's key.
    distances: np.ndarray  # int32 [tile, cell]
    homes: np.ndarray  # int32 [row or column, tile]; empty unless conflicts count
    scratch: np.ndarray  # int64, with a place for each cell and each pattern
    patterns: np.ndarray  # int32 [view, tile]: the pattern that it is in
    weights: np.ndarray  # int32 [view, tile, cell]: what that adds to its pattern's index
    origins: np.ndarray  # int64 by pattern: where its entries begin; or empty
    entries: np.ndarray  # uint8: the fewest moves of a pattern's own tiles


NO_TILES = Tiles(
    0, 0, np.empty((0, 4), np.int32), np.empty((0, 0), np.int64), np.empty((0, 0), np.int32),
    np.empty((0, 0), np.int32), np.empty(0, np.int64), np.empty((0, 0), np.int32),
    np.empty((0, 0, 0), np.int32), np.empty(0, np.int64), np.empty(0, np.uint8),
)  # fmt: skip


@inline
def conflicts(tiles: Tiles, board: np.ndarray, axis: int, line: int) -> int:
    """Return how many tiles must leave a row (axis 0) or a column, for its others to be in order.

    Those that stay are a longest rising subsequence, whose possible ends are kept in `scratch`.
    """
    width, ends = tiles.width, tiles.scratch
    first, step = (line, width) if axis else (line * width, 1)
    count = kept = 0
    for place in range(len(board) // width if axis else width):
        tile = wide(board[at(first + place * step)])
        if tile != tiles.blank and tiles.homes[at(axis), at(tile)] == line:
            length = kept
            while length and ends[at(length - 1)] > tile:
                length -= 1
            ends[at(length)], kept, count = tile, max(kept, length + 1), count + 1
    return count - kept


@inline
def pattern_sum(tiles: Tiles, board: np.ndarray, view: int, indices: np.ndarray) -> int:
    """Work out the index of each of a view's patterns, and return the sum of their entries."""
    count, total = len(tiles.origins) // VIEWS, 0
    for pattern in range(view * count, (view + 1) * count):
        indices[at(pattern)] = tiles.origins[at(pattern)]
    for cell in range(len(board)):
        tile = at(board[at(cell)])
        indices[at(tiles.patterns[at(view), tile])] += tiles.weights[at(view), tile, at(cell)]
    for pattern in range(view * count, (view + 1) * count):
        total += wide(tiles.entries[at(indices[at(pattern)])])
    return total


@inline
def estimate_of(tiles: Tiles, board: np.ndarray) -> int:
    total = 0
    if len(tiles.origins):
        for view in range(VIEWS):
            total = max(total, pattern_sum(tiles, board, view, tiles.scratch))
        return total
    for cell in range(len(board)):
        total += wide(tiles.distances[at(board[at(cell)]), at(cell)])
    for axis in range(len(tiles.homes)):
        for line in range(tiles.width if axis else len(board) // tiles.width):
            total += 2 * conflicts(tiles, board, axis, line)
    return total


@inline
def key_of(tiles: Tiles, board: np.ndarray) -> int:
    key = 0
    for cell in range(len(board)):
        key ^= tiles.codes[at(board[at(cell)]), at(cell)]
    return key


@fixed_kernel
def estimate(tiles: Tiles, board: np.ndarray) -> int:
    return estimate_of(tiles, board)
