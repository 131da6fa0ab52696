version: 1
name: The perfect heuristic
description: >-
  If h is the true distance, A* expands its path and nothing else. The catch is that working out
  this h takes a search of the whole map. Every useful heuristic is a cheaper guess at it.
generate: {kind: rooms, width: 49, height: 33, seed: 3}
compare:
  - {algorithm: astar}
  - {algorithm: astar, heuristic: perfect}
