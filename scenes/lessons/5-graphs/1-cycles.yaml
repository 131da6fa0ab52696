version: 2
name: Finding a cycle
start: S
goal: X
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
      DFS has gone from S to T to U, and is done with none of them. It is about to go to V, whose
      edge leads to T. What does that edge show?
    choices:
      - {text: There is a cycle}
      - {text: T has two parents, objection: "T keeps the parent that it was found from."}
      - {text: Nothing, objection: "T is not done, so the search came from T to V."}
    answer: >-
      The search came from T to V, and this edge leads back, so T, U and V form a cycle. An edge to
      a node that is found but not done is called a back edge.
  - step: end
    caption: >-
      The edge from W to U also leads to a node that was already found. But U was done by then, so
      it closes no cycle. It is called a cross edge. A graph has a cycle exactly when DFS meets a
      back edge.
  - step: end
    show: edits
    caption: >-
      Your turn. Drag the green start to W, and then to V. The times change, and so does the back
      edge. Does the cycle?
graph:
  directed: true
  nodes:
    S: {at: [0, 1]}
    T: {at: [2, 2]}
    U: {at: [4, 1]}
    V: {at: [4.5, 3]}
    W: {at: [2, 0]}
    X: {at: [4.5, -0.5]}
  edges: [[S, T], [S, W], [T, U], [U, V], [V, T], [W, U], [W, X]]
