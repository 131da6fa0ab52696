version: 2
name: Teleporters
description: >-
  A teleporter behind the start leads to the far side of the goal, for a cost of 1. Manhattan
  distance ignores it.
links:
  - {from: [1, 5], to: [26, 5], cost: 1}
search: {algorithm: astar, heuristic: no-links}
stops:
  - caption: >-
      With Manhattan distance, will A* use the teleporter?
    choices:
      - text: "Yes"
        objection: To reach it, A* must move away from the goal, and f would rise.
      - text: "No"
    answer: >-
      No. It walks all the way, for a cost of 20. Every cell of the straight line has f = 20, and
      those towards the teleporter have more.
  - show: truth
    step: end
    caption: >-
      The striped cells are those where Manhattan distance is above the true cost. From all of them,
      the teleporter is the quicker way.
  - compare: [{algorithm: astar, heuristic: no-links}, {algorithm: astar}]
    caption: >-
      The default h takes the smaller of two guesses: one for walking, and one for using the
      teleporter. It is never too high, so A* goes back to the teleporter, and its path costs 6.
  - step: end
    show: edits
    caption: >-
      Your turn. Set the Heuristic to the default, and drag the green start to the right. Where does
      the teleporter stop being worth it? Choose Link as the Brush to draw another.
map: |
  ............................
  ............................
  ............................
  ............................
  ............................
  ....S...................G...
  ............................
  ............................
  ............................
  ............................
  ............................
