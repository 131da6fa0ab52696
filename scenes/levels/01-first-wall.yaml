version: 2
name: The first wall
description: >-
  The robot takes the shortest way to the flag. You have one wall. Put it where it makes that way
  longest.
search: {algorithm: bfs}
map: |
  ....#....
  ....#....
  S.......G
  ....#....
  ....#....
  ....#....
  .........
challenge:
  walls: 1
  score: cost
  par: 16
  solution: [[3, 2]]
  moral: >-
    BFS always finds a path with the fewest moves, so a wall helps only if it blocks every such
    path.
