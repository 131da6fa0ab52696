version: 2
name: How a route planner answers at once
description: >-
  TBD. TBD
roads: {towns: 12, seed: 1}
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar}
  - {algorithm: hierarchy}
