version: 1
name: no
description: Every key.
search: {algorithm: astar, weight: 1.5, heuristic: octile, moves: 8, corners: cut, limit: 99,
  closest: true, unit_size: 1}
compare:
- {algorithm: bfs}
- {algorithm: astar, weight: 2}
frame:
  resolution: 0.5
  origin: [1.0, 2.0, 0.0]
legend: {'~': 20}
map: |
  S.~G
  .#2G
