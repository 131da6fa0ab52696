version: 2
name: Three minds
description: >-
  BFS, greedy search and A* all run for the flag, and you score the sum of their costs. Each has its
  own weakness.
search: {algorithm: astar}
map: |
  ......#.......
  ..#..44...#...
  .....44.......
  S..#....44...G
  .......#44....
  ..#.44.....#..
  ....44..#.....
entities:
  - {kind: chaser, at: [0, 0], algorithm: bfs}
  - {kind: chaser, at: [0, 6], algorithm: greedy}
challenge:
  walls: 4
  score: total-cost
  par: 115
  solution: [[6, 5], [8, 3], [9, 2], [10, 0]]
  moral: >-
    BFS is blind to mud, and greedy search to detours. Against A*, only a truly costlier map helps.
