version: 2
name: The perfect heuristic
description: >-
  The nearer h is to the true cost, the less A* has to do. On the left it uses Manhattan distance.
  On the right, h is the true cost itself.
generate: {kind: rooms, width: 49, height: 33, seed: 3}
compare:
  - {algorithm: astar}
  - {algorithm: astar, heuristic: perfect}
stops:
  - caption: >-
      With a perfect h, which cells will A* expand?
    choices:
      - text: None
        objection: It still takes one cell at a time.
      - text: Only those of its path
      - text: Every room on the way
        objection: A cell off every cheapest path has a higher f, and is never taken.
    answer: >-
      Only those of its path. Each has the same f, which is the path's cost, and ties go to the one
      nearest the goal.
  - step: end
    caption: >-
      But to find this h, you must first search the whole map. So a useful heuristic is a guess that
      is quick to make, or a table that is made once and used for many searches.
  - search: {algorithm: astar}
    step: end
    show: edits
    caption: >-
      Your turn. Drag the goal to a place where Manhattan distance is perfect too. In the app, try
      each Heuristic. Which comes nearest to Perfect?
