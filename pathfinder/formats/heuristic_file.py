"""Loads the function named `heuristic` from a user's Python file."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from .overrides import _load


def load_heuristic(path: Path) -> Callable[..., Any]:
    return _load(path, "heuristic")
