version: 2
name: Ripples
description: >-
  Dijkstra's algorithm spreads in every direction until it meets the flag. The score is how many
  cells it expands.
search: {algorithm: dijkstra}
map: |
  ...............
  ..#....#....#..
  ....#..........
  .S..#.G...#....
  .......#.....#.
  ...#.......#...
  ........#......
challenge:
  walls: 3
  score: expanded
  par: 66
  solution: [[5, 3], [6, 2], [6, 4]]
  moral: >-
    Dijkstra's algorithm expands all that is cheaper than the goal. To make it work, raise the
    goal's cost and keep the rest cheap.
