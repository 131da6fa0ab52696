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
  - step: 3
    caption: >-
      The second round, with a bound of 393, has expanded Arad and Sibiu. Nothing else is within the
      bound. Click the town that IDA* takes next.
    answer: >-
      It is Arad again. The next round starts from nothing, with a bound of 413.
  - step: 6
    show: tree
    caption: >-
      Each round begins again in Arad, and remembers nothing but the bound. This is the third, with
      a bound of 413. It gets one town further than the second.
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
