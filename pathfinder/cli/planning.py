"""`pathfinder agents`."""

import time
from pathlib import Path
from typing import Any

import numpy as np

from ..agents.planning import plan_agents
from ..agents.validation import arrival_times, first_fault
from ..errors import InputError, listed
from ..formats.files import check_writable, replacing
from ..formats.overrides import Overrides
from ..scene import Scene
from ..wording import counted, duration, size_of
from . import terminal

_ENDINGS = {"unsolvable": "No plan exists", "timeout": "No plan was found in time"}
_IGNORED = {"moves": 4, "unit_size": 1, "radius": 0, "blocked": ()}  # with what agents go by


def plan(
    source: str, flags: Overrides, seconds: float, seed: int, output: Path | None, as_json: bool
) -> int:
    scene = _open(source, flags)
    if output:
        if output.suffix.lower() != ".json":
            raise InputError(f"{output}: a plan is JSON; name it like plan.json")
        check_writable(output, scene.files)
    record = _record(scene, seconds, seed)
    if output:
        with replacing(output) as file:
            file.write(terminal.as_json(record).encode() + b"\n")
    if as_json:
        terminal.print_json(record)
    else:
        _describe(scene, record)
    return terminal.DONE if record["valid"] else terminal.FAILED


def _open(source: str, flags: Overrides) -> Scene[Any]:
    scene = flags.open(source)
    if not scene.agents:
        raise InputError(
            f"{source} has no agents; give a Moving AI .scen file, or a scene with "
            "`agents: [{start: [x, y], goal: [x, y]}]`"
        )
    for text in scene.notes:
        terminal.note(text)
    if names := [name for name, own in _IGNORED.items() if scene.options.get(name, own) != own]:
        terminal.note(f"Warning: agents take no notice of the scene's {listed(names, 'and')}.")
    return scene


def _record(scene: Scene[Any], seconds: float, seed: int) -> dict[str, Any]:
    starts, goals = map(list, zip(*scene.agents, strict=True))
    plan = plan_agents(scene.grid, starts, goals, seconds=seconds, seed=seed)
    return {}
