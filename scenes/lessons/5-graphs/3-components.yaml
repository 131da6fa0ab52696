version: 2
name: Components
start: A
goal: B
visit: none
search: {algorithm: dfs, convention: {neighbours: name}}
stops:
  - step: 0
    caption: >-
      A component is a group of nodes that can all reach each other, and nothing else. Think of
      islands, or of circles of friends. In a tangled drawing they are hard to see.
  - step: 0
    caption: How many components does this graph have?
    choices:
      - {text: "1", objection: "Edges that cross are not joined. Follow them from A."}
      - {text: "2", objection: "Follow the edges from A, and then from B. Is any node left?"}
      - {text: "3"}
      - {text: "4", objection: "Follow the edges from A, from B and from C. Is any node left?"}
    answer: >-
      It has three. When its stack is empty, DFS starts again from a node that it has not seen. Each
      start finds one whole component.
  - step: end
    caption: >-
      One pass has labelled every node. After that, two nodes have a path between them exactly when
      they have the same label. Where edges go one way, a group that can all reach each other is
      called a strongly connected component.
  - step: end
    show: edits
    caption: >-
      Your turn. Drag the green start to another node, and read the components on the right. What
      changes, and what does not?
graph:
  nodes:
    A: {at: [0, 2]}
    B: {at: [2, 3]}
    C: {at: [4, 3]}
    D: {at: [6, 2]}
    E: {at: [6, 0]}
    F: {at: [4, -1]}
    G: {at: [2, -1]}
    H: {at: [0, 0]}
  edges: [[A, D], [D, G], [B, E], [B, H], [C, F]]
