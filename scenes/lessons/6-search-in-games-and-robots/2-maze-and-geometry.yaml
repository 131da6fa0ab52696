version: 2
name: A maze misleads h
description: >-
  In a maze, a cell that looks near the goal may be a long walk from it. Manhattan distance and
  Euclidean distance, which is a straight line, save less than a tenth of Dijkstra's work. Landmarks
  are measured along the corridors, so A* expands little more than its path.
generate: {kind: maze, width: 61, height: 41, seed: 8}
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar, heuristic: manhattan}
  - {algorithm: astar, heuristic: euclidean}
  - {algorithm: astar, heuristic: landmarks}
