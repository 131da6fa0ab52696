version: 2
name: Getting dressed
description: An edge says what must come first. DFS with no goal finds an order that obeys them all.
start: shirt
goal: coat
visit: none
search: {algorithm: dfs}
graph:
  directed: true
  nodes:
    shirt: {at: [0, 3]}
    jumper: {at: [2, 3]}
    coat: {at: [4, 2]}
    scarf: {at: [4, 3.4]}
    trousers: {at: [0, 1.5]}
    belt: {at: [2, 1.5]}
    socks: {at: [0, 0]}
    boots: {at: [2, 0]}
  edges:
    - [shirt, jumper]
    - [shirt, belt]
    - [shirt, coat]
    - [jumper, scarf]
    - [scarf, coat]
    - [belt, coat]
    - [trousers, belt]
    - [trousers, boots]
    - [socks, boots]
