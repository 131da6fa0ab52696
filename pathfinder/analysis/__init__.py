"""What can be worked out from a world, a path or a heuristic."""
