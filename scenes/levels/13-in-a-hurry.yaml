version: 2
name: In a hurry
description: >-
  This A* multiplies its guess by 3. It is quick, but it no longer has to find the cheapest path.
search: {algorithm: astar, weight: 3}
map: |
  .....#.......
  ....#33..#...
  ....333......
  S.......#.3.G
  ..#.333.#.3..
  .....33....#.
  ...#.....#...
challenge:
  walls: 4
  score: cost
  par: 32
  solution: [[5, 3], [8, 2], [11, 3], [12, 2]]
  moral: >-
    Weighted A* lies between A* and greedy search. Its path can cost up to its weight times the
    least.
