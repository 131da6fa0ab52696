version: 2
name: Any-angle paths
description: >-
  Even with diagonals, A* can head in only eight directions. Theta* lets a cell take any cell in
  its sight as its parent, so its path bends only at corners, and is shorter.
search: {moves: 8}
compare:
  - {algorithm: astar}
  - {algorithm: theta}
stops:
  - search: {algorithm: theta}
    step: 12
    caption: >-
      Each line leads from a cell to its parent. A new cell takes the parent of the expanded cell as
      its own, unless a wall is in the way.
  - search: {algorithm: theta}
    step: end
    caption: >-
      Theta* is never longer than the best path from cell to cell. It is not always the shortest there is,
      because it can bend only at the centres of cells that it has met.
map: |
  ..............
  .S............
  .....#........
  .....#........
  .....#...#....
  .........#....
  .........#..G.
  .........#....
