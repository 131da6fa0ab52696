"""Par against brute force, the campaign's promises, the rules of a chase, and codes."""

import itertools
import json
import math
from dataclasses import replace
from datetime import date, timedelta

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.classroom.challenges import codes, medals
from pathfinder.classroom.challenges.chase import Chase
from pathfinder.classroom.challenges.daily import daily_level
from pathfinder.classroom.challenges.par import find_par, par_for_play, stated_par
from pathfinder.classroom.challenges.walls import WallGame
from pathfinder.formats.catalog import levels

LEVELS = list(levels())


def score_of(scene, walls):
    """The score by plain searches of a new grid, or None if a route is closed."""
    costs = scene.grid.costs.copy()
    for x, y in walls:
        costs[y, x] = 0
    grid, measure = pf.Grid(costs, hex=scene.grid.hex), scene.challenge["score"]
    for tail, head, cost in scene.grid.links:
        grid.link(tail, head, cost, one_way=True)
    results = [pf.search(grid, scene.start, scene.goal, **scene.options)]
    for one in scene.entities if measure == "total-cost" else ():
        options = scene.options | {"algorithm": one["algorithm"], "weight": 1, "heuristic": None}
        results.append(pf.search(grid, one["at"], scene.goal, **options))
    if not all(result.found for result in results):
        return None
    return results[0].expanded if measure == "expanded" else sum(one.cost for one in results)


def free_cells(scene):
    taken = {scene.start, *scene.goals, *(one["at"] for one in scene.entities)}
    return [(x, y) for y, x in np.argwhere(scene.grid.costs).tolist() if (x, y) not in taken]


def random_challenge(seed):
    rng = np.random.default_rng(seed)
    costs = rng.choice([0, 1, 1, 1, 1, 1, 3], (4, 5))
    costs[0, 0] = costs[3, 4] = costs[3, 0] = costs[1, 2] = costs[0, 4] = 1
    grid = pf.Grid(costs, hex="odd-r" if seed % 7 == 6 else None)
    if seed % 4 == 3:
        grid.link((1, 0), (3, 3))
    options = {"algorithm": ("bfs", "dfs", "dijkstra", "astar", "greedy")[seed % 5]}
    options |= {"moves": 8} if rng.random() < 0.4 and not grid.hex else {}
    options |= {"weight": 2.5} if options["algorithm"] == "astar" and seed % 2 else {}
    measure, entities = ("cost", "expanded", "total-cost")[seed % 3], ()
    if measure == "total-cost":
        entities = ({"kind": "chaser", "at": (0, 3), "algorithm": "greedy"},)
    elif seed % 8 == 1:
        entities = {"kind": "door", "at": (2, 1)}, {"kind": "key", "at": (0, 3)}
    goal = [(4, 3), (4, 0)] if seed % 11 == 0 else (4, 3)
    rules = {"walls": int(rng.integers(1, 4)), "score": measure}
    return pf.Scene(grid, (0, 0), goal, options=options, entities=entities, challenge=rules)


def test_a_proven_par_is_the_best_of_every_placement(some):
    for scene in map(random_challenge, range(some(120))):
        if score_of(scene, []) is None:
            with pytest.raises(pf.InputError, match="has no path even now"):
                find_par(scene)
            continue
        counts = range(scene.challenge["walls"] + 1)
        placements = (ws for n in counts for ws in itertools.combinations(free_cells(scene), n))
        best = max(score_of(scene, walls) or 0 for walls in placements)
        par = find_par(scene, tries=10**6)
        assert par.is_proven and par.score == pytest.approx(best)
        assert score_of(scene, par.cells) == pytest.approx(best)


def test_a_par_that_is_not_proven_says_so_and_can_be_reached():
    scene = replace(
        pf.generate("walls", 30, 20, density=0.1, seed=1), challenge={"walls": 8, "score": "cost"}
    )
    par = find_par(scene, tries=1500)
    assert not par.is_proven and par == find_par(scene, tries=1500)
    assert len(par.cells) <= 8 and score_of(scene, par.cells) == par.score > score_of(scene, [])


def test_the_campaign_has_all_that_it_should():
    scenes = [pf.load(name) for name in LEVELS]
    kinds = {one["kind"] for scene in scenes for one in scene.entities}
    assert len(scenes) >= 20 and len(kinds) == 7 and any(scene.grid.links for scene in scenes)
    assert len({scene.challenge["score"] for scene in scenes}) == 4
    for scene in scenes:
        assert stated_par(scene).score == pytest.approx(scene.challenge["par"], abs=1e-5)
        assert scene.challenge["moral"] and scene.description


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (at > 4))
        for at, name in enumerate(LEVELS[3:])
        if pf.load(name).challenge.get("walls")
    ],
)
def test_taking_the_best_wall_each_time_never_reaches_par(name):
    scene = pf.load(name)
    game, cells, placements = WallGame(scene), free_cells(scene), {frozenset()}
    for _ in range(game.budget):  # every way of breaking a tie is followed
        following = set()
        for walls in placements:
            scores = {cell: game.score(walls | {cell}) or 0 for cell in cells if cell not in walls}
            best = max(scores.values())
            assert best < scene.challenge["par"] - 1e-4
            following |= {walls | {cell} for cell, score in scores.items() if score == best}
        placements = following


@pytest.mark.slow
@pytest.mark.parametrize("name", LEVELS)
def test_a_short_search_does_not_beat_a_levels_par(name):
    scene = pf.load(name)
    found, par = (
        find_par(scene, tries=1000 if scene.options.get("doors") else 8000),
        scene.challenge["par"],
    )
    assert found.score == par if scene.challenge["score"] == "time" else found.score <= par + 1e-5


def corridor(*hunters, costs=((1,) * 8,), goal=(7, 0)):
    entities = ({"kind": "player", "at": (2, 0)}, *hunters)
    return pf.Scene(pf.Grid(costs), (2, 0), goal, entities=entities, challenge={"score": "time"})


def test_a_hunter_moves_for_as_long_as_the_player_does():
    chase = Chase(corridor({"kind": "chaser", "at": (0, 0)}, costs=[[1, 1, 1, 1, 3, 1, 1, 1]]))
    first, second = chase.follow([(3, 0), (4, 0)])
    assert (first.walks, first.turn.is_caught) == ((((1, 0),),), False)
    assert (second.time, second.turn.is_caught) == (3, True)
    assert chase.after(second.turn, (5, 0)) is None is chase.after(chase.start, (4, 0))


def test_nobody_walks_through_a_hunter():
    assert find_par(corridor({"kind": "chaser", "at": (5, 0)})) == (math.inf, [], True)
    assert find_par(corridor({"kind": "chaser", "at": (0, 0)})).score == 5
    assert find_par(corridor({"kind": "chaser", "at": (0, 0), "speed": 2})).score == math.inf


def test_a_patrol_keeps_to_its_round_and_a_spawner_to_its_times():
    costs = [[1] * 8, [0] * 8, [1] * 8]
    patrol = {"kind": "patrol", "at": (5, 2), "route": [(7, 2)], "sight": 0}
    moves = Chase(corridor(patrol, costs=costs)).follow([(2, 0)] * 5)
    assert [move.turn.hunters[0].at[0] for move in moves] == [6, 7, 6, 5, 6]
    spawner = {"kind": "spawner", "at": (11, 0), "count": 3, "every": 2}
    moves = Chase(corridor(spawner, costs=[[1] * 12], goal=(0, 0))).follow([(2, 0)] * 5)
    assert [stance.at[0] for stance in moves[-1].turn.hunters] == [6, 8, 10]


def test_the_quickest_walk_is_the_best_of_every_walk():
    costs = [[1, 1, 1, 1, 1], [1, 0, 1, 0, 1], [1, 1, 1, 1, 1]]
    for algorithm, at in itertools.product(("bfs", "greedy", "dfs"), ((4, 0), (2, 2), (4, 1))):
        scene = corridor(
            {"kind": "chaser", "at": at, "algorithm": algorithm}, costs=costs, goal=(4, 2)
        )
        chase, best = Chase(scene), math.inf
        turns = {chase.start}
        for time in range(1, 25):
            moves = (chase.after(turn, cell) for turn in turns for cell in np.ndindex(5, 3))
            turns = {move.turn for move in moves if move}
            best = min(best, time) if any(map(chase.is_goal, turns)) else best
        assert find_par(scene).score == best


def test_a_par_that_an_edit_has_made_untrue_is_found_again():
    scene = pf.load("first-wall")
    scene.grid.set_cost((4, 4), 1)
    assert stated_par(scene) is None and par_for_play(scene, 10, 5000).score == 12
    teachers = replace(scene, challenge={"walls": 1, "par": 11})
    assert par_for_play(teachers, 10, 5000).score == 11


def test_a_par_that_gains_nothing_is_found_again():
    for rules in ({"par": 8}, {"par": 8, "solution": [(0, 0)]}):
        scene = replace(pf.load("first-wall"), challenge={"walls": 1} | rules)
        assert par_for_play(scene, 10, 5000).score == 16


def test_what_cannot_be_played_or_checked_is_refused(run):
    with pytest.raises(pf.InputError, match="leave out visit"):
        find_par(replace(corridor(), options={"visit": "all"}))
    with pytest.raises(pf.InputError, match="4,096 cells"):
        find_par(replace(pf.load("the-key"), grid=pf.Grid(np.ones((65, 65)))))
    assert "carries no keys" in run("batch night-watch --random 3", 2).err


def test_medals():
    assert [medals.for_walls(score, 8, 16) for score in (10, 11, 13, 14, 16, 17)] == [
        0,
        1,
        1,
        2,
        3,
        3,
    ]
    assert [medals.for_walk(time, 20) for time in (20, 25, 26)] == [3, 2, 1]


def test_each_day_has_its_own_level_for_good():
    days = [daily_level(date(2027, 1, 1) + timedelta(count)) for count in range(60)]
    assert len({scene.grid.costs.tobytes() for scene in days}) == 60
    assert [WallGame(scene).base for scene in days[:7]] == [35, 27, 20, 17, 21, 23, 25]
    assert all(find_par(scene, tries=150).score > WallGame(scene).base for scene in days[:14])


@pytest.mark.parametrize("level", ["the-bog", "2027-03-05", ""])
def test_a_code_brings_back_the_level_and_the_solution(level):
    scene = codes.level_named(level or "the-lever")
    code = codes.code_for(level, scene, cells := [(1, 2), (10, 5)])
    assert len(code) < (24 if level else 480)
    shared = codes.read_code(f" {code[:9]}\n{code[9:]} ")
    assert (shared.level, shared.cells, shared.scene.entities) == (level, cells, scene.entities)
    assert np.array_equal(shared.scene.grid.costs, scene.grid.costs)
    for damaged in (code[:-1], code[1:], code.replace(".", ".1", 1), "", "hello"):
        with pytest.raises(pf.InputError, match="code"):
            codes.read_code(damaged)


def test_the_command(run):
    found = json.loads(run("challenge first-wall --seconds 5 --json").out)
    assert (found["score"], found["proven"], len(found["walls"])) == (16, True, 1)
    assert "A longer search may beat it" in run("challenge last-stand --seconds 0.1").out
    assert "par is 23, with 23 turns" in run("challenge merry-chase").out
    assert "has no challenge" in run("challenge marsh", 2).err
