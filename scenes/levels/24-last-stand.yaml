version: 2
name: The last stand
description: >-
  Mud, a teleporter and three enemies. You know how each of them thinks.
search: {algorithm: astar}
map: |
  .......#........
  ..#..44....#....
  .....44.#....44.
  S..#.........44.
  ......#..44....G
  ..#......44.#...
  ....44.#........
  ....44....#..#..
links:
  - [[4, 1], [11, 6]]
entities:
  - {kind: chaser, at: [0, 0], algorithm: bfs}
  - {kind: chaser, at: [0, 7], algorithm: greedy}
challenge:
  walls: 7
  score: total-cost
  par: 150
  solution: [[6, 5], [7, 3], [8, 1], [8, 5], [11, 3], [11, 6], [12, 4]]
  moral: >-
    The same map gives each algorithm another path. Knowing why is what lets you choose one for your
    own work.
