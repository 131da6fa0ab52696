"""The Play tab's Squad mode."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from arcade import key

import pathfinder as pf
from bench.monkey import Monkey
from game.capture.script import read_script
from game.capture.timing import Timing, play
from game.model.agents import ends_of, settled
from game.model.graph_edits import GraphEdits
from game.session import Session
from game.stage.routes import Routes
from game.stage.units import State
from game.tabs.squad import planning
from game.tabs.squad.orders import gathering
from pathfinder.agents.planning import Plan
from pathfinder.agents.validation import first_fault
from pathfinder.figures.draw.display_list import Figures
from tests.app.driver import RIGHT, Spot, flattened

ROOMS = """\
map: |
  S....#.....
  .....#.....
  ...........
  .....#.....
  .....#....G
agents:
  - {start: [1, 1], goal: [1, 1]}
  - {start: [1, 2], goal: [1, 2]}
  - {start: [1, 3], goal: [1, 3]}
  - {start: [9, 2], goal: [3, 0]}
"""


@pytest.fixture
def rooms(app, write):
    app.open(write("rooms.yaml", ROOMS))
    return app


def opened(scene):
    session = Session(inline=True)
    session.show_scene(scene, None)
    session.tab = "squad"
    session.sync()
    return session


def journey(session):
    return session.squad.march.journey


def ends(session):
    return list(map(tuple, journey(session).cells[-1].tolist()))


def fault(session):
    return first_fault(
        session.document.grid, *ends_of(session.document.scene.agents), journey(session).cells
    )


def test_a_box_selects_and_a_click_sends_through_a_door(rooms):
    app, session = rooms, rooms.session
    app.press("e")
    app.click((8, 2))
    assert "Drag a box" in session.message and not app.document.unsaved
    app.drag(Spot(0.4, 0.5), Spot(1.6, 2.4))
    app.drag((1, 3), modifiers=key.MOD_SHIFT)
    assert app.says("3 UNITS SELECTED")
    app.click((8, 2))
    assert fault(session) is None and session.replay.direction == 1
    *sent, other = ends(session)
    assert other == (3, 0) and (8, 2) in sent and np.abs(np.subtract(sent, (8, 2))).sum() == 2
    app.press("e")
    assert app.says("4 / 4")
    app.press("ctrl+z")
    assert ends(session) == [(1, 1), (1, 2), (1, 3), (3, 0)] and not app.document.unsaved


def test_an_order_lets_units_finish_their_step(rooms):
    app, squad = rooms, rooms.session.squad
    app.wait(0.25)
    app.press("ctrl+a")
    before = squad.squad.units.positions
    app.drag((8, 4), button=RIGHT)
    assert before[3].tolist() == [7.75, 2]
    for _ in range(8):
        app.wait(0.05)
        assert np.abs(squad.squad.units.positions - before).max() <= 0.25 + 1e-9
        before = squad.squad.units.positions
    assert app.document.scene.agents[3][0] == (7, 2) and (8, 4) in ends(app.session)


def test_painting_keeps_the_past_and_plans_the_rest_again(rooms):
    app, session = rooms, rooms.session
    app.press("home", "right", "right", "x")
    walked, agents = journey(session).cells[:3], app.document.scene.agents
    app.click((5, 4))
    app.press("w")
    app.click((5, 2))
    assert journey(session).cells[:3].tolist() == walked.tolist() and fault(session) is None
    assert [5, 4] in journey(session).cells[:, 3].tolist() and journey(session).replans == (2,)
    assert (session.replay.step, session.replay.direction) == (2, 0)
    assert app.document.scene.agents == agents
    app.click((5, 4))
    assert app.says("1 unit has no way to its goal") and ends(session)[3] == (7, 2)
    app.press("ctrl+z")
    assert ends(session)[3] == (3, 0) and not session.squad.trouble


def test_a_unit_that_is_painted_over_steps_aside_and_can_be_saved(rooms):
    app = rooms
    app.press("e", "w")
    app.click((3, 0), (1, 1))
    app.press("e")
    assert all(map(app.document.board.is_free, ends(app.session))) and app.says("4 / 4")
    app.press("ctrl+s")
    assert [goal for _, goal in pf.load("rooms.yaml").agents] == ends(app.session)


def test_units_are_added_and_removed(rooms):
    app = rooms
    app.press("e", "d")
    app.click((7, 0), (1, 2))
    assert ends(app.session) == [(1, 1), (1, 3), (3, 0), (7, 0)]
    app.enter("Units", 9)
    assert len(set(ends(app.session))) == 9
    app.click("Scatter")
    assert fault(app.session) is None and app.session.replay.total > 3
    app.press("ctrl+a", "delete")
    assert len(app.document.scene.agents) == 1 and "at least one" in app.session.message
    app.press("ctrl+z")
    assert len(ends(app.session)) == 9


def test_the_lesson_counts_collisions_without_cooperation(app):
    app.open("giving-way")
    assert app.says("Ten units")
    app.press("pagedown", "e")
    assert app.says("A cross marks") and app.says(
        f"Collisions {len(journey(app.session).collisions)}"
    )
    assert "both at" in fault(app.session)
    app.click("Cooperation")
    app.press("e")
    assert app.says("You changed") and app.says("Collisions 0") and fault(app.session) is None
    app.press("pagedown", "pagedown", "pagedown", "w")
    app.click((9, 1))
    assert app.says("2 units can never get past each other") and app.says("Your turn")
    assert journey(app.session).is_stuck.tolist() == [True] * 2 + [False] * 8


def test_a_timeout_is_not_called_unsolvable(monkeypatch):
    monkeypatch.setattr(planning, "plan_promptly", lambda *_: Plan("timeout", np.empty(0)))
    (ledge := pf.Grid([[1, 1, 1, 1]])).fence((3, 0), (2, 0), one_way=True)
    scene = pf.Scene(ledge, (0, 0), (1, 0), agents=[((0, 0), (1, 0)), ((2, 0), (3, 0))])
    assert "gave up on 2 units, though a plan may exist" in opened(scene).squad.trouble
    session = opened(scene := pf.load("warehouse"))
    cells, (starts, goals) = journey(session).cells, ends_of(scene.agents)
    assert "traded goals" in session.squad.trouble and not journey(session).is_stuck.any()
    assert first_fault(scene.grid, starts, cells[-1], cells) is None
    assert sorted(cells[-1].tolist()) == sorted(goals.tolist())


def test_units_in_a_corridor_are_sent_so_that_none_has_to_overtake():
    grid, places = pf.Grid(np.ones((1, 12))), np.array([(0, 0), (11, 0), (2, 0), (9, 0), (6, 0)])
    order = gathering(grid, places, places, np.arange(5), (5, 0))
    assert order.goals[np.argsort(order.units), 0].tolist() == [3, 7, 4, 6, 5]


@pytest.mark.parametrize("name", ["battlefield", "dungeon", "depot"])
def test_a_scene_without_agents_is_lent_a_squad_that_keeps_its_rules(name):
    session = opened(scene := pf.load(name))
    cells = journey(session).cells
    assert cells.shape[1] == 12 and np.abs(cells[-1] - scene.goals[0]).sum(axis=1).min() <= 1
    assert first_fault(scene.grid, cells[0], cells[-1], cells) is None
    assert not set(map(tuple, cells.reshape(-1, 2).tolist())) & set(session.document.blocked)
    assert not session.document.scene.agents


def test_agents_follow_a_resize_a_new_seed_and_the_edits_of_a_graph():
    session = opened(pf.load("giving-way"))
    agents = session.document.scene.agents
    session.editor.adjust(width=8)
    session.sync()
    kept = session.document.scene.agents
    assert len(kept) == 10 and kept[0] == ((1, 2), (7, 2)) and len(ends(session)) == 10
    session.document.undo()
    assert session.document.scene.agents == agents

    session = opened(pf.generate("walls", 20, 20))
    session.squad.scatter()
    session.document.note_saved(session.document.state, Path("walls.yaml"))
    session.editor.adjust(seed=5, density=0.6)
    cells = ends_of(session.document.scene.agents).reshape(-1, 2).tolist()
    assert len(cells) == 24 and all(map(session.document.board.is_free, cells))

    graph = pf.Graph([("A", "B", 1), ("B", "C", 1), ("C", "D", 1)])
    session = opened(pf.Scene(graph, "A", "B", agents=[("A", "B"), ("C", "D")]))
    edits = GraphEdits(session.document, session.notices)
    edits.rename("B", "Z")
    edits.delete_node("D")
    assert session.document.scene.agents == (("A", "Z"),) and session.squad.refusal


def test_cells_are_settled_on_the_nearest_that_are_free():
    is_open = np.array([[1, 1, 0, 1, 1]], bool)
    assert settled(is_open, [(9, 9), (4, 0), (1, 0), (1, 0), (0, 0)])[:, 0].tolist() == [3, 4, 1, 0]


def test_a_unit_turns_waits_and_arrives():
    points = np.array(
        [[(0, 0), (5, 5)], [(1, 0), (5, 5)], [(1, 0), (5, 5)], [(1, 1), (5, 5)]], float
    )
    routes = Routes.through(points, np.zeros((3, 2), bool))
    poses = [routes.units_at(time) for time in (0.5, 1.5, 2.25, 3)]
    assert [units.states[0] for units in poses] == [1, 2, 1, 3] and poses[3].states[1] == State.IDLE
    assert [units.headings[0] / np.pi for units in poses] == pytest.approx([0, 0, 0.25, 0.5])
    assert poses[2].positions[0].tolist() == [1, 0.25]


def test_a_list_of_agents_opens_on_the_timeline_as_one_batch(app, write):
    write("a.map", "type octile\nheight 2\nwidth 4\nmap\n....\n....\n")
    rows = ("0\ta.map\t4\t2\t0\t0\t3\t0\t3", "0\ta.map\t4\t2\t3\t0\t0\t0\t3")
    app.open(write("a.scen", "\n".join(("version 1", *rows))))
    assert app.session.tab == "squad" and fault(app.session) is None and app.says("8  (+33%)")
    (batch,) = (item for item in flattened(app.window.frame.items) if isinstance(item, Figures))
    assert len(batch.rows) == 2 * 5 * 8


def test_a_script_gives_orders_and_repeats(tmp_path, write):
    write("rooms.yaml", ROOMS)
    script = write(
        "shots.yaml",
        "defaults: {scene: rooms.yaml, edits: [{select: [[0, 0], [2, 2]], send: [8, 2]}]}\n"
        "shots: [{output: a.svg, step: 4}, {output: b.svg, step: 4}, {output: c.svg, step: 5},\n"
        "  {output: d.svg, edits: [{cells: [5, 2]}]}]",
    )
    stills = read_script(script)
    for take in stills:
        list(take.shoot(None))
    a, b, c = ((tmp_path / f"{name}.svg").read_bytes() for name in "abc")
    assert a == b != c and "1 unit has no way" in stills[3].warnings[0]
    assert (8, 2) in ends(stills[0]._set_up(None))
    script.write_text("shots: [{scene: marsh, output: a.png, edits: [{send: [1, 1]}]}]")
    with pytest.raises(pf.InputError, match="add view: squad"):
        read_script(script)


def test_units_in_a_film_meet_an_edit_on_their_way():
    session, steps = opened(replace(pf.load("giving-way"), stops=())), []
    for _ in play(session, Timing(2, 5), [(1, lambda: steps.append(session.replay.step))]):
        pass
    assert steps == [5] and session.replay.step == 10


def test_random_input_leaves_a_scene_that_can_be_saved(app, tmp_path):
    monkey = Monkey(app.window, tmp_path, 3)
    app.open("ledges.yaml")
    while monkey.sent < 120:
        app.session.tab = "squad"
        monkey.act()
        assert not app.session.error.startswith("Unexpected")
    pf.save(app.session.saving.snapshot()(), tmp_path / "last.yaml")
    assert len(pf.load("last.yaml").agents) == len(app.document.scene.agents) > 0
