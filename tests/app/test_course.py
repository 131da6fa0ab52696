"""Taking the course: choices, experiments, what is remembered, and the drills."""

import threading

import pytest

from bench.monkey import window_point
from game.shell import gallery
from pathfinder.classroom.drills.kinds import KINDS
from pathfinder.figures import drills
from pathfinder.figures.boards.board import Switches
from pathfinder.figures.panes import viewport_on
from pathfinder.formats.catalog import OPENING_SCENE, lessons
from tests.app.driver import LEFT


def at_page(app, name, number):
    app.open(name)
    app.session.lesson.go_to(number - 1)
    app.settle()
    return app.session.lesson


def start_again(app):
    app.session.close()
    app.restart()
    app.session.lesson.resume()
    app.settle()
    return app.session.lesson


def test_a_choice_is_judged_and_the_replay_then_shows_the_answer(newcomer):
    at_page(newcomer, "fan-and-snake", 2)
    newcomer.click("choice: A square")
    assert newcomer.says("twice as many moves") and newcomer.session.replay.step == 0
    newcomer.click("choice: A diamond")
    newcomer.wait(0.5)
    assert newcomer.says("Correct!") and newcomer.session.replay.step > 0
    assert "choice: A square" not in newcomer.names


def test_an_experiment_ends_with_its_page_but_work_in_the_edit_tab_is_kept(newcomer):
    lesson = at_page(newcomer, "fan-and-snake", 4)
    newcomer.click((3, 3))
    assert newcomer.document.unsaved and newcomer.says("Your turn")
    newcomer.click("Next")
    assert lesson.number == 3 and not newcomer.session.dialog
    at_page(newcomer, "fan-and-snake", 4)
    newcomer.click("Grid tab", (3, 3), "Search tab", "Next")
    assert lesson.number == 2 and "answer: Discard" in newcomer.names


def test_an_experiment_on_a_file_of_ones_own_is_never_undone(app, write):
    path = write("1-a.yaml", "map: S...G\nstops: [{caption: Draw, show: edits}, {caption: Two}]")
    app.open(path)
    app.drag((1, 0), (2, 0))
    app.press("pagedown")
    assert app.document.unsaved and not app.document.grid.costs[0, 1]


def test_a_lesson_is_not_done_by_going_back_to_its_last_page(newcomer):
    newcomer.open("fan-and-snake")
    newcomer.click("Previous")
    assert not newcomer.session.course.is_done(lessons()["queue-and-stack"])
    newcomer.click("Previous", "Tell me", "Next")
    assert newcomer.session.course.is_done(lessons()["queue-and-stack"])


def test_the_next_start_carries_on_and_shows_what_is_done(newcomer):
    assert start_again(newcomer).is_welcome
    newcomer.click("Start the lessons", "Next")
    lesson = start_again(newcomer)
    assert (lesson.number, lesson.index) == (1, 1)
    while lesson.index + 1 < len(lesson.pages):
        newcomer.press("pagedown")
    lesson = start_again(newcomer)
    assert (lesson.number, lesson.index) == (2, 0)
    newcomer.click("Next", "Scenes tab")
    assert [name for name in newcomer.names if "done: " in name] == ["done: queue-and-stack"]
    assert newcomer.says(f"1 of {len(lessons())} lessons done") and newcomer.says("UNIT 2: COSTS")
    newcomer.open(OPENING_SCENE)
    lesson = start_again(newcomer)
    assert lesson.is_welcome
    newcomer.click("Carry on with the lessons")
    assert (lesson.number, lesson.index) == (2, 1)


@pytest.mark.parametrize("fate", ["kept", "broken", "deleted"])
def test_a_teachers_course_is_resumed_unless_it_no_longer_opens(app, write, fate):
    stops = "map: S.G\nstops: [{caption: One}, {caption: Two}, {caption: Three}]\n"
    write("class/1-start/1-a.yaml", stops)
    app.open(path := write("class/2-more/1-b.yaml", stops))
    app.press("pagedown")
    assert app.says("Lesson 2 of 2")
    if fate != "kept":
        path.write_text("map: [") if fate == "broken" else path.unlink()
    lesson = start_again(app)
    assert app.document.has_scene and not app.session.fatal
    assert (lesson.file == path and app.says("Two")) == (fate == "kept")


@pytest.mark.parametrize("size", [(1366, 768), (1280, 648), (1024, 640)])
@pytest.mark.parametrize("detailed", [False, True])
def test_a_question_shows_the_whole_frontier(newcomer, size, detailed):
    newcomer.resize(*size)
    newcomer.session.appearance.is_detailed = detailed
    for page in (5, 6):
        at_page(newcomer, "g-h-and-f", page)
        rows = [one for one in newcomer.window.ui.controls.all if one.name.startswith("frontier")]
        assert len(rows) == newcomer.search.moment.frontier_size
        assert all(row.rect == row.whole for row in rows)


@pytest.mark.parametrize("size", [(1920, 1080), (1024, 768)])
def test_a_presentation_keeps_the_labels_of_the_tree_and_the_maps_numbers(app, size):
    app.resize(*size)
    app.press("f5")
    at_page(app, "road-to-bucharest", 5)
    assert [text for text, *_ in app.texts()].count("317+100=417") == 2 and app.says("h=244")
    assert app.says("450+0=450")


def test_a_slow_recent_file_holds_up_no_other_card(app, write, monkeypatch):
    app.open(path := write("huge.txt", "S.G"))
    release, make = threading.Event(), gallery._card
    monkeypatch.setattr(
        gallery,
        "_card",
        lambda source, flags: (source != str(path) or release.wait(60)) and make(source, flags),
    )
    app.session.tab, tab = "scenes", app.session.tabs.named["scenes"]
    while not (tab.others and tab.others[-1].thumbnail):
        app.session.sync(0.05)
    assert tab.recent[0].thumbnail is None
    release.set()
    app.settle()
    assert tab.recent[0].thumbnail


def test_a_maze_is_carved_in_a_replay_that_can_be_scrubbed(app):
    at_page(app, "carving-a-maze", 1)
    earth = [app.count("mud")]
    for share in (0.5, 0.999, 0.5):
        app.click("Timeline", share=share)
        earth.append(app.count("mud"))
    assert earth[0] > earth[1] == earth[3] > earth[2]
    app.press("e")
    first = app.picture()
    app.click("Carve another maze")
    app.press("e")
    assert app.says("just one route") and (app.picture() != first).any()


def test_the_order_of_the_wires_decides_whether_they_fit(app):
    at_page(app, "wires", 4)
    assert app.says("Only 2 of 3 fit")
    app.click("Wire 3: Lay first")
    app.press("e")
    assert app.says("All fit")
    app.open("marsh")
    assert app.says("Open the lesson wires.")


def give(app, answer):
    """Click a choice, or a node of the drill's own board."""
    tab = app.session.tabs.current
    if tab.ask.choices:
        return app.click(f"choice: {answer}")
    switches = Switches(coordinates=tab.board.has_cells, costs=True)
    viewport = viewport_on(tab.board, app.window.shown.panes[0], switches)
    point = window_point(app.window, *viewport.centres(tab.board.positions([answer]))[0])
    app.send("on_mouse_press", *point, LEFT, 0)
    app.send("on_mouse_release", *point, LEFT, 0)


@pytest.mark.parametrize("kind", KINDS)
def test_a_drill_explains_a_wrong_click_and_the_score_is_kept(newcomer, kind):
    newcomer.resize(1024, 640)
    newcomer.click("Scenes tab", "Mode: Practice")
    newcomer.choose("Drills", KINDS[kind].title)
    tab, seen = newcomer.session.tabs.current, []
    for errs in (True, False):
        seen.append(tab.drill.keys)
        assert newcomer.says(tab.drill.task) and newcomer.says(tab.drill.rules)
        if errs:
            wrong, why = max(tab.ask.objections.items(), key=lambda one: len(one[1]))
            give(newcomer, wrong)
            assert newcomer.says(why) and tab.answered == 0
        while tab.ask:
            give(newcomer, tab.ask.right)
        assert newcomer.says(tab.drill.key) and newcomer.says("Correct!") != errs
        newcomer.press("space")
    newcomer.restart()
    newcomer.click("Scenes tab", "Mode: Practice")
    assert newcomer.says(f"{KINDS[kind].title} 1 of 2") and seen[0] != seen[1]


def test_a_drill_can_be_done_with_the_keyboard_alone(newcomer):
    newcomer.command("go to practice")
    tab, controls = newcomer.session.tabs.current, newcomer.window.ui.controls
    while controls.focus.name != "Board":
        newcomer.press("tab")
    newcomer.press("enter")
    assert tab.answered or tab.remark
    before = controls.pointer
    newcomer.press("right", "down")
    assert controls.pointer != before


def test_drills_keep_to_the_algorithms_of_the_lessons_done(newcomer):
    newcomer.command("go to practice")
    tab, met = newcomer.session.tabs.current, set()
    for _ in range(6):
        met.add(tab.drill.algorithm)
        assert not newcomer.says("h=")
        assert "h" not in drills.world_in_words(tab.drill)[0]
        newcomer.click("Skip")
    assert met <= {"bfs", "dfs"} and not tab.records
    at_page(newcomer, "greedy-trap", 4)
    assert tab.syllabus == "All five"
