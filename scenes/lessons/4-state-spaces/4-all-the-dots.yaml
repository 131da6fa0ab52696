version: 2
name: All the dots
visit: all
search: {algorithm: bfs}
stops:
  - step: 1
    caption: >-
      Now the walker must visit every dot, in any order. Its cell alone no longer says how far it
      has come. So a state is a cell together with the dots that are left, and each entry of the
      tree is a small picture of that.
  - step: 1
    caption: This map has 15 free cells and 4 dots. About how many states could there be?
    choices:
      - {text: "15", objection: "The same cell is another state when other dots are left."}
      - {text: "15 × 4", objection: "It matters which dots are left, and not only how many."}
      - {text: "15 × 16"}
    answer: >-
      Each dot is either left or not, which gives 2 × 2 × 2 × 2 = 16 sets. Every further dot doubles
      that, so 30 dots give a thousand million states for each cell.
  - compare: [{algorithm: bfs}, {algorithm: astar}]
    step: end
    caption: >-
      BFS expands over a hundred states. A* needs an h that knows of all the dots. It uses the
      distance to the nearest, plus the cheapest tree of paths that joins the rest. No tour can be
      shorter than that.
  - search: {algorithm: astar}
    step: end
    show: edits
    caption: >-
      Your turn. Press Try it yourself, and look for a tour as short as that of A*. Then choose DFS in
      the Algorithm menu. How much longer is its tour?
map: |
  G.....G
  .##.##.
  G#.SG#.
