version: 2
name: The sacrifice
description: >-
  The wall that gains most right now is a trap. Think of the whole barrier that you could build.
search: {algorithm: bfs}
map: |
  ...........
  ..#........
  S....#.....
  #....#..#.G
  ..#........
  .#.....#...
  ....#......
challenge:
  walls: 3
  score: cost
  par: 19
  solution: [[1, 0], [2, 2], [2, 3]]
  moral: >-
    The best next step need not lead to the best result. That is your trouble here, and it is greedy
    search's too.
