version: 2
name: Plan B
description: >-
  Many paths are equally short here, so one wall may change nothing. Two or three together will.
search: {algorithm: bfs}
map: |
  ...........
  .....#.....
  ...........
  S.........G
  ...........
  .....#.....
  .....#.....
challenge:
  walls: 4
  score: cost
  par: 16
  solution: [[0, 2], [1, 3], [1, 4], [2, 5]]
  moral: >-
    On open ground there are many shortest paths. BFS returns one, and has the others in reserve.
