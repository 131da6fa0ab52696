version: 2
name: Any-angle paths
description: >-
  Even with diagonals, A* can move in only eight directions. Theta* can join a cell to any cell that
  it can see, with a straight line.
search: {moves: 8}
compare:
  - {algorithm: astar}
  - {algorithm: theta}
stops:
  - search: {algorithm: theta}
    step: 12
    caption: >-
      Each line leads from a cell to its parent, which is the cell before it on its path. A new cell
      gets the same parent as the cell that found it, unless a wall is in the way. How many straight
      lines will the finished path have?
    choices:
      - text: One
        objection: A wall stands between the start and the goal.
      - text: Three
      - text: About twelve
        objection: A cell's parent can be far away.
    answer: >-
      Three. It is much like a string that is pulled tight round the walls, and so is shorter than
      the path of A*.
  - search: {algorithm: theta}
    step: end
    caption: >-
      The path of Theta* is never longer than the best path from cell to cell. It is not always the
      shortest there is, because it can bend only at the centres of cells that it has reached.
  - search: {algorithm: theta}
    step: end
    show: edits
    caption: >-
      Your turn. Draw more walls, and drag the goal. Then choose A* in the Algorithm menu. Can you
      make the two paths cost the same?
map: |
  ..............
  .S............
  .....#........
  .....#........
  .....#...#....
  .........#....
  .........#..G.
  .........#....
