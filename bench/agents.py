"""`pf.plan_agents` on Moving AI's multi-agent instances, beside w9-pathfinding's planners."""

import statistics
import time
from dataclasses import replace
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.agents.validation import arrival_times, first_fault, plan_fault
from pathfinder.errors import need, one_of
from pathfinder.wording import duration

from . import agent_peers
from .measuring import data_folder, in_new_process, peak_mebibytes, report

_RANDOM = "random-32-32-10", "mapf/random-32-32-10-random-1.scen"
_WAREHOUSE = "warehouse", "movingai/warehouse-10-20-10-2-1-even-1.scen"
_INSTANCES = ((*_RANDOM, 200), (*_RANDOM, 400), (*_WAREHOUSE, 450))
_EASY = ((*_RANDOM, 20), (*_RANDOM, 100))  # so that the peers are also seen at their own size
# From an earlier run of Okumura's program, which docs/performance.md describes.
_LACAM3 = {"random-32-32-10, 200": "1.12", "random-32-32-10, 400": "1.59", "warehouse, 450": "1.12"}
_GAME_MAP, _CROWD = "den520d", 2000
_FIRST_PLAN_SEEDS = 5
_PARTS = ("crowd", "ours", "peers")


def _instances(rows: Any) -> dict[str, pf.Scene[pf.Grid]]:
    return {f"{name}, {n}": pf.load(data_folder() / path, count=n) for name, path, n in rows}


def _problem(scene: pf.Scene[pf.Grid]) -> tuple[pf.Grid, list[Any], list[Any]]:
    starts, goals = map(list, zip(*scene.agents, strict=True))
    return scene.grid, starts, goals


def _checked_plan(scene: pf.Scene[pf.Grid], seconds: float, seed: int) -> tuple[float, Any]:
    """The time that the call took, and its plan."""
    problem, began = _problem(scene), time.perf_counter()
    plan = pf.plan_agents(*problem, seconds=seconds, seed=seed)
    taken = time.perf_counter() - began
    if plan.found and (fault := plan_fault(*problem, plan)):
        raise AssertionError(f"{scene.name}, with seed {seed}: {fault}")
    return taken, plan


def _lower_bound(scene: pf.Scene[pf.Grid]) -> int:
    return sum(pf.search(scene.grid, *ends, "bfs").steps for ends in scene.agents)


def _ratios(runs: list[tuple[float, Any]], bound: int) -> str:
    """The median and the range of the sums of costs, over the bound."""
    ratios = [plan.sum_of_costs / bound for _, plan in runs if plan.found]
    if not ratios:
        return "no plan"
    spread = f" ({min(ratios):.3f} to {max(ratios):.3f})" * (len(ratios) > 1)
    failures = f", and {len(runs) - len(ratios)} with no plan" * (len(ratios) < len(runs))
    return f"{statistics.median(ratios):.3f}{spread}{failures}"


def _our_row(name: str, scene: pf.Scene[pf.Grid], seconds: float, seeds: int) -> list[str]:
    firsts = [_checked_plan(scene, 0, seed) for seed in range(_FIRST_PLAN_SEEDS)]
    lasts = [_checked_plan(scene, seconds, seed) for seed in range(seeds)]
    bound = _lower_bound(scene)
    return [
        name,
        duration(statistics.median(taken for taken, _ in firsts)),
        _ratios(firsts, bound),
        _ratios(lasts, bound),
        duration(max(taken for taken, _ in lasts)),
    ]


def _peer_cell(planner: str, scene: pf.Scene[pf.Grid], seconds: float) -> str:
    answers, problem = agent_peers.answers(planner, scene, seconds), _problem(scene)
    if not (valid := [answer for answer in answers if not first_fault(*problem, answer.paths)]):
        return "invalid" if answers else "none"
    least = min(sum(arrival_times(answer.paths)) for answer in valid)
    return f"{duration(valid[0].seconds)}; {least / _lower_bound(scene):.3f}"


def _peer_column(planner: str, scenes: list[pf.Scene[pf.Grid]], seconds: float) -> list[str]:
    """An optimal planner that has failed is not given the later rows, which have more agents."""
    cells: list[str] = []
    for scene in scenes:
        is_out = planner in agent_peers.OPTIMAL and "none" in cells
        cells.append("not run" if is_out else _peer_cell(planner, scene, seconds))
    return cells


def _crowd_row(seconds: float) -> list[str]:
    """In a process of its own, so that the peak is this plan's."""
    pf.warm_up()
    scene = pf.load(data_folder() / f"movingai/{_GAME_MAP}.map")
    cells = np.argwhere(np.isfinite(pf.distance_field(scene.grid, scene.goal).distance))[:, ::-1]
    random = np.random.default_rng(0)
    starts, goals = (random.choice(cells, _CROWD, replace=False).tolist() for _ in range(2))
    scene = replace(scene, agents=tuple(zip(starts, goals, strict=True)))
    before, row = peak_mebibytes(), _our_row(_GAME_MAP, scene, seconds, 1)
    return [*row, f"{before:,.0f}", f"{peak_mebibytes():,.0f}"]


def run(seconds: float, seeds: int, only: str) -> None:
    parts = [one_of("part", only, _PARTS)] if only else _PARTS
    if "peers" in parts:
        need("w9_pathfinding", "this benchmark", "peers")
    header = ["", "First plan in", "Its ratio", f"Ratio after {seconds:g} s", "Longest call"]
    scenes = _instances(_EASY + _INSTANCES)
    if "crowd" in parts:  # first, while this process is small
        rows = [in_new_process(_crowd_row, seconds)]
        report(f"{_CROWD:,} agents on a game map", [*header, "MiB before", "Peak MiB"], rows)
    if "ours" in parts:
        pf.warm_up()
        rows = [
            [*_our_row(name, scene, seconds, seeds), _LACAM3.get(name, "")]
            for name, scene in scenes.items()
        ]
        title = "Sums of costs over the lower bound: the median of the seeds, and lacam3's at 10 s"
        report(title, [*header, "lacam3, recorded"], rows)
    if "peers" in parts:
        columns = [_peer_column(peer, [*scenes.values()], seconds) for peer in agent_peers.PLANNERS]
        title = f"w9-pathfinding: the time of its first plan, and its best ratio in {seconds:g} s"
        report(title, ["", *agent_peers.PLANNERS], zip(scenes, *columns, strict=True))
