version: 2
name: When h is too high
description: >-
  With diagonal moves, Manhattan distance counts 2 for a move that costs 1.41, so it
  overestimates. A* then trusts it too much and settles for a more expensive path. Octile distance never
  overestimates.
generate: {kind: walls, width: 41, height: 25, density: 0.22, seed: 7}
search: {algorithm: astar, heuristic: manhattan, moves: 8}
compare:
  - {algorithm: astar, heuristic: manhattan}
  - {algorithm: astar, heuristic: octile}
stops:
  - show: truth
    step: end
    caption: >-
      This holds Manhattan distance against the true cost to the goal. The striped cells are those
      where it is too high. H turns this view on and off in any scene.
