version: 2
name: The queue and the stack
start: S
goal: G
search: {algorithm: bfs, convention: {neighbours: name}}
stops:
  - step: 0
    caption: >-
      A search looks for a way from a start, S, to a goal, G. Each circle is a node, and each line
      is an edge that it can follow, for a cost of 1. Beside a node, g is the cost of getting there.
      The nodes that have been found wait in a list, which is called the frontier, or open list. At
      first that holds only S. Press Next to go on.
  - step: 1
    caption: >-
      In each step, the search takes one node from the frontier and expands it, which means that it
      adds the node's new neighbours. It has expanded S, so A and B now wait. Breadth-first search
      (BFS) keeps them in a queue, shown on the right. As in a shop, the first to join is the first
      to leave.
  - step: 2
    caption: >-
      BFS has expanded A, so C and D have joined B in the queue. Which node does it take next? Click
      it on the map.
    answer: >-
      It is B, which has waited longest. So BFS finishes all that is one move from S before it goes
      to anything that is two moves away.
  - step: end
    caption: >-
      BFS stops when it takes G. It comes to every node by the fewest moves, so its path, in yellow,
      is a shortest one. Step back and forwards with the buttons below, to watch nodes enter and
      leave the queue.
  - search: {algorithm: dfs}
    step: 1
    caption: >-
      Depth-first search (DFS) keeps its frontier in a stack. As in a pile of plates, the last to be
      put on is the first to come off. A node's neighbours are put on together, with the first in
      the alphabet on top. One that was already waiting moves up with them.
  - search: {algorithm: dfs}
    step: 2
    caption: >-
      DFS has expanded A, and has put D and then C on the stack. Click the node that it takes next.
    answer: >-
      It is C, which was put on last and so is on top. B has waited longest, so it is at the bottom.
      DFS goes deeper whenever it can.
  - search: {algorithm: dfs}
    step: 3
    caption: C is a dead end, so nothing was added. Click the node that DFS takes next.
    answer: >-
      It is D. The stack has led the search back to its latest choice, at A, to try the other way.
      This is called backtracking.
  - search: {algorithm: dfs}
    step: end
    show: edits
    caption: >-
      DFS has found a path of four moves, where BFS found one of two. Now it is your turn. Drag the
      red goal from G to another node, and switch between BFS and DFS in the Algorithm menu. For
      which goals does DFS need fewer steps?
graph:
  nodes:
    S: {at: [0, 1.6]}
    A: {at: [2, 2.6]}
    B: {at: [2, 0.6]}
    C: {at: [4, 3.4]}
    D: {at: [4, 2.3]}
    E: {at: [4, -0.2]}
    F: {at: [6, 2.3]}
    G: {at: [6, 0.6]}
  edges: [[S, A], [S, B], [A, C], [A, D], [B, E], [B, G], [D, F], [F, G]]
