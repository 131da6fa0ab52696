"""The options of a search that is shown, which has a value for every one."""

from typing import Any

from ...analysis.guarantees import guarantee
from ...errors import InputError
from ...graph import Graph
from ...query import problem_options
from ...scene import Scene
from . import algorithms

STEERING = {"algorithm": algorithms.USUAL, "weight": 1.0, "heuristic": None, "depth": 8, "width": 3}
BODY = {"unit_size": 1, "radius": 0, "margin": 0}
MOVEMENT = {"moves": 4, "corners": "avoid"} | BODY
ASKING = {"closest": False, "within": 0, "blocked": None, "fewest_turns": False, "visit": "nearest"}
DEFAULTS: dict[str, Any] = STEERING | MOVEMENT | ASKING | {"convention": None}
_FOR_WORLDS = "closest", "within", "blocked", "fewest_turns"


def unavailable_in(world: Any) -> tuple[tuple[str, ...], str]:
    """Return the options that a world cannot take, and why."""
    if world is None:
        return (*MOVEMENT, *_FOR_WORLDS), "A puzzle has its own moves."
    if isinstance(world, Graph):
        return (*MOVEMENT, "fewest_turns"), "On a graph, a unit is a point that follows the edges."
    if world.hex:
        return tuple(MOVEMENT), "On hexes, a unit fills one cell and moves in six directions."
    return (), ""


def check_suited(scene: Scene, options: dict[str, Any]) -> None:
    """Refuse a scene that asks for what its world cannot take, and so would be set aside."""
    if unavailable := unavailable_in(scene.grid)[0]:
        guarantee(scene._question[0], problem_options(options))
    if "fewest_turns" in unavailable and options.get("fewest_turns"):
        raise InputError("fewest_turns is for grids, and a graph has no directions; leave it out")


def check_applies(scene: Scene, options: dict[str, Any]) -> None:
    promise = guarantee(scene._question[0], algorithms.relevant(DEFAULTS | options), scene.goals)
    if not promise.applies:
        raise InputError(f"{promise.text}; choose another algorithm")


def entrants_of(scene: Scene) -> list[dict[str, Any]]:
    """Return what each search of its comparison changes. The classic five steer as it does."""
    own = {name: scene.options[name] for name in ("weight", "heuristic") if name in scene.options}
    return list(scene.compare) or [own | {"algorithm": name} for name in algorithms.CLASSIC]


def entered(shared: dict[str, Any], entrant: dict[str, Any]) -> dict[str, Any]:
    """Return an entrant's options. It follows the shared convention unless it has its own."""
    return shared | entrant | {"convention": entrant.get("convention") or shared["convention"]}


def against_reference(options: dict[str, Any], reference: str) -> list[dict[str, Any]]:
    """Return a user's search and a built-in one. A user's gets no weight, so neither does."""
    steering = STEERING | {"heuristic": options["heuristic"]}
    return [steering | {"algorithm": name} for name in (options["algorithm"], reference)]
