"""Fast paths: whole searches of a square grid, each tuned for one case of the general loop."""
