version: 2
name: When h is too high
description: >-
  With diagonal moves, which cost 1.41, Manhattan distance counts 2 for each. It overestimates,
  which means that it is too high. Octile distance counts a diagonal move as 1.41, and is never too
  high.
generate: {kind: walls, width: 41, height: 25, density: 0.22, seed: 7}
search: {algorithm: astar, heuristic: manhattan, moves: 8}
compare:
  - {algorithm: astar, heuristic: manhattan}
  - {algorithm: astar, heuristic: octile}
stops:
  - show: truth
    step: end
    caption: >-
      This compares Manhattan distance with the true cost to the goal. The striped cells are those
      where it is too high. Cells on the cheapest path look worse than they are, so A* returns a
      more expensive one.
  - caption: >-
      With octile distance, A* finds a cheapest path. How much work will that take?
    choices:
      - text: Less
        objection: A higher h pulls the search harder towards the goal.
      - text: The same
        objection: The two guesses differ on every diagonal.
      - text: More
    answer: >-
      Several times as much. An h that is too high is quick, and a game may prefer that to the very
      cheapest path.
  - step: end
    show: [truth, edits]
    caption: >-
      Your turn. Drag the goal into the start's own row. Where are the stripes now? In the app, try
      each Heuristic too. Which ones leave no striped cell?
