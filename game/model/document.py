"""The open scene, with its edits and their undoing."""

import itertools
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.figures.boards.grid import GridBoard
from pathfinder.figures.boards.kinds import board_for
from pathfinder.figures.draw.backdrop import backdrop_of
from pathfinder.figures.geometry import Bounds, Cell, Node, enclosing
from pathfinder.formats.generators import GENERATORS
from pathfinder.frames import in_metres
from pathfinder.grid import assembled
from pathfinder.worlds.world import shelve, store_of

from . import blocking, passages
from .passages import Passages

_UNDO_BYTES = 256 * 2**20
_UNDO_STEPS = 500
_LARGE_EDIT = 300_000  # cells; a new grid is then quicker than set_cost
_editions = itertools.count(1)
NEW_GRAPH, NEW_PUZZLE = "New graph", "New puzzle"
_STAND_IN_NAMES = {"", NEW_GRAPH, NEW_PUZZLE, *(kind.capitalize() for kind in GENERATORS)}


class State(NamedTuple):
    scene: pf.Scene
    path: Path | None  # where Save writes
    edition: int  # new with each edit by hand; 0 for a grid that can be generated again
    lineage: int  # the same for a scene that was opened or generated, and for all its edits
    problem: int  # new with each change to the world or its endpoints
    edited: bool = False  # its world or endpoints, by hand, even if that has been saved
    named: bool = False  # by hand

    def saved_as(self, path: Path) -> "State":
        """Return the saved state. An unnamed drawing takes the name of its first file."""
        scene = self.scene
        if not (self.named or self.path or scene.files) and scene.name in _STAND_IN_NAMES:
            scene = replace(scene, name=path.stem)
        if path.resolve() in map(Path.resolve, scene.files[1:]):  # it no longer holds what was read
            scene = replace(scene, files=(path,))
        return self._replace(scene=scene, path=path)


@dataclass
class _Change:
    before: State
    after: State
    bounds: Bounds | None = None  # where the grid was edited in place
    costs: np.ndarray | None = None  # what is not within those bounds now
    passages: Passages = field(default_factory=dict)  # likewise, to be put back from the last

    @property
    def size(self) -> int:
        own = self.before.scene.grid is not self.after.scene.grid
        if (world := self.before.scene.grid) is None:
            return 0
        each = 7 + world.costs.itemsize if isinstance(world, pf.Grid) else 600  # bytes a node
        return each * store_of(world).numbering.count * own + getattr(self.costs, "nbytes", 0)


class Document:
    """Edits between two calls of `commit` undo together."""

    def __init__(self, scene: pf.Scene) -> None:
        self.revision = 0  # changes with every edit
        self._on_board: object = None  # the world that `board` shows
        self.open(scene)
        self.has_scene = False  # the first is a stand-in, and is not shown

    def open(self, scene: pf.Scene, path: Path | None = None, saved: bool = True) -> None:
        edition = next(_editions)
        self._become(State(scene, path, edition, lineage=edition, problem=edition))
        self._committed, self.has_scene = self.state, True
        self.saved_edition = self.state.edition if saved else 0
        self._undo: list[_Change] = []
        self._redo: list[_Change] = []
        self._stroke: tuple[Bounds, np.ndarray] | None = None  # its extent, and the old costs
        self._old_passages: Passages = {}  # of those that have been edited since the last commit

    def _become(self, state: State) -> None:
        self.state = state
        self.revision += 1
        if (subject := self.scene._question[0]) is not self._on_board:
            self._on_board, self.board = subject, board_for(self.scene, backdrop_of(self.scene))

    @property
    def scene(self) -> pf.Scene:
        return self.state.scene

    @property
    def grid(self) -> Any:
        """Return the world: a Grid, a Graph, or None for a puzzle."""
        return self.state.scene.grid

    @property
    def cells(self) -> GridBoard:
        """Return the board, for code that only a grid leads to."""
        assert isinstance(self.board, GridBoard)
        return self.board

    @property
    def blocked(self) -> tuple[Node, ...]:
        """Return the blocked nodes: an option that is edited and undone like the world."""
        return self.scene.options.get("blocked") or ()

    @property
    def unsaved(self) -> bool:
        return self.state.edition not in (self.saved_edition, 0)

    def copy_world(self) -> Callable[[], Any]:
        """Copy the world to be saved, and return a function that assembles it on any thread."""
        world = self.grid
        if self.board.has_cells:
            return partial(assembled, world.costs.copy(), world.hex, world.links, world.fences)
        return lambda: world

    def paint(self, bounds: Bounds, cells: np.ndarray, cost: float, erases: bool = False) -> None:
        """Give a cost to the cells within bounds that are True.

        No wall covers an endpoint or an entity. `erases` also clears them of blocks, links, fences
        and entities. A painted grid loses its recipe, which would no longer make it.
        """
        grid, (left, top, right, bottom) = self.grid, bounds
        before = grid.costs[top:bottom, left:right]
        value = np.uint8(cost) if cost in range(256) else np.float64(cost)
        cells = np.broadcast_to(cells, before.shape)
        after = np.where(cells, value, before)

        def covers(cell: Cell) -> bool:
            x, y = cell
            return left <= x < right and top <= y < bottom and cells[y - top, x - left]

        taken = self.scene.start, *self.scene.goals, *(one["at"] for one in self.scene.entities)
        for x, y in () if cost else filter(covers, taken):
            after[y - top, x - left] = before[y - top, x - left]
        cleared = passages.cleared(grid, covers, self.cells.fences.pairs) if erases else {}
        if is_large := (count := np.count_nonzero(after != before)) > _LARGE_EDIT:
            self.commit()
            costs = grid.costs.astype(after.dtype)
            costs[top:bottom, left:right] = after
            grid = assembled(costs, grid.hex, grid.links, grid.fences)
            for pair, passage in cleared.items():
                passages.put(grid, pair, passage)
            self.edit(grid=grid, recipe=None)
        else:
            self.set_passages(cleared)
        if count and not is_large:
            self._commit_another_grid()
            extent, original = self._stroke or (bounds, grid.costs.copy())
            self._stroke = enclosing(extent, bounds), original
            self._write(bounds, after)
            self.edit(recipe=None)
        if erases:
            self.block(itertools.filterfalse(covers, self.blocked))
            self.cast(one for one in self.scene.entities if not covers(one["at"]))
        if is_large:
            self.commit()

    def _commit_another_grid(self) -> None:
        """Commit a change of grid, as an edit in place is undone on its step's first grid."""
        if self.grid is not self._committed.scene.grid:
            self.commit()

    def _write(self, bounds: Bounds, costs: np.ndarray) -> None:
        left, top, right, bottom = bounds
        y, x = np.nonzero(costs != self.grid.costs[top:bottom, left:right])
        self.grid.set_cost(np.column_stack([x + left, y + top]), costs[y, x])
        self.cells.note_edit(bounds)

    def set_passages(self, changes: Passages) -> None:
        grid = self.grid
        if new := {pair: to for pair, to in changes.items() if to != passages.between(grid, pair)}:
            self._commit_another_grid()
            for pair, old in self._put(new.items()).items():
                self._old_passages.setdefault(pair, old)
            self.edit(recipe=None)

    def _put(self, changes: Iterable[tuple[passages.Pair, passages.Passage]]) -> Passages:
        """Set some passages, and return what was there before."""
        before: Passages = {}
        for pair, passage in changes:
            before[pair] = passages.between(self.grid, pair)
            passages.put(self.grid, pair, passage)
            self.cells.note_passages()
        return before

    def block(self, nodes: Iterable[Node]) -> None:
        """Have these blocked, and no others."""
        if (nodes := tuple(nodes)) != self.blocked:
            self.edit(options=blocking.with_blocked(self.scene.options, nodes))

    def cast(self, entities: Iterable[dict[str, Any]]) -> None:
        """Have these entities, and no others."""
        if (entities := tuple(entities)) != self.scene.entities:
            self.edit(entities=entities)

    def edit(self, **changes: Any) -> None:
        """Change fields of the scene. A new world is given as `grid`."""
        changes.setdefault("challenge", blocking.without_par(self.scene.challenge))
        if "grid" in changes:
            shelve(self.grid)
        scene = replace(self.scene, notes=(), **changes)
        edition = next(_editions)
        self._become(
            self.state._replace(scene=scene, edition=edition, problem=edition, edited=True)
        )

    def reword(self, **changes: str) -> None:
        """Change the `name` or the `description`, as a step of its own."""
        if any(getattr(self.scene, field) != text for field, text in changes.items()):
            self.commit()
            scene = replace(self.scene, **changes)  # type: ignore[arg-type]
            named = self.state.named or "name" in changes
            self._become(self.state._replace(scene=scene, edition=next(_editions), named=named))
            self.commit()

    def move(self, endpoint: int, node: Node, walls_too: bool = False) -> None:
        """Move the start, which is endpoint 0, or a goal, to a free node that has no endpoint.

        `walls_too` lets a goal stand on a wall.
        """
        ends = [self.scene.start, *self.scene.goals]
        if endpoint < len(ends) and self._can_take_endpoint(node, walls_too and endpoint > 0):
            ends[endpoint] = node
            player = {"kind": "player", "at": self.scene.start}  # who goes with the start
            cast = (one | {"at": ends[0]} if one == player else one for one in self.scene.entities)
            self.edit(start=ends[0], goal=ends[1:], entities=tuple(cast))

    def toggle_goal(self, node: Node, walls_too: bool = False) -> None:
        goals = self.scene.goals
        if self._can_take_endpoint(node, walls_too):
            self.edit(goal=[*goals, node])
        elif node in goals and len(goals) > 1:
            self.edit(goal=[goal for goal in goals if goal != node])

    def _can_take_endpoint(self, node: Node, walls_too: bool) -> bool:
        taken = node == self.scene.start or node in self.scene.goals
        return self.board.contains(node) and not taken and (walls_too or self.board.is_free(node))

    def replace(self, scene: pf.Scene) -> None:
        """Swap in a generated scene. It can be made again, so by itself it needs no saving."""
        if self.state.edition:
            self.commit()
        shelve(self.grid)
        lineage = next(_editions)
        self._become(State(scene, None, 0, lineage, problem=lineage))

    def resize(self, width: int, height: int) -> None:
        """Crop or extend the grid as it was at the last commit, keeping the endpoints on it."""
        scene = self._committed.scene
        old, frame = scene.grid, in_metres(scene.frame)
        kept = old.costs[:height, :width]
        costs = np.ones((height, width), kept.dtype)
        costs[: kept.shape[0], : kept.shape[1]] = kept
        were = np.array([scene.start, *scene.goals])
        ends = np.minimum(were, (width - 1, height - 1))
        x, y = ends[(ends != were).any(axis=1)].T
        costs[y, x] = np.where(costs[y, x], costs[y, x], 1)
        grid = assembled(costs, old.hex, old.links, old.fences)
        if frame:  # it is measured from the bottom row, and every cell keeps its place in metres
            corners = frame.to_metres([(0, height - 1), (0, frame.rows - 1)])
            left, low = (frame.origin[:2] + corners[0] - corners[1]).round(9).tolist()
            frame = replace(frame, origin=(left, low, frame.origin[2]), rows=height)
        fields = blocking.cropped(scene, grid)
        fields["_art"] = scene._art if costs.shape == old.costs.shape else None
        self.edit(grid=grid, start=ends[0], goal=ends[1:], recipe=None, frame=frame, **fields)

    def commit(self) -> None:
        if self.state is self._committed:
            return
        change = _Change(self._committed, self.state, passages=self._old_passages)
        if self._stroke:
            change.bounds, original = self._stroke
            left, top, right, bottom = change.bounds
            change.costs = original[top:bottom, left:right].copy()
        self._committed, self._stroke, self._redo = self.state, None, []
        self._old_passages = {}
        self._undo.append(change)
        sizes = itertools.accumulate(change.size for change in reversed(self._undo))
        del self._undo[: -min(max(sum(size <= _UNDO_BYTES for size in sizes), 1), _UNDO_STEPS)]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo) or self.state is not self._committed

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        self.commit()
        self._travel(self._undo, self._redo)

    def undo_to(self, problem: int | None) -> bool:
        """Take back every edit since the world was that problem. Says whether it could."""
        self.commit()
        if not any(change.before.problem == problem for change in self._undo):
            return False
        while self.state.problem != problem:
            self.undo()
        return True

    def redo(self) -> None:
        self.commit()
        self._travel(self._redo, self._undo)

    def _travel(self, source: list[_Change], target: list[_Change]) -> None:
        if not source:
            return
        change = source.pop()
        if change.before.scene.grid is not self.grid:
            shelve(self.grid)
        self._become(change.before)
        self._committed = self.state
        costs = None
        if change.bounds and change.costs is not None:
            left, top, right, bottom = change.bounds
            costs = self.grid.costs[top:bottom, left:right].copy()
            self._write(change.bounds, change.costs)
        replaced = self._put(reversed(change.passages.items()))
        target.append(_Change(change.after, change.before, change.bounds, costs, replaced))

    def note_saved(self, state: State, path: Path) -> None:
        """Note that `state` is in `path`, the new home of every state that shared its own."""

        def moved(other: State) -> State:
            same = other.path == state.path and (other.path or other.lineage == state.lineage)
            return other.saved_as(path) if same else other

        self.commit()
        for change in self._undo + self._redo:
            change.before, change.after = moved(change.before), moved(change.after)
        self.state = self._committed = moved(self.state)
        self.saved_edition = state.edition
