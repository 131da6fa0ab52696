"""The search tree that grows beside the board."""
