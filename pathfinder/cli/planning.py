"""`pathfinder agents`."""

import time
from pathlib import Path
from typing import Any

import numpy as np

from ..agents.planning import Plan, plan_agents
from ..agents.validation import plan_fault
from ..doors import barred
from ..errors import InputError
from ..formats.files import check_writable, replacing
from ..formats.overrides import Overrides
from ..query import check_movement, walking_options
from ..scene import Scene
from ..wording import counted, duration, size_of
from . import terminal

_TOTALS = ("sum_of_costs", "lower_bound", "makespan")


def plan(
    source: str, flags: Overrides, seconds: float, seed: int, output: Path | None, as_json: bool
) -> int:
    scene = _open(source, flags)
    if output:
        if output.suffix.lower() != ".json":
            raise InputError(f"{output}: a plan is JSON; name it like plan.json")
        check_writable(output, scene.files)
    starts, goals = map(list, zip(*scene.agents, strict=True))
    blocked, began = barred(scene.options) or (), time.perf_counter()
    answer = plan_agents(scene.grid, starts, goals, seconds=seconds, seed=seed, blocked=blocked)
    taken = time.perf_counter() - began
    fault = plan_fault(scene.grid, starts, goals, answer, blocked) if answer.found else None
    record = _record(answer, fault, len(starts), taken)
    if output or as_json:  # as lists, a large plan takes ten times the memory
        paths = answer.paths
        record["paths"] = paths.tolist() if isinstance(paths, np.ndarray) else paths
    if output:
        with replacing(output) as file:
            file.write(terminal.as_json(record).encode() + b"\n")
    if as_json:
        terminal.print_json(record)
    else:
        _describe(scene, record)
    return terminal.DONE if record["valid"] else terminal.FAILED


def _open(source: str, flags: Overrides) -> Scene:
    scene = flags.open(source)
    if not scene.agents:
        raise InputError(
            f"{source} has no agents; give a Moving AI .scen file, or a scene with "
            "`agents: [{start: [x, y], goal: [x, y]}]`"
        )
    for text in scene.notes:
        terminal.note(text)
    movement = check_movement(**walking_options(scene.options))
    if option := movement.body.option:
        raise InputError(
            f"{source}: an agent fills one cell, so this scene's {option} cannot be kept; "
            "remove it from the scene's search"
        )
    if movement.moves == 8:
        terminal.note("The scene allows diagonal moves, and agents make none.")
    return scene


def _record(answer: Plan[Any], fault: str | None, agents: int, seconds: float) -> dict[str, Any]:
    record: dict[str, Any] = {"status": answer.status, "valid": answer.found and not fault}
    record |= {"reason": reason} if (reason := fault or answer.reason) else {}
    totals = {name: getattr(answer, name) if answer.found else None for name in _TOTALS}
    return record | {"agents": agents, **totals, "seconds": seconds}


def _describe(scene: Scene, record: dict[str, Any]) -> None:
    agents = counted(record["agents"], "agent")
    terminal.say(f"{scene.name}: {size_of(scene)}, {agents}", "bold")
    if not record["valid"]:
        endings = {
            "found": "The plan is wrong: {}. Please report this.",
            "unsolvable": "No plan exists: {}.",
            "timeout": "Stopped: {}. One may still exist; try more --seconds.",
        }
        terminal.say(endings[record["status"]].format(record["reason"]), "red")
        return
    terminal.say("Plan found, and checked: no agents collide.", "green")
    cost, bound, makespan = (record[name] for name in _TOTALS)
    figures = {
        "Sum of costs": f"{cost:,}",
        "Lower bound": f"{bound:,}",
        "Ratio": f"{cost / bound if bound else 1:.3f}",
        "Makespan": f"{makespan:,}",
        "Time": duration(record["seconds"]),
    }
    terminal.print_table(figures, [figures.values()], left=0)
