"""The Play tab's challenges, the stage under them, and making one in the Edit tab."""

import json
from datetime import date

import numpy as np
import pytest

import pathfinder as pf
from game import speaker
from game.entities.chaser import Chaser
from game.entities.crate import Crate
from game.entities.door import Door
from game.entities.kind import kind_named
from game.entities.sparks import Sparks
from game.files.progress import Best, ProgressFile
from game.session import Session
from pathfinder.classroom.challenges import daily
from pathfinder.formats.catalog import levels
from pathfinder.formats.entity_schema import KINDS
from tests.app.driver import RIGHT


@pytest.fixture(autouse=True)
def quick_par(monkeypatch):
    monkeypatch.setattr(daily, "TRIES", 400)


def finish(app):
    app.press("space", "space")
    app.wait(0.1)


def test_a_new_player_wins_the_first_level_and_goes_on(app):
    app.open("marsh")
    app.click("Play tab", "Carry on")
    play = app.session.play
    assert app.says("Level 1 of") and play.round.score == 8
    app.click((4, 2))
    (crate,) = play.stage.every(Crate)
    assert crate.height > 1 and play.round.score == 16 and app.says("enough for gold")
    app.click("Go")
    app.wait(2)
    (robot,) = play.stage.every(Chaser)
    assert crate.height == 0 and robot.is_walking and robot.position[0] > 1
    app.wait(2)
    assert robot.cell == (8, 2) and app.says("Gold!") and app.says("BFS always finds")
    assert any(play.stage.every(Sparks)) and not app.document.unsaved
    app.press("space")
    assert app.says("Level 2 of")
    app.restart()
    app.open("first-wall")
    app.click("Best")
    assert app.session.play.round.cells == ((4, 2),) and app.session.play.next_unwon == "plan-b"


def test_walls_are_counted_moved_undone_and_never_close_the_route(app):
    app.open("plan-b")
    game = app.session.play.round
    app.click((0, 2), (1, 3), (0, 4))
    assert app.says("close the last route") and len(game.cells) == 2
    app.click((5, 1))
    assert app.says("needs open ground")
    app.click((7, 6), (8, 6), (9, 6))
    assert app.says("no walls left") and game.score == 12
    app.drag((7, 6), (1, 4))
    app.drag((8, 6), (0, 4), (2, 5))
    assert game.score == 16 and {*game.cells} == {(0, 2), (1, 3), (1, 4), (2, 5)}
    app.click((1, 3))
    app.press("ctrl+z")
    assert game.score == 16
    app.click("Restart", "Undo")
    assert game.score == 16 and app.document.grid.costs[3, 1] == 1


@pytest.mark.parametrize(
    "name",
    [
        pytest.param(name, marks=[pytest.mark.slow] * bool(at % 4))
        for at, name in enumerate(levels())
    ],
)
def test_hints_lead_to_gold(app, name):
    app.open(name)
    play = app.session.play
    game = play.round
    while game.medals < 3:
        app.press("h")
        app.click(game.hinted[-1])
    finish(app) if game.rules.walls else app.wait(0.7)
    assert app.says("Gold!") and play.medals_for(name) == 3


def test_a_level_is_won_with_the_keyboard_alone(app):
    app.open("first-wall")
    app.press(*["right"] * 5, "enter")
    finish(app)
    assert app.says("Gold!")


def test_a_worse_result_leaves_the_best_and_no_medal_leaves_nothing(app):
    app.open("plan-b")
    play = app.session.play
    finish(app)
    assert app.says("No medal yet") and play.best is None
    app.click("Try again", (0, 2), (1, 3), (1, 4))
    finish(app)
    app.click("Try for better", (1, 4))
    finish(app)
    assert app.says("Bronze!") and (play.best.medals, play.best.score) == (2, 14)


def test_the_player_is_caught_and_takes_the_step_back(app):
    app.open("wrong-footed")
    game = app.session.play.round
    app.press("left")
    assert app.says("cannot go there") and game.score == 0
    app.press("right", *["space"] * 30)
    app.wait(0.7)
    assert app.says("Caught!") and game.hunters[0].cell == (1, 2)
    app.click("Undo that step")
    assert not game.is_lost and game.hunters[0].cell != (1, 2) and not app.says("Caught!")


def test_pointing_at_a_hunter_shows_its_own_search(app):
    app.open("three-minds")
    scene, plain = app.document.scene, app.count("ground")
    for at, algorithm in (((0, 0), "bfs"), ((0, 6), "greedy")):
        app.hover(at)
        expanded = pf.search(scene.grid, at, scene.goal, algorithm).expanded
        assert app.says(f"expanded {expanded} cells") and app.count("ground") < plain


def test_a_door_opens_once_its_key_has_been_fetched(app):
    app.open("the-key")
    (door,) = app.session.play.stage.every(Door)
    app.click("Go")
    app.wait(1.5)
    assert not door.is_open
    app.wait(1.5)
    assert door.is_open and app.says("Level 17 of")


def test_looking_at_a_level_with_another_algorithm_does_not_change_it(app):
    app.open("bait")
    score = app.session.play.round.score
    app.click((1, 3), "Search tab", "Algorithm", "menu: BFS", "Play tab")
    assert app.session.play.round.cells == ((1, 3),) and app.session.play.round.game.base == score
    app.open("bait", algorithm="bfs")
    assert not app.session.play.level and app.session.play.round.par.score < 28


def test_a_code_takes_the_daily_level_and_its_walls_to_a_friend(app, monkeypatch):
    copied = []
    monkeypatch.setattr(app.window, "set_clipboard_text", copied.append)
    app.open("marsh")
    app.click("Play tab", "Today's level", "Hint")
    app.click(cell := app.session.play.round.hinted[0], "Copy a code to share")
    app.restart()
    app.open("marsh")
    app.click("Play tab", "Enter a code…")
    app.type(copied[0][:-1])
    assert app.says("not a code")
    app.type(copied[0][-1])
    assert (app.session.play.level, app.session.play.round.cells) == (str(date.today()), (cell,))


def test_sounds_are_played_unless_they_are_switched_off(app, monkeypatch):
    played = []
    monkeypatch.setattr(speaker, "play", played.append)
    monkeypatch.setattr(type(app.window), "visible", True)
    app.open("first-wall")
    app.click((4, 2))
    app.wait(0.5)
    app.click("Sound", (4, 2))
    app.wait(0.5)
    assert played == ["drop"]
    assert not Session(app.home).appearance.has_sound


def test_every_sound_can_be_loaded():
    assert all(speaker.sound_named(name).get_length() > 0 for name in speaker._SOUNDS)


def test_the_stage_does_the_same_at_any_frame_rate(app):
    seen = []
    for frames in (10, 45, 180):
        app.open("first-wall")
        play = app.session.play
        play.round.click((4, 2))
        for _ in range(frames):
            play.update(0.3 / frames)
        seen.append([dust.positions.tolist() for dust in play.stage.every(Sparks)])
    assert seen[0] and seen[0] == seen[1] == seen[2]


def test_entities_are_placed_changed_moved_removed_undone_and_saved(app, tmp_path):
    app.open("empty", size="12x8")
    app.click("Grid tab", "Page: Entities")
    for x, kind in enumerate(KINDS, 2):
        assert kind_named(kind).advice
        app.click(f"Kind: {kind}")
        app.drag((x, 2), (x, 5))
    app.click((3, 2), "Key", "menu: Blue", (8, 2), "Count")
    app.type("0")
    assert app.session.dialog.problem
    app.press("ctrl+a")
    app.type("5")
    app.drag((4, 2), (4, 4))
    app.drag((5, 2), button=RIGHT)
    expected = (
        {"kind": "player", "at": (2, 2)},
        {"kind": "door", "at": (3, 2), "key": "blue"},
        {"kind": "key", "at": (4, 4)},
        {"kind": "chaser", "at": (6, 2)},
        {"kind": "patrol", "at": (7, 2), "route": [(7, 5)]},
        {"kind": "spawner", "at": (8, 2), "count": 5},
    )
    assert app.document.scene.entities == expected
    app.click("Page: Draw")
    app.drag((6, 1), (6, 3))
    assert app.document.grid.costs[1:4, 6].tolist() == [0, 1, 0]
    app.drag((6, 1), (6, 3), button=RIGHT)
    assert len(app.document.scene.entities) == 5
    app.press("ctrl+z", "ctrl+s")
    app.type(str(tmp_path / "mine.yaml"))
    assert pf.load(tmp_path / "mine.yaml").entities == expected
    app.enter("Width", 7)
    assert app.document.scene.entities == expected[:4]


def test_any_scene_becomes_a_challenge_whose_par_goes_with_an_edit(app, tmp_path):
    app.open("empty", size="6x4")
    app.click("Grid tab", "This scene is a challenge", "Enemy", "menu: Greedy")
    app.enter("Walls", 2)
    app.click("Find par")
    par = app.document.scene.challenge["par"]
    app.press("ctrl+s")
    app.type(str(tmp_path / "mine.yaml"))
    saved = pf.load(tmp_path / "mine.yaml")
    assert (saved.challenge["par"], saved.options["algorithm"]) == (par, "greedy")
    app.click("Play it")
    assert app.session.play.round.targets[-1] == par and app.says("Greedy")
    app.click("Search tab", "Algorithm", "menu: DFS")
    app.press("ctrl+s")
    assert "par" not in pf.load(tmp_path / "mine.yaml").challenge
    app.click("Grid tab", "Page: Draw", (3, 1))
    assert app.document.scene.challenge == {"walls": 2, "score": "cost"}


def test_a_scene_that_cannot_be_played_says_why(app, write):
    app.open(write("shut.yaml", "map: S#G\nchallenge: {walls: 1}"))
    assert app.says("at (0, 0) has no path even now")
    app.open(write("alone.yaml", "map: S.G\nchallenge: {score: time}"))
    assert app.says("needs a player")


def test_two_windows_keep_each_others_progress_and_a_damaged_file_is_kept(tmp_path):
    (path := tmp_path / "progress.json").write_text('{"later": 1}')
    for name, file in zip("ab", [ProgressFile(path), ProgressFile(path)], strict=True):
        with file.changing() as progress:
            progress.levels[name] = Best(medals=1, score=2, cells=[])
    saved = json.loads(path.read_text())
    assert list(saved["levels"]) == ["a", "b"] and saved["later"] == 1
    path.write_text("{oops")
    assert not ProgressFile(path).kept.levels
    assert path.with_suffix(".damaged").read_text() == "{oops"


def test_the_flow_modes_units_keep_apart(app):
    app.open("rooms")
    app.click("Play tab", "Mode: Flow")
    app.wait(2)
    crowd = app.session.crowd.units
    gaps = np.hypot(*(crowd.positions[:, None] - crowd.positions).T) + np.eye(len(crowd.positions))
    assert np.median(gaps.min(axis=0)) >= 2 * crowd.radius
