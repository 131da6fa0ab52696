"""The rules by which `player/challenge.js` lets a reader play a challenge."""

from typing import Any

from ...classroom.challenges import daily, medals
from ...classroom.challenges.par import par_for_play
from ...classroom.challenges.walls import MEASURES, WallGame, rules_of
from ...wording import printable
from ..slides import Slide
from .boards import numbers_of

_PAR_SECONDS = 20
UNPLAYABLE = (
    "only replays the search, because a page can play only a challenge of walls, on a grid of "
    "squares with no entities, against one of the classic five with no body and no tour."
)


def challenge(slide: Slide, sandbox: dict[str, Any] | None) -> dict[str, Any] | None:
    """Return the slide's challenge, if it has one that the player's own loop can score."""
    scene, is_searchable = slide.scene, sandbox and sandbox["algorithm"] and slide.view == "search"
    if not (scene.challenge and is_searchable) or scene.entities or scene.stops:
        return None
    if not (rules := rules_of(scene)).walls or rules.score == "time":
        return None
    base, par = WallGame(scene).base, par_for_play(scene, _PAR_SECONDS, daily.TRIES)
    return {
        "walls": rules.walls,
        "countsCells": rules.score == "expanded",
        "measure": MEASURES[rules.score],
        "targets": list(zip(medals.MEDALS, medals.thresholds(base, par.score), strict=True))
        if par.score > base
        else [],
        "solution": numbers_of(slide.board, par.cells),
        "moral": printable(rules.moral),
    }
