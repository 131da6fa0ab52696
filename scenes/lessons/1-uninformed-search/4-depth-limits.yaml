version: 2
name: Depth limits and deepening
start: S
goal: G
search: {algorithm: dfs, convention: {neighbours: name}}
stops:
  - step: end
    caption: >-
      As a tree search, DFS needs little memory. But it can wander far down one branch. Here it
      finds a path of six moves, although G is only three moves from S. In an endless world it might
      never come back.
  - search: {algorithm: depth-limited, depth: 2}
    caption: >-
      A depth limit, or bound, makes it turn back after so many moves. What happens with a limit of
      2?
    choices:
      - {text: It finds G in three moves, objection: "It never looks at a path of more than two moves."}
      - {text: It finds G in six moves, objection: "It turns back long before that."}
      - {text: It finds no path}
    answer: >-
      It finds no path, since the limit cuts every branch off before G. The right limit is 3, but a
      search cannot know that beforehand.
  - search: {algorithm: iddfs}
    step: 1
    caption: >-
      Iterative deepening (IDDFS) tries a limit of 0, then 1, then 2, and so on. Each round begins
      again and remembers nothing. How many times will it take S from the stack before it finds G?
    choices:
      - text: Once
        objection: That needs a memory of the earlier rounds.
      - text: Three times
        objection: The round with a limit of 0 takes S too.
      - text: Four times
    answer: >-
      Four times, with limits of 0, 1, 2 and 3. The marks on the timeline show where each round
      begins.
  - search: {algorithm: iddfs}
    step: end
    caption: >-
      The first round that reaches G has the lowest limit that can, so the path has the fewest
      moves, as with BFS. The repeats cost less than you might think. Where each node has ten
      children, the earlier rounds add only a ninth to the last one.
  - search: {algorithm: depth-limited, depth: 2}
    step: end
    show: edits
    caption: >-
      Your turn. Drag the Depth slider up, one at a time. Which is the lowest limit that finds G? At
      which limit does the path become long again?
graph:
  nodes:
    S: {at: [0, 1.5]}
    A: {at: [1.5, 2.5]}
    B: {at: [1.5, 0.5]}
    C: {at: [3, 3]}
    D: {at: [3, 2]}
    E: {at: [3, 1]}
    F: {at: [3, 0]}
    H: {at: [4.5, 3]}
    I: {at: [6, 3]}
    J: {at: [6, 1.5]}
    G: {at: [4.5, 0]}
  edges: [[S, A], [S, B], [A, C], [A, D], [B, E], [B, F], [C, H], [H, I], [I, J], [J, G], [F, G]]
