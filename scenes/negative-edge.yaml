version: 2
name: A negative edge
description: Dijkstra expands B too soon, and misses the cheaper way through A. Try Bellman-Ford.
start: S
goal: G
search: {algorithm: dijkstra}
graph:
  directed: true
  nodes:
    S: {at: [0, 1]}
    A: {at: [1, 2]}
    B: {at: [2, 1]}
    C: {at: [3, 0]}
    G: {at: [4, 1]}
  edges:
    - [S, A, 5]
    - [S, B, 2]
    - [A, B, -4]
    - [B, C, 2]
    - [B, G, 6]
    - [C, G, 3]
