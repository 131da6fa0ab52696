version: 2
name: A merry chase
description: >-
  The zombie hunts you by greedy search. Point at it to see its plan, and stand where that plan is a
  bad one.
map: |
  ...........
  .###.###.#.
  .#...#.#...
  S.##.#...#G
  .#...###...
  .###.#.###.
  .#.........
entities:
  - {kind: player, at: [0, 3]}
  - {kind: chaser, at: [8, 3], algorithm: greedy}
challenge:
  score: time
  par: 23
  solution: [[0, 4], [0, 5], [0, 5], [0, 5], [0, 5], [0, 4], [0, 3], [0, 2], [0, 1], [0, 0], [1, 0],
    [2, 0], [3, 0], [4, 0], [5, 0], [6, 0], [7, 0], [8, 0], [9, 0], [10, 0], [10, 1],
    [10, 2], [10, 3]]
  moral: >-
    Greedy search heads for where you seem to be nearest. Its first steps can take it the long way
    round a wall.
