"""What a reader is asked for, and what it hands back before any gaps are filled."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ..errors import InputError, quoted
from ..frames import PixelFrame, WorldFrame, in_metres
from ..grid import Grid, assembled
from ..indexes.regions import largest_region
from ..query import Movement, check_movement, walking_options
from ..scene import Choices, Provenance, Scene, Subject
from ..worlds.agent_ends import Agents
from ..worlds.cells import Cell
from ..worlds.floods import farthest
from ..worlds.nodes import Nodes
from ..worlds.world import store_of
from .ambiguity import AmbiguityError, Reading
from .art import Art

ZERO_IS_WALL = Reading("0 as a wall", {"walls": ["0"]})
THIN_WALLS = ("fence", "wall", "open")  # what the setting of that name may make of them
NEAREST_DOT = (
    "Every dot of food is a goal, so a search goes to the nearest; --goal names one, and "
    "--visit all asks for them all."
)
FENCED = (
    "Lines and thin shapes that stand between free cells became fences. Add --thin-walls wall to "
    "block whole cells, or --thin-walls open to leave them out."
)


@dataclass
class Request:
    """`load`'s arguments. A reader takes those that it understands; any left over are refused."""

    settings: dict[str, Any]
    read: Callable[[Path, "Request"], "Draft"]  # for a scene's `file:`
    chain: tuple[Path, ...] = ()  # the files being read, outermost first
    endpoint: object = None  # the user's start, or else goal: a cell or a node, as it was written
    counts_characters: bool = False  # a scene names cells, so a maze of lines must keep its size

    def take(self, name: str, default: Any = None) -> Any:
        return self.settings.pop(name, default)


def names_of(walls: Any) -> tuple[str, ...] | None:
    """Return the setting `walls` as every reader gets it: one or more texts."""
    several = walls if isinstance(walls, list | tuple | set | np.ndarray) else [walls]
    return None if walls is None else tuple(map(str, several)) or None


def thickened(costs: np.ndarray, steps: np.ndarray) -> np.ndarray:
    """Put a wall in place of each fence: the lower of its two cells, or else the right one."""
    costs, is_later = costs.copy(), (steps[:, 1] - steps[:, 0]) @ (1, 2) > 0
    x, y = np.where(is_later[:, None], steps[:, 1], steps[:, 0]).T
    costs[y, x] = 0
    return costs


class Openings(NamedTuple):
    """The two gaps in a maze's outer wall."""

    way_in: Cell
    way_out: Cell
    outside: tuple[Cell, ...]  # the cells in front of the way in, if the maze has a margin


@dataclass
class Draft:
    grid: Any  # a Grid or a Graph, or None for a puzzle
    start: Any = None
    goals: Any = None  # a list
    name: str | None = None
    description: str = ""
    options: dict[str, Any] = field(default_factory=dict)
    compare: tuple[dict[str, Any], ...] = ()
    stops: tuple[dict[str, Any], ...] = ()
    range: float | None = None
    agents: Agents = ()
    entities: tuple[dict[str, Any], ...] = ()
    challenge: dict[str, Any] | None = None
    frame: WorldFrame | PixelFrame | None = None
    notes: tuple[str, ...] = ()
    recipe: dict[str, Any] | None = None
    files: tuple[Path, ...] = ()
    openings: Openings | None = None
    if_zero_is_free: tuple[Reading, ...] = ()  # other readings of a table whose 0 became walls
    _puzzle: Any = None
    _comments: tuple[Any, ...] = ()
    _legend: dict[str, float] = field(default_factory=dict)
    _subject: Subject | None = None
    _art: Art | None = None
    _provenance: Provenance = field(default_factory=Provenance)
    _choices: Choices = field(default_factory=Choices)
    _endpoint_notes: tuple[str, ...] = ()
    _picked_ends: tuple[Any, ...] = ()

    def note_endpoints(self, note: str) -> None:
        """Add a note that is of no use to a command that has endpoints of its own."""
        self.notes += (note,)
        self._endpoint_notes += (note,)

    def lay_out_as(self, layout: str) -> None:
        """Make its cells hexes."""
        if not isinstance(grid := self.grid, Grid):
            raise InputError("hex applies only to grids; leave it out")
        if in_metres(self.frame):
            raise InputError("this map's cells are squares, measured in metres; leave out hex")
        self.grid = assembled(grid.costs, layout, grid.links, grid.fences)
        self._art, self.frame = (self._art, self.frame) if layout == grid.hex else (None, None)
        self.options.pop("moves", None)  # the default of a format for squares
        self.recipe = self.recipe and self.recipe | {"hex": self.grid.hex}

    def finish(self) -> Scene:
        if self.grid is None:
            self._place_puzzle()
        else:
            self._fill_gaps()
        details = {part.name: getattr(self, part.name) for part in fields(Scene)[3:]}
        return Scene(self.grid, self.start, self.goals, **details)

    def _place_puzzle(self) -> None:
        ends = {"start": self.start, "goal": self.goals}
        if ends := {what: state for what, state in ends.items() if state is not None}:
            self._puzzle = type(self._puzzle)(**self._puzzle.settings | ends)

    def _fill_gaps(self) -> None:
        for start, goal in self.agents[:1]:
            self.start = start if self.start is None else self.start
            self.goals = [goal] if self.goals is None else self.goals
        if self.if_zero_is_free:
            self._check_zeros()
        if self.start is None or self.goals is None:
            self._choose_endpoints()
        self.options = with_blocked_listed(self.grid, self.options)
        if self.options.get("visit") == "all":
            self.notes = tuple(note for note in self.notes if note != NEAREST_DOT)

    def _check_zeros(self) -> None:
        """0 is a wall, as in the files that we save, unless the endpoints speak against that."""
        numbering, on_walls = store_of(self.grid).numbering, []
        for what, nodes in (("start", self.start), ("goal", self.goals)):
            if nodes is not None:
                cells = map(numbering.node, numbering.indices(nodes, what))
                on_walls.append(any(not self.grid.costs[y, x] for x, y in cells))
        if on_walls and all(on_walls):
            which = "both endpoints are" if len(on_walls) == 2 else "the endpoint is"
            raise AmbiguityError(
                f"0 is a wall, but {which} on 0", [*self.if_zero_is_free, ZERO_IS_WALL]
            )
        costs = self.grid.costs
        if any(on_walls) or (not on_walls and ((costs == 0) | (costs == costs.max())).all()):
            flags = self.if_zero_is_free[0].flags
            self.notes += (f"0 is a wall; with {flags} it is a free cell.",)

    def _choose_endpoints(self) -> None:
        # What 4 moves connect, every movement does.
        movement = check_movement(**walking_options(self.options) | {"moves": 4})
        with store_of(self.grid).hold(movement) as snapshot:
            if self.start is self.goals is None and self._use_openings(snapshot):
                return
            far_from, chosen = partial(_farthest, snapshot, movement), []
            if self.start is None:
                goals = far_from(None, False) if self.goals is None else self.goals
                self.start = far_from(goals, False)
                self._picked_ends += (self.start,)
                chosen.append(f"start {quoted(self.start)}")
            if self.goals is None:
                self.goals = far_from(self.start, True)
                self._picked_ends += (self.goals,)
                chosen.append(f"goal {quoted(self.goals)}")
        why = "The file has no endpoints" if len(chosen) == 2 else "One endpoint is missing"
        if isinstance(self.grid, Grid) and not self.grid.costs.any():
            self.notes += ("Every cell is a wall.",)
        else:
            self.note_endpoints(f"{why}; chose {' and '.join(chosen)}, connected and far apart.")

    def _use_openings(self, snapshot: Any) -> bool:
        """Unless the unit is too large to stand in them."""
        if not (openings := self.openings):
            return False
        if not snapshot.is_open(snapshot.numbering.indices(openings[:2], "opening")).all():
            return False
        self.start, self.goals = openings.way_in, [openings.way_out]
        note = (
            f"The file has no endpoints; chose the openings in its border, start {self.start} and "
            f"goal {openings.way_out}. --start and --goal change them."
        )
        if openings.outside:
            self.options["blocked"] = (*self.options.get("blocked", ()), *openings.outside)
            note += " The cells outside the start are blocked, so that paths go through the maze."
        self.note_endpoints(note)
        return True


def assumptions(scene: Scene) -> list[str]:
    """Return its notes, but for those on its endpoints, each after the name of its file."""
    notes = (note for note in scene.notes if note not in scene._endpoint_notes)
    return [f"{scene.files[0].name}: {note}" for note in notes]


def with_blocked_listed(world: Any, options: dict[str, Any]) -> dict[str, Any]:
    """Check any blocked nodes, and make them a tuple of the world's own nodes."""
    if (blocked := options.get("blocked")) is None:
        return options
    if world is None:
        raise InputError("blocked is for grids and graphs, and this is a puzzle; leave it out")
    numbering = store_of(world).numbering
    nodes = map(numbering.node, numbering.indices(blocked, "blocked node"))
    return options | {"blocked": Nodes(dict.fromkeys(nodes))}


def _farthest(snapshot: Any, movement: Movement, nodes: Any, outward: bool) -> Any:
    """Return the node with the longest way to these, or from them; without any, to the largest
    region.
    """
    numbering = snapshot.numbering
    sources = np.empty(0, int) if nodes is None else np.unique(numbering.indices(nodes, "endpoint"))
    if not snapshot.is_open(sources).any():
        sources = largest_region(snapshot, movement)[:1]
    moves = snapshot.expander(movement)
    if not len(sources):
        return 0, 0
    return numbering.node(farthest(snapshot, moves if outward else moves.reversed(), sources))
