version: 2
name: Busy work
description: >-
  A* guesses how far the flag is, and on open ground it is right. Spoil that guess. The score is now
  how many cells it has to expand, which are the lit ones.
search: {algorithm: astar}
map: |
  .............
  ...#.....#...
  ......#......
  .S.........G.
  ....#...#....
  .........#...
  ..#..........
challenge:
  walls: 3
  score: expanded
  par: 53
  solution: [[9, 3], [10, 2], [11, 2]]
  moral: >-
    A* expands every cell whose g + h is under the true cost. The worse its guess, the more it works
    like Dijkstra's algorithm.
