"""Moves units onto spots when it does not matter which takes which.

That problem is easy where the usual one is hard. On a tree, the units and spots in a branch fix how
many must cross the edge to it, and in which direction. Nobody ever has to overtake.
"""

from collections import Counter, defaultdict
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.figures.geometry import Cell
from pathfinder.jit import poll

Flows = dict[Cell, Counter[Cell]]  # how many units have yet to step from a cell to each other one


def plan_unlabelled(grid: pf.Grid, root: Cell, places: np.ndarray, spots: np.ndarray) -> np.ndarray:
    """Return [step, unit, xy] along shortest ways to `root`, even backwards over one-way steps."""
    cells, ends = ([(x, y) for x, y in rows.tolist()] for rows in (places, spots))
    flows = _flows(pf.distance_field(grid, root), root, cells, ends)
    steps = [places]
    while flows:
        poll()
        _advance(cells, flows)
        steps.append(np.array(cells, np.int32))
    return np.array(steps)


def _flows(field: Any, root: Cell, places: list[Cell], spots: list[Cell]) -> Flows:
    parents: dict[Cell, Cell] = {}
    for cell in (*places, *spots):
        while cell != root and cell not in parents:
            parents[cell] = field.next_step(cell) or root
            cell = parents[cell]
    surplus, flows = Counter(places), defaultdict[Cell, Counter[Cell]](Counter)
    surplus.subtract(spots)
    for cell in sorted(parents, key=lambda cell: -field.distance[cell[::-1]]):
        parent = parents[cell]
        surplus[parent] += surplus[cell]
        if surplus[cell]:
            tail, head = (cell, parent) if surplus[cell] > 0 else (parent, cell)
            flows[tail][head] = abs(surplus[cell])
    return dict(flows)


def _advance(cells: list[Cell], flows: Flows) -> None:
    """Move the units by one step, in which a unit may take the cell that another has just left."""
    taken, moved = set(cells), set()
    behind = defaultdict[Cell, list[int]](list)  # the units that wait for each cell
    ready = [unit for unit, cell in enumerate(cells) if cell in flows]
    while ready:
        if (unit := ready.pop()) in moved:
            continue
        ways = flows[here := cells[unit]]
        if not (free := [cell for cell in ways if cell not in taken]):
            for cell in ways:
                behind[cell].append(unit)
            continue
        cells[unit] = there = max(free, key=ways.__getitem__)
        taken ^= {here, there}
        moved.add(unit)
        ready += behind.pop(here, ())
        ways -= Counter([there])
        if not ways:
            del flows[here]
