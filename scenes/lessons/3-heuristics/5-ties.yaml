version: 2
name: When cells tie
description: >-
  With no walls, every cell between the start and the goal has the same f. That is a tie, and the
  rule for ties decides how much work A* does. Every rule gives a cheapest path.
search: {algorithm: astar}
stops:
  - search: {algorithm: astar}
    step: 3
    caption: >-
      In a tie, this A* takes the cell with the largest g. If g is equal too, it takes the first one,
      row by row from the top. Click the cell that it takes next.
    answer: It continues the route that it has begun, since each move along it raises g.
  - search: {algorithm: astar, convention: {ties: fifo}}
    step: 3
    caption: >-
      In a tie, this A* takes the cell that has waited longest: first in, first out, or FIFO. The
      tree shows the order in which they were added. Click the cell that it takes next.
    show: tree
    answer: It is (3, 1), which was added at step 2. A* now spreads in rings, as BFS does.
  - compare:
      - {algorithm: astar}
      - {algorithm: astar, convention: {ties: fifo}}
    caption: >-
      When the largest g wins a tie, A* expands only the 11 cells of its path. With FIFO ties it
      expands all 35 cells of the rectangle. So an exam question has to state its rule.
  - search: {algorithm: astar}
    step: end
    show: edits
    caption: >-
      Your turn. Click a cell of the path, to put a wall on it. How many more cells does A* expand?
      How many walls does it take to raise the cost?
map: |
  .........
  .S.......
  .........
  .........
  .........
  .......G.
  .........
