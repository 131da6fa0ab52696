version: 1
name: Random walls
description: About one cell in five is a wall.
generate: {kind: walls, width: 61, height: 41, density: 0.22, seed: 4}
