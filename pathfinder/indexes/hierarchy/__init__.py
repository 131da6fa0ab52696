"""Contraction hierarchies: building one, and its form for a search that is watched."""
