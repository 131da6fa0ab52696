"""Answers "what did the search know at this step?" from its log of pushes."""

from typing import NamedTuple

import numpy as np

from ..jit import at, checkpoint, inline, kernel, wide
from . import heap
from .aim import Aim, estimate, priority
from .board import NEVER, Board

OLDEST, NEWEST, LEAST, LEAST_THEN_NEWEST = range(4)  # what a frontier gives up first
BLOCK = 256
FOREVER = 2**31 - 1


class History(NamedTuple):
    board: Board
    aim: Aim
    rule: int
    log: np.ndarray
    first: np.ndarray  # by cell: its first push, or -1
    following: np.ndarray  # by push: the cell's next push, or -1
    ends: np.ndarray  # by push: the step at which it is replaced or expanded
    blocks: np.ndarray  # by BLOCK of pushes: the latest end and the least priority


@inline
def _rank(history: History, push: int) -> heap.Entry:
    """The push as a heap entry, so that `heap.precedes` gives the frontier's order."""
    if history.rule == OLDEST:
        return push, 0, 0
    if history.rule == NEWEST:
        return -push, 0, 0
    g, cell = history.log[at(push)]["g"], wide(history.log[at(push)]["cell"])
    f = priority(history.aim, g, estimate(history.board, history.aim, cell))
    return f, g if history.rule == LEAST else push, cell


@kernel
def link(history: History, expanded_at: np.ndarray, reached: np.ndarray) -> None:
    """Fill in the history's indexes, and count in `reached` the new cells of each step."""
    log, first = history.log, history.first
    for push in range(len(log)):
        checkpoint(push)
        first[log[push]["cell"]], reached[log[push]["step"]] = -1, 0
    for push in range(len(log) - 1, -1, -1):
        checkpoint(push)
        cell = log[push]["cell"]
        later = first[cell]
        history.following[push], first[cell] = later, push
        reached[log[push]["step"]] += 1
        if later >= 0:
            reached[log[later]["step"]] -= 1
        end = log[later]["step"] if later >= 0 else expanded_at[cell]
        history.ends[push] = end
        block = push // BLOCK
        history.blocks[block, 0] = max(history.blocks[block, 0], end)
        history.blocks[block, 1] = min(history.blocks[block, 1], _rank(history, push)[0])


@inline
def _push_at(history: History, cell: int, step: int) -> int:
    found, push = -1, wide(history.first[at(cell)])
    while push >= 0 and history.log[at(push)]["step"] <= step:
        found, push = push, wide(history.following[at(push)])
    return found


@kernel
def pushes_at(history: History, step: int, cells: np.ndarray, pushes: np.ndarray) -> None:
    """Each cell's latest push up to this step, or -1."""
    for index in range(len(cells)):
        checkpoint(index)
        pushes[index] = _push_at(history, cells[index], step)


@kernel
def ancestors(history: History, step: int, cell: int, cells: np.ndarray) -> int:
    """Write a reached cell, its parent and so on, as many as fit. Returns how many."""
    count = 0
    while cell and count < len(cells):
        cells[count] = cell
        cell = wide(history.log[at(_push_at(history, cell, step))]["parent"])
        count += 1
        checkpoint(count)
    return count


@kernel
def leading(history: History, step: int, kept: np.ndarray, cells: np.ndarray) -> None:
    """Fill `cells` with the head of the frontier, in order. The frontier has at least as many.

    `kept` is a heap of negated ranks, so its first entry is the worst of the best so far.
    """
    log, size, worst = history.log, 0, NEVER
    for block in range(len(history.blocks) - 1, -1, -1):
        if history.blocks[block, 0] <= step or history.blocks[block, 1] > worst:
            continue
        if log[block * BLOCK]["step"] > step:
            continue
        for push in range(min(len(log), (block + 1) * BLOCK) - 1, block * BLOCK - 1, -1):
            checkpoint(push + 1)
            if log[at(push)]["step"] <= step < history.ends[at(push)]:
                f, tie, _ = _rank(history, push)
                if f > worst:
                    continue
                size = heap.push(kept, size, (-f, -tie, -wide(log[at(push)]["cell"])))
                if size > len(cells):
                    heap.pop(kept, size)
                    size, worst = size - 1, -kept[0]
    for index in range(size - 1, -1, -1):
        cells[index] = -heap.pop(kept, index + 1)[2]
