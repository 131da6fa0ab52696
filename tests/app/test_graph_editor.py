"""Drawing graphs on the Edit tab, and a scene's name and caption."""

import pytest
from arcade import key

import pathfinder as pf
from tests.app.driver import RIGHT, Spot

COMMENTED = """\
start: S
goal: G
graph:
  nodes:
    S: {h: 3}
    A: {h: 2}  # the trap
    B: {h: 1}
    G: {h: 0}
  edges:
  - [S, B, 5]  # doomed
  - [S, A, 1]
  - [A, B, 1]  # the short cut
  - [B, G, 2]
"""


@pytest.fixture
def fresh(app):
    app.resize(1024, 768)
    app.open("marsh", algorithm="jps", moves=8)
    app.click("Grid tab", "World: Graph")
    return app


@pytest.fixture
def small(app, write):
    app.open(write("small.yaml", COMMENTED))
    app.click("Grid tab")
    return app


def h(app):
    return pf.check_heuristic(app.document.grid, app.document.scene.goal, None).h


def along(app, tail, head, share=0.5):
    start, end = app.document.board.positions([tail, head])
    return Spot(*(start + share * (end - start)))


def test_an_exam_graph_is_drawn_solved_and_saved(fresh, tmp_path):
    for tail, head, cost in [
        ("S", Spot(1.2, -1), "2"), ("S", Spot(1.2, 1), "5"), ("A", Spot(2.8, -1), "4"),
        ("B", Spot(2.8, 1), "3"), ("A", "B", "2"), ("C", "G", "6.5"), ("D", "G", ""),
    ]:  # fmt: skip
        fresh.drag(tail, head)
        fresh.type(cost, then="")  # the next press accepts it
    fresh.click("Directed", "h 0")
    for value in "705441":
        fresh.type(value)
    fresh.press("space")
    result = fresh.search.run.result
    assert (result.algorithm, result.path, result.cost) == ("astar", [*"SABDG"], 8)
    fresh.press("ctrl+s")
    fresh.type("Exam 1")
    scene = pf.load(tmp_path / "Exam 1.yaml")
    assert scene.name == fresh.document.scene.name == "Exam 1" and scene.grid.directed
    assert scene.grid.edges[-2:] == [("C", "G", 6.5), ("D", "G", 1)]
    assert scene.grid.positions["A"] == (120, 100)
    fresh.open(tmp_path / "Exam 1.yaml")
    assert h(fresh) == {"S": 7, "G": 0, "A": 5, "B": 4, "C": 4, "D": 1}


def test_every_edit_is_one_step_to_undo_and_to_redo(small):
    def state():
        scene, graph = small.document.scene, small.document.grid
        drawn = graph.nodes, graph.edges, graph.positions, graph.directed, h(small)
        return drawn, scene.start, scene.goals, scene.name, scene.description

    def enter(target, text):
        small.click(target)
        small.type(text)

    states = [state()]
    for edit in (
        lambda: enter("A", "Αθήνα"),
        lambda: enter(along(small, "B", "G"), "9"),
        lambda: enter("h 2", "0.5"),
        lambda: small.drag("B", Spot(1, -1), Spot(1, -0.8), modifiers=key.MOD_SHIFT),
        lambda: small.click(Spot(1.3, 0)),
        lambda: small.click("Directed"),
        lambda: small.drag(along(small, "S", "B"), button=RIGHT),
        lambda: small.click("Tool: Start", "A"),
        lambda: small.click("Tool: Goal", "B"),
        lambda: small.click("Use them for this goal"),
        lambda: small.click("Tool: Erase", "G"),
        lambda: small.click("Remove the h values"),
        lambda: enter("Scene name", "Week 3"),
        lambda: enter("Scene caption", "Run A*."),
    ):
        edit()
        assert state() not in states
        states.append(state())
    for chord, expected in ("ctrl+z", states[-2::-1]), ("ctrl+y", states[1:]):
        for each in expected:
            small.press(chord)
            assert state() == each


def test_a_node_stays_where_it_was_laid_out(small):
    before = small.document.board.positions([*"SABG"])
    small.click("h 1")
    small.type("1", then="enter escape")
    assert not small.document.grid.positions
    small.click(Spot(1.3, 0))
    assert len(small.document.grid.positions) == 5
    assert small.document.board.positions([*"SABG"]) == pytest.approx(before, abs=0.01)


def test_comments_stay_with_their_nodes_and_edges(small, tmp_path):
    small.click("A")
    small.type("Trap", then="tab")
    small.type("1")
    small.drag(along(small, "S", "B"), button=RIGHT)
    small.press("ctrl+s")
    lines = (tmp_path / "small.yaml").read_text().splitlines()
    trap, doomed, cut = (line.strip() for line in lines if "#" in line)
    assert trap.startswith("Trap:") and trap.endswith("h: 1}  # the trap")
    assert (doomed, cut) == ("# doomed", "- [Trap, B, 1]  # the short cut")


@pytest.mark.parametrize(
    ("target", "text", "problem"),
    [("A", "B", "Another node is called B."), ("h 1", "-1", "0 or more"), ("h 1", "nan", "0 or")],
)
def test_a_bad_value_is_refused_and_its_field_stays_open(small, target, text, problem):
    small.click(target)
    small.type(text)
    small.click("Search tab")
    assert small.says(problem) and small.session.tab == "grid" and not small.document.can_undo
    small.press("escape")
    assert not small.session.dialog


def test_leaving_a_field_adds_no_node_and_shortcuts_still_work(fresh):
    fresh.drag("S", "G")
    fresh.type("4", then="")
    fresh.click(Spot(2, 1))
    assert (fresh.document.grid.nodes, fresh.document.grid.edges) == ([*"SG"], [("S", "G", 4)])
    fresh.drag("S", Spot(2, 1))
    fresh.press("ctrl+z")
    fresh.drag("S", Spot(2, 1), "S")
    assert fresh.document.grid.nodes == [*"SG"] and "to itself" in fresh.session.message


def test_opposite_edges_are_edited_apart(fresh):
    fresh.click("Directed")
    for ends in ("SG", "GS"):
        fresh.drag(*ends)
        fresh.press("enter")
    fresh.click(along(fresh, "S", "G", 0.25))
    fresh.type("3")
    assert fresh.document.grid.edges == [("S", "G", 1), ("G", "S", 3)]
    fresh.click("Directed")
    assert fresh.document.grid.edges == [("S", "G", 1)] and "lower" in fresh.session.message


def test_deleting_endpoints_leaves_a_scene_that_can_be_searched(small):
    small.press("x")
    small.click("S", "G")
    assert (small.document.scene.start, small.document.scene.goal) == ("A", "B")
    assert h(small) == {"A": 2, "B": 1}
    small.click("A", "B")
    assert small.document.grid.nodes == ["B"] and "at least one" in small.session.message


def test_a_crash_loses_no_h_values_even_after_the_goal_has_moved(small):
    small.press("g")
    small.drag("G", "B")
    assert small.says("The h values are for G") and h(small)["S"] == 0
    small.wait(1.5)
    small.session.storage.release()
    small.restart()
    small.session.recovery.offer()
    small.press("enter")
    small.click("Grid tab", "Use them for this goal")
    assert small.document.scene.goal == "B" and h(small) == {"S": 3, "A": 2, "B": 1, "G": 0}


def test_a_field_or_a_drag_lapses_when_another_scene_is_opened(small):
    small.click("A")
    small.open("marsh")
    small.type("Z", then="tab")
    small.open("romania")
    small.send("on_mouse_press", *small.where("Arad"), 1, 0)
    small.send("on_mouse_drag", *small.where("Iasi"), 0, 0, 1, 0)
    small.open("marsh")
    small.send("on_mouse_release", *small.where((3, 3)), 1, 0)
    assert not (small.document.can_undo or small.session.dialog)


def test_enter_goes_down_a_long_table_and_scrolls_it(app):
    app.open("romania")
    app.click("Grid tab", "h 0")
    app.press(*["enter"] * 19)
    assert app.where("Text field") == app.where("h 19")
    app.type("1")
    assert h(app)["Zerind"] == 1 and not app.session.dialog


def test_going_back_to_a_grid_asks_first_and_can_be_undone(fresh):
    fresh.click(Spot(2, 1), "World: Grid", "answer: Discard")
    assert isinstance(fresh.document.grid, pf.Grid)
    fresh.press("ctrl+z")
    assert fresh.document.grid.nodes == [*"SGA"]


@pytest.mark.parametrize(("typed", "name"), [("", "Week 3"), ("Maze", "Maze")])
def test_only_a_drawing_without_a_name_takes_that_of_its_file(app, tmp_path, typed, name):
    app.open("marsh")
    app.click("Grid tab", "Empty", (5, 5), "Scene name")
    app.type(typed)
    app.click((6, 6))
    app.press("ctrl+s")
    app.type("Week 3")
    app.press("ctrl+z")
    assert pf.load(tmp_path / "Week 3.yaml").name == app.document.scene.name == name


def test_a_caption_wraps_and_is_edited_in_the_middle(fresh):
    sentence = "Run A* from S to G, and list the nodes in the order of their expansion. "
    fresh.click("Scene caption")
    fresh.send("on_text", 3 * sentence)
    lines = [text for text, _, _ in fresh.texts()][-4:]
    assert "".join(lines) == 3 * sentence and all(line.endswith(" ") for line in lines)
    for motion in (key.MOTION_UP, key.MOTION_BEGINNING_OF_LINE):
        fresh.send("on_text_motion", motion)
    fresh.type("1 ", then="")
    fresh.click("Text field", share=0)
    fresh.type("2")
    caption = fresh.document.scene.description
    assert caption.startswith(f"{lines[0]}{lines[1]}1 ") and caption.count("2") == 1
    assert caption.index("2") > caption.index("1")


def test_the_editor_shows_the_h_that_a_search_would_use(app, write):
    nodes = "{S: {at: [0, 0]}, A: {at: [1, 0]}, G: {at: [4, 0]}}"
    app.open(write("a.yaml", f"graph: {{nodes: {nodes}, edges: [[S, A, 7], [A, G, 30]]}}\ngoal: G"))
    app.click("Grid tab")
    assert {"28", "21"} < {text for text, _, _ in app.texts()} and app.says("the straight line")
