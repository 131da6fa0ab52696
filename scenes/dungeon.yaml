version: 2
name: Two-floor dungeon
description: >-
  The ground floor is on the left and the cellar on the right. Two staircases join them, and a
  trapdoor leads only down. The thin walls are fences, and one of them is a ledge, which can be
  crossed in only one direction.
search: {algorithm: astar}
links:
  - {from: [2, 10], to: [18, 10], cost: 3}
  - {from: [12, 1], to: [28, 1], cost: 3}
  - {from: [7, 6], to: [23, 6], cost: 1, one_way: true}
fences:
  - {from: [10, 1], to: [11, 1]}
  - {from: [10, 2], to: [11, 2]}
  - {from: [11, 3], to: [10, 3], one_way: true}
  - {from: [11, 3], to: [11, 4]}
  - {from: [12, 3], to: [12, 4]}
  - {from: [13, 3], to: [13, 4]}
  - {from: [22, 7], to: [22, 8]}
  - {from: [23, 7], to: [23, 8]}
  - {from: [24, 7], to: [24, 8]}
map: |
  ###############################
  #S...#........###....#........#
  #....#........###....#..55....#
  #.............###.......55....#
  #....#####....###....#........#
  ##.###...#....#####.######.####
  #....#...#....###....#...#....#
  #....#........###........#....#
  #....#...#....###....#...#....#
  #....#####....###....#...#..G.#
  #.............###....#...#....#
  ###############################
