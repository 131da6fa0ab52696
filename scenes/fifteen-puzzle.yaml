version: 2
name: The 15-puzzle
description: There are ten trillion boards, so only a good h finds the way through them.
puzzle: {kind: sliding, start: [5, 2, 8, 3, 10, 1, 7, 4, 14, 0, 6, 15, 9, 13, 11, 12]}
