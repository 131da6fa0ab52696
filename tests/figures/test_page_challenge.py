"""A challenge as a page."""

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.classroom.challenges.walls import WallGame
from tests.figures.test_page_controls import PHONE, address_of


@pytest.mark.slow
def test_a_challenge_is_played_by_the_rules_and_kept_in_the_address(read):
    reader = read("plan-b")
    assert reader.text("score") == "10" and not reader.page.locator("#algorithm").is_visible()
    for cell, remark in (
        ((0, 2), ""),
        ((1, 3), ""),
        ((0, 4), "close the last"),
        ((5, 1), "open ground"),
    ):
        reader.drag(cell)
        assert remark in reader.text("remark") and bool(remark) == bool(reader.text("remark"))
    reader.drag((0, 3), (0, 3))
    reader.drag((1, 4))
    reader.click("Hint")
    assert reader.ask("return player.challenge.hinted") == [5 * 11 + 2]
    reader.drag((2, 5))
    reader.drag((9, 0))
    assert "no walls left" in reader.text("remark") and "Gold 16 ✓" in reader.text("medals")
    address = address_of(reader)
    reader.click("Undo")
    assert (reader.text("score"), reader.text("walls")) == ("14", "1 wall left")
    assert read("plan-b", address, PHONE).text("score") == "16"
    for cheat in ("#cells=12*9*0", "#cells=34*1*5", "#ends=0-0_10-3", "#search=dfs"):
        reader = read("plan-b", cheat)
        assert reader.text("score") == "10" and "left out" in reader.text("remark")


@pytest.mark.parametrize(
    "name", ["bait", "busy-work", "cutting-corners", "blind-spot", "either-flag"]
)
def test_a_page_scores_as_the_library_does(read, name):
    scene, rng = pf.load(name), np.random.default_rng(0)
    game, reader = WallGame(scene), read(name)
    cells = np.argwhere(game.is_free)[:, ::-1]
    tries = [
        scene.challenge["solution"],
        *(rng.choice(cells, 12, False).tolist() for _ in range(40)),
    ]
    scores = reader.ask(
        """return argument.map((walls) => {
            const { width } = player.world;
            player.challenge.costs = new Map(walls.map(([x, y]) => [y * width + x, 0]));
            return player.challenge.scoreNow() ?? null;
        });""",
        [list(map(list, walls)) for walls in tries],
    )
    assert scores == pytest.approx([game.score(list(map(tuple, walls))) for walls in tries])


def test_a_challenge_that_a_page_cannot_play_is_named(run):
    assert "only replays the search" in run("export the-key key.html").err
