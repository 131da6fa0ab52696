"""The links and fences between pairs of cells, as values that can be set and put back."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.figures.draw.tiling import tiling_for
from pathfinder.figures.geometry import Cell
from pathfinder.worlds.world import store_of

Pair = tuple[Cell, Cell]


class Passage(NamedTuple):
    """Each part is for the step from the first cell to the second, and then for the step back."""

    links: tuple[float | None, float | None] = None, None  # their costs
    fences: tuple[bool, bool] = False, False


Passages = dict[Pair, Passage]


def between(grid: pf.Grid, pair: Pair) -> Passage:
    store = store_of(grid)
    a, b = (store.numbering.index(cell, "cell") for cell in pair)
    links = store.links.get((a, b)), store.links.get((b, a))
    return Passage(links, ((a, b) in store.fences, (b, a) in store.fences))


def put(grid: pf.Grid, pair: Pair, passage: Passage) -> None:
    grid.unlink(*pair)
    grid.unfence(*pair)
    for (a, b), cost, is_fenced in zip((pair, pair[::-1]), *passage, strict=True):
        if cost is not None:
            grid.link(a, b, cost, one_way=True)
        if is_fenced:
            grid.fence(a, b, one_way=True)


def cleared(grid: pf.Grid, covers: Callable[[Cell], bool], fences: Iterable[Pair] = ()) -> Passages:
    """Return them without the links that end on some cells, or the fences among those."""
    changes: Passages = {}

    def clear(a: Cell, b: Cell, **part: Any) -> None:
        pair = min(a, b), max(a, b)
        changes[pair] = changes.get(pair, between(grid, pair))._replace(**part)

    for a, b, _ in grid.links:
        if covers(a) or covers(b):
            clear(a, b, links=Passage().links)
    for a, b in fences:
        if covers(a) and covers(b):
            clear(a, b, fences=Passage().fences)
    return changes


def fences_that_fit(grid: pf.Grid, layout: str | None) -> list[Pair]:
    """Return the fences whose cells would still share a side in another layout."""
    fences = grid.fences
    tails, heads = np.array(fences, int).reshape(-1, 2, 2).swapaxes(0, 1)
    fit = tiling_for(layout).share_sides(tails, heads)
    return [fence for fence, fits in zip(fences, fit, strict=True) if fits]
