version: 1
name: Caves
description: Winding caverns, grown from noise.
generate: {kind: caves, width: 91, height: 61, seed: 1}
