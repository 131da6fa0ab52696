version: 1
name: Jump points
description: >-
  On even ground many paths cost the same, and A* tries them all. Jump point search slides along
  rows, columns and diagonals, and stops only where a wall ends. It finds a path of the same
  cost and expands under a tenth of the cells.
generate: {kind: rooms, width: 61, height: 41, seed: 5}
search: {moves: 8}
compare:
  - {algorithm: astar}
  - {algorithm: jps}
