version: 2
name: Dijkstra's table
start: S
goal: G
search: {algorithm: dijkstra}
stops:
  - step: 0
    show: table
    caption: >-
      On paper, Dijkstra's algorithm is a table. For each node it holds the distance, which is the
      cost of the best way found so far, and the parent, which is the node before it on that way.
      At first S has 0, and every other distance is infinite.
  - step: 1
    show: table
    caption: >-
      Expanding S has given A and B a distance. The algorithm always takes the waiting node with the
      lowest. Click the node that it takes next.
    answer: >-
      It is B, at 2. Through B, A costs 2 + 3 = 5, which is less than 7. So A's row is written
      again. This is called relaxing the edge from B to A.
  - step: 2
    show: table
    caption: A is next, at 5. What will the distance of C be after that?
    choices:
      - {text: "1", objection: "That is the edge alone. A distance counts from S."}
      - {text: "6"}
      - {text: "8", objection: "That uses A's old distance, 7."}
      - {text: "10", objection: "That is the way through B. Is the way through A cheaper?"}
    answer: It is 5 + 1 = 6, which replaces 10. A distance can fall as long as its node is waiting.
  - step: end
    show: table
    caption: >-
      Once a node is taken, its distance is final. Any other way to it would have to pass a waiting
      node, which is no nearer. To read the path, follow the parents back from G.
  - step: end
    show: [table, edits]
    caption: >-
      Your turn. Drag the green start to D, and work out the table on paper. Then drag the timeline
      back, and press +1 to check each step.
graph:
  nodes:
    S: {at: [0, 1]}
    A: {at: [2, 2]}
    B: {at: [2, 0]}
    C: {at: [4, 2]}
    D: {at: [4, 0]}
    G: {at: [6, 1]}
  edges: [[S, A, 7], [S, B, 2], [A, B, 3], [A, C, 1], [B, C, 8], [B, D, 9], [C, D, 2], [C, G, 6], [D, G, 3]]
