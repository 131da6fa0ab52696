"""Warns of flags that a command accepts and then has no use for."""

import warnings
from collections.abc import Collection, Iterable
from typing import Any

from ..errors import listed
from ..formats import catalog
from ..formats.overrides import Overrides
from ..graph import Graph
from ..scene import Scene
from . import terminal

CONVENTION = ("ties", "neighbours", "goal_test", "reopen")
STEERING = ("algorithm", "preset", "weight", "heuristic", *CONVENTION)
STOPPING = ("closest", "limit", "within", "blocked", "fewest_turns")
WALKING = ("moves", "corners", "unit_size", "radius", "margin")
ENDPOINTS = ("start", "goal")


def spelled(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def warn(names: Iterable[str], when: str) -> None:
    if flags := [spelled(name) for name in names]:
        verb = "has" if len(flags) == 1 else "have"
        terminal.note(f"Warning: {listed(flags, 'and')} {verb} no effect {when}.")


def given(flags: Overrides, names: Iterable[str]) -> list[str]:
    return [name for name in names if getattr(flags, name) != getattr(Overrides(), name)]


def check_metres(flags: Overrides) -> None:
    """For a command that reports no lengths in metres."""
    if flags.metres and not given(flags, (*ENDPOINTS, "blocked", "radius", "margin")):
        warn(["metres"], "here without --start or --goal")


def check_seed(flags: Overrides, scenes: Iterable[Scene[Any]]) -> None:
    if all(scene.recipe and scene.recipe["kind"] == "empty" for scene in scenes):
        warn(given(flags, ["seed"]), "on an empty grid")


def check_movement(
    flags: Overrides, worlds: Collection[Any], searches: Iterable[dict[str, Any]]
) -> None:
    if all(isinstance(world, Graph) for world in worlds):
        warn(given(flags, ["corners"]), "on a graph")
    elif all(isinstance(world, Graph) or world.hex for world in worlds):
        warn(["moves"] * (flags.moves == 4) + given(flags, ["corners"]), "on hexes")
    elif all(
        options.get("moves", 4) == 4 and options.get("algorithm") != "theta" for options in searches
    ):
        warn(given(flags, ["corners"]), "with 4-way moves; add --moves 8")


def _from_preset(flags: Overrides) -> list[str]:
    """The settings that make the preset what it is, beyond its algorithm."""
    own = catalog.presets()[flags.preset][1] if flags.preset in catalog.presets() else {}
    return [name for name in ("weight", "heuristic") if name in own]


def check_preset(flags: Overrides) -> None:
    for name in given(flags, _from_preset(flags)):
        warn(["preset"], f"on the {name}, which --{name} replaces")


def check_steering(
    flags: Overrides, used: Collection[str], algorithms: Iterable[str], option: str = "--algorithm"
) -> None:
    """`used` is what any of the searches goes by."""
    names = [
        name for name in given(flags, ("weight", "heuristic", *CONVENTION)) if name not in used
    ]
    if names:
        warnings.filterwarnings("ignore", "auto always")  # the library's words for the same thing
    if any(name not in used for name in _from_preset(flags)):
        names.insert(0, "preset")
    warn(names, f"with {listed(dict.fromkeys(algorithms))}; use {option} astar")
