version: 2
name: The 8-puzzle
puzzle: {kind: sliding, start: [1, 2, 0, 3, 5, 6, 4, 7, 8]}
search: {algorithm: astar, heuristic: misplaced}
stops:
  - step: 1
    caption: >-
      A search needs no map. Here a node is a whole position of the tiles, which is called a state,
      and a move slides one tile into the gap. The goal has the tiles in order. Of the 181,440
      states that can be reached, the search makes only those that it comes to.
  - step: 0
    caption: >-
      One heuristic counts the tiles that are out of place, since each needs at least one move. For
      the start it is 4. What will it be after the 6 slides up into the gap?
    choices:
      - text: "3"
        objection: The 6 is in its place now, and would leave it.
      - text: "4"
        objection: The 6 is in its place now. Would it stay so?
      - text: "5"
    answer: >-
      It will be 5. The true cost from the start is 12, so this h is a weak guess.
  - search: {heuristic: manhattan}
    step: 0
    caption: >-
      Another adds up each tile's Manhattan distance: the rows and columns between it and its place.
      Which of the two makes A* expand fewer states?
    choices:
      - {text: Misplaced tiles, objection: "A lower h makes more states look promising."}
      - {text: Manhattan distance}
      - {text: They are always equal, objection: "Tile 3 is three moves from its place."}
    answer: >-
      Manhattan distance does. It is never lower than the count of tiles, and never too high, so it
      is said to dominate it.
  - compare: [{algorithm: astar, heuristic: misplaced}, {algorithm: astar, heuristic: manhattan}]
    step: end
    caption: >-
      Both find a shortest solution, but the better h needs fewer steps. The gap grows quickly: on a
      puzzle that takes 20 moves, it is about ten times.
  - step: end
    show: edits
    caption: >-
      Your turn. Press Shuffle for a harder start, and change the Heuristic. Then press Try it
      yourself. Can you match the search?
