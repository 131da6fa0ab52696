"""IDA* on a sliding puzzle. It makes the engine's expansions, on one board and with no numbering.

A move changes only a part of h, so only that part is worked out again.
"""

from typing import NamedTuple

import numpy as np

from ...jit import at, checkpoint, fixed_kernel, inline, lowest_bit, prefetch, rarely, select, wide
from ..heap import NEVER
from ..parts import FOUND, PAUSED
from .rules import VIEWS, Tiles, conflicts, estimate_of, key_of, pattern_sum

DEPTH, BOUND, NEXT_BOUND, EXPANDED = COUNTS = range(4)
# For each board on the path: the blank's cell, the ways left to try, its key, and each view's h.
BLANK, WAYS, KEY, FIRST_H, SECOND_H = COLUMNS = range(5)
FILTER = 4096
_STRETCH = 256  # expansions between two checkpoints


class Walk(NamedTuple):
    board: np.ndarray  # uint8 by cell
    path: np.ndarray  # int64 [depth, column]
    exits: np.ndarray  # int64 by cell: a bit for each way that the blank can go
    indices: np.ndarray  # int64 by pattern
    on_path: np.ndarray  # int32 by the low bits of a key: how many boards on the path have them
    counts: np.ndarray


@fixed_kernel
def deepen(tiles: Tiles, walk: Walk, until: int) -> int:
    """Begin or carry on, until there have been this many expansions or the path is full."""
    counts, path = walk.counts, walk.path
    if not counts[EXPANDED] and until:
        counts[NEXT_BOUND] = path[0, FIRST_H] = estimate_of(tiles, walk.board)
        if len(tiles.origins):
            path[0, FIRST_H] = pattern_sum(tiles, walk.board, 0, walk.indices)
            path[0, SECOND_H] = pattern_sum(tiles, walk.board, 1, walk.indices)
        path[0, KEY] = key_of(tiles, walk.board)
        walk.on_path[path[0, KEY] & FILTER - 1] = 1
    while counts[EXPANDED] < until and counts[BOUND] < len(path) - 4:
        _advance(tiles, walk, min(counts[EXPANDED] + _STRETCH, until))
        if not path[counts[DEPTH], FIRST_H]:
            return FOUND
        checkpoint(counts[EXPANDED], _STRETCH)
    return PAUSED


@inline
def _advance(tiles: Tiles, walk: Walk, until: int) -> None:
    board, path, counts = walk.board, walk.path, walk.counts
    depth, bound, next_bound = counts[DEPTH], counts[BOUND], counts[NEXT_BOUND]
    expanded, blank, ways = counts[EXPANDED], path[at(depth), BLANK], path[at(depth), WAYS]
    while expanded < until:
        if not ways and rarely(not depth):  # start again with a higher bound
            bound, next_bound, ways, expanded = (
                next_bound,
                NEVER,
                walk.exits[at(blank)],
                expanded + 1,
            )
            if not path[0, FIRST_H] or bound >= len(path) - 4:
                break
        elif not ways:  # back up
            walk.on_path[at(path[at(depth), KEY] & FILTER - 1)] -= 1
            depth -= 1
            blank, ways = _slide(tiles, walk, path[at(depth), BLANK], blank), path[at(depth), WAYS]
        else:
            way, ways = lowest_bit(ways), ways & ways - 1
            cell = wide(tiles.neighbours[at(blank), at(way)])
            tile, first, second = wide(board[at(cell)]), path[at(depth), FIRST_H], 0
            if len(tiles.origins):
                first += _gain(tiles, walk, 0, tile, cell, blank)
                if depth + 1 + first >= next_bound:  # which spares a read from memory
                    continue
                second = path[at(depth), SECOND_H] + _gain(tiles, walk, 1, tile, cell, blank)
            else:
                first += tiles.distances[at(tile), at(blank)] - tiles.distances[at(tile), at(cell)]
                first += (
                    _new_conflicts(tiles, board, way & 1, cell, blank) if len(tiles.homes) else 0
                )
            f = depth + 1 + max(first, second)
            if f > bound:
                next_bound = min(next_bound, f)
                continue
            key = tiles.codes[at(tile), at(cell)] ^ tiles.codes[at(tile), at(blank)]
            key ^= path[at(depth), KEY]
            if rarely(walk.on_path[at(key & FILTER - 1)] != 0) and _is_on_path(path, depth, key):
                continue
            walk.on_path[at(key & FILTER - 1)] += 1
            path[at(depth), WAYS], blank = ways, _slide(tiles, walk, cell, blank)
            depth, expanded, ways = (
                depth + 1,
                expanded + 1,
                walk.exits[at(cell)] & ~(1 << (way ^ 2)),
            )
            path[at(depth), BLANK], path[at(depth), KEY] = cell, key
            path[at(depth), FIRST_H], path[at(depth), SECOND_H] = first, second
            if rarely(not first):
                break
            if len(tiles.origins):
                _prefetch_entries(tiles, walk, blank, ways)
    counts[DEPTH], counts[BOUND], counts[NEXT_BOUND] = depth, bound, next_bound
    counts[EXPANDED], path[at(depth), WAYS] = expanded, ways


@inline
def _shift(tiles: Tiles, view: int, tile: int, cell: int, blank: int) -> int:
    return wide(tiles.weights[view, at(tile), at(blank)]) - tiles.weights[view, at(tile), at(cell)]


@inline
def _gain(tiles: Tiles, walk: Walk, view: int, tile: int, cell: int, blank: int) -> int:
    """Return what sliding a tile from its cell into the blank would add to a view's sum."""
    index = walk.indices[at(tiles.patterns[view, at(tile)])]
    after = tiles.entries[at(index + _shift(tiles, view, tile, cell, blank))]
    return wide(after) - wide(tiles.entries[at(index)])


@inline
def _prefetch_entries(tiles: Tiles, walk: Walk, blank: int, ways: int) -> None:
    for way in range(4):
        cell = select(ways >> way & 1 != 0, wide(tiles.neighbours[at(blank), way]), blank)
        tile = wide(walk.board[at(cell)])
        for view in range(VIEWS):
            index = walk.indices[at(tiles.patterns[view, at(tile)])]
            prefetch(tiles.entries, index + _shift(tiles, view, tile, cell, blank))


@inline
def _slide(tiles: Tiles, walk: Walk, cell: int, blank: int) -> int:
    """Slide the tile in a cell into the blank, and return that cell."""
    tile = wide(walk.board[at(cell)])
    walk.board[at(blank)], walk.board[at(cell)] = tile, tiles.blank
    if len(tiles.origins):
        walk.indices[at(tiles.patterns[0, at(tile)])] += _shift(tiles, 0, tile, cell, blank)
        walk.indices[at(tiles.patterns[1, at(tile)])] += _shift(tiles, 1, tile, cell, blank)
    return cell


@inline
def _new_conflicts(tiles: Tiles, board: np.ndarray, axis: int, cell: int, blank: int) -> int:
    """Only a tile that enters or leaves its own line can change the conflicts, and only there."""
    tile = board[at(cell)]
    line = wide(tiles.homes[at(axis), at(tile)])
    if line != tiles.homes[at(axis), at(cell)] and line != tiles.homes[at(axis), at(blank)]:
        return 0
    before = conflicts(tiles, board, axis, line)
    board[at(blank)], board[at(cell)] = tile, tiles.blank
    after = conflicts(tiles, board, axis, line)
    board[at(blank)], board[at(cell)] = tiles.blank, tile
    return 2 * (after - before)


@inline
def _is_on_path(path: np.ndarray, depth: int, key: int) -> bool:
    while depth >= 0 and path[at(depth), KEY] != key:
        depth -= 1
    return depth >= 0
