"""`pathfinder check`."""

from typing import Any

import numpy as np

from ..analysis.heuristic_check import check_heuristic
from ..classroom.exercises import describe_inconsistency, describe_overestimate
from ..errors import InputError
from ..formats.overrides import Overrides
from ..query import Movement, walking_options
from ..scene import Scene
from ..searching.questions import UNSET
from ..searching.single import search
from ..wording import amount, excess, extra_cost
from ..worlds.problems.shapes import reader_of
from ..worlds.problems.states import portrait
from ..worlds.world import store_of
from . import terminal, unused
from .solving import open_scene


def check(sources: list[str], flags: Overrides, as_json: bool) -> int:
    scenes = [open_scene(source, flags) for source in sources]
    if flags.heuristic is None and not all(map(_has_own_estimates, scenes)):
        raise InputError("there is nothing to check; give --heuristic FILE.py, or a name")
    unused.check(flags, [(scene, scene.options) for scene in scenes], reads=["heuristic"])
    # Each scene is let go once it is examined, with all that its searches hold.
    examined = (_examine(scenes.pop(0), bool(flags.heuristic)) for _ in sources)
    reports, leasts = zip(*examined, strict=True)
    records = [{"scene": source} | report for source, report in zip(sources, reports, strict=True)]
    verdict = {key: all(record[key] for record in records) for key in ("admissible", "consistent")}
    if as_json:
        terminal.print_json({"passed": all(verdict.values()), **verdict, "scenes": records})
    else:
        for record, least in zip(records, leasts, strict=True):
            _describe(record, least)
        if not verdict["consistent"]:
            terminal.say(
                "Unless A* reopens nodes (--reopen), an inconsistent heuristic may give a path "
                "that is not the cheapest, even if it is admissible."
            )
    return terminal.DONE if all(verdict.values()) else terminal.FAILED


def _has_own_estimates(scene: Scene) -> bool:
    if scene._is_problem:
        problem = scene.problem
        return bool(scene.options.get("heuristic") or reader_of(problem)(problem).h)
    store = store_of(scene.grid)
    with store.hold(Movement()) as snapshot:
        return snapshot.own_estimates(np.atleast_1d(store.numbering.goals(scene.goals))) is not None


def _examine(scene: Scene, given: bool) -> tuple[dict[str, Any], float]:
    """Return the verdict on the given heuristic or the scene's own h values, and the least cost."""
    heuristic = scene.options.get("heuristic") if given or scene._is_problem else None
    walking, problem = walking_options(scene.options), scene._question
    if scene._is_problem:
        walking, problem = {}, (scene.problem, UNSET, UNSET)
    goal = None if scene._is_problem else scene.goal
    report = check_heuristic(problem[0], goal, heuristic, **walking)
    own, default = (search(*problem, "astar", heuristic=h, **walking) for h in (heuristic, None))
    least = search(*problem, **walking).cost  # a graph's own h values may be wrong too
    return {
        "admissible": report.admissible,
        "consistent": report.consistent,
        "overestimate": report.overestimate and _plain(report.overestimate),
        "inconsistency": report.inconsistency and _plain(report.inconsistency),
        "informedness": report.informedness,
        "expanded": own.expanded,
        "cost": own.cost,
        "extra_cost": excess(own.cost, least),
        "default": {
            "informedness": check_heuristic(problem[0], goal, None, **walking).informedness,
            "expanded": default.expanded,
            "cost": default.cost,
        },
    }, least


def _plain(case: Any) -> dict[str, Any]:
    return {name: portrait(value) for name, value in case._asdict().items()}


def _describe(record: dict[str, Any], least: float) -> None:
    terminal.say(record["scene"], "bold")
    if case := record["overestimate"]:
        terminal.say(f"Not admissible: {describe_overestimate(*case.values())}.", "red")
    else:
        terminal.say("Admissible: h is never above the true distance.", "green")
    if case := record["inconsistency"]:
        terminal.say(f"Not consistent: {describe_inconsistency(*case.values())}.", "red")
    else:
        terminal.say("Consistent: h never falls by more than a move costs.", "green")
    rows = [
        (label, f"{run['informedness']:.0%}", f"{run['expanded']:,}", amount(run["cost"]),
         extra_cost(run["cost"], least))
        for label, run in (("this heuristic", record), ("the default", record["default"]))
    ]  # fmt: skip
    terminal.print_table(("A* with", "h / truth", "Expanded", "Cost", "Extra cost"), rows)
    print()
