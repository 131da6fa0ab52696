version: 2
name: g, h and f
description: >-
  A* keeps three numbers for each cell that it reaches. This lesson takes it one step at a time.
  Entering a cell costs 1, and the brown cells cost 5.
search: {algorithm: astar}
stops:
  - step: 1
    caption: >-
      g, at the lower left of a cell, is the cost of the best way found to it. h, at the lower
      right, is a guess at the cost that remains. Their sum, f, is at the top. Each arrow points
      back to the cell that this one was reached from, which is called its parent.
  - step: 1
    caption: >-
      Here h counts the columns and rows to the goal, and ignores walls and mud. This is called
      Manhattan distance. The mud beside the start is 3 columns from the goal, so h = 3. But it
      costs 5 to enter, so its f is 8. The other three neighbours have f = 1 + 5 = 6, and A* takes
      those first.
  - step: 4
    caption: >-
      A* has expanded four cells, which means that it has looked at their neighbours. The orange
      ones are waiting, and form the frontier. Click the cell that A* takes next.
    answer: It is (1, 3), the only waiting cell with f = 6. All the others have f = 8.
  - step: 6
    caption: >-
      Now every waiting cell has f = 8. That is a tie, and A* then takes the cell with the largest
      g. Click the cell that A* takes next.
    answer: >-
      It is the mud at (2, 2), with g = 5. When f is equal, a larger g means a smaller h, so this
      cell seems nearest to the goal. A wall is behind it, but h ignores walls.
  - step: 9
    caption: >-
      Both ways round the wall have now been tried. The upper one meets more mud. Click the cell
      that A* takes next.
    answer: It is (3, 4). From here, each move adds 1 to g and takes 1 from h, so f stays at 8.
  - step: end
    show: tree
    caption: >-
      At the goal h is 0, so f is the true cost, 8. No waiting cell has a lower f, so no other path
      can be cheaper. The tree shows each cell under the one that it was reached from.
  - step: end
    show: edits
    caption: >-
      Your turn. Work out what f would be at the goal if the gap under the wall were closed. Click
      the gap to close it, and see. Then drag the goal, and watch every h change.
map: |
  ...5...
  ...#...
  .S5#.G.
  ...#...
  .......
