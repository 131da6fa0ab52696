"""A bound on work, since a few lines of a level can ask for any amount."""

from ...errors import InputError
from ...worlds.limits import MAX_LEVEL_WORK

CALL = 2_000  # what a turn of a Python loop with a few calls of NumPy or Pillow counts as


class Budget:
    """Counted in cells or pixels that are handled in bulk."""

    def __init__(self) -> None:
        self._left: float = MAX_LEVEL_WORK

    def spend(self, work: float) -> None:
        self._left -= work
        if self._left < 0:
            raise InputError("this level has too many large layers, tiles or shapes; divide it")
