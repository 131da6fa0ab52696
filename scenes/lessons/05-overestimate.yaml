version: 1
name: Overestimating misses
description: >-
  With diagonal moves, Manhattan distance counts 2 for a step that costs 1.41, so it
  overestimates. A* then trusts it too much and settles for a dearer path. Octile distance never
  overestimates. In the Search tab, press H to see where h is too high.
generate: {kind: walls, width: 41, height: 25, density: 0.22, seed: 7}
search: {algorithm: astar, heuristic: manhattan, moves: 8}
compare:
  - {algorithm: astar, heuristic: manhattan}
  - {algorithm: astar, heuristic: octile}
