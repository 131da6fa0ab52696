"""The `agents` of a scene file, and the two common formats of multi-agent benchmarks."""

from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import ConfigDict, Field

from ..errors import InputError
from ..graph import Graph
from ..grid import Grid
from ..scene import Scene
from ..worlds.agent_ends import AgentError, Agents, checked_agents
from ..worlds.limits import MAX_AGENTS, check_size
from .draft import Draft, Request
from .files import LineError, on_line
from .graph_scene import node_name
from .key_types import CellKey, Side, as_cell
from .movingai import Problem, parse_problems
from .scene_schema import SceneFile
from .yaml_file import Model, YamlFile
from .yaml_styles import OneLine

# Without a count, a .scen opens with as many agents as can be followed by eye.
_USUAL_COUNT, _CELLS_AN_AGENT = 100, 4


def read_scen(path: Path, request: Request) -> Draft:
    """Read an instance, in which n agents are the first n rows (Stern et al. 2019)."""
    problems, count = parse_problems(path), request.take("count")
    if count is None and not _are_agents(problems):
        raise InputError(
            "this is a list of separate problems; run it with `pathfinder batch`, or take its "
            "first N rows as agents with `pathfinder agents --count N`"
        )
    draft = request.read(problems[0].map, request)
    if isinstance(draft.grid, Graph) or draft.grid.costs.shape[::-1] != problems[0].size:
        raise LineError(
            f"{problems[0].map.name} is not a map of {' × '.join(map(str, problems[0].size))}; "
            "put the map that this list was made for beside it",
            problems[0].line,
        )
    room = max(int(np.count_nonzero(draft.grid.costs)) // _CELLS_AN_AGENT, 10)
    taken = _first(problems, count or min(len(problems), _USUAL_COUNT, room))
    for problem in taken:
        if (problem.map, problem.size) != (taken[0].map, taken[0].size):
            raise LineError("this row names another map or size; give all agents one", problem.line)
    ends = [(problem.start, problem.goal) for problem in taken]
    draft.agents = _checked(draft.grid, ends, lambda agent: taken[agent].line)
    draft.options.pop("moves", None)  # agents do not move diagonally
    if count is None and len(taken) < len(problems):
        draft.notes += (
            f"Took the first {len(taken)} of the file's {len(problems):,} agents; --count "
            "changes that.",
        )
    return draft


def _are_agents(problems: list[Problem]) -> bool:
    """Return whether rows are agents. Single searches repeat their ends, or run short to long."""
    starts, goals = {row.start for row in problems}, {row.goal for row in problems}
    rises = all(a.bucket <= b.bucket for a, b in pairwise(problems))
    # A few rows may be in order by chance. Such lists have ten rows in each bucket.
    is_graded = rises and len(problems) > 10 and problems[0].bucket < problems[-1].bucket
    is_one_map = len({row.map for row in problems}) == 1
    return is_one_map and len(starts) == len(goals) == len(problems) and not is_graded


class _Foreign(Model):
    model_config = ConfigDict(extra="ignore")  # each planner adds keys of its own


class _Floor(Model):
    dimensions: tuple[Side, Side]
    obstacles: list[CellKey] = Field([])


class _Agent(_Foreign):
    start: CellKey
    goal: CellKey


class _Benchmark(_Foreign):
    map: _Floor
    agents: list[_Agent] = Field([])
    dynamic_obstacles: object = None


def is_benchmark(document: YamlFile) -> bool:
    floor = document.data.get("map") if isinstance(document.data, dict) else None
    return isinstance(floor, dict) and not floor.keys().isdisjoint(_Floor.model_fields)


def read_benchmark(document: YamlFile, request: Request) -> Draft:
    """Read the YAML of libMultiRobotPlanning, which many other planners also read."""
    keys = document.parse(_Benchmark)
    if keys.dynamic_obstacles:
        raise LineError(
            "obstacles that move cannot be planned round; remove dynamic_obstacles",
            document.line("dynamic_obstacles"),
        )
    width, height = keys.map.dimensions
    with on_line(document.line("map", "dimensions")):
        check_size(width, height)
    costs = np.ones((height, width), np.uint8)
    for x, y in keys.map.obstacles:
        if 0 <= x < width and 0 <= y < height:  # some files have a ring of them outside the map
            costs[y, x] = 0
    ends = [(agent.start, agent.goal) for agent in keys.agents]
    ends, grid = _first(ends, request.take("count") or len(ends)), Grid(costs)
    return Draft(grid, agents=_checked(grid, ends, lambda agent: document.line("agents", agent)))


def read_key(document: YamlFile, keys: SceneFile, world: Any, count: int | None) -> Agents:
    as_node, ends = node_name if isinstance(world, Graph) else as_cell, []
    for agent, entry in enumerate(keys.agents):
        with on_line(document.line("agents", agent)):
            ends.append((as_node(entry.start), as_node(entry.goal)))

    def line_of(agent: int) -> int | None:
        return document.line("agents", agent)

    if keys.generate is not None:  # as for its own endpoints
        cells = [cell for pair in _checked(world, ends, line_of, allow_walls=True) for cell in pair]
        world.set_cost([(x, y) for x, y in cells if not world.costs[y, x]], 1)
    return tuple(_first(list(_checked(world, ends, line_of)), count or len(ends)))


def key_for(scene: Scene) -> list[OneLine]:
    agents = checked_agents(scene.grid, scene.agents)
    _check_count(len(agents))
    return [OneLine(start=start, goal=goal) for start, goal in agents]


def _first(agents: list[Any], count: int) -> list[Any]:
    if count > len(agents):
        raise InputError(f"count is {count:,}, and the file lists only {len(agents):,}; give fewer")
    _check_count(count)
    return agents[:count]


def _check_count(count: int) -> None:
    if count > MAX_AGENTS:
        raise InputError(f"a file holds at most {MAX_AGENTS:,} agents; keep fewer")


def _checked(
    world: Any, ends: list[Any], line_of: Callable[[int], int | None], allow_walls: bool = False
) -> Agents:
    try:
        return checked_agents(world, ends, allow_walls)
    except AgentError as error:
        raise LineError(str(error), line_of(error.agent)) from None
