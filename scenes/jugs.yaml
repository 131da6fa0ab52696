version: 2
name: Water jugs
description: Measure out 4 litres with a tap, a jug of 5 litres and a jug of 3.
puzzle: {kind: jugs, capacities: [5, 3], goal: 4}
search: {algorithm: bfs}
