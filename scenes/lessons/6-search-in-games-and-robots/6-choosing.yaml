version: 2
name: Choosing an algorithm
description: >-
  Here are six searches of one map. Some promise a cheapest path, and some give that up to do less
  work.
file: ../../marsh.yaml
compare:
  - {algorithm: bfs}
  - {algorithm: dijkstra}
  - {algorithm: astar}
  - {algorithm: astar, heuristic: landmarks}
  - {algorithm: astar, weight: 2}
  - {algorithm: greedy}
stops:
  - caption: >-
      A game searches this map thousands of times, and needs cheapest paths. Which should it use?
    choices:
      - text: BFS
        objection: It ignores the mud.
      - text: Dijkstra
        objection: Its paths are cheapest, but it does the most work of those.
      - text: A* with landmarks
      - text: A* with a weight
        objection: Its paths may cost more than the cheapest.
    answer: >-
      A* with landmarks. They are measured once, and then make every search quicker.
  - step: end
    caption: >-
      For a cheapest path use A*, or Dijkstra if you have no heuristic. If a nearly cheapest path is
      good enough, give h a weight above 1. Greedy search is quick, but its path may be expensive.
      BFS is right only when every move costs the same.
  - search: {algorithm: greedy}
    step: end
    show: edits
    caption: >-
      Your turn. Draw walls and mud, to make a map on which greedy search does more work than A*.
      The Play tab has a whole game of this.
