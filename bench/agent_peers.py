"""w9-pathfinding's multi-agent planners, each in a process that is ended when its time is up."""

import math
import multiprocessing
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf

OPTIMAL = ("CBS", "ICTS", "MultiAgentAStar")
PLANNERS = ("HCAStar", "WHCAStar", *OPTIMAL)
_WINDOWS = (16, 32, 8)  # WHCA*'s default first
_MEMORY = 4 * 2**30


class Answer(NamedTuple):
    seconds: float
    paths: list[Any]  # [time, agent], with those that have arrived waiting


def _attempts(name: str, costs: np.ndarray, agents: Any, seconds: float) -> Iterator[list[Any]]:
    """A path for each agent, or none. A planner that goes by priority tries new orders."""
    from w9_pathfinding import envs, mapf

    grid = envs.Grid(np.where(costs > 0, 1.0, -1.0).tolist(), edge_collision=True)
    planner, order = getattr(mapf, name)(grid), np.arange(len(agents))
    settings: dict[str, Any] = {"max_length": 2 * sum(costs.shape)}  # its own 100 is too short
    settings |= {"max_time": seconds} if name in OPTIMAL else {}
    yield []  # which starts the clock, with the map converted
    for attempt in range(1) if name in OPTIMAL else count():
        settings |= {"window_size": _WINDOWS[attempt % len(_WINDOWS)]} if name == "WHCAStar" else {}
        starts, goals = map(list, zip(*(agents[agent] for agent in order), strict=True))
        paths = planner.mapf(starts, goals, **settings)
        yield [paths[place] for place in order.argsort()] if paths else []
        order = np.random.default_rng(attempt).permutation(order)


def _serve(pipe: Any, name: str, costs: np.ndarray, agents: Any, seconds: float) -> None:
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (_MEMORY, _MEMORY))
    attempts, least = _attempts(name, costs, agents, seconds), math.inf
    pipe.send(next(attempts))
    began, goals = time.perf_counter(), [goal for _, goal in agents]
    with suppress(RuntimeError, MemoryError):  # the first is how it says that time is up
        for paths in attempts:
            taken, length = time.perf_counter() - began, sum(map(len, paths))
            if [path[-1] for path in paths if path] == goals and length < least:
                least = length
                pipe.send((taken, paths))


def answers(name: str, scene: pf.Scene[pf.Grid], seconds: float) -> list[Answer]:
    """Those that it gives in time, each better than the last. They have not been checked."""
    context, found = multiprocessing.get_context("spawn"), []
    ours, theirs = context.Pipe(duplex=False)
    problem = np.array(scene.grid.costs), scene.agents, seconds
    child = context.Process(target=_serve, args=(theirs, name, *problem), daemon=True)
    child.start()
    theirs.close()
    try:
        ours.recv()
        deadline = time.perf_counter() + seconds
        with suppress(EOFError, BrokenPipeError):
            while (left := deadline - time.perf_counter()) > 0 and ours.poll(left):
                found.append(ours.recv())
    finally:
        child.kill()
        child.join()
    return [Answer(taken, _by_time(paths)) for taken, paths in found]


def _by_time(paths: list[Any]) -> list[Any]:
    times = range(max(map(len, paths)))
    return [[path[min(now, len(path) - 1)] for path in paths] for now in times]
