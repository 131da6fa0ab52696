"""What a reader is asked for, and what it hands back before any gaps are filled."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from ..errors import InputError, quoted
from ..grid import Grid, assembled
from ..indexes.regions import largest_region
from ..query import Movement, check_movement, walking_options
from ..scene import Choices, Scene, Subject, WorldFrame
from ..worlds.world import store_of
from .art import Art


@dataclass
class Request:
    """`load`'s arguments. A reader takes those that it understands; any left over are refused."""

    settings: dict[str, Any]
    read: Callable[[Path, "Request"], "Draft"]  # for a scene's `file:`
    chain: tuple[Path, ...] = ()  # the files being read, outermost first

    def take(self, name: str, default: Any = None) -> Any:
        return self.settings.pop(name, default)


def names_of(walls: Any) -> tuple[str, ...] | None:
    """The setting `walls` as every reader gets it: one or more texts."""
    several = walls if isinstance(walls, list | tuple | set | np.ndarray) else [walls]
    return None if walls is None else tuple(map(str, several)) or None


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
    range: float | None = None
    frame: WorldFrame | None = None
    notes: tuple[str, ...] = ()
    recipe: dict[str, Any] | None = None
    files: tuple[Path, ...] = ()
    _comments: tuple[Any, ...] = ()
    _legend: dict[str, float] = field(default_factory=dict)
    _subject: Subject | None = None
    _art: Art | None = None
    _choices: Choices = field(default_factory=Choices)

    def lay_out_as(self, layout: str) -> None:
        """Make its cells hexes."""
        if not isinstance(grid := self.grid, Grid):
            raise InputError("hex applies only to grids; leave it out")
        if self.frame:
            raise InputError("this map's cells are squares, measured in metres; leave out hex")
        self.grid = assembled(grid.costs, layout, grid.links, grid.fences)
        self._art = self._art if layout == grid.hex else None
        self.options.pop("moves", None)  # the default of a format for squares
        self.recipe = self.recipe and self.recipe | {"hex": self.grid.hex}

    def finish(self) -> Scene:
        self.options = with_blocked_listed(self.grid, self.options)
        details = dict(vars(self))
        grid, start, goals = details.pop("grid"), details.pop("start"), details.pop("goals")
        if start is None or goals is None:
            chosen = []
            # What 4 moves connect, every movement does.
            movement = check_movement(**walking_options(self.options) | {"moves": 4})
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


def with_blocked_listed(world: Any, options: dict[str, Any]) -> dict[str, Any]:
    """With any blocked nodes checked, and as a tuple of the world's own nodes."""
    if (blocked := options.get("blocked")) is None:
        return options
    numbering = store_of(world).numbering
    nodes = map(numbering.node, numbering.indices(blocked, "blocked node"))
    return options | {"blocked": tuple(dict.fromkeys(nodes))}


def _farthest(snapshot: Any, movement: Movement, nodes: Any, outward: bool) -> Any:
    """The node with the longest way to these, or from them; without any, to the largest region."""
    numbering = snapshot.numbering
    sources = np.empty(0, int) if nodes is None else np.unique(numbering.indices(nodes, "endpoint"))
    if not snapshot.is_open(sources).any():
        sources = largest_region(snapshot, movement)[:1]
    return numbering.node(snapshot.farthest(movement, sources, outward)) if len(sources) else (0, 0)
