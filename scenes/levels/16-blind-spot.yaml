version: 2
name: The blind spot
description: >-
  This A* guesses by distance alone, so its guess is too high near a teleporter. Keep it from
  stumbling on one.
search: {algorithm: astar, heuristic: no-links}
map: |
  .......#.....
  ...#.....#...
  ......#.#....
  ....S...#.#.G
  .....#.......
  .........#...
  ..#....#.....
links:
  - [[0, 0], [12, 2]]
challenge:
  walls: 3
  score: cost
  par: 20
  solution: [[4, 2], [5, 3], [6, 5]]
  moral: >-
    If h is ever more than the true cost, A* may stop with a path that is not the cheapest.
