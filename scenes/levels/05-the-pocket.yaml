version: 2
name: The pocket
description: >-
  Greedy search runs straight at the flag until something stops it. Build it a place to get lost in.
search: {algorithm: greedy}
map: |
  ............
  ...#....#...
  ..#...#.#.##
  S....#..#..G
  ....#.......
  .......##...
  ..#...#....#
challenge:
  walls: 3
  score: cost
  par: 25
  solution: [[1, 3], [6, 0], [6, 1]]
  moral: >-
    A heuristic knows where the goal is, but not where the walls are. Greedy search trusts it
    completely.
