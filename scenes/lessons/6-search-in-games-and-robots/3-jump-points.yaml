version: 2
name: Jump points
description: >-
  When all cells cost the same, many paths are equally cheap, and A* tries them all. Jump point
  search jumps along rows, columns and diagonals, and stops only where a wall ends. It finds a path
  of the same cost and expands less than a tenth as many cells.
generate: {kind: rooms, width: 61, height: 41, seed: 5}
search: {moves: 8}
compare:
  - {algorithm: astar}
  - {algorithm: jps}
