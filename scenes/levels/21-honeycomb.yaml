version: 2
name: Honeycomb
description: >-
  Each hex has six neighbours, and A* is as much at home as on squares. Your barriers must now be
  tighter.
search: {algorithm: astar}
map: |
  ............
  ..#....##.#.
  #.........##
  S..#....#.#G
  ......#.....
  ..#...#..#..
  ....##......
hex: odd-r
challenge:
  walls: 5
  score: cost
  par: 22
  solution: [[5, 5], [6, 3], [7, 2], [8, 5], [10, 4]]
  moral: >-
    A* needs only neighbours, costs and a guess. The shape of the cells changes nothing else.
