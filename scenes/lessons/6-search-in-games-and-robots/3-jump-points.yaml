version: 2
name: Jump points
description: >-
  When all cells cost the same, many paths are equally cheap, and A* tries them all. Jump point
  search (JPS) jumps along rows, columns and diagonals, and stops only where a wall ends.
generate: {kind: rooms, width: 61, height: 41, seed: 5}
search: {moves: 8}
compare:
  - {algorithm: astar}
  - {algorithm: jps}
stops:
  - caption: >-
      JPS leaves most cells out. Will its path cost more than that of A*?
    choices:
      - text: Yes, a little
        objection: It leaves out only paths that have a twin of the same cost.
      - text: "No"
    answer: >-
      No. Of the many paths that tie, it keeps the one that takes its diagonal moves first.
  - step: end
    caption: >-
      It has expanded less than a tenth as many cells. It still looks at those that it jumps over,
      but that is much quicker than putting them in a priority queue.
  - search: {algorithm: jps}
    step: end
    show: edits
    caption: >-
      Your turn. Click in an open room, to put single walls there. Each has corners at which JPS
      must stop. How fast do its steps grow?
