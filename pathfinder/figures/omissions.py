"""Says what a picture lacks of all that was asked for."""

from collections.abc import Callable, Iterable

from ..scene import Scene
from .draw.backdrop import backdrop_of
from .keys import Look
from .searches.runs import Run

_UNSEEN = {
    "coordinates": "this graph's nodes have no positions",
    "costs": "there is no room for them; enlarge the picture, or zoom in",
    "art": "this scene has no picture of its own",
}


def failures(name: str, runs: Iterable[Run | None]) -> list[str]:
    """Return the failures of users' searches, which are drawn as far as they got."""
    return [f"{name} ends where the code failed: {r.failure}." for r in runs if r and r.failure]


def unseen(name: str, scene: Scene, look: Look, shows: Callable[[str], bool]) -> list[str]:
    """`shows` says whether a switch that is on makes any difference to the picture."""
    backdrop = backdrop_of(scene)
    return [*(backdrop.notes if backdrop and look.art is not False else ())] + [
        f"{name} has no {switch}, because {why}."
        for switch, why in _UNSEEN.items()
        if getattr(look, switch) and not shows(switch)
    ]
