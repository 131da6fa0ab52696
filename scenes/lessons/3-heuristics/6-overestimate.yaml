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
  - caption: >-
      What does A* do with an h that is too high?
    choices:
      - text: It finds no path
        objection: It still goes on until the frontier is empty, so it finds one.
      - text: It is slower
        objection: A higher h pulls it harder towards the goal.
      - text: It is quicker, but its path may cost more
    answer: >-
      It is quicker, and here its path costs more. Cells on the cheapest path looked worse than they
      were, so the goal was taken first.
  - show: truth
    step: end
    caption: >-
      This compares Manhattan distance with the true cost to the goal. The striped cells are those
      where it is too high.
  - step: end
    show: [truth, edits]
    caption: >-
      Your turn. Try each Heuristic. Which ones leave no striped cell? Of those, which needs the
      fewest steps?
