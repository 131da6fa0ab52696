"""Fills a pattern database: a breadth-first search from the goal, in which other tiles are free.

Its states are the places of the pattern's tiles, with the region of cells that the blank can reach
without moving them. An index has a digit for each tile, which is that tile's cell.
"""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, fixed_kernel, inline, lowest_bit, wide

HEAD, TAIL, LEVEL_END, LEVEL = COUNTS = range(4)
UNSEEN = 255
CELL_BITS = 6  # of a queue's entry, for a cell of the blank's region; the index is above them


class Build(NamedTuple):
    width: int
    cells: int  # at most 62, so that a set of them is one word
    tiles: int
    digit_bits: int
    inner_left: int  # the set of cells that have one to their left
    entries: np.ndarray  # uint8 by index
    seen: np.ndarray  # int64: a bit for each index and cell
    queue: np.ndarray  # int64, a power of two of them, as a ring
    counts: np.ndarray


@inline
def _around(build: Build, cells: int) -> int:
    sideways = (cells & build.inner_left) >> 1 | (cells & build.inner_left >> 1) << 1
    below = (cells & (1 << build.cells - build.width) - 1) << build.width
    return sideways | cells >> build.width | below


@inline
def _region(build: Build, cell: int, free: int) -> int:
    region, before = 1 << cell, 0
    while region != before:
        region, before = region | _around(build, region) & free, region
    return region


@inline
def _cell_of(build: Build, index: int, tile: int) -> int:
    return index >> tile * build.digit_bits & (1 << build.digit_bits) - 1


@inline
def _free_cells(build: Build, index: int) -> int:
    free = (1 << build.cells) - 1
    for tile in range(build.tiles):
        free ^= 1 << _cell_of(build, index, tile)
    return free


@inline
def _reach(build: Build, index: int, blank: int, free: int, moves: int) -> None:
    bit = index << build.digit_bits
    if not build.seen[at(bit >> 6)] >> (bit & 63) + blank & 1:
        # The words are signed, so their top bit is set by subtraction.
        region, shift = _region(build, blank, free), bit & 63
        top = region >> 63 - shift
        build.seen[at(bit >> 6)] |= (region ^ top << 63 - shift) << shift | -top << 63
        build.entries[at(index)] = min(wide(build.entries[at(index)]), moves)
        build.queue[at(build.counts[TAIL] & len(build.queue) - 1)] = index << CELL_BITS | blank
        build.counts[TAIL] += 1


@fixed_kernel
def spread(build: Build, goal: int, blank: int, most: int) -> bool:
    """Expand up to so many more states, or until the queue is full. Return whether any are left."""
    counts = build.counts
    if not counts[TAIL]:
        _reach(build, goal, blank, _free_cells(build, goal), 0)
    for _ in range(most):
        if not 0 < counts[TAIL] - counts[HEAD] < len(build.queue) - 4 * build.tiles:
            break
        if counts[HEAD] == counts[LEVEL_END]:
            counts[LEVEL_END], counts[LEVEL] = counts[TAIL], counts[LEVEL] + 1
        entry = build.queue[at(counts[HEAD] & len(build.queue) - 1)]
        index, free = entry >> CELL_BITS, _free_cells(build, entry >> CELL_BITS)
        region = _region(build, entry & (1 << CELL_BITS) - 1, free)
        for tile in range(build.tiles):
            cell = _cell_of(build, index, tile)
            targets = _around(build, 1 << cell) & region
            while targets:
                target, targets = lowest_bit(targets), targets & targets - 1
                moved = index + (target - cell << tile * build.digit_bits)
                _reach(build, moved, cell, free ^ 1 << cell ^ 1 << target, counts[LEVEL])
        counts[HEAD] += 1
        checkpoint(counts[HEAD])
    return counts[HEAD] < counts[TAIL]
