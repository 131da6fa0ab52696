"""Units that move freely over a grid, for games."""
