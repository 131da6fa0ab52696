version: 2
name: Wires on a circuit board
stops:
  - show: wires
    step: 0
    caption: >-
      On a circuit board, each wire joins two pins of one colour, and no two wires may cross. Lee's
      method lays them one after another. BFS spreads from one pin until it meets the other, and the
      path then becomes a wall for every later wire.
  - show: wires
    step: 14
    caption: >-
      Wire 1, in red, has taken a shortest way. Look at the pins of the other two. Will they both
      fit?
    choices:
      - text: "Yes"
        objection: Can wire 3, in green, still reach its pin on the right?
      - text: No, wire 2 is cut off
        objection: Its blue pins are both on the same side of wire 1.
      - text: No, wire 3 is cut off
    answer: >-
      Wire 3 is cut off. Wire 1 runs from one edge of the board to another, and parts its pins. BFS
      was asked for a shortest wire, and knew nothing of those to come.
  - show: [wires, reversed]
    caption: >-
      Here the same wires are laid in the opposite order, and all of them fit. Wire 1 is longer now,
      since it must go round wire 3. No quick way is known to find an order that is sure to work. So
      real routers rip up a wire that is in the way, and try again.
  - show: [wires, edits]
    step: end
    caption: >-
      Your turn. Press Lay first to change the order. Three of the six orders work. What do they
      have in common? You can also drag on the board to draw another chip.
map: |
  ...............
  ...............
  ...............
  ......###......
  ......###......
  ......###......
  ...............
  ...............
  ...............
agents:
  - {start: [14, 2], goal: [7, 8]}
  - {start: [3, 2], goal: [3, 8]}
  - {start: [5, 4], goal: [14, 6]}
