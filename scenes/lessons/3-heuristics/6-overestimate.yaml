version: 2
name: When h is too high
description: >-
  Manhattan distance counts columns and rows, so it counts 2 for a diagonal move that costs 1.41. It
  overestimates, which means that it is too high, and A* then returns a more expensive path. Octile
  distance counts a diagonal move as 1.41, and is never too high.
generate: {kind: walls, width: 41, height: 25, density: 0.22, seed: 7}
search: {algorithm: astar, heuristic: manhattan, moves: 8}
compare:
  - {algorithm: astar, heuristic: manhattan}
  - {algorithm: astar, heuristic: octile}
stops:
  - show: truth
    step: end
    caption: >-
      This compares Manhattan distance with the true cost to the goal. The striped cells are those
      where it is too high. The H key turns this view on and off.
