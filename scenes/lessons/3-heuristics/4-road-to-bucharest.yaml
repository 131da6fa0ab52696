version: 2
name: The road to Bucharest
description: >-
  This is the map in Russell and Norvig's textbook. Each road shows its length, and h is the
  straight-line distance from a town to Bucharest. A* starts in Arad.
file: ../../romania.yaml
search: {algorithm: astar}
stops:
  - step: 1
    caption: Arad has three neighbours, and each shows g + h = f. Click the town that A* takes next.
    answer: It is Sibiu, with f = 393. Zerind is nearer to Arad, but it is further from Bucharest.
  - step: 2
    caption: Sibiu has added three more towns. Click the town that A* takes next.
    answer: >-
      It is Rimnicu Vilcea, with f = 413. Fagaras looks nearer to Bucharest, but the road to it is
      longer, and its f is 415.
  - step: 4
    caption: Fagaras has a road to Bucharest, so the goal is in the frontier. Click the town that A* takes next.
    answer: >-
      It is Pitesti. Bucharest has f = 450 and Pitesti has 417, so there may be a cheaper way. A*
      stops when it takes the goal, and not when it first sees it.
  - step: end
    show: tree
    caption: >-
      Pitesti reaches Bucharest for a cost of 418, which replaces the way that cost 450. A* has
      expanded six towns.
  - search: {algorithm: astar, convention: {goal_test: generate}}
    step: end
    show: tree
    caption: >-
      This A* stops as soon as it sees the goal. It saves two steps, but its path costs 450.
  - compare: [{algorithm: ucs}, {algorithm: greedy}]
    caption: >-
      Dijkstra, or uniform-cost search, uses only g and expands 13 towns. Greedy search uses only h
      and expands four, but its path costs 450.
  - search: {algorithm: astar}
    step: end
    show: edits
    caption: >-
      Your turn. Drag the green start to Timisoara, and predict the route. Then choose Greedy in the
      Algorithm menu. From which towns does it find the cheapest route?
