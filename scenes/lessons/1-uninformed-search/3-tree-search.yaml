version: 2
name: Tree search and graph search
start: S
goal: G
search: {algorithm: dfs, convention: {neighbours: name}}
stops:
  - step: end
    show: tree
    caption: >-
      BFS and DFS remember which nodes they have expanded, and expand none twice. That is graph
      search. Its search tree shows each node under the one that it was reached from. Here the edges
      go one way, and DFS takes eight steps to try the dead end and then find G.
  - search: {algorithm: depth-limited, depth: 9}
    step: 5
    show: tree
    caption: >-
      A tree search saves that memory. It knows only the path that it is on, and the choices that it
      has left along it. The app's tree search is called Depth-limited, for a reason that the next
      lesson gives. It has gone from S to F, which is a dead end, and is about to go back and try E.
  - search: {algorithm: depth-limited, depth: 9}
    step: 5
    caption: How many times will this tree search expand F in all?
    choices:
      - {text: Once, objection: "Graph search would. This search forgets that it has been to F."}
      - {text: Twice, objection: "There are two ways from C to F, but also two ways from S to C."}
      - {text: Four times}
    answer: >-
      Four times, once for each path from S to F. Each time that two ways part and meet again, the
      count doubles. After 20 times it would be a million.
  - search: {algorithm: depth-limited, depth: 9}
    step: end
    show: tree
    caption: >-
      The tree has an entry for each path, and not for each node. So tree search suits a world in
      which paths seldom meet, or one with too many nodes to remember. On a map, use graph search.
  - search: {algorithm: depth-limited, depth: 9}
    step: end
    show: [tree, edits]
    caption: >-
      Your turn. Drag the green start to A. How many times is F in the tree now? Then choose DFS in
      the Algorithm menu, and count again.
graph:
  directed: true
  nodes:
    S: {at: [0, 1]}
    A: {at: [1, 2]}
    B: {at: [1, 0]}
    C: {at: [2, 1]}
    D: {at: [3, 2]}
    E: {at: [3, 0]}
    F: {at: [4, 1]}
    G: {at: [0, -1]}
  edges: [[S, A], [S, B], [S, G], [A, C], [B, C], [C, D], [C, E], [D, F], [E, F]]
