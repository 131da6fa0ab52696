"""Turns a Tiled map into a draft, and says what was assumed on the way."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ...errors import one_of
from ...frames import PixelFrame
from ..draft import FENCED, THIN_WALLS, Draft, Request
from ..levels.markers import place_endpoints
from ..levels.names import the
from .ambiguity import cause_to_ask
from .choosing import choices_in, choose, walls_needed
from .level import Level
from .painting import paint
from .survey import Survey

_NOTES = {  # for each of a survey's findings: what it names, and what to say of them
    "named": ("layer", "Took {} as walls; --walls chooses others."),
    "called": ("layer", "Took what is called a wall in {} as one; --walls chooses layers instead."),
    "shapes": (
        "layer",
        "Took the collision shapes inside the tiles of {} as walls; --walls chooses whole layers "
        "instead.",
    ),
    "costs": ("layer", "Took costs from the cost properties in {}."),
    "large": ("layer", "Large or shifted tiles in {} count for the cells that their images cover."),
    "overhanging": ("layer", "Large tiles in {} overlap, so each counts for its own cell only."),
    "wide": ("layer", "Wide tiles in {} count for one cell each, or for their collision shapes."),
    "raised": ("layer", "Took the offset of {} as height, so the tiles keep their cells."),
    "small": ("layer", "Some shapes in {} block nothing: they miss every centre and every move."),
    "classless": ("tile type", "Found no .tiled-project file to give properties to {}."),
}  # fmt: skip


def read(path: Path, request: Request) -> Draft:
    level = Level(path)
    wanted, setting = request.take("walls"), request.take("thin_walls")
    thin_walls = one_of("kind of thin wall", "fence" if setting is None else setting, THIN_WALLS)
    choice = None if wanted is None else choose(level, wanted)
    survey = Survey(level, choice)
    if survey.has_overhangs:
        survey = Survey(level, choice, overhangs=True)
    if cause := cause_to_ask(level, survey, choice):
        raise walls_needed(level, cause)
    is_walled_in = level.map.infinite and survey.terrain.wall_in(*level.padding)
    draft = Draft(survey.terrain.grid(thin_walls), notes=tuple(_notes(level, survey)))
    draft.files, draft._art = level.files(), partial(paint, path.absolute())
    draft.frame = PixelFrame._of_level(level.geometry)
    draft._choices = choices_in(level, choice, survey.findings.get("named", ()))
    if survey.terrain.has_thin_walls and setting is None:
        draft.notes += (FENCED,)
    if is_walled_in:
        draft.notes += ("The empty cells round this infinite map are walls.",)
    place_endpoints(draft, survey.markers, level.geometry)
    return draft


def _notes(level: Level, survey: Survey) -> Iterator[str]:
    if not survey.rules.is_marked:
        yield "Nothing in this map marks walls."
    for finding, (noun, text) in _NOTES.items():
        if names := survey.findings.get(finding):
            yield text.format(the(noun, names))
    for failure in level.sources.failures.values():
        yield f"{failure}. Its art, and any costs or sizes that it gives, are left out."
    if level.map.orientation == "staggered":
        yield (
            "This staggered map keeps Tiled's coordinates. It is read as hexes with two sides "
            "fenced off, so a move goes to one of the four cells that share an edge."
        )
    if any(level.corner):
        x, y = level.corner
        yield (
            f"This infinite map is shifted so that Tiled's cell ({x}, {y}) is (0, 0); add "
            f"({-x}, {-y}) to Tiled's coordinates."
        )
