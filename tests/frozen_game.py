"""What `.ci/freeze` freezes with PyInstaller. It takes the name of a level whose path costs 3."""

import sys

import pathfinder as pf

level = pf.load(sys.argv[1])
assert pf.search(level.grid, level.start, level.goal).cost == 3
assert pf.load("choosing").compare
scene = pf.load("caves", size=700)
for mud in (1, 5):
    scene.grid.set_cost(scene.goal, mud)
    result = pf.search(scene.grid, scene.start, scene.goal, moves=8)
    assert result.found and result.compiled
