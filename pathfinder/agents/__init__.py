"""Units that move through a world."""
