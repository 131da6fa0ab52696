version: 2
name: The bog
description: >-
  Mud costs 4 to enter. Dijkstra's algorithm walks round it for as long as that is cheaper. Make
  both ways costly.
search: {algorithm: dijkstra}
map: |
  ...#.#......
  ..#.444..#..
  ....444.....
  S..4444....G
  ....444...#.
  ..#..44.....
  .......#....
challenge:
  walls: 3
  score: cost
  par: 26
  solution: [[8, 2], [9, 3], [11, 5]]
  moral: >-
    Dijkstra's algorithm finds the cheapest path, so a longer detour stops paying once the mud is
    cheaper than it.
