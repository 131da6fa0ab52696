"""A seeded road network: towns of slow streets, joined by lanes and by fast main roads.

Like the seeded grids it uses only whole numbers, so it is the same on every platform.
"""

import math
from itertools import pairwise

import numpy as np

from ..graph import Graph
from ..searching.single import search
from .draft import Draft

_JUNCTIONS_A_TOWN = 90
_TOWN_GAP = 1000  # between the centres of neighbouring towns, roughly
_SPEED_UP = 4  # of a main road over a street
_NEAREST = 12  # junctions, among which each finds its neighbours

Road = tuple[int, int]


def generate(towns: int, seed: int) -> Draft:
    """The junctions are numbered from west to east, and a cost is the time to drive a road."""
    bits = np.random.PCG64(seed)
    across = math.isqrt(towns - 1) + 1
    size = np.array([across, -(-towns // across)]) * _TOWN_GAP

    def points(count: int, within: np.ndarray) -> np.ndarray:
        return (bits.random_raw((count, 2)) >> 1).astype(np.int64) % within

    plots = np.column_stack(np.divmod(np.arange(towns), across)[::-1]) * _TOWN_GAP
    centres = plots + _TOWN_GAP // 5 + points(towns, np.array(3 * _TOWN_GAP // 5))
    places = _spaced(centres, points(12 * towns * _JUNCTIONS_A_TOWN, size))
    places = places[np.lexsort(places.T[::-1])]
    hubs = [int(_squares(places, centre).argmin()) for centre in centres]

    def length(road: Road) -> int:
        return math.isqrt(int(_squares(places[road[0]], places[road[1]])))

    streets, possible = _neighbours(places, wide=False), _neighbours(places, wide=True)
    survey = Graph([(*road, length(road)) for road in possible])
    routes = [search(survey, hubs[a], hubs[b], "dijkstra") for a, b in _neighbours(centres, True)]
    main = {(min(road), max(road)) for route in routes for road in pairwise(route.path)}
    edges = [
        (*road, max(length(road) // (_SPEED_UP if road in main else 1) // 4, 1))
        for road in sorted({*streets, *main})
    ]
    positions = {node: places[node].tolist() for edge in edges for node in edge[:2]}
    return Draft(Graph(edges, positions), min(positions), [max(positions)])


def _squares(points: np.ndarray, other: np.ndarray) -> np.ndarray:
    return ((points - other) ** 2).sum(axis=-1)


def _spaced(centres: np.ndarray, candidates: np.ndarray) -> np.ndarray:
    """Keep each that has room. The room that a junction needs grows with its distance from town."""
    kept, count = np.vstack([centres, candidates]), len(centres)
    for point in candidates:
        room = min(30 + int(_squares(centres, point).min()) // 1200, 135)
        if _squares(kept[:count], point).min() >= room**2:
            kept[count], count = point, count + 1
    return kept[:count]


def _neighbours(points: np.ndarray, wide: bool) -> list[Road]:
    """The relative neighbourhood graph, or if `wide` the Gabriel graph. Neither has crossings."""
    roads = []
    for one, point in enumerate(points):
        squares = _squares(points, point)
        near = np.argsort(squares, kind="stable")[1 : _NEAREST + 1]
        out, between = squares[near], _squares(points[near, None], points[near])
        detours = out + between if wide else np.maximum(out, between)
        direct = near[(detours >= out[:, None]).all(axis=1)].tolist()
        roads += [(min(one, other), max(one, other)) for other in direct]
    return sorted(set(roads))
