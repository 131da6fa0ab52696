"""What a reader is asked for, and what it hands back before any gaps are filled."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from ..grid import Grid, placements
from ..indexes.flooding import flood
from ..indexes.regions import largest_region
from ..query import check_rule
from ..scene import Scene, WorldFrame
from ..worlds.cells import Cell


@dataclass
class Request:
    """`load`'s arguments. A reader takes those that it understands; any left over are refused."""

    settings: dict[str, Any]
    read: Callable[[Path, "Request"], "Draft"]  # for a scene's `file:`
    chain: tuple[Path, ...] = ()  # the files being read, outermost first

    def take(self, name: str, default: Any = None) -> Any:
        return self.settings.pop(name, default)


@dataclass
class Draft:
    grid: Grid
    start: Cell | None = None
    goals: list[Cell] | None = None
    name: str | None = None
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    compare: tuple[dict[str, Any], ...] = ()
    frame: WorldFrame | None = None
    notes: tuple[str, ...] = ()
    recipe: dict[str, Any] | None = None
    files: tuple[Path, ...] = ()
    _comments: tuple[Any, ...] = ()
    _legend: dict[str, int] = field(default_factory=dict)

    def finish(self) -> Scene:
        details = dict(vars(self))
        grid, start, goals = details.pop("grid"), details.pop("start"), details.pop("goals")
        if start is None or goals is None:
            chosen = []
            if start is None:
                start = self._farthest_from(self._farthest_from(None) if goals is None else goals)
                chosen.append(f"start {start}")
            if goals is None:
                goals = self._farthest_from(start)
                chosen.append(f"goal {goals}")
            why = "The file has no endpoints" if len(chosen) == 2 else "One endpoint is missing"
            note = f"{why}; chose {' and '.join(chosen)}, connected and far apart."
            details["notes"] += (note if grid.costs.any() else "Every cell is a wall.",)
        return Scene(grid, start, goals, **details)

    def _farthest_from(self, cells: Any) -> Cell:
        """The last cell that a flood from these reaches; without any, one in the largest region."""
        grid = placements(self.grid, self.options.get("unit_size", 1))
        layout, shape = grid._layout, grid._shape
        rule = check_rule(4, "avoid")  # what 4 moves connect, every rule does
        sources = np.empty(0, int) if cells is None else np.unique(shape.indices(cells, "endpoint"))
        if not layout.costs[sources].any():
            sources = largest_region(layout.regions(rule), layout.costs)[:1]
        if not len(sources):
            return 0, 0
        return shape.cell(flood(layout.board(rule), sources).order[-1])
