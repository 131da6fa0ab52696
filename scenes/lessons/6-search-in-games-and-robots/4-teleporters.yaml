version: 2
name: Teleporters
description: >-
  A teleporter behind the start leads to the far side of the goal, for a cost of 1. Manhattan
  distance ignores it.
links:
  - {from: [1, 5], to: [26, 5], cost: 1}
search: {algorithm: astar, heuristic: no-links}
stops:
  - show: truth
    step: end
    caption: >-
      The striped cells are those where Manhattan distance is above the true cost. From all of them,
      the teleporter is the quicker way. With this h, A* never finds it, and walks all the way for a
      cost of 20.
  - compare: [{algorithm: astar, heuristic: no-links}, {algorithm: astar}]
    caption: >-
      The default h, on the right, takes the smaller of two guesses: one for walking, and one for
      using the teleporter. Which way will A* set out with it?
    choices:
      - text: Towards the goal
        objection: Walking there is guessed to cost 20. What about the teleporter?
      - text: Away from the goal
    answer: >-
      It goes back to the teleporter, and its path costs 6. This h is never too high.
  - step: end
    show: edits
    caption: >-
      Your turn. Drag the green start to the left. Does this A* use the teleporter even from the
      next cell? What if it starts behind it? In the app, also set the Heuristic to the default.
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
