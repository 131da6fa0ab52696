"""The keys of a shot: those of a figure, and those that only the app can draw."""

from typing import Any

from pydantic import Field

from pathfinder.errors import one_of
from pathfinder.figures import keys
from pathfinder.figures.geometry import USUAL
from pathfinder.formats.key_types import choice
from pathfinder.formats.yaml_file import Model

from ..tabs import NAMES, tab_class
from ..tabs.crowd.state import MOST_UNITS
from .timing import Timing

SCRIPT_VERSION = 1  # new keys need no new version, as a reader refuses any that it does not know


def _view(name: Any) -> str:
    """Return the name of a view, given that or its tab's title."""
    titles = {tab_class(tab).title.lower() or tab: tab for tab in NAMES}
    return titles.get(str(name).lower()) or one_of("view", name, NAMES)


View: Any = choice("view", NAMES, _view)
Page: Any = choice("page", ("step", "rules", "unit", "options", "all", "none"))


class Look(keys.Look):
    """What the command line can set too. With no `landscape`, the look is left to the app."""

    view: View = None
    theme: keys.Theme = "dark"
    picture_size: keys.Size = USUAL
    panels: bool = True
    duration: float = Field(Timing().duration, ge=0.1, le=3600)
    fps: int = Field(Timing().fps, ge=1, le=50)
    hold: float = Field(Timing().hold, ge=0, le=3600)
    page: Page = "step"  # of the Search panel; with none, the screen is as a new user sees it
    units: int = Field(1000, ge=1, le=MOST_UNITS)
    time: float = Field(1, ge=0, le=600)  # seconds that a still's crowd has walked

    def for_a_figure(self) -> keys.Look:
        """Return the keys that were given, with a figure's defaults for the rest."""
        given = self.model_fields_set & keys.Look.model_fields.keys()
        return keys.Look.model_construct(given, **{name: getattr(self, name) for name in given})


class Shot(Look, keys.SceneKeys):
    scene: str | None = None
    output: str | None = None


class Script(Model):
    version: int = Field(SCRIPT_VERSION, ge=1, le=SCRIPT_VERSION)
    defaults: Shot | None = None
    shots: list[Shot] = Field(min_length=1)
