"""Contraction hierarchies: building one, keeping it in a file, and asking it for paths."""
