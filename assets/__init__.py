"""Themes and shaders, installed as `game.assets`."""
