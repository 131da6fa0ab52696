"""The movement range round the start."""

from functools import partial
from typing import Any

import pathfinder as pf

from .document import Document
from .results import Computations, Computed, frozen
from .settings import Settings


class Reach:
    def __init__(self, document: Document, settings: Settings, results: Computations) -> None:
        self._document, self._settings = document, settings
        self._areas: Computed[pf.Area[Any]] = results.computed("range", "Measuring the range…")
        self.area: pf.Area[Any] | None = None

    def sync(self, is_shown: bool) -> None:
        """Ask for the range, except in a blank question, where it may be the answer."""
        settings, scene = self._settings, self._document.scene
        moving = settings.walking
        self.area = self._areas.want(
            (self._document.revision, settings.range, frozen(moving)),
            partial(pf.reachable, scene.grid, scene.start, settings.range, **moving),
            when=is_shown
            and bool(settings.range)
            and not settings.switches.blank
            and not scene._has_negative_costs,
        )
