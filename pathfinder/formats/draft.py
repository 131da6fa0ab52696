"""What a reader is asked for, and what it hands back before any gaps are filled."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import quoted
from ..grid import Grid
from ..indexes.regions import largest_region
from ..query import Movement, check_movement
from ..scene import Scene, Subject, WorldFrame
from ..worlds.world import store_of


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
    grid: Any  # a Grid or a Graph
    start: Any = None
    goals: Any = None  # a list
    name: str | None = None
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    compare: tuple[dict[str, Any], ...] = ()
    stops: tuple[dict[str, Any], ...] = ()
    frame: WorldFrame | None = None
    notes: tuple[str, ...] = ()
    recipe: dict[str, Any] | None = None
    files: tuple[Path, ...] = ()
    _comments: tuple[Any, ...] = ()
    _legend: dict[str, int] = field(default_factory=dict)
    _subject: Subject | None = None

    def finish(self) -> Scene:
        details = dict(vars(self))
        grid, start, goals = details.pop("grid"), details.pop("start"), details.pop("goals")
        if start is None or goals is None:
            chosen = []
            # What 4 moves connect, every movement does.
            movement = check_movement(unit_size=self.options.get("unit_size", 1))
            with store_of(grid).hold(movement) as snapshot:
                farthest = partial(_farthest, snapshot, movement)
                if start is None:
                    start = farthest(farthest(None, False) if goals is None else goals, False)
                    chosen.append(f"start {quoted(start)}")
                if goals is None:
                    goals = farthest(start, True)
                    chosen.append(f"goal {quoted(goals)}")
            why = "The file has no endpoints" if len(chosen) == 2 else "One endpoint is missing"
            note = f"{why}; chose {' and '.join(chosen)}, connected and far apart."
            is_solid = isinstance(grid, Grid) and not grid.costs.any()
            details["notes"] += ("Every cell is a wall." if is_solid else note,)
        return Scene(grid, start, goals, **details)


def _farthest(snapshot: Any, movement: Movement, nodes: Any, outward: bool) -> Any:
    """The node with the longest way to these, or from them; without any, to the largest region."""
    numbering = snapshot.numbering
    sources = np.empty(0, int) if nodes is None else np.unique(numbering.indices(nodes, "endpoint"))
    if not snapshot.is_open(sources).any():
        sources = largest_region(snapshot, movement)[:1]
    return numbering.node(snapshot.farthest(movement, sources, outward)) if len(sources) else (0, 0)
