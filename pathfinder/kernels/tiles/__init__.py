"""Sliding puzzles."""
