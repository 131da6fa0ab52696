"""Units that move through a world: many that never collide, and one that explores."""
