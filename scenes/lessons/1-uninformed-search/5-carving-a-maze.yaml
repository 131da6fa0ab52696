version: 2
name: Carving a maze
stops:
  - show: carving
    step: 0
    caption: >-
      A search can make a maze, as well as solve one. Think of rooms that are two cells apart, in
      solid earth. DFS begins at the green start, and digs to a room that it has not seen, chosen at
      random.
  - show: carving
    step: 14
    caption: >-
      This DFS puts just one new room on its stack at a time, so the stack is the way back to the
      start, shown in blue. Drag the timeline below to go forwards and back. When a room has no new
      neighbour, the search backs up along that line until it comes to one that has.
  - show: carving
    step: 14
    caption: When it has finished, how many routes will lead from the start to the red goal?
    choices:
      - {text: Perhaps none, objection: "DFS ends only when it has dug to every room."}
      - {text: Exactly one}
      - {text: Several, objection: "That needs a passage into a room that it has already seen."}
    answer: >-
      Exactly one. Each passage leads into a new room, so none can close a loop. And every room is
      reached, so none is cut off.
  - show: carving
    step: end
    caption: >-
      Each of the 72 rooms, except for the first, has the one passage by which it was entered. That
      makes 71 passages. A connected graph with no loop is called a tree, and this maze is the
      search tree of DFS.
  - show: [carving, edits]
    step: end
    caption: >-
      Your turn. Drag on the map to draw a wall, which cannot be dug, and the maze is carved round
      it. Press Carve another maze, too. Can you ever get two routes? This ends the unit, so it is a
      good time to practise with drills.
map: |
  #########################
  #S......................#
  #.......................#
  #.......................#
  #.......................#
  #.......................#
  #.......................#
  #.......................#
  #.......................#
  #.......................#
  #.......................#
  #......................G#
  #########################
