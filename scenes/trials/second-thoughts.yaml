# A, C and G are each found first by a dear way, and later by a cheaper one. E is found by its
# cheapest way first. h is consistent.
version: 2
name: Second thoughts
description: The first way that is found to a node is not always the cheapest.
start: S
goal: G
graph:
  nodes:
    S: {at: [0, 2], h: 7}
    A: {at: [2, 3], h: 6}
    B: {at: [1, 1], h: 7}
    C: {at: [4, 3], h: 3}
    D: {at: [3, 0], h: 5}
    E: {at: [5, 1], h: 2}
    F: {at: [0, 4], h: 5}
    H: {at: [2, 5], h: 4}
    G: {at: [7, 2], h: 0}
  edges:
    - [S, F, 5]
    - [S, A, 7]
    - [S, B, 1]
    - [B, A, 2]
    - [B, D, 3]
    - [B, C, 9]
    - [A, C, 3]
    - [A, G, 14]
    - [F, H, 2]
    - [H, C, 6]
    - [C, E, 2]
    - [D, E, 8]
    - [H, E, 9]
    - [E, G, 4]
