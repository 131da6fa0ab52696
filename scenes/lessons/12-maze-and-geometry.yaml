version: 1
name: A maze defeats geometry
description: >-
  In a maze, looking near the goal says little about being near it. Manhattan and Euclidean
  distance save A* under a tenth of Dijkstra's work. Landmarks are measured along the corridors,
  so A* hardly leaves the path.
generate: {kind: maze, width: 61, height: 41, seed: 8}
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar, heuristic: manhattan}
  - {algorithm: astar, heuristic: euclidean}
  - {algorithm: astar, heuristic: landmarks}
