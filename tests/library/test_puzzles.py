import csv
import itertools
import random
from types import SimpleNamespace

import pytest

import pathfinder as pf
from pathfinder.jit import cache
from pathfinder.puzzles import patterns

HEURISTICS = "misplaced", "manhattan", "linear-conflict", "pattern-databases"


def tiles(start, goal=None, **keys):
    return pf.puzzle("sliding", start=[*map(int, start)], goal=goal and [*map(int, goal)], **keys)


def slides(board, width):
    blank = board.index(0)
    for cell, tile in enumerate(board):
        if abs(cell % width - blank % width) + abs(cell // width - blank // width) == 1:
            yield tuple({0: tile, tile: 0}.get(one, one) for one in board)


def distances(goal, width, most=200_000):
    table, queue = {goal: 0}, [goal]
    for board in itertools.islice(queue, most):
        for other in slides(board, width):
            if other not in table:
                table[other] = table[board] + 1
                queue.append(other)
    return table


def test_the_known_answers_of_the_eight_puzzle():
    everything = pf.search(tiles("123456780"), algorithm="bfs", visit="none")
    assert len(everything.distance) == 181_440
    farthest = {board for board, moves in everything.distance.items() if moves == 31}
    assert farthest == {tiles("867254301").start, tiles("647850321").start}
    assert pf.search(tiles("867254301")).cost == 31
    for algorithm, heuristic in itertools.product(("astar", "ida"), HEURISTICS[1:]):
        result = pf.search(tiles("724506831", "012345678"), algorithm, heuristic=heuristic)
        assert result.cost == len(result.actions) == 26


@pytest.mark.parametrize(("width", "height"), [(1, 4), (4, 1), (2, 2), (3, 2), (2, 3), (2, 4)])
def test_any_board_and_goal_against_a_plain_bfs(width, height):
    rng, cells = random.Random(width), width * height
    for _ in range(3):
        goal = tuple(rng.sample(range(cells), cells))
        truth = distances(goal, width)
        for start in (tuple(rng.sample(goal, cells)) for _ in range(12)):
            puzzle = pf.puzzle("sliding", start=start, goal=goal, width=width)
            for algorithm, heuristic in [("auto", None), *(("astar", h) for h in HEURISTICS)]:
                result = pf.search(puzzle, algorithm, heuristic=heuristic)
                assert result.cost == truth.get(start, float("inf"))
                assert result.found or (result.status, result.expanded) == ("unreachable", 0)
                assert all(b in slides(a, width) for a, b in itertools.pairwise(result.path))


@pytest.mark.parametrize("goal", ["123456780", "123804765", "102345678"])
def test_each_heuristic_is_admissible_and_better_than_the_last(goal):
    puzzle = tiles(goal, goal)
    sample = random.Random(0).sample([*distances(puzzle.goal, 3).items()], 300)
    columns = [[puzzle.h_named(name)(board) for board, _ in sample] for name in HEURISTICS]
    assert all(h <= moves for own in columns for h, (_, moves) in zip(own, sample, strict=True))
    assert all(sum(a) < sum(b) for a, b in itertools.pairwise(columns))


@pytest.mark.parametrize("algorithm", ["bfs", "dfs", "dijkstra", "astar", "greedy", "iddfs", "ida"])
@pytest.mark.parametrize("heuristic", HEURISTICS)
def test_compiled_tiles_go_as_they_would_in_python(algorithm, heuristic):
    puzzle = tiles("413726580")
    plain = SimpleNamespace(
        start=puzzle.start, is_goal=puzzle.is_goal, successors=puzzle.successors,
        h=puzzle.h_named(heuristic),
    )  # fmt: skip
    ours = pf.search(puzzle, algorithm, heuristic=heuristic, limit=3000)
    theirs = pf.search(plain, algorithm, limit=3000)
    assert (ours.order, ours.path, ours.actions) == (theirs.order, theirs.path, theirs.actions)
    assert ours.expanded == theirs.expanded


def test_a_damaged_database_is_built_again(monkeypatch):
    puzzle, built, build = tiles("867254301"), [], patterns.build
    monkeypatch.setattr(patterns, "build", lambda *given: built.append(given[0]) or build(*given))
    monkeypatch.setattr(cache, "_stem", lambda name, stem=cache._stem: stem(f"{name} {id(built)}"))

    def estimate():
        patterns._joined.cache_clear(), built.clear()
        return tiles("867254301").h_named("pattern-databases")(puzzle.start)

    right, files = estimate(), [cache.file_of(repr(pattern)) for pattern in built]
    assert files and estimate() == right and not built
    for damage in (lambda data: data[:-9], lambda data: data[:-9] + bytes(9), lambda data: b""):
        files[0].write_bytes(damage(files[0].read_bytes()))
        assert estimate() == right and len(built) == 1
    for file in files:
        file.unlink()


@pytest.mark.slow
def test_korfs_hundred_boards(data):
    with (data / "puzzles/korf100.csv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file):
            puzzle = pf.puzzle("sliding", start=row["board"], goal=range(16))
            assert pf.search(puzzle).cost == int(row["moves"])


@pytest.mark.parametrize(
    ("pegs", "least"), [(3, [1, 3, 7, 15, 31, 63]), (4, [1, 3, 5, 9, 13, 17, 25, 33])]
)
def test_hanoi(pegs, least):
    puzzles = (pf.puzzle("hanoi", discs=n + 1, pegs=pegs) for n in range(len(least)))
    assert [pf.search(puzzle).cost for puzzle in puzzles] == least
    assert pf.check_heuristic(pf.puzzle("hanoi", discs=4, pegs=pegs)).consistent


def test_jugs():
    assert pf.search(pf.puzzle("jugs", capacities=[5, 3], goal=4)).cost == 6
    assert pf.search(pf.puzzle("jugs", capacities=[6, 4], goal=3)).status == "unreachable"
    shared = pf.puzzle("jugs", capacities=[8, 5, 3], start=[8, 0, 0], goal=[4, 4, 0], tap=False)
    assert pf.search(shared).cost == 7


@pytest.mark.parametrize(
    ("kind", "keys", "message"),
    [
        ("slidng", {}, "sliding"),
        ("sliding", {"start": [1, 2, 3, 0, 4]}, "width"),
        ("sliding", {"start": [1, 1, 2, 0]}, "1"),
        ("sliding", {"start": [1, 2, 3, 0], "pegs": 3}, "pegs"),
        ("hanoi", {"pegs": 2}, "pegs"),
        ("hanoi", {"start": [[1, 2], [], []]}, "a disc on a smaller one"),
        ("jugs", {"capacities": [4, 3], "start": [5, 0]}, "start"),
    ],
)
def test_a_bad_puzzle_is_refused(kind, keys, message):
    with pytest.raises(pf.InputError, match=message):
        pf.puzzle(kind, **keys)


@pytest.mark.parametrize("name", ["eight-puzzle", "hanoi", "jugs", "four-corners", "negative-edge"])
def test_a_scene_is_the_same_when_saved(name, tmp_path):
    scene = pf.load(name)
    pf.save(scene, tmp_path / "a.yaml")
    again = pf.load(tmp_path / "a.yaml")
    assert again.options == scene.options
    assert pf.search(again.problem).path == pf.search(scene.problem).path


@pytest.mark.parametrize("moves", [4, 8])
def test_every_goal_is_visited_in_the_cheapest_order(moves, some):
    for seed in range(some(45)):
        rng = random.Random(seed)
        grid = pf.Grid([rng.choices([0, 1, 1, 1, 1, 4], k=6) for _ in range(5)])
        free = [(x, y) for x in range(6) for y in range(5) if grid.costs[y, x]]
        start, *goals = rng.sample(free, rng.randint(2, 5))
        least = min(
            sum(
                pf.search(grid, *leg, moves=moves).cost for leg in itertools.pairwise([start, *way])
            )
            for way in itertools.permutations(goals)
        )
        for algorithm in ("auto", "astar", "dijkstra"):
            result = pf.search(grid, start, goals, algorithm, moves=moves, visit="all")
            assert result.cost == pytest.approx(least)
            assert not result.found or set(goals) <= set(map(tuple, result.path.tolist()))


def test_a_pacman_layout_can_be_read_as_all_its_dots(write):
    path = write("a.lay", "%%%%%%%\n%. P .%\n%%%%%%%\n")
    assert pf.search(pf.load(path).problem).cost == 2
    assert pf.search(pf.load(path, visit="all").problem).cost == 6
