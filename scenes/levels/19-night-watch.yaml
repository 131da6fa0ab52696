version: 2
name: The night watch
description: >-
  The guard walks its round by A*, and leaves it when you come within 3 cells. Fetch the key, and
  slip past.
map: |
  .........#..
  .##..##..#..
  S.....#...G.
  .##..##..#..
  .........#..
  ..#...#..#..
entities:
  - {kind: player, at: [0, 2]}
  - {kind: door, at: [9, 2], key: yellow}
  - {kind: key, at: [8, 0], key: yellow}
  - {kind: patrol, at: [7, 2], route: [[3, 0], [3, 4]], algorithm: astar, sight: 3}
challenge:
  score: time
  par: 18
  solution: [[1, 2], [2, 2], [3, 2], [4, 2], [4, 3], [4, 4], [5, 4], [6, 4], [7, 4], [7, 3], [7, 2],
    [8, 2], [8, 1], [8, 0], [8, 1], [8, 2], [9, 2], [10, 2]]
  moral: >-
    A* always takes a cheapest path, so you can tell where a guard will be, and when.
