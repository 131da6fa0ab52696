import hashlib

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.formats.generators import GENERATORS

# Saved scenes hold only a seed, so these may never change.
HASHES = {
    "empty": "02f6c598fbc661f25585f203",
    "walls": "9dfaeb93aeac76f710645b53",
    "maze": "506fc1fc276ed98798eed420",
    "terrain": "582cdfa80d6404ed25c6bbdc",
    "rooms": "bc8244a20363d4c2140610f1",
    "caves": "681c2ec791e53280165b18b4",
    "hills": "2445f8342b380e2ee057be5d",
}
SIZES = [(3, 3), (4, 9), (41, 41), (130, 57), (300, 520)]


def fingerprint(kind):
    grids = (pf.generate(kind, *size, seed=seed).grid for seed, size in enumerate(SIZES))
    return hashlib.sha256(b"".join(grid.costs.tobytes() for grid in grids)).hexdigest()[:24]


@pytest.mark.parametrize("kind", GENERATORS)
def test_a_seed_gives_the_grid_that_it_always_has(kind):
    assert fingerprint(kind) == HASHES[kind]


@pytest.mark.parametrize("size", [(3, 3), (5, 21), (40, 31), (64, 64)])
def test_a_maze_is_a_spanning_tree(size):
    scene = pf.generate("maze", *size, seed=5)
    is_open = scene.grid.costs != 0
    edges = (is_open[1:] & is_open[:-1]).sum() + (is_open[:, 1:] & is_open[:, :-1]).sum()
    assert edges == is_open.sum() - 1
    assert np.array_equal(np.isfinite(pf.distance_field(scene.grid, scene.goal).distance), is_open)
    assert is_open[1:-1:2, 1:-1:2].all()
    assert scene.goal == tuple(np.argwhere(is_open)[-1][::-1])


@pytest.mark.parametrize("kind", ["rooms", "caves", "hills"])
def test_these_kinds_are_solvable_at_any_size(kind):
    for seed, size in enumerate(np.random.default_rng(0).integers(3, 90, (150, 2))):
        scene = pf.generate(kind, *size, seed=seed)
        assert pf.search(scene.grid, scene.start, scene.goal).found


def test_densities_and_costs_are_as_described():
    assert (pf.generate("walls", 300, 300, density=0.3).grid.costs == 0).mean() == pytest.approx(
        0.3, abs=0.01
    )
    shares = np.bincount(pf.generate("terrain", 300, 300).grid.costs.ravel()) / 300**2
    assert shares == pytest.approx([0.2] + [0.8 / 9] * 9, abs=0.01)
    hills = pf.generate("hills", 300, 300).grid.costs.astype(int)
    assert (hills.min(), hills.max(), np.abs(np.diff(hills)).max()) == (1, 9, 1)
    assert np.count_nonzero(pf.generate("walls", 9, 9, density=1).grid.costs) == 2


def test_the_bundled_walls_are_usually_solvable():
    scenes = [pf.load("walls", seed=seed) for seed in range(100)]
    solvable = [pf.search(scene.grid, scene.start, scene.goal).found for scene in scenes]
    assert solvable[4] and sum(solvable) >= 85
