"""Bundled scenes, installed as `pathfinder.scenes`."""
