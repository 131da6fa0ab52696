"""LDtk projects and their levels."""

from .project import is_ldtk
from .reader import read

__all__ = ["is_ldtk", "read"]
