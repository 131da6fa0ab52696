version: 2
name: A maze misleads h
description: >-
  In a maze, a cell that looks near the goal may be a long walk from it. Manhattan distance and
  Euclidean distance, which is a straight line, ignore the walls. Landmarks are measured along the
  corridors.
generate: {kind: maze, width: 61, height: 41, seed: 8}
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar, heuristic: manhattan}
  - {algorithm: astar, heuristic: euclidean}
  - {algorithm: astar, heuristic: landmarks}
stops:
  - caption: >-
      Which of these will expand the fewest cells?
    choices:
      - text: Dijkstra
        objection: It has no h at all.
      - text: Manhattan
        objection: It points at the goal, and the corridors do not.
      - text: Euclidean
        objection: It is never higher than Manhattan distance, so it helps less.
      - text: Landmarks
    answer: >-
      Landmarks do. With them, A* expands little more than its path.
  - step: end
    caption: >-
      The other two save less than a tenth of Dijkstra's work. A heuristic helps only as far as it
      knows about the world.
  - search: {algorithm: astar}
    step: end
    show: edits
    caption: >-
      Your turn. Erase walls, to make a straight road from the start to the goal. How many steps
      does A* need then?
