version: 2
name: Wrong-footed
description: >-
  Your turn to walk. The robot moves when you do, by BFS, which cannot see mud. Reach the flag
  before it reaches you.
map: |
  #...##.....
  .#..44#.#..
  S...44#...G
  ....44.##..
  ....#.#....
  #.#......#.
entities:
  - {kind: player, at: [0, 2]}
  - {kind: chaser, at: [9, 2], algorithm: bfs}
challenge:
  score: time
  par: 20
  solution: [[1, 2], [2, 2], [3, 2], [3, 3], [3, 4], [3, 5], [3, 4], [3, 3], [3, 4], [3, 5], [4, 5],
    [5, 5], [6, 5], [7, 5], [7, 4], [8, 4], [9, 4], [9, 3], [9, 2], [10, 2]]
  moral: >-
    A hunter that counts only moves can be led through mud, and loses time there while you go round.
