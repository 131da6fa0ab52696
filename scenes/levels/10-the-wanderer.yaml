version: 2
name: The wanderer
description: >-
  DFS follows its nose: up if it can, or else right, down or left. It pays no heed to the flag. Keep
  it away for as long as you can.
search: {algorithm: dfs}
map: |
  ...#......
  .....G..#.
  .#........
  ....#.##..
  S.........
  ..#....##.
challenge:
  walls: 3
  score: cost
  par: 36
  solution: [[3, 3], [5, 3], [7, 0]]
  moral: >-
    DFS finds a path, and promises nothing more. One wall can send it across the whole map.
