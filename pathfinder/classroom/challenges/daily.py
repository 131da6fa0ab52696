"""A level for each day, which is the same for everyone."""

from datetime import date

import numpy as np

from ...grid import Grid
from ...scene import Scene
from ...searching.single import search

TRIES = 40_000  # placements, in which its par is looked for
_WIDTH, _HEIGHT = 15, 9
# By the day of the week: the algorithm, the score, the walls, and whether there is mud.
_WEEK = (
    ("bfs", "cost", 5, False),
    ("greedy", "cost", 4, False),
    ("dijkstra", "cost", 6, True),
    ("astar", "expanded", 4, False),
    ("bfs", "cost", 5, True),
    ("greedy", "cost", 5, True),
    ("astar", "cost", 8, True),
)


def daily_level(day: date) -> Scene:
    """Codes name these by their dates alone, so a day's map must never change."""
    algorithm, score, walls, has_mud = _WEEK[day.weekday()]
    bits = np.random.PCG64(day.toordinal())  # whose raw stream NumPy keeps the same
    while True:
        rolls = bits.random_raw((3, _HEIGHT, _WIDTH)) / 2**64
        patches = rolls[1, ::3, ::3].repeat(3, 0).repeat(3, 1) + rolls[2] / 2
        costs = np.where(rolls[0] < 0.17, 0, np.where(has_mud & (patches < 0.5), 4, 1))
        start, goal = ((x, int(rolls[2, 0, x] * _HEIGHT)) for x in (0, _WIDTH - 1))
        costs[start[::-1]] = costs[goal[::-1]] = 1
        if search(grid := Grid(costs), start, goal).found:
            break
    aim = "Make A* expand as many cells as you can." if score == "expanded" else ""
    return Scene(
        grid, start, goal, name=f"Daily level, {day.isoformat()}",
        description=f"Everyone gets this map today. {aim or 'Make the path as costly as you can.'}",
        options={"algorithm": algorithm}, challenge={"walls": walls, "score": score},
    )  # fmt: skip
