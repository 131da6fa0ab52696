version: 2
name: Either flag
description: >-
  Either flag will do, and Dijkstra's algorithm takes the cheaper. You have too few walls to defend
  each alone.
search: {algorithm: dijkstra}
map: |
  .##.#...#..G
  ..#....33...
  .....#.33#..
  S.....#....#
  ...#.33#...#
  .#...33.#...
  ....#....#.G
challenge:
  walls: 4
  score: cost
  par: 30
  solution: [[3, 2], [3, 3], [4, 4], [9, 1]]
  moral: >-
    With several goals, a search stops at the first that it expands. Your score is that of your
    weakest defence.
