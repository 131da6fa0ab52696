version: 2
name: Plan B
description: >-
  Many paths are equally short here, so one wall may change nothing. The robot cannot move
  diagonally, so walls that touch at their corners make a barrier.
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
