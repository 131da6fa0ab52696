"""Additive pattern databases (Korf and Felner, 2002) for a sliding puzzle of any shape and goal.

A database counts the moves of only its own tiles, so those of patterns that share no tile add up.
Patterns that are mirror images share one, and so most goals need only those that are there already.
"""

import functools
import math
import threading
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ..errors import InputError
from ..jit import cache
from ..kernels.tiles import patterns as kernel
from ..kernels.tiles.patterns import HEAD, TAIL, UNSEEN, Build
from ..kernels.tiles.rules import VIEWS, Tiles
from ..progress import Report, progress_bar

MOST_CELLS = 36
_INDEX_BITS = 25
_SLICE = 2**17  # states between two reports of progress
_REGIONS = 2  # into which a pattern's tiles cut the other cells, roughly and on average
_BUILDING = threading.Lock()


class Pattern(NamedTuple):
    width: int
    height: int
    cells: tuple[int, ...]  # where its tiles belong
    blank: int  # the first cell of the region in which the blank belongs

    @property
    def digit_bits(self) -> int:
        return (self.width * self.height - 1).bit_length()


def with_patterns(tiles: Tiles) -> Tiles:
    count = len(tiles.neighbours)
    if count > MOST_CELLS:
        raise InputError(
            f"pattern databases are for up to {MOST_CELLS} cells; use linear-conflict for {count}"
        )
    cells = np.arange(count).reshape(-1, tiles.width)
    groups = [_groups(cells, tiles.blank), _groups(cells.T, tiles.blank)]
    owners, weights = np.zeros((VIEWS, count), np.int32), np.zeros((VIEWS, count, count), np.int32)
    chosen: list[Pattern] = []
    for view, partition in enumerate(groups):
        owners[view] = len(chosen)  # the blank's weights are 0
        for group in partition:
            pattern, image = min(_images(tiles, cells, group), key=lambda found: found[0])
            for tile in group:
                digit = pattern.cells.index(image[tile])
                owners[view, tile], weights[view, tile] = (
                    len(chosen),
                    image << digit * pattern.digit_bits,
                )
            chosen.append(pattern)
    with _BUILDING:
        origins, entries = _joined(tuple(sorted(set(chosen))))
    starts = np.array([origins[pattern] for pattern in chosen], np.int64)
    return tiles._replace(patterns=owners, weights=weights, origins=starts, entries=entries)


def _groups(cells: np.ndarray, blank: int) -> list[list[int]]:
    """Share out the tiles in compact blocks, since it is neighbours that get in each other's way.

    From the blank's corner they go in pairs of columns. The far row's last tiles are left until the
    end, which halves the work on Korf's boards.
    """
    size = min(_INDEX_BITS // (cells.size - 1).bit_length(), cells.size // 2)
    (row,), (column,) = np.nonzero(cells == blank)
    cells = cells[:: 1 if 2 * row < len(cells) else -1, :: 1 if 2 * column < cells.shape[1] else -1]
    last = cells[-1, 1:].tolist() if min(cells.shape) > 3 else []
    bands = (
        cells[:: -1 if left % 4 else 1, left : left + 2] for left in range(0, cells.shape[1], 2)
    )
    order = [tile for band in bands for tile in band.ravel().tolist() if tile not in last] + last
    order.remove(blank)
    return [order[first : first + size] for first in range(0, len(order), size)]


def _images(
    tiles: Tiles, cells: np.ndarray, group: list[int]
) -> Iterator[tuple[Pattern, np.ndarray]]:
    """Yield a group in each mirror of the board, with the cell that each cell becomes there."""
    region = [tiles.blank]
    for cell in region:
        region += set(tiles.neighbours[cell].tolist()).difference([-1], group, region)
    for turned in (cells, cells.T):
        for mirrored in (turned, turned[::-1], turned[:, ::-1], turned[::-1, ::-1]):
            image, (height, width) = np.argsort(mirrored, axis=None), mirrored.shape
            homes = tuple(sorted(image[group].tolist()))
            yield Pattern(width, height, homes, int(image[region].min())), image


@functools.lru_cache(3)
def _joined(patterns: tuple[Pattern, ...]) -> tuple[dict[Pattern, int], np.ndarray]:
    """Return where each one's entries begin, and all the entries."""
    sizes = [1 << pattern.digit_bits * len(pattern.cells) for pattern in patterns]
    starts = np.cumsum([0, *sizes]).tolist()
    entries = np.empty(starts[-1], np.uint8)
    for place, pattern in enumerate(patterns):
        own = entries[starts[place] : starts[place + 1]]
        if (saved := cache.read(repr(pattern))) is not None:
            own[:] = np.frombuffer(saved, np.uint8)
        else:
            with progress_bar(
                f"Building pattern database {place + 1} of {len(patterns)}"
            ) as report:
                build(pattern, own, report)
            cache.write(repr(pattern), own.tobytes())
    return dict(zip(patterns, starts, strict=False)), entries


def build(pattern: Pattern, entries: np.ndarray, report: Report = float) -> None:
    width, height, homes, blank = pattern
    count, bits = width * height, pattern.digit_bits
    entries.fill(UNSEEN)
    work = Build(
        width, count, len(homes), bits, sum(1 << cell for cell in range(count) if cell % width),
        entries, np.zeros((len(entries) << bits) // 64 + 1, np.int64), np.empty(256, np.int64),
        np.zeros(len(kernel.COUNTS), np.int64),
    )  # fmt: skip
    goal = sum(cell << digit * bits for digit, cell in enumerate(homes))
    total = _REGIONS * math.perm(count, len(homes))
    while kernel.spread(work, goal, blank, _SLICE):
        head, tail = work.counts[[HEAD, TAIL]].tolist()
        if 2 * (tail - head) > len(work.queue):  # an entry's place is its count, modulo the length
            work = work._replace(queue=np.tile(work.queue, 2))
        report(min(head / total, 1))
