"""The keys of a shot, in a script, on the command line or as arguments of `figure`."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, field_validator

from ..agents.sight import LONGEST_SIGHT
from ..errors import InputError, quoted
from ..formats.code_file import python_file
from ..formats.key_types import CellsKey, Cost, NodeKey, NodesKey, choice
from ..formats.overrides import dimensions
from ..formats.scene_schema import HexName, MapKeys
from ..formats.search_schema import Contender, SearchKeys
from ..formats.yaml_file import Model
from .draw.theme import THEMES
from .geometry import Point

WALKS = "squad", "scout", "carving", "wires"  # the views that show no single search
VIEWS = "search", "compare", *WALKS
USUAL_SIGHT = 5  # cells


def _size(value: Any) -> tuple[int, int]:
    is_pair = isinstance(value, list | tuple)
    return dimensions("the size", "x".join(map(str, value)) if is_pair else str(value))


def _step(value: Any) -> str:
    text = str(value).strip().lower()
    if not re.fullmatch(r"end|[0-9]{1,10}|([0-9]{1,2}(\.[0-9]+)?|100)%", text):
        raise InputError(f"the step is {text[:40]!r}; give a number, a share such as 50%, or end")
    return text


Size = Annotated[Any, BeforeValidator(_size)]
View: Any = choice("view", VIEWS)
Theme: Any = choice("theme", THEMES)
Overlay: Any = choice("overlay", ("none", "truth", "difference"))
PathForm: Any = choice("path form", ("cells", "waypoints", "smooth"))


class CameraKeys(Model):
    centre: NodeKey = None
    zoom: float = Field(1, ge=0.5, le=10_000)  # 1 fits the whole board
    _shares: Point = 0.5, 0.5  # of the board, where there is no centre

    @classmethod
    def at(cls, zoom: float, shares: Point) -> "CameraKeys":
        camera = cls.model_construct(zoom=zoom)
        camera._shares = shares
        return camera


class Edit(Model):
    at: float = Field(0, ge=0)  # seconds into a film
    cells: CellsKey = None
    rectangle: CellsKey = None  # two opposite corners
    cost: Cost = 0
    start: NodeKey = None
    goal: NodeKey = None
    select: CellsKey = None  # two opposite corners of a box round some of a squad
    send: NodeKey = None  # where those are to go, or else all of it


class Look(Model):
    """How a scene is shown."""

    view: View = None
    theme: Theme = None  # paper for a still, and the reader's own for a page
    landscape: bool | None = None
    panels: bool = False
    step: Annotated[str, BeforeValidator(_step)] = "end"
    picture_size: Size = None
    overlay: Overlay = "none"
    lesson_page: int | None = Field(None, ge=1)
    coordinates: bool = False
    costs: bool | None = None  # None leaves it to the board
    art: bool | None = None  # None shows it if there is any
    tree: bool = False
    blank: bool = False
    cooperation: bool = True  # between a squad's units
    range: Cost | None = None  # in place of the scene's; 0 hides that
    duration: float | None = Field(None, ge=0.1, le=3600)  # seconds that a replay takes
    camera: CameraKeys | None = None
    hover: NodeKey = None
    path: PathForm = "cells"
    shade: bool = True
    caption: str | None = None  # in place of the scene's description
    sight: int = Field(USUAL_SIGHT, ge=1, le=LONGEST_SIGHT)  # of a scout, in cells
    edits: list[Edit] = Field([], max_length=1000)

    def position_in(self, total: int) -> float:
        """Return where its step falls among so many."""
        if self.step.endswith("%"):
            return total * float(self.step[:-1]) / 100
        return total if self.step == "end" else min(int(self.step), total)


class SceneKeys(SearchKeys, MapKeys):
    """What is changed in a scene as it is opened."""

    preset: str | None = None
    start: NodeKey = None
    goal: NodesKey = None
    seed: int | None = None
    size: Size = None
    hex: HexName = None
    compare: list[Contender] = Field([], min_length=2, max_length=6)

    @field_validator("algorithm", mode="before")
    @classmethod
    def _no_code(cls, name: Any) -> Any:
        if isinstance(name, str) and python_file(name):
            raise InputError(
                f"a file cannot load code; run with --screenshot and --algorithm {quoted(name)}"
            )
        return name
