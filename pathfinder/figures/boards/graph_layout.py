"""Finds places for nodes that have none. They are only for show: no search sees them.

Places are complex numbers here. A small graph is laid out by stress majorization, from several
seeded starts, and a large one by pivot MDS (Brandes and Pich).
"""

import math

import numpy as np

from ...query import Movement
from ...worlds.floods import distances_to
from ...worlds.graphs import Edges, GraphParts, GraphSnapshot

_SMALL = 200  # nodes
_PIVOTS, _ROUNDS = 24, 150
_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))


def laid_out(parts: GraphParts) -> np.ndarray:
    """Return rows of x, y for the nodes in order. Those that have a position keep it."""
    given = parts.positions[1:] @ (1, 1j)
    fixed = ~np.isnan(given)
    if len(given) > 1 and fixed.all() and (given == given[0]).all():  # a writer's placeholders
        fixed[1:] = False
    if fixed.all():
        return parts.positions[1:]
    hops = _hops_from_pivots(parts, len(given) if len(given) <= _SMALL else _PIVOTS)
    places = _scaled_down(hops)
    if len(given) <= _SMALL:
        places = _clearest(places, hops, parts.edges)
    else:
        places = _spread(places, parts.edges)
    places = _levelled(places)
    if fixed.any():
        places = _around(given, fixed, places, hops)
    return np.column_stack([places.real, places.imag])


def _roots(count: int, edges: Edges) -> np.ndarray:
    """Return the first node of each connected part."""
    first = np.arange(count)
    while ((one := first[edges.tails]) != (other := first[edges.heads])).any():
        np.minimum.at(first, np.maximum(one, other), np.minimum(one, other))
        while (first != (above := first[first])).any():
            first = above
    return np.unique(first)[1:].astype(np.int32)


def _hops_from_pivots(parts: GraphParts, pivots: int) -> np.ndarray:
    """Return hops as [pivot, node]. Separate parts are tied together, to lie side by side."""
    count, edges = parts.numbering.count, parts.edges
    roots = _roots(count, edges)
    row = math.ceil(math.sqrt(len(roots)))
    beside = np.flatnonzero(np.arange(1, len(roots)) % row)
    tails = np.concatenate([edges.tails, roots[beside], roots[:-row]])
    heads = np.concatenate([edges.heads, roots[beside + 1], roots[row:]])
    lengths = np.where(np.arange(len(tails)) < len(edges.tails), 1.0, 1.5)
    tied = GraphSnapshot(parts._replace(edges=Edges(tails, heads, lengths), directed=False), [])
    rows, nearest = [], np.full(count - 1, math.inf)
    for index in range(pivots):
        pivot = index if pivots == count - 1 else int(nearest.argmax())
        rows.append(distances_to(tied, tied.expander(Movement()), np.array([pivot + 1]))[1:])
        nearest = np.minimum(nearest, rows[-1])
    return np.array(rows)


def _scaled_down(hops: np.ndarray) -> np.ndarray:
    """Return the two directions in which the distances vary most, by classical scaling."""
    squares = hops**2
    centred = squares - squares.mean(0) - squares.mean(1)[:, None] + squares.mean()
    strengths, directions = np.linalg.eigh(centred @ centred.T)
    axes = directions[:, -2:].T @ centred / np.maximum(strengths[-2:, None], 1e-9) ** 0.25
    return axes[-1] + 1j * axes[0]


def _relaxed(places: np.ndarray, hops: np.ndarray, free: np.ndarray | bool = True) -> np.ndarray:
    """Move nodes until their distances are like their hops. `places` may be several layouts."""
    weights = np.divide(1, hops**2, out=np.zeros_like(hops), where=hops > 0)
    weights /= np.maximum(weights.sum(1, keepdims=True), 1e-9)
    for _ in range(_ROUNDS):
        gaps = places[..., None] - places[..., None, :]
        excess = 1 - hops / np.maximum(abs(gaps), 1e-9)
        places = places - 0.9 * free * (weights * excess * gaps).sum(-1)
    return places


def _clearest(guess: np.ndarray, hops: np.ndarray, edges: Edges) -> np.ndarray:
    tries = 24 if len(guess) <= 30 and len(edges.tails) <= 100 else 1
    noise = np.random.default_rng(0).normal(size=(tries, len(guess), 2)) @ (1, 1j)
    layouts = _relaxed(np.vstack([guess + 0.05 * noise[0], noise[1:]]), hops)
    if tries == 1:
        return layouts[0]
    return min(layouts, key=lambda places: round(_clutter(places, hops, edges), 3))


def _clutter(places: np.ndarray, hops: np.ndarray, edges: Edges) -> float:
    """Count crossings, and nodes that lie on others' edges. Stress settles a tie."""
    tails, heads = edges.tails - 1, edges.heads - 1
    # Each node as each edge sees it: the edge runs from 0 to 1.
    seen = (places - places[tails, None]) / (places[heads] - places[tails])[:, None]
    straddles = seen.imag[:, tails] * seen.imag[:, heads] < -1e-9
    on_edges = (abs(seen.imag) < 0.15) & (abs(seen.real - 0.5) < 0.45)
    strain = (abs(places[:, None] - places) - hops) / np.maximum(hops, 1)
    return (straddles & straddles.T).sum() / 2 + 2 * on_edges.sum() + (strain**2).sum() / 2


def _spread(places: np.ndarray, edges: Edges) -> np.ndarray:
    """Put nodes that the pivots cannot tell apart, such as leaves, round a spiral."""
    lengths = abs(places[edges.tails - 1] - places[edges.heads - 1])
    places = places / ((lengths.mean() if len(lengths) else 0) or 1)
    order = np.argsort(spots := np.round(3 * places), kind="stable")
    rank = np.empty(len(places))
    rank[order] = np.arange(len(places)) - np.searchsorted(spots[order], spots[order])
    return places + 0.25 * np.sqrt(rank) * np.exp(1j * _GOLDEN_ANGLE * rank)


def _levelled(places: np.ndarray) -> np.ndarray:
    """Turn a layout to be wide, with the first node on the left and the second above it."""
    places = places - places.mean()
    places = places * np.exp(-0.5j * np.angle((places**2).sum()))
    places = -places if places[0].real > 0 else places
    return places.conj() if places[:2][-1].imag < places[0].imag else places


def _around(
    given: np.ndarray, fixed: np.ndarray, places: np.ndarray, hops: np.ndarray
) -> np.ndarray:
    """Return a layout moved, turned and scaled to agree with the positions that were given."""
    centre = given[fixed].mean()
    places, wanted = places - places[fixed].mean(), given[fixed] - centre
    places = max(places, places.conj(), key=lambda way: abs(np.vdot(way[fixed], wanted)))
    turn = np.exp(1j * np.angle(np.vdot(places[fixed], wanted)))
    unit = turn * (wanted.std() / max(places[fixed].std(), 1e-9) or 1)
    places = np.where(fixed, (given - centre) / unit, places)
    if len(hops) == len(places):
        places = _relaxed(places, hops, ~fixed)
    return np.where(fixed, given, places * unit + centre)
