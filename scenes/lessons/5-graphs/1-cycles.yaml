version: 2
name: Finding a cycle
start: A
goal: F
visit: none
search: {algorithm: dfs, convention: {neighbours: name}}
stops:
  - step: 1
    caption: >-
      With no goal, DFS goes everywhere, and learns the shape of the graph. It keeps a clock, and
      writes two times beside each node: when it found the node, and when it was done with all that
      lies beyond.
  - step: 3
    caption: >-
      DFS has gone from A to B to C, and is done with none of them. It is about to go to D, whose
      edge leads to B. What does that edge show?
    choices:
      - {text: There is a cycle}
      - {text: B has two parents, objection: "B keeps the parent that it was found from."}
      - {text: Nothing, objection: "B is not done, so the search came from B to D."}
    answer: >-
      The search came from B to D, and this edge leads back, so B, C and D form a cycle. An edge to
      a node that is found but not done is called a back edge.
  - step: end
    caption: >-
      The edge from E to C also leads to a node that was already found. But C was done by then, so
      it closes no cycle. It is called a cross edge. A graph has a cycle exactly when DFS meets a
      back edge.
  - step: end
    show: edits
    caption: >-
      Your turn. Drag the green start to E, and then to D. The times change, and so does the back
      edge. Does the cycle?
graph:
  directed: true
  nodes:
    A: {at: [0, 1]}
    B: {at: [2, 2]}
    C: {at: [4, 1]}
    D: {at: [4.5, 3]}
    E: {at: [2, 0]}
    F: {at: [4.5, -0.5]}
  edges: [[A, B], [A, E], [B, C], [C, D], [D, B], [E, C], [E, F]]
