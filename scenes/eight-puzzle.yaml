version: 2
name: The 8-puzzle
description: Slide the tiles into order. Each entry of the tree is a whole board.
puzzle: {kind: sliding, start: [4, 1, 3, 7, 0, 5, 8, 2, 6]}
search: {algorithm: astar, heuristic: manhattan}
