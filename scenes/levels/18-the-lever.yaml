version: 2
name: The lever
description: >-
  Each step onto the lever opens one blue door, and closes the other. Make BFS pull it.
search: {algorithm: bfs}
map: |
  ......#....
  ...#.......
  ..#...#..#.
  S.....#...G
  ...#..#....
  ...........
entities:
  - {kind: door, at: [6, 1], key: blue, open: true}
  - {kind: door, at: [6, 5], key: blue}
  - {kind: switch, at: [2, 0], key: blue}
challenge:
  walls: 3
  score: cost
  par: 26
  solution: [[0, 2], [1, 3], [5, 1]]
  moral: >-
    Anything that can change belongs in the state. BFS does not know what a lever is, and still
    finds when to pull it.
