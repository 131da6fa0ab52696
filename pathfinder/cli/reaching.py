"""`pathfinder reach`."""

from ..analysis.ranges import reachable
from ..doors import barred
from ..errors import InputError
from ..formats.overrides import Overrides
from ..graph import Graph
from ..query import walking_options
from ..wording import amount, counted
from . import drawing, terminal, unused
from .solving import open_scene


def reach(source: str, flags: Overrides, most: float | None, as_json: bool) -> int:
    scene = open_scene(source, flags)
    if (most := scene.range if most is None else most) is None:
        raise InputError("this scene has no range; give one with --range COST")
    unused.check(flags, [(scene, scene.options)])
    walking, blocked = walking_options(scene.options), barred(scene.options)
    area = reachable(scene.grid, scene.start, most, blocked=blocked, **walking)
    is_graph = isinstance(scene.grid, Graph)
    nodes = area.cells if is_graph else area.cells.tolist()
    if as_json:
        terminal.print_json({"cells": nodes, "costs": area.costs.tolist()})
    else:
        count = counted(len(area), "node" if is_graph else "cell")
        terminal.say(f"{scene.name}: {count} within {amount(most)} of {scene.start}", "bold")
        if is_graph:
            rows = zip(map(str, nodes), map(amount, area.costs), strict=True)
            terminal.print_table(("Node", "Cost"), rows)
        else:
            drawing.draw(scene, nodes, goals=False)
    return terminal.DONE if len(area) else terminal.FAILED
