version: 1
name: Empty field
description: Nothing in the way. Draw your own walls and mud in the Edit tab.
generate: {kind: empty, width: 46, height: 31}
