version: 1
name: Hills
description: Smooth hills that cost up to 9, with cheap valleys between.
generate: {kind: hills, width: 91, height: 61, seed: 1}
