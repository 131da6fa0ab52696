version: 2
name: A route planner's shortcuts
description: >-
  The thick lines are main roads, which are four times as fast as the streets. Dijkstra expands
  nearly every junction. A* is not much better, because its h must assume a main road all the way. A
  contraction hierarchy needs less than a tenth of the work.
roads: {towns: 12, seed: 1}
start: 71
goal: 796
compare:
  - {algorithm: dijkstra}
  - {algorithm: astar}
  - {algorithm: hierarchy}
stops:
  - search: {algorithm: hierarchy}
    step: 12
    caption: >-
      Before any search, every junction is given a rank: low in a side street, and high where main
      roads meet. Two searches then start, one from each end, and each goes only to junctions of a
      higher rank.
  - search: {algorithm: hierarchy}
    step: 24
    caption: >-
      Each curved line is a shortcut. It was also made beforehand, and stands for a cheapest route
      through junctions of a lower rank. The higher the searches climb, the further one shortcut
      takes them. Will the route be as cheap as Dijkstra's?
    choices:
      - text: Always
      - text: Only along main roads
        objection: Side streets are climbed from both ends.
      - text: It is only a close guess
        objection: A shortcut costs exactly what its roads do.
    answer: >-
      Always. Every cheapest route can be made of shortcuts and roads that first climb and then
      fall.
  - search: {algorithm: hierarchy}
    step: end
    caption: >-
      The halves meet at the route's highest junction. Each shortcut on the way is then replaced by
      the roads that it stands for. The route has 65 roads, but the search expanded fewer junctions
      than that.
  - compare: [{algorithm: bidirectional}, {algorithm: hierarchy}]
    caption: >-
      Searching from both ends is not enough by itself: that still expands over half of the map. But
      a hierarchy must be built again whenever a road changes.
  - search: {algorithm: hierarchy}
    step: end
    show: edits
    caption: >-
      Your turn. Drag the red goal to other towns. How much do the steps change with the distance?
      Compare that with Dijkstra, in the Algorithm menu.
