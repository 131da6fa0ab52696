presets:
  astar-1.5:
    label: A* × 1.5
    search: {algorithm: astar, weight: 1.5}
  astar-2:
    label: A* × 2
    search: {algorithm: astar, weight: 2}
  astar-5:
    label: A* × 5
    search: {algorithm: astar, weight: 5}
  astar-landmarks:
    label: A* with landmarks
    search: {algorithm: astar, heuristic: landmarks}
  astar-perfect:
    label: A* with perfect h
    search: {algorithm: astar, heuristic: perfect}
