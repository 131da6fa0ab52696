version: 2
name: Bait
description: >-
  This zombie uses greedy search, which always tries the cell that looks nearest to the flag. Lead
  it astray.
search: {algorithm: greedy}
map: |
  ...........
  ..######...
  .......#...
  S......#..G
  .......#...
  ...#####...
  ...........
challenge:
  walls: 2
  score: cost
  par: 28
  solution: [[1, 3], [2, 5]]
  moral: >-
    Greedy search never looks back at what a path has cost, so it keeps the first path that it
    finds, however long.
