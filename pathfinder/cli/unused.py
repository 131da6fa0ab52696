"""Warns of flags that a command accepts and then has no use for.

A rule names some flags, and says when they have no effect. A flag is reported by its first rule.
"""

import warnings
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import Any

from ..errors import listed
from ..formats import catalog
from ..formats.overrides import CONVENTION, ENDPOINTS, Overrides
from ..graph import Graph
from ..scene import Scene
from ..searching.algorithms import ALGORITHM_ROWS
from . import terminal

Rule = tuple[Collection[str], str]
Search = tuple[Scene, dict[str, Any]]  # with the options that it is searched with

USE_ASTAR = "; use --algorithm astar"
# Those that `Guarantee.uses` can have.
_GUIDING = "weight", "heuristic", "depth", "width", *CONVENTION


def spelled(name: str, value: object = None) -> str:
    """Return a flag as it is typed."""
    return ("--no-" if value is False else "--") + name.replace("_", "-")


def warn(given: Mapping[str, object], *rules: Rule) -> None:
    """Print a warning for each rule that names any of the given flags."""
    left = dict(given)
    for names, when in rules:
        if flags := [spelled(name, left.pop(name)) for name in list(left) if name in names]:
            verb = "has" if len(flags) == 1 else "have"
            terminal.note(f"Warning: {listed(flags, 'and')} {verb} no effect {when}.")


def check(
    flags: Overrides,
    searches: Sequence[Search],
    *rules: Rule,
    reads: Collection[str] = (),
    others: Mapping[str, object] = {},
    remedy: str = USE_ASTAR,
) -> None:
    """Warn by a command's own rules, and then of whatever none of its searches uses.

    The command itself `reads` some flags, whatever its searches do. `others` are its own flags.
    """
    given = {name: value for name, value in flags.given().items() if name not in reads}
    asked = set(given).difference(*(names for names, _ in rules))
    by_preset = catalog.presets().get(flags.preset or "", ("", {}))[1] if "preset" in asked else {}
    general: list[Rule] = [
        (["preset"], f"on the {name}, which --{name} replaces")
        for name in _GUIDING
        if name in by_preset and name in flags.given()
    ]
    if searches:
        general += _by_algorithm(asked, set(by_preset).difference(reads), searches, remedy)
        general += _by_world(flags, searches)
    if flags.given().keys().isdisjoint((*ENDPOINTS, "blocked", "radius", "margin")):
        general.append((["metres"], "here without --start or --goal"))
    warn({**given, **others}, *rules, *general)


def _by_algorithm(
    asked: set[str], by_preset: set[str], searches: Sequence[Search], remedy: str
) -> Iterator[Rule]:
    from ..analysis.guarantees import guarantee  # late, so that --help need not wait for it

    if (asked | by_preset).isdisjoint(_GUIDING):
        return
    promises = [guarantee(scene._question[0], options, scene.goals) for scene, options in searches]
    if not all(promise.applies for promise in promises):
        return  # the search will say why not
    unused = set(_GUIDING).difference(*(promise.uses for promise in promises))
    if unused & asked:
        warnings.filterwarnings("ignore", "auto always")  # the library's words for the same thing
    names = dict.fromkeys(options.get("algorithm", "auto") for _, options in searches)
    for row in ALGORITHM_ROWS.values():
        if row.bounded_by in unused:
            yield [row.bounded_by], f"with {listed(names)}; it is for {row.name}"
    yield (unused | {"preset"} if unused & by_preset else unused), f"with {listed(names)}{remedy}"


def _by_world(flags: Overrides, searches: Sequence[Search]) -> Iterator[Rule]:
    worlds = [scene.grid for scene, _ in searches]
    rows = [ALGORITHM_ROWS.get(options.get("algorithm", "auto")) for _, options in searches]
    four_moves = ["moves"] if flags.moves == 4 else []  # 8 is refused where it does not apply
    if None in worlds:
        yield [*four_moves, "corners"], "on a puzzle"
    elif all(isinstance(world, Graph) for world in worlds):
        yield ["corners"], "on a graph"
    elif all(isinstance(world, Graph) or world.hex for world in worlds):
        yield [*four_moves, "corners"], "on hexes"
    elif all(row and row.any_angle for row in rows):
        yield four_moves, "with theta, which looks in 8 directions"
    elif all(options.get("moves", 4) == 4 for _, options in searches):
        yield ["corners"], "with 4-way moves; add --moves 8"
    yield from by_recipe(scene for scene, _ in searches)


def by_recipe(scenes: Iterable[Scene]) -> Iterator[Rule]:
    """Yield the rule for scenes that no seed can change."""
    if all(scene.recipe and scene.recipe["kind"] == "empty" for scene in scenes):
        yield ["seed"], "on an empty grid"
