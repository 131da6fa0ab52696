"""Discs that move freely over a grid: what they see, how they give way, and how they walk."""
