version: 2
name: Round and round
description: There is no way to the goal, so a search that does not remember its nodes never ends.
start: S
goal: G
graph:
  directed: true
  nodes:
    S: {at: [0, 1], h: 4}
    A: {at: [1, 2], h: 3}
    B: {at: [2, 1], h: 2}
    C: {at: [1, 0], h: 3}
    D: {at: [3, 2], h: 1}
    G: {at: [4, 1], h: 0}
  edges:
    - [S, A, 1]
    - [A, B, 2]
    - [B, C, 1]
    - [C, S, 3]
    - [C, A, 2]
    - [B, D, 2]
    - [G, B, 2]
