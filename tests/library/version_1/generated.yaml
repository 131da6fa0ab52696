version: 1
generate: {kind: terrain, width: 12, height: 7, density: 0.1, seed: 4}
