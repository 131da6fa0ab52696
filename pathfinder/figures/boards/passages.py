"""A grid's links and fences."""

from collections import Counter
from itertools import chain
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np

from ...grid import Grid
from ...worlds.world import store_of
from ..draw import glyphs
from ..draw.display_list import CENTRE
from ..draw.glyphs import BOLD
from ..draw.line import arc_points, arcs
from ..draw.tiling import Tiling
from ..geometry import Cell, Rect
from .board import Pane
from .marks import paint_outline
from .numerals import brief, exact

MOST_ARCS = 12  # in a pane; more would hide the map, so then only the pointed one is drawn
_LETTERED_FROM, _ARROWS_FROM = 14, 9  # points a cell, where there are many
_MOST_LETTERS = 1000


def _letters(number: int) -> str:
    """Return a label from A to Z, then AA, as a spreadsheet names its columns."""
    return (_letters(number // 26 - 1) if number >= 26 else "") + ascii_uppercase[number % 26]


class _Link(NamedTuple):
    name: str
    tail: Cell
    head: Cell
    cost: float
    cost_back: float | None  # None if it is one-way

    @property
    def price(self) -> str:
        costs = dict.fromkeys(cost for cost in (self.cost, self.cost_back) if cost is not None)
        return " / ".join(map(brief, costs))


class Links:
    """Both ends of one have the same letter. An end that cannot be entered is hollow."""

    def __init__(self, grid: Grid, tiling: Tiling) -> None:
        self.costs = {(a, b): cost for a, b, cost in grid.links}
        pairs: dict[tuple[Cell, Cell], _Link] = {}
        for (a, b), cost in self.costs.items():
            if (b, a) not in pairs:
                pairs[a, b] = _Link(_letters(len(pairs)), a, b, cost, self.costs.get((b, a)))
        self._links = list(pairs.values())
        self._cells = np.reshape(list(pairs), (-1, 2, 2)).astype(int)
        self.ends = tiling.positions(self._cells)  # [link, end, xy]
        self._entered = np.array([(True, link.cost_back is not None) for link in self._links], bool)
        # Ends that share a cell stand in a ring.
        cells = [cell for pair in pairs for cell in pair]
        totals, seen, turns = Counter(cells), Counter[Cell](), []
        for cell in cells:
            seen[cell] += 1
            turns.append(seen[cell] / totals[cell] if totals[cell] > 1 else 0)
        shares = np.reshape(turns, (-1, 2, 1))
        self._aside = np.sin(2 * np.pi * np.add(shares, (0.25, 0))) * (shares > 0)

    def __len__(self) -> int:
        return len(self._links)

    def taken_by(self, path: np.ndarray) -> np.ndarray:
        """Return, for each step of a path, whether it is a link."""
        taken = np.zeros(max(len(path) - 1, 0), bool)
        if self._links and len(taken):
            key = 1, 2**15  # more than any grid's width
            for step in np.flatnonzero(np.isin(path[:-1] @ key, self._cells @ key)).tolist():
                taken[step] = tuple(map(tuple, path[step : step + 2].tolist())) in self.costs
        return taken

    def _at(self, cell: Cell) -> np.ndarray:
        return np.flatnonzero((self._cells == cell).all(axis=2).any(axis=1))

    def describe(self, cell: Cell) -> list[str]:
        def words(link: _Link) -> str:
            other = link.head if cell == link.tail else link.tail
            way = "link" if link.cost_back is not None else "one-way link"
            if (cell, other) not in self.costs:
                return f"{way} {link.name} from {other}"
            return f"{way} {link.name} to {other} costs {exact(self.costs[cell, other])}"

        return [words(self._links[row]) for row in self._at(cell)[:2].tolist()]

    def _in_view(self, pane: Pane) -> tuple[np.ndarray, bool]:
        """Return which ends are in the pane, and whether their links are few."""
        shown = pane.viewport.sees(pane.viewport.centres(self.ends), pane.viewport.scale)
        return shown, int(np.count_nonzero(shown.any(axis=1))) <= MOST_ARCS

    def paint_arcs(self, pane: Pane) -> None:
        shown, are_few = self._in_view(pane)
        if are_few:
            self._paint_arcs(pane, np.flatnonzero(shown.any(axis=1)), 1.3)

    def paint_pointed(self, pane: Pane, cell: Cell) -> None:
        if len(rows := self._at(cell)[:MOST_ARCS]):
            self._paint_arcs(pane, rows, 2.5)
            self._paint_prices(pane, rows)
            self._paint_badges(pane, np.isin(np.indices(self._entered.shape)[0], rows), True)

    def _paint_arcs(self, pane: Pane, rows: np.ndarray, width: float) -> None:
        ends = pane.viewport.centres(self.ends[rows])
        paint_outline(pane, arcs(ends), width, "link")
        one_way = ends[~self._entered[rows, 1]]
        for share in (0.3, 0.7):
            tails, tips = (arc_points(one_way, np.array(at)) for at in (share - 0.01, share))
            pane.painter.arrowheads(tails, tips, 10, "link", 1.8)

    def _paint_prices(self, pane: Pane, rows: np.ndarray) -> None:
        """Paint the costs on the arcs that are long enough to hold them."""
        ends, font = pane.viewport.centres(self.ends[rows]), BOLD._replace(size=11)
        middles, lengths = arc_points(ends, np.array(0.5)), np.hypot(*(ends[:, 1] - ends[:, 0]).T)
        for row, (x, y), length in zip(rows.tolist(), middles.tolist(), lengths, strict=True):
            text = self._links[row].price
            if length > (width := glyphs.width(text, font) + 10) + 2.5 * _badge_size(pane, True):
                pane.painter.box(tag := Rect(x, y, 0, 0).middle(width, 16), "ground", 4)
                pane.painter.box(tag, "link", 4, 1)
                pane.painter.text(text, tag, "link", font, CENTRE)

    def paint_ends(self, pane: Pane) -> None:
        shown, are_few = self._in_view(pane)
        if are_few:
            self._paint_prices(pane, np.flatnonzero(shown.any(axis=1)))
        has_room = pane.viewport.scale >= _LETTERED_FROM and shown.sum() <= _MOST_LETTERS
        self._paint_badges(pane, shown, are_few or has_room)

    def _paint_badges(self, pane: Pane, shown: np.ndarray, lettered: bool) -> None:
        painter, size = pane.painter, _badge_size(pane, lettered)
        beside = -0.27 * pane.is_ranked, 0  # clear of the numbers, the arrow and any unit
        centres = (
            pane.viewport.centres(self.ends[shown] + beside) + 0.45 * size * self._aside[shown]
        )
        entered = self._entered[shown]
        painter.discs(centres, size + 2, "outline")
        painter.discs(centres, size, "link")
        painter.discs(centres[~entered], size - max(size / 6, 2.5), "ground")
        rows = np.nonzero(shown)[0].tolist() if lettered else []
        for row, (x, y), is_solid in zip(rows, centres.tolist(), entered.tolist(), strict=False):
            name = self._links[row].name
            font = BOLD._replace(size=max(round(size * (0.68 if len(name) == 1 else 0.5)), 8))
            painter.text(
                name, Rect(x - 50, y, 100, 0), "ground" if is_solid else "link", font, CENTRE
            )


def _badge_size(pane: Pane, lettered: bool) -> float:
    scale = pane.viewport.scale
    if pane.is_ranked:
        return max(0.28 * scale, 16)
    return min(max(0.85 * scale, 15 if lettered else 5), 18)


class Fences:
    """An arrowhead on a one-way fence points the way in which it can be crossed."""

    def __init__(self, grid: Grid, tiling: Tiling) -> None:
        store = store_of(grid)
        steps = np.fromiter(chain.from_iterable(store.fences), np.int64).reshape(-1, 2)
        cells = store.numbering.nodes(steps.ravel()).reshape(-1, 2, 2)
        # Staggered cells that meet only at a corner are all fenced apart, which needs no line.
        shown = tiling.share_sides(cells[:, 0], cells[:, 1])
        steps, cells, key = steps[shown], cells[shown], (1, 2**32)
        one_way = ~np.isin(steps[:, ::-1] @ key, steps @ key)
        is_first = one_way | (steps[:, 0] < steps[:, 1])  # of a two-way fence's two steps
        self._cells, self._one_way = cells[is_first], one_way[is_first]
        tails, heads = self._cells.swapaxes(0, 1)
        self.sides = tiling.sides(tails, heads).reshape(-1, 2, 2)  # [fence, end, xy]
        self._crossing = tiling.positions(tails) - tiling.positions(heads)

    def __len__(self) -> int:
        return len(self.sides)

    @property
    def pairs(self) -> list[tuple[Cell, Cell]]:
        """Return the cells on either side of each fence that is drawn."""
        return [(tuple(a), tuple(b)) for a, b in self._cells.tolist()]

    @property
    def legend(self) -> dict[str, str]:
        label = "fence (arrow: one-way)" if self._one_way.any() else "fence"
        return {label: "fence"} if self else {}

    def paint(self, pane: Pane) -> None:
        painter, scale, ends = pane.painter, pane.viewport.scale, pane.viewport.centres(self.sides)
        shown, width = pane.viewport.sees(ends[:, 0], 2 * scale), min(max(0.13 * scale, 1.5), 7)
        thin = shown & self._one_way
        if scale >= _ARROWS_FROM:  # a casing, so that it stands out on any colour
            painter.segments(ends[shown & ~thin], width + 2, "ground")
        painter.segments(ends[shown & ~thin], width, "fence")
        painter.segments(ends[thin], max(width / 2, 1), "fence")
        if scale >= _ARROWS_FROM:
            middles, length = ends[thin].mean(axis=1), min(max(0.3 * scale, 5), 16)
            tips = middles + 0.8 * length * pane.viewport.slant.applied(self._crossing[thin])
            painter.arrowheads(middles, tips, length, "fence", max(length / 5, 1.5))
