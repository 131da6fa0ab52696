version: 2
name: The burrow
description: >-
  A zombie climbs out of the burrow every 5 turns, and each hunts you by greedy search. Draw them
  all to one side.
map: |
  ............
  .##.###.##..
  .#.......#..
  S..##.#....G
  .#.#.....#..
  .#.####.##..
  ............
entities:
  - {kind: player, at: [0, 3]}
  - {kind: spawner, at: [8, 3], algorithm: greedy, count: 3, every: 5}
challenge:
  score: time
  par: 20
  solution: [[0, 3], [0, 4], [0, 3], [1, 3], [2, 3], [2, 2], [3, 2], [3, 1], [3, 0], [4, 0], [5, 0],
    [6, 0], [7, 0], [8, 0], [9, 0], [10, 0], [11, 0], [11, 1], [11, 2], [11, 3]]
  moral: >-
    Hunters with the same algorithm make the same mistake, so one trick will do for all of them.
