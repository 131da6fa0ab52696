"""`pathfinder check`."""

from typing import Any

from ..analysis.heuristic_check import check_heuristic
from ..errors import InputError
from ..formats.overrides import Overrides
from ..query import walking_options
from ..scene import Scene
from ..searching.single import search
from ..wording import amount, excess, extra_cost
from . import terminal, unused
from .solving import open_scene


def check(sources: list[str], flags: Overrides, as_json: bool) -> int:
    if flags.heuristic is None:
        raise InputError("there is nothing to check; give --heuristic FILE.py, or a name")
    scenes = [open_scene(source, flags) for source in sources]
    unused.check_corners(flags, (scene.options for scene in scenes))
    unused.check_seed(flags, scenes)
    unused.check_metres(flags)
    # Each scene is let go once it is examined, with all that its searches hold.
    records = [{"scene": source} | _examine(scenes.pop(0)) for source in sources]
    verdict = {key: all(record[key] for record in records) for key in ("admissible", "consistent")}
    if as_json:
        terminal.print_json({"passed": all(verdict.values()), **verdict, "scenes": records})
    else:
        for record in records:
            _describe(record)
        if not verdict["consistent"]:
            terminal.say(
                "No cell is expanded twice here, so an inconsistent heuristic can miss the "
                "cheapest path even if it is admissible."
            )
    return terminal.DONE if all(verdict.values()) else terminal.FAILED


def _examine(scene: Scene) -> dict[str, Any]:
    heuristic, walking = scene.options["heuristic"], walking_options(scene.options)
    report = check_heuristic(scene.grid, scene.goal, heuristic, **walking)
    problem = scene.grid, scene.start, scene.goal, "astar"
    own, default = search(*problem, heuristic=heuristic, **walking), search(*problem, **walking)
    return {
        "admissible": report.admissible,
        "consistent": report.consistent,
        "overestimate": report.overestimate and report.overestimate._asdict(),
        "inconsistency": report.inconsistency and report.inconsistency._asdict(),
        "informedness": report.informedness,
        "expanded": own.expanded,
        "cost": own.cost,
        "extra_cost": excess(own.cost, default.cost),
        "default": {
            "informedness": check_heuristic(scene.grid, scene.goal, None, **walking).informedness,
            "expanded": default.expanded,
            "cost": default.cost,
        },
    }


def _describe(record: dict[str, Any]) -> None:
    terminal.say(record["scene"], "bold")
    if case := record["overestimate"]:
        terminal.say(
            f"Not admissible: at {case['cell']} h is {amount(case['h'], 4)}, "
            f"and the true distance is {amount(case['distance'], 4)}.",
            "red",
        )
    else:
        terminal.say("Admissible: h is never above the true distance.", "green")
    case = record["inconsistency"]
    if case and case["step_cost"]:
        terminal.say(
            f"Not consistent: from {case['cell']} to {case['neighbour']} h falls from "
            f"{amount(case['h'], 4)} to {amount(case['neighbour_h'], 4)}, "
            f"on a step that costs {amount(case['step_cost'], 4)}.",
            "red",
        )
    elif case:
        terminal.say(f"Not consistent: h is {amount(case['h'], 4)} at the goal, not 0.", "red")
    else:
        terminal.say("Consistent: h never falls by more than a step costs.", "green")
    least = record["default"]["cost"]
    rows = [
        (label, f"{run['informedness']:.0%}", f"{run['expanded']:,}", amount(run["cost"]),
         extra_cost(run["cost"], least))
        for label, run in (("this heuristic", record), ("the default", record["default"]))
    ]  # fmt: skip
    terminal.print_table(("A* with", "h / truth", "Expanded", "Cost", "Extra cost"), rows)
    print()
