"""Tiled maps, in XML or JSON."""

from ..levels.names import WallsNeeded
from .reader import read

__all__ = ["WallsNeeded", "read"]
