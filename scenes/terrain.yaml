version: 1
name: Rough terrain
description: One cell in five is a wall, and the rest cost from 1 to 9 at random.
generate: {kind: terrain, width: 61, height: 41, seed: 1}
