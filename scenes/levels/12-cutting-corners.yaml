version: 2
name: Cutting corners
description: >-
  This A* may move diagonally, for a cost of 1.41, but not past the corner of a wall.
search: {algorithm: astar, moves: 8}
map: |
  ......#......
  ..#.......#..
  .....#.......
  S.......#...G
  ...#.........
  .......#..#..
  ....#........
challenge:
  walls: 4
  score: cost
  par: 18.24264
  solution: [[3, 5], [4, 1], [4, 3], [9, 2]]
  moral: >-
    With eight moves, a wall also closes the diagonals beside it, so walls that are a cell apart can
    still be costly.
