version: 2
name: Fog of war
description: >-
  Every search so far has known the whole map, and with this one the best path costs 45. A robot in
  a new building knows only what it has seen. The next page takes the map away.
search: {algorithm: astar}
stops:
  - show: scout
    step: 0
    caption: >-
      The robot, or scout, can see 5 cells ahead, and assumes that the rest has no walls. So its
      first plan is a straight line, into a pocket. When will it change that plan?
    choices:
      - text: At once
        objection: It sees only five cells ahead.
      - text: When the far wall comes into sight
      - text: When it bumps into the wall
        objection: It can see five cells ahead.
    answer: >-
      As soon as the wall is in sight. It plans with D* Lite, which searches from the goal back to
      the scout, and keeps what it has found.
  - show: scout
    step: 12
    caption: >-
      A wall comes into sight, and blocks the plan. D* Lite repairs its last search, and expands the
      blue cells. A repair is not always less work: this one takes 78 expansions, and a fresh A*
      would take only 47.
  - show: scout
    step: 29
    caption: >-
      Now the scout knows that it is in a trap. A fresh A* would search the whole trap again after
      each new wall, here with 185 expansions. D* Lite still has the costs from the goal's side, and
      needs 22.
  - show: scout
    step: end
    caption: >-
      The scout's walk cost 75 and the best path costs 45, although each plan was the best for what
      it knew. In all, D* Lite expanded 667 cells, and A* would have expanded 2,038.
  - show: [scout, edits]
    caption: >-
      Your turn. Paint a wall across the plan while the scout walks, and see it repair the plan once
      it is near enough. Then raise Sight, in the panel. Does it always walk less?
map: |
  ....................................
  ....................................
  ....................................
  ........############................
  ...................#.........#......
  ...................#.........#......
  ...................#.........#......
  ...................#.........#......
  ...................#.........#......
  ..S................#.........#...G..
  ...................#.........#......
  ...................#.........#......
  ...................#.........#......
  ...................#.........#......
  ...................#.........#......
  ........############.........#......
  .............................#......
  .............................#......
  .............................#......
