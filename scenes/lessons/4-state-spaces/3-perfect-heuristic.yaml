version: 2
name: The perfect heuristic
description: >-
  If h is the true distance, A* expands its path and nothing else. But to find this h, you must
  first search the whole map. So a useful heuristic is a guess that is quick to make.
generate: {kind: rooms, width: 49, height: 33, seed: 3}
compare:
  - {algorithm: astar}
  - {algorithm: astar, heuristic: perfect}
