version: 1
name: Maze
description: A perfect maze, with exactly one route between any two cells.
generate: {kind: maze, width: 61, height: 41, seed: 1}
