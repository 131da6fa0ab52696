"""Decides when a hint is shown."""

from pathfinder.figures.geometry import Point

DELAY = 0.6  # seconds; well short of the time after which the window rests


class HintTimer:
    """A hint waits until the user does, and stays away from a control that is being used."""

    def __init__(self) -> None:
        self._subject: str | None = None
        self._pointer: Point | None = None
        self._waited = 0.0
        self._is_dismissed = False

    def follow(self, subject: str | None, pointer: Point | None) -> None:
        """Follow `subject`, which names the control whose hint would be shown."""
        if subject != self._subject:
            self._waited = 0
            # A click may have put another control under a pointer that is still.
            self._is_dismissed &= pointer is not None and pointer == self._pointer
        elif pointer != self._pointer and self._waited < DELAY:
            self._waited = 0
        self._subject, self._pointer = subject, pointer

    def update(self, seconds: float) -> None:
        self._waited += seconds

    def dismiss(self) -> None:
        self._is_dismissed = True

    def is_due(self, subject: str) -> bool:
        return subject == self._subject and self._waited >= DELAY and not self._is_dismissed
