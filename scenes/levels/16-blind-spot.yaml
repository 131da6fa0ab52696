version: 2
name: The blind spot
description: >-
  This A* guesses by distance alone, so its guess is too high near a teleporter. Keep it from
  stumbling on one.
search: {algorithm: astar, heuristic: no-links}
map: |
  .......#.....
  ...#.....#...
  ......#......
  ....S...#...G
  .....#.......
  ....#....#...
  ..#....#..#..
links:
  - [[1, 3], [12, 5]]
challenge:
  walls: 3
  score: cost
  par: 16
  solution: [[1, 3], [4, 2], [5, 3]]
  moral: >-
    If h is ever more than the true cost, A* may stop with a path that is not the cheapest.
