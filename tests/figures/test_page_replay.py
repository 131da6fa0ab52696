"""A page shows and says, at every step, what the library's own trace holds."""

import math
import re

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.figures.draw.theme import load_theme
from pathfinder.figures.lesson_pages import pages_of
from pathfinder.figures.searches.choices import standing
from pathfinder.figures.searches.narration import narrate
from pathfinder.formats.catalog import bundled, lessons

STEP = """
const { world, runs: [run] } = player, name = (node) => nameOf(world, run, node);
return argument.map(([step, nodes]) => ({
    story: narrate(world, run, step),
    frontier: run.history.upcoming(step, 5).map((one) => name(run.history.columns.node[one])),
    waiting: run.history.waiting[step],
    standings: nodes.map((node) => standing(world, run, run.history.stateAt(node, step))),
    objections: step < run.history.steps && nodes.map((one) => objection(world, run, step, one)),
}));
"""


def mine(problem):
    """A depth-first search that takes nodes twice."""
    stack, seen = [[problem.start]], []
    while stack:
        path = stack.pop()
        if problem.is_goal(path[-1]):
            return path
        if seen.count(path[-1]) < 2:
            seen.append(path[-1])
            stack += [[*path, one] for one, *_ in problem.successors(path[-1]) if one not in path]


class Counting:
    start = "1"

    def is_goal(self, state):
        return state == "23"

    def successors(self, state):
        return [(str(int(state) + 1), 1, "add"), (str(2 * int(state)), 1.5, "double")]


def hills(**keys):
    return pf.Scene(pf.generate("hills", 13, 9, seed=2, **keys).grid, (1, 1), (11, 7))


def floats():
    return pf.Scene(pf.Grid(1 + np.random.default_rng(1).random((40, 40))), (1, 1), (38, 30))


ON_GRIDS = "bfs dfs dijkstra astar greedy bidirectional buckets dinitz bellman-ford hill-climbing"
CASES = [
    *((hills, {"algorithm": name}) for name in ON_GRIDS.split()),
    *((hills, {"algorithm": name, "moves": 8}) for name in ("astar", "jpsw", "beam", "auto")),
    *(("g-h-and-f", {"algorithm": name}) for name in ("iddfs", "ida", "depth-limited", mine)),
    *(("romania", {"algorithm": name}) for name in ("astar", "ida", "beam", "hierarchy", mine)),
    *(
        ("romania", {"convention": {"ties": ties}, "algorithm": "greedy"})
        for ties in ("name", "lifo")
    ),
    (hills, {"weight": 2.5, "heuristic": "euclidean", "convention": {"reopen": True}}),
    (hills, {"heuristic": "landmarks", "convention": {"ties": "fifo", "goal_test": "generate"}}),
    (hills, {"heuristic": lambda cell, goal: cell[0] % 3, "limit": 30}),
    (hills, {"within": 2, "blocked": [(3, 3), (4, 4)], "unit_size": 2}),
    (hills, {"algorithm": "dfs", "visit": "none"}),
    (hills, {"fewest_turns": True}),
    (lambda: hills(hex="odd-q"), {}),
    (floats, {"moves": 8}),
    ("jump-points", {"view": "search", "algorithm": "jps"}),
    ("any-angle", {"lesson_page": 2}),
    ("teleporters", {"heuristic": "perfect"}),
    ("admissible-and-consistent", {"lesson_page": 5}),
    ("unreachable", {"view": "search", "closest": True}),
    *((name, {}) for name in ("getting-dressed", "negative-edge", "battlefield", "four-corners")),
    *((name, {}) for name in ("eight-puzzle", "hanoi", "jugs", Counting)),
    ("eight-puzzle", {"algorithm": "ida"}),
]


def node_numbers(run, world):
    """The player's number for each of a few nodes, which lie along the search."""
    history, board = run.trace._history, run.board
    numbers = np.unique(history.pushes.node)
    nodes = [
        history.numbering.node(number) for number in numbers[:: len(numbers) // 12 + 1].tolist()
    ]
    if board.has_cells:
        return {(x, y): y * world.width + x for x, y in [*nodes, (0, 0)]}
    return {node: history.numbering.find(node) - 1 for node in nodes}


def every_third(cases):
    """The others are left to the slow tests, since each takes a browser half a second."""
    return [
        pytest.param(*case, marks=[pytest.mark.slow] if n % 3 else [])
        for n, case in enumerate(cases)
    ]


@pytest.mark.parametrize(("subject", "keys"), every_third(CASES))
@pytest.mark.filterwarnings("ignore:.*none of the lesson's text")
@pytest.mark.slow
def test_every_step_is_explained_as_the_app_explains_it(read, subject, keys):
    figure = pf.figure(subject() if callable(subject) else subject, **keys)
    (run,), reader = figure._slide.runs, read(figure)
    board, trace, total = run.board, run.trace, run.result.expanded
    nodes, steps = (
        node_numbers(run, figure._slide.scene.grid),
        {*range(0, total, total // 60 + 1), total},
    )
    shown = reader.ask(STEP, [[step, list(nodes.values())] for step in sorted(steps)])
    weight = run.options.get("weight", 1)
    for step, seen in zip(sorted(steps), shown, strict=True):
        moment, (line, text) = trace.at(step), narrate(run, step, board)
        assert seen["story"][0] == line and seen["story"][1].startswith(text), (
            step,
            seen["story"],
            text,
        )
        assert seen["frontier"] == [board.name(state.cell) for state in moment.upcoming(5)]
        assert seen["waiting"] == moment.frontier_size
        states = [moment.cell(node) for node in nodes]
        if not board.has_states:  # a page has no h for a state before it is met
            assert seen["standings"] == [
                standing(run.algorithm, one, weight, board) for one in states
            ]
        if step < total and run.choice.takes != "level":
            assert seen["objections"] == [
                run.choice.objection(trace, step, one, board) for one in nodes
            ]
    assert reader.text("story").startswith(
        narrate(run, reader.ask("return player.step"), board).text
    )


COLOURS = """
player.seek(argument);
(await page).show();
const { view, canvas } = panes.board, context = canvas.getContext("2d");
const { data, width } = context.getImageData(0, 0, canvas.width, canvas.height);
return Array.from({ length: player.world.count }, (_, cell) => {
    const [x, y] = view.centre(cell).map((at, axis) => (at + [0.36, 0.2][axis] * view.scale) | 0);
    return Array.from(data.slice(4 * (y * width + x), 4 * (y * width + x) + 3));
});
"""


@pytest.mark.parametrize(
    ("algorithm", "layout", "theme"),
    [
        ("astar", None, "light"),
        ("dfs", None, "dark"),
        ("beam", None, "light"),
        ("bfs", "even-r", "dark"),
    ],
)
def test_each_cell_has_the_colour_of_its_state(read, algorithm, layout, theme):
    scene = pf.generate("walls", 41, 25, density=0.2, seed=3, hex=layout)
    options = {"algorithm": algorithm} | ({"width": 4} if algorithm == "beam" else {})
    trace = pf.trace(scene.grid, scene.start, scene.goal, **options)
    reader = read(trace, context={"color_scheme": theme})
    ground, wall = (
        np.rint(255 * np.array(load_theme(theme)[role][:3])) for role in ("ground", "wall")
    )
    total = trace.result.expanded
    for step in (total // 2, 0, total - 1, 5):
        colours = np.reshape(reader.ask(COLOURS, step), (25, 41, 3))
        moment, is_waiting = trace.at(step), np.zeros((25, 41), bool)
        is_waiting[*moment.frontier.T[::-1]] = True
        is_clear = np.ones_like(is_waiting)  # of the route and the markers
        ends = [scene.start, scene.goal, *(moment.route(moment.current) if step else ())]
        for x, y in ends:
            is_clear[max(y - 1, 0) : y + 2, max(x - 1, 0) : x + 2] = False
        is_wall, is_plain = ((abs(colours - one) < 3).all(axis=2) for one in (wall, ground))
        warmth = colours[..., 0] - colours[..., 2]
        assert (is_wall == (scene.grid.costs == 0))[is_clear].all()
        assert ((warmth > 15) == is_waiting)[is_clear].all()
        assert ((warmth < -35) == (trace.expanded_at <= step))[is_clear].all()
        assert (is_wall | is_plain | is_waiting | (warmth < -35))[is_clear].all()
    reader.troubles[:] = [text for text in reader.troubles if "willReadFrequently" not in text]


def test_the_numbers_under_the_pointer(read):
    reader = read("romania", step=2)
    reader.page.mouse.move(*reader.point("Fagaras"))
    assert (
        reader.settle().text("readout")
        == "Fagaras · g 239 + h 176 = f 415 · from Sibiu · in the frontier"
    )
    assert reader.page.locator("#frontier .pointed").inner_text().split() == [
        "Fagaras",
        "239",
        "176",
        "415",
    ]
    assert (
        reader.page.locator("#code [aria-current]").inner_text().strip()
        == "keep the cheaper way to it"
    )


@pytest.mark.slow
@pytest.mark.parametrize("name", sorted(bundled()))
def test_every_bundled_scene_plays_on_every_page(read, tmp_path, name):
    reader = read(name, context={"viewport": {"width": 360, "height": 640}})
    assert (tmp_path / "0.html").stat().st_size < (200_000 if name in lessons() else 1_000_000)
    widths = reader.ask("""
        const widths = [];
        for (const index of player.payload.slides.keys()) {
            player.open(index);
            for (const share of [0, 0.4, 1]) {
                player.seek(Math.round(share * player.steps));
                (await page).show();
            }
            widths.push(document.documentElement.scrollWidth);
        }
        return widths;""")
    assert widths == [360] * max(len(pages_of(pf.load(name))), 1)
    assert not re.search(r"undefined|NaN|\{\w*\}", reader.page.locator("main").inner_text())


def test_a_squad_and_a_scout_have_the_figures_of_their_captions(read):
    assert "no plan has less than 136" in read("giving-way", "#page=4").text("story")
    assert "expanded 78 cells, and a fresh A* would expand 47" in read(
        "fog-of-war", "#page=3"
    ).text("story")


@pytest.mark.parametrize(
    ("kind", "keys"),
    [
        ("maze", {"algorithm": "dfs"}),
        pytest.param(None, {"moves": 8}, marks=pytest.mark.slow),
        pytest.param("hills", {"algorithm": "dijkstra", "moves": 8}, marks=pytest.mark.slow),
        pytest.param("terrain", {"moves": 8, "heuristic": "euclidean"}, marks=pytest.mark.slow),
    ],
)
def test_a_search_of_a_large_grid_is_a_small_page(read, tmp_path, kind, keys):
    noise = pf.Scene(
        pf.Grid(1 + 9 * np.random.default_rng(0).random((501, 501))), (0, 0), (500, 500)
    )
    scene = pf.generate(kind, 501, 501, seed=1) if kind else noise
    result, reader = (
        pf.search(scene.grid, scene.start, scene.goal, **{"algorithm": "astar"} | keys),
        read(scene, **keys),
    )
    assert (tmp_path / "0.html").stat().st_size < 2_000_000
    assert reader.order == [result.order.tolist()]
    g = reader.ask("const { g, taken } = player.runs[0].history.columns; return g[taken.at(-1)]")
    assert math.isclose(g, result.cost, abs_tol=0.01)
