version: 2
name: Letting others pass
description: >-
  Ten units each have a goal of their own. In every step, each one moves to the next cell or waits.
  Two may never stand on one cell, and may never swap places. This is multi-agent pathfinding.
stops:
  - show: [squad, collisions]
    step: end
    caption: >-
      Here each unit takes its own shortest path, as if it were alone. A cross marks each collision.
      Their steps add up to 136, and no plan can cost less. Can any plan get the two in the upper
      corridor past each other?
    choices:
      - text: Yes, if one waits
        objection: Waiting does not make the corridor wider.
      - text: Yes, if one steps aside
      - text: "No"
        objection: Look at the middle of the corridor.
    answer: >-
      One steps into the side space. That is on nobody's shortest path, so no search for one unit
      alone would try it.
  - show: squad
    caption: >-
      Now they are planned together. In the corridor, one unit moves into the side space and lets
      the other pass. At the door they wait in line. Nobody collides, but the sum of costs is
      higher.
  - show: squad
    step: end
    caption: >-
      A* cannot search for all ten at once, as their moves combine in millions of ways in each
      step. This planner, LaCAM, tries just one: the most urgent unit moves first, and pushes others
      aside. It tries more only if that leads nowhere. Then it replans small groups to lower the cost.
  - show: [squad, edits]
    step: 0
    caption: >-
      Your turn. Drag a box round some units, and click to send them. Then open the panel's Draw
      page, choose Wall, and fill the corridor's side space. The planner proves that the two in the
      corridor cannot get past each other.
map: |
  ###################
  #########.#########
  #.................#
  ###################
  #........#........#
  #........#........#
  #.................#
  #........#........#
  #........#........#
  ###################
agents:
  # The corridor.
  - {start: [1, 2], goal: [17, 2]}
  - {start: [17, 2], goal: [1, 2]}
  # The door.
  - {start: [3, 5], goal: [14, 5]}
  - {start: [4, 5], goal: [15, 5]}
  - {start: [3, 7], goal: [14, 7]}
  - {start: [4, 7], goal: [15, 7]}
  - {start: [14, 5], goal: [3, 5]}
  - {start: [15, 5], goal: [4, 5]}
  - {start: [14, 7], goal: [3, 7]}
  - {start: [15, 7], goal: [4, 7]}
