"""Chokepoints, `closest` from anywhere, and frames in pixels."""

import math
from types import SimpleNamespace

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.worlds import hexes
from tests.oracle import cells_of, drawn


def random_grid(rng, layout=None):
    grid = pf.Grid(rng.random((7, 9)) > rng.uniform(0.1, 0.4), layout)
    for a, b in rng.integers(0, (9, 7), (rng.integers(3), 2, 2)).tolist():
        if a != b:
            grid.link(a, b, 2, one_way=rng.random() < 0.5)
    for x, y in rng.integers(0, (8, 7), (rng.integers(5), 2)).tolist() if not layout else ():
        grid.fence((x, y), (x + 1, y), one_way=rng.random() < 0.5)
    return grid, cells_of(rng.permutation(np.argwhere(grid.costs)[:, ::-1]))


def by_trying_each(world, nodes, starts, goals, blocked=(), **options):
    def reaching(*walls):
        walls = [*blocked, *walls]
        return [pf.search(world, one, goals, blocked=walls, **options).found for one in starts]

    others = (node for node in nodes if node not in (*starts, *goals))
    return {node for node in others if reaching(node) != reaching()}


@pytest.mark.parametrize(
    "options",
    [
        {},
        {"hex": "odd-q"},
        *({"moves": 8, "corners": rule} for rule in ("avoid", "cut", "squeeze")),
    ],
)
def test_chokepoints_are_where_a_wall_cuts_a_start_off(options, some):
    options, found = dict(options), 0
    layout = options.pop("hex", None)
    for seed in range(some(90)):
        rng = np.random.default_rng(seed)
        grid, cells = random_grid(rng, layout)
        starts, goals, blocked = (
            cells[: 1 + seed % 3],
            cells[3 : 4 + seed % 2],
            cells[5 : 5 + seed % 4],
        )
        points = pf.chokepoints(grid, starts, goals, blocked=blocked, **options)
        assert set(cells_of(points)) == by_trying_each(
            grid, cells, starts, goals, blocked, **options
        )
        found += len(points)
    assert found > 5


def test_chokepoints_of_one_way_graphs(some):
    for seed in range(some(150)):
        rng = np.random.default_rng(seed)
        edges = [(a, b, 1) for a, b in rng.integers(0, 16, (26, 2)).tolist() if a != b]
        graph = pf.Graph(edges, directed=True)
        starts, goal = list(graph.nodes)[:3], list(graph.nodes)[-1]
        expected = by_trying_each(graph, graph.nodes, starts, [goal])
        assert set(pf.chokepoints(graph, starts, goal)) == expected


def test_every_cell_of_a_mazes_one_route_is_a_chokepoint():
    maze = pf.generate("maze", 301, 301)
    route = pf.search(maze.grid, maze.start, maze.goal).path[1:-1]
    assert set(cells_of(pf.chokepoints(maze.grid, maze.start, maze.goal))) == set(cells_of(route))


@pytest.mark.parametrize("layout", [None, "even-r"])
def test_closest_works_from_any_cell_towards_any_point(layout, some):
    def gap(a, b):
        return round(math.dist(*hexes.centres(layout, np.array([a, b]))), 9)

    for seed in range(some(300)):
        rng = np.random.default_rng(seed)
        grid, cells = random_grid(rng, layout)
        start = tuple(rng.integers(0, (9, 7)).tolist())
        goals = cells_of(rng.integers(-6, 15, (1 + seed % 2, 2)) * (1000 if seed % 7 == 0 else 1))
        result = pf.search(grid, start, goals, closest=True)
        first, *_, last = cells_of(result.path) * 2
        assert gap(start, first) == min(gap(start, cell) for cell in cells)
        reach = cells_of(pf.reachable(grid, first, 1e9).cells)
        least = min(gap(cell, goal) for cell in reach for goal in goals)
        assert min(gap(last, goal) for goal in goals) == least
        assert result.status == ("closest" if least else "found")
        assert result.cost == pf.search(grid, first, last).cost
        assert pf.Search(grid, start, goals, closest=True).advance(10**6).cost == result.cost
        assert pf.trace(grid, start, goals, "astar", closest=True).result.cost == result.cost


def test_a_start_in_a_wall_comes_out_on_the_goals_side():
    grid = drawn("..#../..#..")
    for goal, first in (((0, 0), (1, 1)), ((4, 0), (3, 1)), ((40, 0), (3, 1))):
        assert tuple(pf.search(grid, (2, 1), goal, closest=True).path[0]) == first
    assert pf.search(pf.Grid([[0, 0]]), (0, 0), (9, 9), closest=True).status == "blocked"
    with pytest.raises(pf.InputError, match="outside"):
        pf.search(grid, (0, 0), (40, 0))


@pytest.mark.parametrize(
    "name", ["hex.tmx", "isometric.tmx", "class.tmx", "infinite.tmx", "level.ldtk"]
)
def test_a_levels_frame_goes_both_ways_and_outlives_a_save(name, data, tmp_path):
    scene = pf.load(data / "inputs" / name)
    cells = np.indices(scene.grid.costs.shape)[::-1].reshape(2, -1).T
    pixels = scene.frame.to_pixels(cells)
    assert [scene.frame.to_cell(pixel + 1) for pixel in pixels] == cells_of(cells)
    assert scene.frame.to_points(pixels) == pytest.approx(cells) and pixels[:, 1].min() > 0
    pf.save(scene, tmp_path / "a.yaml")
    assert pf.load(tmp_path / "a.yaml").frame.to_pixels(cells) == pytest.approx(pixels)


def test_a_tiled_frame_puts_cells_where_arcade_puts_their_sprites(window):
    import arcade

    file = arcade.resources.resolve(":resources:tiled_maps/map.json")
    sprites, scene = (
        arcade.load_tilemap(file).sprite_lists["Platforms"],
        pf.load(file, walls="Platforms"),
    )
    cells = [scene.frame.to_cell(sprite.position) for sprite in sprites]
    assert set(cells) == set(cells_of(np.argwhere(scene.grid.costs == 0)[:, ::-1]))
    assert scene.frame.to_pixels(cells).tolist() == [list(sprite.position) for sprite in sprites]
    assert (scene.frame.grid(sprites).costs == scene.grid.costs).all()


def test_a_box_blocks_the_cells_that_it_overlaps_and_not_those_that_it_touches():
    frame = pf.PixelFrame(50, 30, 10)
    sprite = SimpleNamespace(left=10, right=20, bottom=0, top=10)
    boxes = [sprite, (29, 31, 25, 99), (-50, -1, 0, 30), (45, 45, 5, 5)]
    assert (frame.grid(boxes).costs == drawn("..##./...../.#..#").costs).all()
    assert frame.cells_under([sprite]).tolist() == [[1, 2]] and frame.grid([]).costs.all()
    assert [frame.to_cell(at) for at in ((0, 0), (10, 10), (-1, 30))] == [(0, 2), (1, 1), (-1, -1)]
    with pytest.raises(pf.InputError, match="inside out"):
        frame.grid([(0, 10, 20, 10)])


def test_in_asks_whether_a_cell_is_a_chokepoint():
    cut = pf.chokepoints(pf.Grid([[1, 1, 0, 1], [1, 1, 1, 1]]), (0, 0), (3, 0))
    assert {cell for cell in np.ndindex(4, 2) if cell in cut} == {(1, 1), (2, 1), (3, 1)}
