version: 2
name: The short cut
description: >-
  The rings are teleporters, which cost 1 to take. Dijkstra's algorithm treats them as any other
  move. You may build on them.
search: {algorithm: dijkstra}
map: |
  ......#.#.....
  ..#......#....
  S.....#.......
  ......#...#...
  ...#.........G
  .......#......
  .#.....#...#..
links:
  - [[2, 5], [11, 1]]
  - [[4, 0], [9, 6]]
challenge:
  walls: 4
  score: cost
  par: 21
  solution: [[9, 4], [10, 5], [11, 1], [11, 2]]
  moral: >-
    To a search, a map is only nodes and edges. Cells that are far apart on the screen can be
    neighbours.
