version: 2
name: Muddy boots
description: >-
  BFS counts moves, and cannot see mud. You need not make its path longer. Make it dirtier.
search: {algorithm: bfs}
map: |
  ...44...44..
  .#.44.#.44..
  .........#..
  S....#.....G
  ..44....44..
  ..444.#.444.
  ....#.......
challenge:
  walls: 3
  score: cost
  par: 32
  solution: [[5, 2], [5, 4], [9, 0]]
  moral: >-
    BFS finds the fewest moves. That is the cheapest path only if every move costs the same.
