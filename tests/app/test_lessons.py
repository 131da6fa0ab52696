"""Stops, questions, courses, captions and the lecture hall."""

import pytest

import pathfinder as pf
from game.capture.script import read_script
from pathfinder.figures.draw.glyphs import width
from pathfinder.formats.catalog import OPENING_SCENE, lessons

HIDDEN = "text may no longer be true"
LESSON = """\
name: Mine
search: {algorithm: bfs}
stops:
  - caption: First words.
    step: 1
  # Ask them.
  - caption: Which?
    step: 1
    answer: That one.
  - caption: Both.
    compare: [{algorithm: bfs}, {algorithm: dfs}]
    show: difference
map: |
  S..
  .#G
"""


@pytest.mark.slow
def test_every_page_of_the_course_shows_its_caption(app):
    app.resize(1024, 768)
    app.open(next(iter(lessons())))
    lesson, seen = app.session.lesson, []
    while True:
        text = lesson.page["answer" if lesson.quiz.is_answered else "caption"]
        assert app.says(text) and app.session.replay.total
        assert lesson.quiz.is_asking == ("answer" in lesson.page and not lesson.quiz.is_answered)
        seen.append(app.document.scene.files[0])
        if not lesson.can_turn(1):
            break
        app.click("Tell me" if lesson.quiz.is_asking else "Next")
    assert list(dict.fromkeys(seen)) == list(lessons().values())
    app.click(*["Previous"] * len(lesson.pages))
    assert lesson.number == len(lessons()) - 1


def test_a_question_gives_the_reason_for_each_wrong_click(app):
    app.open("g-h-and-f")
    app.press("pagedown", "pagedown", "pagedown")
    assert app.session.replay.step == 4
    waiting = [name for name in app.names if name.startswith("frontier")]
    assert waiting[0] != "frontier (1, 3)" and waiting == sorted(waiting)
    for cell, reason in {
        (3, 2): "(3, 2) is a wall.",
        (6, 0): "has not been reached yet",
        (1, 1): "was expanded at step 2",
        (2, 2): "has f = 5 + 3 = 8, and another waiting cell has a lower f.",
    }.items():
        app.click(cell)
        assert app.says(reason) and app.says("Try again.") and app.session.replay.step == 4
    app.click((1, 3))
    assert app.says("Correct!") and app.says("It is (1, 3)") and app.session.replay.step == 5
    app.press("pagedown")
    app.click("frontier (2, 0)")
    assert app.says("which is the lowest, but a tie goes to the larger g.")
    app.press("pagedown")
    assert app.says("It is the mud") and app.session.replay.step == 7
    assert app.says("The answer") and not app.says("Correct") and not app.says("Try again")


def test_next_keeps_its_place_and_page_down_does_the_same(app):
    app.resize(1024, 640)
    app.open("fan-and-snake")
    lesson, places, tabs = app.session.lesson, set(), set()
    while lesson.number == 2:
        places.add(app.where("Tell me" if lesson.quiz.is_asking else "Next"))
        tabs.add(app.session.tab)
        app.press("pagedown")
    assert tabs == {"search", "compare"} and len(places) == 1
    app.press("pageup")
    assert (lesson.number, lesson.index) == (2, len(lesson.pages) - 1)


def test_the_opening_scene_allows_what_it_invites_and_leads_to_the_course(app):
    app.open(OPENING_SCENE)
    caption, goal = app.document.scene.description, app.document.scene.goal
    app.click("Less")
    app.press("1")
    assert app.says("spreads in rings")
    app.press("e")
    app.click((2, 2))
    assert app.document.grid.costs[2, 2] == 0
    app.drag(goal, (5, 5))
    assert app.document.scene.goal == (5, 5)
    assert app.says(caption) and not app.says(HIDDEN)
    app.click("Start the lessons", "answer: Discard")
    assert app.says("Lesson 1 of")
    app.press("f1")
    assert app.says("take the lessons on the Scenes tab")


def test_the_hint_of_a_presentation_covers_no_board_and_goes_with_the_page(app):
    app.open("road-to-bucharest")
    app.press("f5")
    hint = app.window.ui.controls.all[app.names.index("message")].rect
    assert hint.y >= app.window.shown.panes[0].bottom - 3
    app.press("pagedown")
    assert "message" not in app.names


def test_every_lessons_title_fits_its_card(app):
    app.resize(1024, 640)
    app.click("Scenes tab")
    assert app.says("6. The short way is expensive") and not app.says("short-but-dear")
    assert [text for text, rect, font in app.texts() if width(text, font) > rect.width + 1] == []


def test_a_teachers_lesson_is_followed_saved_and_reloaded(app, write):
    path = write("class/2-mine.yaml", LESSON)
    write("class/10-last.yaml", "name: Last\nmap: SG\n")
    app.open(path)
    assert app.says("First words.") and app.says("Lesson 1 of 2") and app.session.replay.step == 1
    app.press("pagedown")
    app.click((0, 1))
    assert app.says("another cell has waited longer")
    path.write_text(LESSON.replace("Which?", "Which one now?"))
    app.wait(1)
    assert app.says("Which one now?")
    app.press("pagedown", "pagedown")
    assert app.session.tab == "compare" and app.session.race.overlay
    stops = pf.load(path).stops
    app.press("ctrl+s")
    saved = pf.load(path)
    assert (saved.stops, saved.compare, saved.options) == (stops, (), {"algorithm": "bfs"})
    assert "# Ask them." in path.read_text() and "version: 2" in path.read_text()
    app.press("pagedown")
    assert app.document.scene.name == "Last"


@pytest.mark.parametrize(
    ("stop", "message"),
    [
        ("{caption: a, answer: b}", "give it a step number"),
        ("{caption: a, step: half}", "give a whole number, or end"),
        ("{caption: a, show: forest}", "tree"),
        ("{step: 1}", "caption"),
    ],
)
def test_a_mistake_in_a_stop_is_explained(write, stop, message):
    with pytest.raises(pf.InputError, match=f"(?s)3.*{message}"):
        pf.load(write("a.yaml", f"map: SG\nstops:\n  - {stop}\n"))


def test_a_question_after_the_last_step_is_reported(app, write):
    app.open(write("a.yaml", "map: SG\nstops: [{caption: a, step: 7, answer: b}]\n"))
    assert app.says("asks about the step after 7, but this search has only 2")


def test_a_caption_shows_only_with_the_search_that_it_describes(app):
    app.open("dungeon")
    caption, pane = app.document.scene.description, app.window.shown.panes[0]
    app.press("1")
    assert app.says(HIDDEN) and not app.says(caption) and app.window.shown.panes[0] == pane
    app.press("4")
    assert app.says(caption)
    app.drag((2, 2), (3, 2))
    app.drag((2, 4), (3, 4))
    assert app.says("You changed the map")
    app.click("Undo my changes")
    assert app.says(caption) and not app.document.unsaved and app.document.can_redo
    app.click("Moves: 8-way")
    assert app.says("You changed the search")
    app.click("Change it back")
    assert app.says(caption) and app.search.options["moves"] == 4
    app.click("Compare tab")
    assert not app.says(HIDDEN) and not app.says(caption)  # the boards have its room
    app.open("greedy-trap")
    app.click("Search tab")
    assert app.says("You left the tab")
    app.click("Take me back")
    assert app.session.tab == "compare" and app.says("Greedy search takes")
    app.click("Add a search")
    assert app.says(HIDDEN)


@pytest.mark.parametrize("flags", [{"algorithm": "bfs"}, {"start": "2,2"}, {"ties": "fifo"}])
def test_a_flag_hides_a_caption_too(app, flags):
    app.open("dungeon", **flags)
    assert app.says(HIDDEN)
    app.click("Undo my changes" if "start" in flags else "Change it back")
    assert app.says("The ground floor")


def test_a_caption_about_the_world_stays_and_a_new_one_is_about_what_is_shown(app):
    app.open("romania")
    app.press("1")
    assert app.says("The textbook's road map.")
    app.document.reword(description="BFS counts roads.")
    app.settle()
    app.document.reword(name="Roads")
    app.settle()
    assert app.says("BFS counts roads.")
    app.press("4")
    assert app.says(HIDDEN)
    app.press("ctrl+s")
    app.type("roads")
    assert "caption may no longer be true" in app.session.message
    app.click("Show the text")
    assert app.says("BFS counts roads.")


@pytest.mark.parametrize("size", [(1024, 768), (1920, 1080)])
def test_a_presentation_has_large_text_and_follows_a_clicker(app, size):
    app.resize(*size)
    app.open("romania")
    app.press("home", "f5", "pagedown", "pagedown", "pagedown", "pageup")
    assert app.session.replay.step == 2 and app.says("Took Sibiu")
    assert app.window.frame_scale >= 1.25 * size[1] / 800 and "Save scene" not in app.names
    screen = app.window.frame.screen
    for text, rect, font in app.texts():
        assert screen.holds(rect.centre) and width(text, font) <= rect.width + 1, text
    app.click("Step forwards")
    assert app.session.replay.step == 3
    app.press("escape")
    assert "Save scene" in app.names and app.window.frame_scale == 1


def test_a_capture_shows_one_page_and_no_caption_that_is_untrue(tmp_path):
    script = tmp_path / "shots.yaml"
    script.write_text(
        "defaults: {scene: road-to-bucharest, panels: true}\nshots:\n"
        "  - {output: 5.svg, lesson_page: 5}\n"
        "  - {output: bfs.svg, lesson_page: 5, algorithm: bfs}\n"
        "  - {output: own.svg, algorithm: bfs, caption: My words.}\n"
    )
    for take in read_script(script):
        list(take.shoot(None))
    page, other, own = ((tmp_path / f"{n}.svg").read_text("utf-8") for n in ("5", "bfs", "own"))
    assert "Pitesti reaches Bucharest" in page and "450+0=450" in page
    assert "Pitesti reaches" not in other and "My words." in own
    script.write_text("shots: [{scene: marsh, output: a.svg, lesson_page: 2}]")
    with pytest.raises(pf.InputError, match="this scene has 1 page"):
        read_script(script)


def test_a_hierarchys_halves_have_their_own_colours(app):
    app.open("route-planner")
    app.press("pagedown", "home")
    before = app.count("start"), app.count("goal")
    app.press("end")
    assert app.count("start") > before[0] + 300 and app.count("goal") > before[1] + 300
    assert app.says("a curve is a shortcut")
