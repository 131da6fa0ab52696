# Each node is next to one of its own depth, which a breadth-first search must not take as its parent.
version: 2
name: Triangles
description: The way with the fewest moves is not the cheapest, and not the first in any order.
start: S
goal: G
graph:
  nodes:
    S: {at: [0, 1]}
    A: {at: [1, 2]}
    B: {at: [1, 0]}
    C: {at: [2, 0]}
    D: {at: [2, 2]}
    E: {at: [3, 2]}
    F: {at: [3, 0]}
    G: {at: [4, 1]}
  edges:
    - [S, A, 2]
    - [S, B, 7]
    - [A, B, 3]
    - [A, D, 9]
    - [B, C, 2]
    - [C, D, 2]
    - [C, F, 8]
    - [D, E, 2]
    - [E, F, 2]
    - [F, G, 2]
