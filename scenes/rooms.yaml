version: 1
name: Rooms
description: Rooms joined by doors, like a floor of a building.
generate: {kind: rooms, width: 61, height: 41, seed: 1}
