"""Crowds, held against plain geometry."""

import copy
import math
import pickle

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.worlds import hexes
from tests.oracle import drawn

FRAME = 1 / 30


def field(width=30, height=20):
    return pf.Grid(np.ones((height, width), int))


def block(columns, rows, at):
    return np.indices((columns, rows)).reshape(2, -1).T + at


def deepest_overlap(points, radii):
    """As a share of the two radii."""
    radii = np.broadcast_to(radii, len(points))
    gaps = np.hypot(*(points[:, None] - points).T) / (radii + radii[:, None])
    return 1 - (gaps + 9 * np.eye(len(points))).min(initial=1)


def gaps_to_walls(grid, points):
    walls = np.argwhere(np.pad(grid.costs, 1) == 0)[:, ::-1] - 1
    return np.hypot(*np.maximum(abs(points[:, None] - walls) - 0.5, 0).T).min(axis=0)


def until_arrived(crowd, most, each=lambda: None, frame=FRAME):
    for count in range(1, round(most / frame)):
        crowd.update(frame)
        each()
        if crowd.arrived.sum() == len(crowd):
            return count * frame
    raise AssertionError(f"only {crowd.arrived.sum()} of {len(crowd)} have arrived")


def sent(grid, start, goal, **settings):
    crowd = pf.Crowd(grid, **settings)
    crowd.send(crowd.add(start), goal)
    return crowd


@pytest.mark.parametrize("count", [1, 8])  # which have a path each, and a field
def test_on_open_ground_a_unit_goes_straight_at_its_speed(count):
    starts = [(2.3, 3.1), *((90 + 2 * n, 2) for n in range(count - 1))]
    crowd = sent(field(120, 60), starts, (80.4, 35.2))
    way = np.subtract((80.4, 35.2), starts[0])
    crowd.update(5)
    assert crowd.velocities[0] == pytest.approx(4 * way / np.hypot(*way))
    assert crowd.positions[0] == pytest.approx(starts[0] + 5 * crowd.velocities[0])


def test_it_rounds_a_wall_by_nearly_the_shortest_line_and_stops_on_its_goal():
    grid = field()
    grid.set_cost(block(1, 15, (15, 0)), 0)
    crowd = sent(grid, (2, 2), (27.25, 3.5))
    taut = math.dist((2, 2), (14.5, 14.9)) + 1 + math.dist((15.5, 14.9), (27.25, 3.5))
    assert taut <= 4 * until_arrived(crowd, 20) <= 1.05 * taut
    assert crowd.positions[0] == pytest.approx((27.25, 3.5))


def test_mud_slows_it_and_it_goes_round_if_that_is_quicker():
    assert until_arrived(sent(pf.Grid([[3] * 13]), (0, 0), (12, 0)), 20) == pytest.approx(9, 0.02)
    grid = field()
    grid.set_cost(block(10, 8, (10, 6)), 9)
    crowd = sent(grid, (2, 10), (27, 10))

    def keeps_dry():
        x, y = np.rint(crowd.positions[0]).astype(int)
        assert grid.costs[y, x] == 1

    assert until_arrived(crowd, 20, keeps_dry) < 7.5


@pytest.mark.parametrize("goal", [(20, 10), (0, 0), (29, 10)])
@pytest.mark.parametrize("frame", [FRAME, 1 / 144, 0.5])
def test_a_group_spreads_round_its_goal_and_then_keeps_still(goal, frame):
    crowd = sent(field(), block(6, 10, (2, 5)), goal)
    until_arrived(crowd, 30, frame=frame)
    crowd.update(3)
    rested = crowd.positions
    for _ in range(30):
        crowd.send(range(60), goal)
        crowd.update(frame)
    assert (crowd.positions == rested).all() and not crowd.velocities.any()
    assert deepest_overlap(rested, 0.4) < 1e-6 and np.hypot(*(rested - goal).T).max() < 10
    assert goal != (20, 10) or math.dist(rested.mean(axis=0), goal) < 1.5


@pytest.mark.parametrize("goal_each", [False, True])
def test_two_groups_swap_rooms_without_overlapping(goal_each):
    grid = field(41, 24)
    grid.set_cost([(20, y) for y in range(24) if y not in (5, 6, 7, 15, 16, 17, 18)], 0)
    crowd, left, right = pf.Crowd(grid), block(10, 10, (5, 7)), block(10, 10, (26, 7))
    crowd.send(crowd.add(left), right if goal_each else (30, 12))
    crowd.send(crowd.add(right), left if goal_each else (10, 12))

    def keep_apart():
        assert deepest_overlap(crowd.positions, 0.4) < 1e-6

    until_arrived(crowd, 45 if goal_each else 30, keep_apart, 0.2)
    assert (crowd.positions[:100, 0] > 20).all() and (crowd.positions[100:, 0] < 20).all()


def test_the_corner_of_a_room_is_no_passage_to_squeeze_through():
    grid = field(41, 24)
    grid.set_cost([(20, y) for y in range(24) if y not in (7, 8, 9, 12, 13, 14, 15)], 0)
    crowd, left, right = pf.Crowd(grid), block(10, 10, (5, 7)), block(10, 10, (26, 7))
    crowd.send(crowd.add([*left, *right]), [*right, *left])
    for _ in range(450):
        crowd.update(1 / 30)
        assert deepest_overlap(crowd.positions, 0.4) < 1e-6


def random_world(rng):
    grid = pf.Grid(rng.choice([0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2.5], (14, 18)))
    for x, y in rng.integers(1, (17, 13), (12, 2)).tolist():
        grid.fence((x, y), (x + 1, y) if rng.random() < 0.5 else (x, y + 1), rng.random() < 0.3)
    return grid


def test_no_unit_touches_a_wall_crosses_a_fence_or_outruns_itself(some):
    for seed in range(some(24)):
        rng = np.random.default_rng(seed)
        grid, radii, speeds = random_world(rng), rng.uniform(0.1, 0.5, 24), rng.uniform(1, 9, 24)
        crowd, cells = pf.Crowd(grid), np.argwhere(grid.costs)[:, ::-1]
        ids = crowd.add(rng.choice(cells, 24, False), radii, speeds)
        crowd.send(ids[:12], rng.uniform(-3, 20, 2))
        crowd.send(ids[12:], rng.uniform(0, 14, (12, 2)))
        fences = set(grid.fences)
        for _ in range(300):
            before = crowd.positions
            crowd.update(1 / 60)
            assert (gaps_to_walls(grid, crowd.positions) >= radii - 1e-6).all()
            assert (np.hypot(*(crowd.positions - before).T) <= speeds / 60 + 1e-9).all()
            ends = (map(tuple, np.floor(at + 0.5).tolist()) for at in (before, crowd.positions))
            assert fences.isdisjoint(zip(*ends, strict=True))


@pytest.mark.parametrize("layout", [None, "odd-r", "even-r", "odd-q", "even-q"])
@pytest.mark.parametrize("count", [1, 12])
def test_it_arrives_if_and_only_if_there_is_a_path(layout, count, some):
    for seed in range(some(9)):
        rng = np.random.default_rng(seed)
        grid = random_world(rng) if not layout else pf.Grid(rng.random((14, 18)) > 0.3, layout)
        cells = rng.permutation(np.argwhere(grid.costs)[:, ::-1])
        grid.link(cells[-1], cells[-2], one_way=True)
        crowd = sent(grid, cells[:count], cells[20], radius=0.3)
        crowd.update(90)
        x, y = np.rint(crowd.positions).astype(int).T
        distance = pf.distance_field(grid, cells[20]).distance
        had_way = np.isfinite(distance[*cells[:count].T[::-1]])
        # One may be pushed over a one-way fence, into a place with no way out.
        assert (crowd.arrived == had_way)[had_way == np.isfinite(distance[y, x])].all()
        assert count > 1 or not had_way[0] or crowd.positions[0] == pytest.approx(cells[20])


def test_points_on_hexes_are_their_cells():
    cells = np.indices((4, 4)).reshape(2, -1).T
    for layout in hexes.HEX_LAYOUTS:
        assert hexes.on_plane(layout, cells) == pytest.approx(hexes.centres(layout, cells))
        crowd = pf.Crowd(pf.Grid(np.ones((4, 4)), layout))
        crowd.add(cells)
        assert crowd.positions == pytest.approx(cells)


@pytest.mark.parametrize(("radius", "door"), [(0.5, 1), (0.6, 2), (1, 2), (1.4, 3)])
def test_a_unit_takes_the_nearest_door_that_it_fits(radius, door):
    grid = field(21, 30)
    doors = {1: [3], 2: [10, 11], 3: [20, 21, 22]}
    grid.set_cost([(10, y) for y in range(30) if not any(y in ys for ys in doors.values())], 0)
    crowd, seen = sent(grid, (3, 3), (17, 3), radius=radius), []

    def watch():
        assert gaps_to_walls(grid, crowd.positions)[0] >= radius - 1e-6
        seen.append(crowd.positions[0])

    until_arrived(crowd, 30, watch)
    assert round(min(seen, key=lambda at: abs(at[0] - 10))[1]) in doors[door]


@pytest.mark.parametrize("count", [1, 10])
def test_it_waits_while_it_is_shut_in_and_follows_edits(count):
    grid = field()
    grid.set_cost(block(1, 20, (10, 0)), 0)
    crowd = sent(grid, starts := block(1, count, (2, 5)), (25, 10))
    crowd.update(5)
    assert (crowd.positions == starts).all() and not crowd.arrived.any()
    grid.set_cost(block(1, 3, (10, 0)), 1)
    crowd.update(1)
    grid.set_cost(block(1, 3, (10, 0)), 0)
    grid.set_cost(block(1, 3, (10, 17)), 1)
    until_arrived(crowd, 20)
    assert crowd.positions[:, 0].min() > 20


def test_a_wall_that_is_built_on_a_unit_moves_it_out():
    crowd = sent(grid := field(), [(5, 5), (6.3, 5)], (25, 5))
    grid.set_cost([(5, 5), (7, 5)], 0)
    crowd.update(0)
    assert gaps_to_walls(grid, crowd.positions).min() >= 0.4 - 1e-9
    until_arrived(crowd, 10)


@pytest.mark.parametrize("count", [2, 40])
def test_units_follow_a_goal_that_moves_in_every_frame(count):
    grid = field(160, 120)
    grid.set_cost(block(1, 40, (70, 40)), 0)
    crowd = pf.Crowd(grid, speed=6)
    ids = crowd.add(block(2, count // 2, (10, 50)))
    for frame in range(1500):
        goal = 70 + 30 * math.cos(frame / 300), 60 + 30 * math.sin(frame / 300)
        crowd.send(ids, goal)
        crowd.update(FRAME)
    assert np.hypot(*(crowd.positions - goal).T).max() < 9
    until_arrived(crowd, 5)


def test_a_long_frame_is_walked_in_full():
    grid = pf.generate("maze", 21, 21, seed=2).grid
    one, other = (sent(grid, block(1, 1, (1, 1)), (19, 19), speed=30) for _ in range(2))
    one.update(1)
    for _ in range(200):
        other.update(0.005)
    assert one.positions == pytest.approx(other.positions, abs=1e-6) and not one.arrived[0]


def test_two_that_meet_in_a_corridor_both_get_through():
    grid = drawn("..#####../........./..#####..")
    crowd = sent(grid, [(0, 1), (8, 1)], [(8, 1), (0, 1)])
    until_arrived(crowd, 20, lambda: deepest_overlap(crowd.positions, 0.4) < 1e-6 or 1 / 0)
    scene = pf.generate("maze", 15, 15, seed=1)  # where there is nowhere to stand aside
    crowd = sent(scene.grid, [scene.start] * 8, scene.goal)
    crowd.send(crowd.add([scene.goal] * 8), scene.start)
    until_arrived(crowd, 120)


def test_units_that_are_added_at_one_point_spread_out():
    crowd = pf.Crowd(field())
    crowd.add([(0, 0)] * 40)
    crowd.update(20)
    assert deepest_overlap(crowd.positions, 0.4) < 0.01 and not crowd.velocities.any()


def test_units_follow_a_given_field_to_their_nearest_goals():
    crowd = pf.Crowd(grid := field())
    crowd.send(crowd.add([(3, 3), (26, 12)]), pf.distance_field(grid, [(0, 0), (29, 19)], moves=8))
    grid.set_cost((1, 1), 0)
    until_arrived(crowd, 10)
    assert crowd.positions == pytest.approx(np.array([(0, 0), (29, 19)]))


def test_ids_outlast_removals_and_arrays_are_snapshots():
    crowd = sent(field(), [(1, 1), (1, 5), (1, 9)], [(9, 1), (2, 5), (9, 9)])
    before = crowd.positions
    crowd.update(1)
    crowd.remove(crowd.arrived)
    assert before[0].tolist() == [1, 1] and len(crowd) == 2 and np.isnan(crowd.positions[1]).all()
    assert crowd.add((20, 15)).tolist() == [1]
    crowd.update(2)
    assert crowd.positions == pytest.approx(np.array([(9, 1), (20, 15), (9, 9)]))
    assert crowd.arrived.tolist() == [True, False, True]
    with pytest.raises(ValueError, match="read-only"):
        crowd.positions[0] = 0


def test_many_new_orders_leave_each_unit_on_its_own_path():
    grid, rng = pf.generate("rooms", 61, 41, seed=1).grid, np.random.default_rng(0)
    crowd, cells = pf.Crowd(grid, 0.2), np.argwhere(grid.costs)[:, ::-1]
    ids = crowd.add(goals := rng.choice(cells, 30, False))
    for _ in range(40):
        some = rng.choice(ids, 5, False)
        goals[some] = rng.choice(cells, 5)
        crowd.send(some, goals[some])
        crowd.update(0.2)
    crowd.update(90)
    assert np.hypot(*(crowd.positions - goals).T).max() < 1


@pytest.mark.parametrize("twin_of", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_saved_game_goes_on(twin_of):
    crowd = sent(field(), block(3, 4, (2, 2)), (25, 15))
    crowd.send([0], (3, 18))
    crowd.update(1)
    until_arrived(twin_of(crowd), 15)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda crowd: pf.Crowd(pf.Graph([(1, 2, 1)])), "needs a Grid"),
        (lambda crowd: pf.Crowd(field(), radius=0), "radius is 0"),
        (lambda crowd: pf.Crowd(pf.Grid([[1]], "odd-r"), radius=1), "at most 0.5"),
        (lambda crowd: crowd.add([(1, math.nan)]), "a point is two numbers"),
        (lambda crowd: crowd.add([(1, 1), (2, 2)], speed=[1, 2, 3]), "one for each of 2"),
        (lambda crowd: crowd.add((1, 1), radius=40), "no room"),
        (lambda crowd: crowd.send([0, 7], (1, 1)), "no unit has the id 7"),
        (lambda crowd: crowd.send([0], [(1, 1), (2, 2)]), "2 goals for 1"),
        (lambda crowd: crowd.send([0.5], (1, 1)), "give ids from add"),
        (lambda crowd: crowd.send([0], pf.distance_field(field(), (0, 0))), "another grid"),
        (lambda crowd: crowd.remove([0, -1]), "no unit has the id -1"),
        (lambda crowd: crowd.update(-1), "seconds is -1"),
    ],
)
def test_a_mistake_is_named_and_changes_nothing(mistake, message):
    crowd = sent(field(), (1, 1), (5, 1))
    with pytest.raises(pf.InputError, match=message):
        mistake(crowd)
    crowd.update(2)
    assert crowd.positions == pytest.approx(np.array([(5, 1)]))
