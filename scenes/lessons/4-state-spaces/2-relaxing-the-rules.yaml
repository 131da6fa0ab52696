version: 2
name: Where heuristics come from
search: {algorithm: astar}
stops:
  - step: 0
    show: truth
    caption: >-
      To invent a heuristic, drop a rule of the problem, and solve what is left exactly. Drop the
      rule that walls are solid, and the cost to the goal is the columns plus the rows. That is
      Manhattan distance. The colour shows how near it comes to the true cost.
  - step: 0
    caption: Can a heuristic that is made in this way ever be too high?
    choices:
      - {text: "Yes, behind a wall", objection: "A wall makes the true cost higher, and leaves h as it is."}
      - {text: "Yes, on mud", objection: "Mud makes the true cost higher, and leaves h as it is."}
      - {text: "No"}
    answer: >-
      No. Every real path is still allowed when a rule is dropped, so the best one there cannot cost
      more. The easier problem is called a relaxed problem.
  - compare:
      - {algorithm: astar, heuristic: manhattan}
      - {algorithm: astar, heuristic: euclidean}
      - {algorithm: astar, heuristic: zero}
    step: end
    caption: >-
      Also drop the rule that moves follow the grid, and h is a straight line, or Euclidean
      distance. Drop the costs too, and h is zero. Each rule that goes makes h lower, and A* works
      harder.
  - step: end
    caption: >-
      The 8-puzzle's heuristics were made like this. Let tiles slide through each other, and you get
      their Manhattan distances. Let them jump anywhere, and you get the count of misplaced tiles.
  - step: end
    show: [truth, edits]
    caption: >-
      Your turn. Draw more walls, and watch h fall further below the truth. Then erase them all.
      What is left of the difference?
map: |
  ...................
  ...................
  ...................
  .........#.........
  .........#.........
  .........#.........
  ...S.....#.........
  .........#.........
  .........#......G..
  .........#.........
  ...................
