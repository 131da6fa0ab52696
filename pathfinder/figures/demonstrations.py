"""Two uses of search, as marks and sentences: DFS carves a maze, and BFS routes wires."""

from collections.abc import Sequence
from itertools import cycle, pairwise
from typing import Any

import numpy as np

from ..doors import barred
from ..errors import InputError
from ..graph import Graph
from ..grid import Grid
from ..kernels.history import FOREVER
from ..scene import Scene
from ..searching.single import search
from ..wording import counted
from .boards.marks import crosses
from .draw.tiling import tiling_for
from .geometry import Cell
from .timed_marks import Marks, marks
from .walks import ALARM, Walk, walled

_MOST_CELLS, _MOST_WIRES = 201**2, 40
WIRE_ROLES = "red_key", "blue_key", "green_key", "yellow_key", "fence", "link"


def _small_grid(scene: Scene, options: dict[str, Any], what: str) -> Grid:
    if (grid := walled(scene, barred(options))).costs.size > _MOST_CELLS:
        raise InputError(f"{what} can have {_MOST_CELLS:,} cells; use a smaller map")
    return grid


def _between(a: Cell, b: Cell) -> Cell:
    return (a[0] + b[0]) // 2, (a[1] + b[1]) // 2


def _rooms(grid: Grid, start: Cell, seed: int) -> Graph:
    """Return every second cell, joined to its neighbours in a random order."""
    is_free = grid.costs > 0
    cells = [
        (x, y)
        for y, x in np.argwhere(is_free).tolist()
        if (x - start[0]) % 2 == (y - start[1]) % 2 == 0
    ]
    rooms, fences = set(cells), set(grid.fences)

    def is_clear(a: Cell, b: Cell) -> bool:
        door = _between(a, b)
        sides = (a, door), (door, a), (door, b), (b, door)
        return b in rooms and bool(is_free[door[::-1]]) and fences.isdisjoint(sides)

    edges = [
        (a, b, 1) for a in cells for b in ((a[0] + 2, a[1]), (a[0], a[1] + 2)) if is_clear(a, b)
    ]
    order = np.argsort(np.random.PCG64(seed).random_raw(len(edges)))
    return Graph([edges[index] for index in order], {cell: cell for cell in (start, *cells)})


def of_carving(scene: Scene, options: dict[str, Any], seed: int = 0) -> Walk:
    """Each step goes into a new room, or back out of one."""
    if (grid := _small_grid(scene, options, "a maze that is carved")).hex:
        raise InputError("a maze is carved in squares, and these are hexes; use another map")
    start, result = scene.start, search(_rooms(grid, scene.start, seed), scene.start, None, "dfs")
    forest, parent = result.forest, result.parent
    assert forest
    last = forest.finished[start] - 1  # the step after it has come back to the start
    rooms = [room for room, time in forest.discovered.items() if time <= last][1:]
    dug_at, places = np.full(grid.costs.shape, FOREVER), [start] * (last + 1)
    dug_at[start[::-1]] = 0
    sentences = ["The stack holds only the start. All the rest is solid earth."] * (last + 1)
    depth = {start: 1}
    for room in rooms:
        entered, left = forest.discovered[room] - 1, forest.finished[room] - 1
        dug_at[room[::-1]] = dug_at[_between(room, parent[room])[::-1]] = entered
        places[entered], places[left], depth[room] = room, parent[room], depth[parent[room]] + 1
        sentences[entered] = (
            f"It digs to {room}, a room that it has not seen. The stack holds {depth[room]:,}."
        )
        sentences[left] = (
            f"{room} has no new neighbour, so it goes back. The stack holds {depth[room] - 1:,}."
        )
    passages = np.reshape([(*parent[room], *room) for room in rooms], (-1, 4))
    times = (
        np.reshape([(forest.discovered[room], forest.finished[room]) for room in rooms], (-1, 2))
        - 1
    )
    # The goal may lie between rooms.
    route = [room for room in (start, *rooms) if abs(np.subtract(room, scene.goals[0])).max() <= 1]
    route, ending = route[:1], "" if route else " The goal is cut off from them all."
    while route and route[-1] != start:
        route.append(parent[route[-1]])
    sentences[last] = (
        f"The stack is empty. {counted(len(rooms) + 1, 'room')} are joined by "
        f"{counted(len(rooms), 'passage')}, so there is just one route between any two.{ending}"
    )
    earth, steps = np.argwhere(grid.costs)[:, ::-1], np.arange(last + 1)
    shown = [
        marks("cell", "mud", 1, earth, 0, dug_at[*earth.T[::-1]]),
        marks("line", "accent", 0.35, passages, *times.T),
        marks(
            "line", "path", 0.35, np.reshape([(*a, *b) for a, b in pairwise(route)], (-1, 4)), last
        ),
        marks("unit", "unit", 0.8, np.hstack([places, places[1:] + places[-1:]]), steps, steps + 1),
    ]
    return Walk(
        shown, sentences, {"solid earth": "mud", "the stack": "accent", "the one route": "path"}
    )


def wire_name(wire: int) -> str:
    return f"Wire {wire + 1}"


def of_wires(scene: Scene, options: dict[str, Any], order: Sequence[int]) -> Walk:
    """Each agent's ends are two pins. A step spreads one ring of BFS, or lays a wire."""
    grid = _small_grid(scene, options, "a circuit board")
    if not 0 < len(scene.agents) <= _MOST_WIRES:
        raise InputError(f"wires join the ends of 1 to {_MOST_WIRES} agents; open the lesson wires")
    positions, roles = tiling_for(grid.hex).positions, cycle(WIRE_ROLES)
    colours = [next(roles) for _ in scene.agents]
    taken = {pin for pins in scene.agents for pin in pins}
    sentences, waves, laid = ["No wire is laid yet. Wires may not cross or share a cell."], [], []
    fitted = length = 0
    for wire in order:
        (start, goal), name, first = scene.agents[wire], wire_name(wire), len(sentences)
        blocked = [*taken - {start, goal}]
        result = search(grid, start, goal, "bfs", blocked=blocked)
        cells, rings = _rings(grid, start, result.order, blocked)
        sentences += [
            f"{name}: BFS has spread {counted(ring, 'move')} from its first pin."
            for ring in range(1, rings.max(initial=0) + 1)
        ]
        end = len(sentences)
        waves.append(
            marks(
                "cell",
                "accent",
                0.45,
                cells,
                np.maximum(first + rings - 1, first),
                end + (not result.found),
            )
        )
        if result.found:
            points = positions(result.path)
            laid.append(
                marks("line", colours[wire], 0.3, np.hstack([points[:-1], points[1:]]), end)
            )
            taken |= set(map(tuple, result.path.tolist()))
            fitted, length = fitted + 1, length + result.steps
            sentences.append(
                f"{name} is laid, {counted(result.steps, 'move')} long. Others must go round it."
            )
        else:
            laid.append(marks("line", ALARM, 0.12, crosses(positions([start, goal]), 0.9), end))
            sentences.append(f"{name} does not fit: BFS has nowhere left to spread.")
    verdict = "All fit" if fitted == len(order) else f"Only {fitted} of {len(order)} fit"
    sentences.append(f"{verdict}, with a length of {length:,} in all.")
    pins: list[Marks] = [
        marks("unit", role, 0.7, np.tile(positions(list(ends)), 2))
        for role, ends in zip(colours, scene.agents, strict=True)
    ]
    legend = {wire_name(wire): role for wire, role in enumerate(colours[: len(WIRE_ROLES)])}
    return Walk([*waves, *pins, *laid], sentences, legend | {"BFS has been here": "accent"})


def _rings(
    grid: Grid, start: Cell, expanded: np.ndarray, blocked: list[Cell]
) -> tuple[np.ndarray, np.ndarray]:
    """Return the cells that BFS expanded, and how many moves each is from the start."""
    parent = search(grid, start, None, "bfs", blocked=blocked).parent if len(expanded) else None
    moves = {start: 0}
    for x, y in expanded[1:].tolist():
        assert parent is not None
        moves[x, y] = moves[tuple(parent[y, x].tolist())] + 1
    return np.array(list(moves)), np.array(list(moves.values()))
