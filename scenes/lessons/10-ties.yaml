version: 2
name: Breaking ties
description: >-
  With no walls, every cell between the start and the goal has the same f. The rule for ties
  then decides how much A* does. Every rule gives a cheapest path.
search: {algorithm: astar}
stops:
  - search: {algorithm: astar}
    step: 3
    caption: This A* gives a tie to the larger g, and then to the cell that is nearest the top left. Click the cell that it takes next.
    answer: It keeps to the route that it has begun, since each move along it raises g.
  - search: {algorithm: astar, convention: {ties: fifo}}
    step: 3
    caption: >-
      This A* gives a tie to the cell that has waited longest: first in, first out. The tree shows
      the order of arrival. Click the cell that it takes next.
    show: tree
    answer: It is (3, 1), which was added at step 2. A* now spreads in rings, as BFS does.
  - compare:
      - {algorithm: astar}
      - {algorithm: astar, convention: {ties: fifo}}
    caption: >-
      With ties to the larger g, A* expands only the 11 cells of its path. With FIFO ties it expands
      all 35 cells of the rectangle. So an exam question has to state its rule.
map: |
  .........
  .S.......
  .........
  .........
  .........
  .......G.
  .........
