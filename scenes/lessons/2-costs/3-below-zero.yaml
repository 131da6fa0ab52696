version: 2
name: Below zero
description: >-
  An edge can have a negative cost, as a downhill road does for an electric car. Here the edge from
  A to B gives back 4. So the cheapest way to B is through A, for 5 − 4 = 1.
start: S
goal: G
search: {algorithm: dijkstra}
stops:
  - step: 1
    show: table
    caption: Dijkstra's algorithm has expanded S. Click the node that it takes next.
    answer: >-
      It is B, at 2, and the algorithm treats that as final. It assumes that going further can only
      cost more.
  - step: end
    show: table
    caption: >-
      By the time that A is expanded, it is too late to tell B's neighbours of the cheaper way. The
      path costs 7, and the cheapest costs 6.
  - search: {algorithm: bellman-ford}
    step: end
    show: table
    caption: >-
      Bellman-Ford treats no distance as final. Whenever one falls, that node goes back in a queue,
      until nothing changes. It does more work, and finds the path that costs 6. It also notices a
      cycle with a negative cost, round which no path is cheapest.
  - step: end
    show: [table, edits]
    caption: >-
      Your turn. Drag the red goal to each other node, and switch between Dijkstra and Bellman-Ford
      in the Algorithm menu. For which goals is Dijkstra's algorithm still right?
graph:
  directed: true
  nodes:
    S: {at: [0, 1]}
    A: {at: [1, 2]}
    B: {at: [2, 1]}
    C: {at: [3, 0]}
    G: {at: [4, 1]}
  edges: [[S, B, 2], [S, A, 5], [A, B, -4], [B, C, 2], [B, G, 6], [C, G, 3]]
