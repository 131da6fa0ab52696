version: 2
name: Two flags
description: Many cells tie, and the goal that looks nearer costs more to reach.
map: |
  .....#..G
  .#3#.#.#.
  .#S5...#.
  .##9##...
  ...G9..#.
