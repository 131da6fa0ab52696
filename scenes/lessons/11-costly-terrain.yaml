version: 1
name: A* on costly terrain
description: >-
  Manhattan distance must assume that every cell costs 1. Here they average 4, so A* gains
  almost nothing on Dijkstra. Weight 5 is quick, but its path costs more. Landmarks, measured
  beforehand, know the real costs: quick, and still cheapest.
generate: {kind: hills, width: 91, height: 37, seed: 45}
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar}
  - {algorithm: astar, weight: 5}
  - {algorithm: astar, heuristic: landmarks}
