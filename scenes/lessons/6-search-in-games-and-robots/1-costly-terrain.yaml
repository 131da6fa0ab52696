version: 2
name: A* on costly terrain
description: >-
  Manhattan distance must assume that every cell costs 1. Here the average is 4, so A* does almost
  as much work as Dijkstra. A weight of 5 multiplies h by 5, which is quick but gives a more
  expensive path. Landmarks are a few cells whose true costs were measured earlier. With them, A* is
  quick and its path is still the cheapest.
generate: {kind: hills, width: 91, height: 37, seed: 45}
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar}
  - {algorithm: astar, weight: 5}
  - {algorithm: astar, heuristic: landmarks}
