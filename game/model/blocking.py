"""Keeps a scene's blocked nodes, stops, agents and entities true to a world that has changed."""

from collections.abc import Callable, Iterable
from typing import Any

import pathfinder as pf
from pathfinder.figures.geometry import Node
from pathfinder.worlds.nodes import Nodes

from .agents import fitted


def with_blocked(options: dict[str, Any], nodes: Iterable[Node]) -> dict[str, Any]:
    others = {name: value for name, value in options.items() if name != "blocked"}
    return others | ({"blocked": nodes} if (nodes := Nodes(nodes)) else {})


def moved(scene: pf.Scene, becomes: Callable[[Node], Node | None]) -> dict[str, Any]:
    """Return the scene's new `options`, `stops` and `agents`. A node that becomes None is gone."""

    def follow(options: dict[str, Any]) -> dict[str, Any]:
        if not options.get("blocked"):
            return options
        nodes = map(becomes, options["blocked"])
        return options | {"blocked": Nodes(node for node in nodes if node is not None)}

    stops = tuple(
        stop | {"search": follow(stop["search"])} if "search" in stop else stop
        for stop in scene.stops
    )
    pairs = ((becomes(start), becomes(goal)) for start, goal in scene.agents)
    agents = tuple(pair for pair in pairs if None not in pair)
    return {"options": follow(scene.options), "stops": stops, "agents": agents}


def cropped(scene: pf.Scene, grid: pf.Grid) -> dict[str, Any]:
    """Return `entities` too. Agents move onto the grid, as the endpoints do."""

    def is_on(cell: Node) -> bool:
        return bool(cell[0] < grid.width and cell[1] < grid.height)

    entities = tuple(
        one | {"route": list(filter(is_on, one["route"]))} if "route" in one else one
        for one in scene.entities
        if is_on(one["at"])
    )
    fields = moved(scene, lambda cell: cell if is_on(cell) else None)
    rules = without_par(scene.challenge)
    return fields | {"agents": fitted(scene.agents, grid), "entities": entities, "challenge": rules}


def without_par(challenge: dict[str, Any] | None) -> dict[str, Any] | None:
    """Return a challenge's rules alone, since any change to its scene may change its par."""
    return challenge and {k: v for k, v in challenge.items() if k not in ("par", "solution")}
