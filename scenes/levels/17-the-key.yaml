version: 2
name: The key
description: >-
  The door opens only for its key. A* plans the whole errand at once: first the key, and then the
  flag.
search: {algorithm: astar}
map: |
  .......#...
  ..#....#...
  S.........G
  ...#...#...
  .....#.#...
  .......#...
entities:
  - {kind: door, at: [7, 2], key: red}
  - {kind: key, at: [4, 5], key: red}
challenge:
  walls: 3
  score: cost
  par: 26
  solution: [[3, 2], [4, 4], [6, 5]]
  moral: >-
    A state is a cell and the keys that are held. So a path may cross the same cell twice, as two
    different states.
