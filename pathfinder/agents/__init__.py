"""Paths for many agents that never collide."""
