"""Themes and shaders, installed as `pathfinder_app.assets`."""
