version: 2
name: Towers of Hanoi
description: Move the tower to the last peg, one disc at a time, and never onto a smaller disc.
puzzle: {kind: hanoi, discs: 3, pegs: 3}
