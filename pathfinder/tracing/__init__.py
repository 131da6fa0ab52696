"""Searches that can be examined at any step."""
