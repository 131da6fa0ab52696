"""Every algorithm, corner to corner."""

from statistics import median_high

import pathfinder as pf
from pathfinder.analysis.guarantees import guarantee
from pathfinder.formats.generators import Kind
from pathfinder.searching.algorithms import PRACTICAL
from pathfinder.wording import duration

from .measuring import report

KINDS: dict[Kind, float | None] = {"walls": 0.3, "terrain": None, "maze": None}
ENTRANTS: dict[str, dict] = {pf.ALGORITHMS[name].label: {"algorithm": name} for name in PRACTICAL}
ENTRANTS |= {f"A* × {w}": {"algorithm": "astar", "weight": w} for w in (1.5, 2, 3, 5)}


def run(size: int, seeds: int) -> None:
    for kind, density in KINDS.items():
        figures: dict[str, list[tuple[float, int, float]]] = {}
        for seed in range(seeds):
            scene = pf.generate(kind, size, size, density=density, seed=seed)
            problem = scene.grid, scene.start, scene.goal
            if not (cheapest := pf.search(*problem)).found:
                continue
            for label, options in ENTRANTS.items():
                if guarantee(scene.grid, options).applies:
                    # The first run touches the workspace's memory for the first time.
                    result = [pf.search(*problem, **options) for _ in range(2)][-1]
                    extra = result.cost / cheapest.cost - 1 if cheapest.cost else 0
                    figures.setdefault(label, []).append((result.seconds, result.expanded, extra))
        rows = []
        for label, runs in figures.items():
            time, expanded, extra = (median_high(column) for column in zip(*runs, strict=True))
            rows.append((label, duration(time), f"{expanded:,}", f"{extra:,.1%}"))
        title = f"{kind}, {size} × {size}: medians of {len(figures.get('BFS', ()))} solvable grids"
        report(title, ("Algorithm", "Time", "Expanded", "Extra cost"), rows)
