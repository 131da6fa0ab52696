version: 2
name: Four corners
description: Visit every corner, in any order. A state is a cell and the corners that are left.
visit: all
map: |
  G.....G
  .##.##.
  ...S.#.
  .#.#...
  G..#..G
