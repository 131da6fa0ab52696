"""The player's own loop gives exactly the library's order."""

import json
import random

import numpy as np

import pathfinder as pf
from pathfinder.figures.page import boards, sandbox
from pathfinder.figures.page.columns import packed
from pathfinder.figures.searches.algorithms import CLASSIC, relevant
from pathfinder.figures.searches.narration import narrate
from pathfinder.figures.searches.runs import make_run

SEARCH = """
const { cases } = await unpack(argument);
return cases.map(({ world, sandbox }) => Object.values(sandbox.menu).map((rule) => {
    const run = runOf(world, sandbox, rule), { history, path = { x: [] } } = run;
    const steps = [...Array(history.steps + 1).keys()];
    return {
        order: steps.slice(1).map((step) => positionOf(world, history.nodeTaken(step))),
        path: path.x.map((x, at) => [x, path.y[at]]),
        story: [0, history.steps >> 1, history.steps].map((step) => narrate(world, run, step)),
    };
}));
"""


def random_scene(seed):
    dice = random.Random(seed)
    width, height = dice.randint(1, 14), dice.randint(2, 11)
    kinds = dice.choice(
        [(0, 1, 1, 1), (0, 1, 1, 1, 5, 9), (1,), (0, 2, 3, 3, 255), (0, 0.1, 0.3, 2.5, 1)]
    )
    costs = np.array([[dice.choice(kinds) for _ in range(width)] for _ in range(height)], float)
    cells = [(x, y) for x in range(width) for y in range(height)]
    start, *goals = dice.choices(cells, k=dice.choice([2, 2, 2, 4]))
    for x, y in (start, *goals):
        costs[y, x] = costs[y, x] or max(kinds)
    grid = pf.Grid(costs)
    for x, y in dice.choices(cells, k=dice.choice([0, 0, 25])):
        if (other := dice.choice([(x + 1, y), (x, y + 1), (x - 1, y)])) in cells:
            grid.fence((x, y), other, one_way=dice.random() < 0.3)
    for _ in range(dice.choice([0, 0, 0, 1, 5])):
        grid.link(*dice.sample(cells, 2), cost=dice.randint(0, 6), one_way=dice.random() < 0.5)
    blocked = [cell for cell in dice.choices(cells, k=dice.choice([0, 0, 4])) if cell not in goals]
    convention = pf.Convention(
        ties=dice.choice(["deeper", "deeper", "shallower", "fifo", "lifo", "name"]),
        neighbours=dice.choice([None, None, "name", "WSEN", "NSEW"]),
        goal_test=dice.choice(["expand", "expand", "generate"]),
        reopen=dice.random() < 0.3,
    )
    options = {
        "moves": dice.choice([4, 8]),
        "corners": dice.choice(["avoid", "cut", "squeeze"]),
        "heuristic": dice.choice(
            [None, None, "manhattan", "octile", "euclidean", "chebyshev", "zero", "no-links"]
        ),
        "weight": dice.choice([1, 1, 1.3, 2]),
        "limit": dice.choice([None] * 5 + [0, 3, 12]),
        "convention": dice.choice([None, convention, convention]),
        "blocked": blocked or None,
    }
    return pf.Scene(grid, start, goals, options=options)


def test_the_classic_five_on_seeded_grids(read, some):
    slides = [pf.figure(random_scene(seed))._slide for seed in range(some(900))]
    cases = [{"world": boards.world(slide), "sandbox": sandbox.sandbox(slide)} for slide in slides]
    found = read("g-h-and-f").ask(SEARCH, packed({"cases": cases, "recordings": [], "worlds": []}))
    statuses = set()
    for seed, (slide, five) in enumerate(zip(slides, found, strict=True)):
        for algorithm, seen in zip(CLASSIC, five, strict=True):
            run = make_run(slide.scene, relevant(slide.options | {"algorithm": algorithm}), True)
            total = run.result.expanded
            story = [narrate(run, step, run.board) for step in (0, total // 2, total)]
            wanted = {
                "order": run.result.order.tolist(),
                "path": run.result.path.tolist(),
                "story": story,
            }
            assert seen == json.loads(json.dumps(wanted)), (seed, algorithm, slide.scene.options)
            statuses.add(run.result.status)
    assert statuses == {"found", "unreachable", "limit"}
