version: 2
name: Choosing an algorithm
description: >-
  For a cheapest path use A*, with landmarks if you will search one map often. If a nearly cheapest
  path is good enough, give h a weight above 1. Greedy is quick, but its path may be expensive.
  Dijkstra needs no heuristic. BFS is right only when every move costs the same.
file: ../../marsh.yaml
compare:
  - {algorithm: bfs}
  - {algorithm: dijkstra}
  - {algorithm: astar}
  - {algorithm: astar, heuristic: landmarks}
  - {algorithm: astar, weight: 2}
  - {algorithm: greedy}
