version: 2
name: Already there
description: The start is the goal, so the path has no moves.
start: S
goal: S
graph:
  nodes:
    S: {at: [0, 0]}
    A: {at: [1, 0]}
  edges:
    - [S, A, 1]
