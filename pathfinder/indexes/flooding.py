"""Runs the whole-grid Dijkstra kernel."""

import numpy as np

from ..kernels import field
from ..kernels.board import DIAGONAL, FRACTION_BITS, Board
from ..kernels.field import Field, Metric

TO_SOURCES = Metric(FRACTION_BITS, DIAGONAL, outward=False)


def flood(board: Board, sources: np.ndarray, metric: Metric = TO_SOURCES) -> Field:
    """Every cell's distance to the nearest of these distinct cells. Walls are ignored."""
    sources = sources[board.costs[sources] != 0].astype(np.int64)
    cells = len(board.costs)
    filled = Field(np.empty(cells, np.int64), np.empty(cells, np.uint8), np.empty(cells, np.int32))
    room = field.RING + len(sources) + cells // 8
    while (reached := field.flood(board, metric, sources, filled, np.empty(room, np.int64))) < 0:
        room *= 4
    return filled._replace(order=filled.order[:reached])


def true_distances(board: Board, filled: Field) -> np.ndarray:
    """float64 by cell, summed with the true √2; infinite where there is no path."""
    distances = np.full(len(board.costs), np.inf)
    field.true_distances(board, filled, distances)
    return distances
