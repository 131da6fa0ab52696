version: 2
name: IDA*
description: >-
  IDA* saves memory by keeping only one path. It searches depth first, and turns back wherever f is
  over a limit, which is called the bound. If that fails, it raises the bound and starts again.
file: ../../romania.yaml
search: {algorithm: ida}
stops:
  - step: 1
    caption: >-
      The first bound is the start's own f, 366. Every neighbour of Arad is over it, so the round
      ends at once. The lowest f that was over it, Sibiu's 393, becomes the next bound.
  - step: 6
    show: tree
    caption: >-
      Each round begins again in Arad, and remembers nothing but the bound. This is the third, with
      a bound of 413. The next, with 415, can expand Fagaras, which has a road to Bucharest. Will
      that round end the search?
    choices:
      - text: "Yes"
        objection: By that road, Bucharest has f = 450. Is that within the bound?
      - text: "No"
    answer: >-
      No. Bucharest would have f = 450, which is over the bound. So the bound keeps IDA* from a path
      that is not the cheapest.
  - step: end
    show: tree
    caption: >-
      The sixth round has a bound of 418, and reaches Bucharest. No lower bound could, so the path
      is a cheapest one.
  - compare: [{algorithm: astar}, {algorithm: ida}]
    caption: >-
      IDA* repeats work: it takes 21 steps, and A* takes six. On a grid, where very many paths lead
      to each cell, IDA* can need millions.
  - search: {algorithm: ida}
    step: end
    show: edits
    caption: >-
      Your turn. Drag the green start to Timisoara, and see how the steps grow. Compare them with
      those of A*, in the Algorithm menu.
