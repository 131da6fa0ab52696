version: 2
name: A* on costly terrain
description: >-
  Manhattan distance must assume that every cell costs 1, and here the average is 4. A weight of 5
  multiplies h by 5. Landmarks are a few cells whose true costs were measured earlier.
generate: {kind: hills, width: 91, height: 37, seed: 45}
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar}
  - {algorithm: astar, weight: 5}
  - {algorithm: astar, heuristic: landmarks}
stops:
  - caption: >-
      How much of Dijkstra's work will plain A* save on these hills?
    choices:
      - text: Hardly any
      - text: About half
        objection: h is only about a quarter of the truth.
      - text: Nearly all
        objection: That needs an h which is near the truth.
    answer: >-
      Hardly any. An h that is far too low says little about which way to go.
  - step: end
    caption: >-
      The weight is quick, but gives a more expensive path. With landmarks, A* is quick and its path
      is still the cheapest.
  - search: {algorithm: astar}
    step: end
    show: edits
    caption: >-
      Your turn. Drag the goal about. Is there anywhere that A* needs few steps? In the app, set the
      Heuristic to Landmarks, and try again.
