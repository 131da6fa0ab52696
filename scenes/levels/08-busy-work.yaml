version: 2
name: Busy work
description: >-
  Now the score is how many cells A* has to expand. Its guess is perfect on open ground, so spoil
  the guess.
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
