version: 2
name: Admissible or consistent
description: >-
  A heuristic, h, is admissible if it is never above the true cost. It is consistent if, along every
  edge, h falls by no more than the edge costs. Here h is admissible, but it is not consistent.
start: S
goal: G
search: {algorithm: astar}
stops:
  - step: 0
    show: truth
    caption: >-
      No h is above the true distance. But look at the red edge. From A to C, h falls from 6 to 1,
      and the edge costs only 1.
  - step: 2
    caption: A* has expanded S and B. Click the node that it takes next.
    answer: >-
      It is C, with f = 6, ahead of A with f = 8. So C is expanded with g = 5, although the way
      through A would cost only 3.
  - step: end
    caption: >-
      A then finds the cheaper way to C. But this A* never expands a node twice, so it ends with a
      path that costs 10. The cheapest costs 8.
  - search: {algorithm: astar, convention: {reopen: true}}
    step: 4
    caption: >-
      When this A* finds a cheaper way to an expanded node, it reopens it: the node goes back in the
      frontier. It has just expanded A. Click the node that it takes next.
    answer: It is C again, now with g = 3. That lowers the goal's f from 10 to 8.
  - search: {algorithm: astar, convention: {reopen: true}}
    step: end
    show: tree
    caption: >-
      With reopening, an admissible h is enough for a cheapest path. With a consistent h, no node
      ever needs to be reopened.
  - step: end
    show: edits
    caption: >-
      Your turn. Set the Heuristic to Zero. Is that consistent, and what does the path cost now?
      Then put it back, and drag the green start to A. Why is the path the cheapest from there?
graph:
  directed: true
  nodes:
    S: {at: [0, 1], h: 3}
    A: {at: [2, 2], h: 6}
    B: {at: [2, 0], h: 2}
    C: {at: [4, 1], h: 1}
    G: {at: [6, 1], h: 0}
  edges:
    - [S, A, 2]
    - [S, B, 1]
    - [A, C, 1]
    - [B, C, 4]
    - [C, G, 5]
