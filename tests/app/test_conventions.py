"""A course's conventions, and the searches that deepen, as the app shows them."""

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.figures.draw.display_list import Box
from pathfinder.figures.searches import pseudocode as lines
from pathfinder.figures.searches.narration import narrate
from tests.app.driver import flattened

WORKED = "map: |\n  ...5...\n  ...#...\n  .S5#.G.\n  ...#...\n  .......\n"
# Z and B tie on f. Z is older and given first, and B is deeper and first by name.
TIED = """graph:
  nodes: {S: {h: 0}, Z: {h: 2}, B: {h: 1}, G: {h: 0}}
  edges: [[S, Z, 1], [S, B, 2], [Z, G, 2], [B, G, 1]]
start: S
goal: G
"""
# h is admissible and inconsistent, so C is first expanded by the more expensive way.
REOPENING = """graph:
  directed: true
  nodes: {S: {h: 2}, A: {h: 4}, B: {h: 1}, C: {h: 1}, G: {h: 0}}
  edges: [[S, A, 1], [S, B, 1], [A, C, 1], [B, C, 2], [C, G, 3]]
start: S
goal: G
"""


def told(app, step):
    app.search.replay.seek(step)
    return narrate(app.search.run, app.search.replay.step, app.document.board)


def code(app):
    return [text.strip() for text, _, font in app.texts() if font.face.startswith("Mono")]


def test_the_controls_reach_the_search_and_are_saved(app, write):
    app.open(path := write("worked.yaml", WORKED))
    assert app.search.run.result.expanded == 14
    app.click("Page: How does it choose?", "Ties", "menu: Oldest (FIFO)")
    assert app.search.run.result.expanded == 20
    app.click("Neighbours", "menu: Another order…")
    app.type("swnn")
    assert app.says("each of the four letters once")
    app.press("ctrl+a")
    app.type("swne")
    app.click("Goal test", "menu: On generating", "Reopening", "menu: On a cheaper route")
    chosen = pf.Convention("fifo", "SWNE", "generate", True)
    assert app.search.run.options["convention"] == chosen and app.says("tests for the goal early")
    app.press("ctrl+s")
    assert pf.load(path).options["convention"] == chosen
    app.click("Use the default rules")
    app.press("ctrl+s")
    assert "convention" not in path.read_text()


@pytest.mark.parametrize(("digit", "ran"), [("7", "bidirectional"), ("9", "buckets")])
def test_an_algorithm_ignores_the_rules_that_it_cannot_follow(app, write, digit, ran):
    app.open(write("worked.yaml", WORKED), goal_test="generate")
    app.press(digit)
    app.click("Page: How does it choose?")
    assert app.search.run.result.algorithm == ran and "Goal test" not in app.names
    assert "Use the default rules" in app.names


@pytest.mark.parametrize(
    ("ties", "node", "why"),
    [
        ("deeper", "B", "has the largest g"),
        ("shallower", "Z", "has the smallest g"),
        ("fifo", "Z", "is the oldest"),
        ("lifo", "B", "is the newest"),
        ("name", "B", "is first by name"),
    ],
)
def test_the_narration_gives_each_rule_for_ties(app, write, ties, node, why):
    app.open(write("tied.yaml", TIED), ties=ties)
    assert told(app, 2).text.startswith(f"Took {node}: lowest f (3). Of those that tie, it {why}.")
    assert ("ties:" in code(app)[1]) == (ties != "deeper")


def test_an_early_goal_test_moves_its_line(app, write):
    app.open(write("tied.yaml", TIED), goal_test="generate", neighbours="name")
    assert code(app)[2:4] == ["for each neighbour, by name:", "stop if it is the goal"]
    line, text = told(app, 2)
    assert line == lines.STOP and text.endswith("Its neighbour G is the goal.")


def test_reopening_is_followed_by_the_code_the_narration_and_the_guarantee(app, write):
    app.open(write("reopening.yaml", REOPENING))
    app.press("e")
    assert app.says("your h is inconsistent") and app.says("+20%") and len(code(app)) == 5
    app.click(
        "Page: How does it choose?", "Reopening", "menu: On a cheaper route", "Page: Why this step?"
    )
    assert app.says("Cheapest path guaranteed") and "reopen" in code(app)[5]
    assert told(app, 4) == (lines.REOPEN, "Took A: lowest f (5). Reopened C.")
    assert told(app, 5) == (lines.UPDATE, "Took C again: lowest f (3). Found a new way to 1 node.")


def test_each_entrant_may_have_its_own_rules(app, write):
    text = WORKED + "search: {convention: {ties: fifo}}\n"
    app.open(path := write("two.yaml", text + "compare: [{algorithm: astar}, {algorithm: astar}]"))
    race = app.session.race
    assert [run.result.expanded for run in race.runs] == [20, 20]
    app.click("Settings: 2", "Ties: 2", "menu: Larger g (default)")
    assert race.titles() == ["A*, FIFO ties", "A*, deeper ties"] and app.says("A* deeper ties")
    app.press("ctrl+s")
    app.restart()
    app.open(path)
    assert [run.result.expanded for run in app.session.race.runs] == [20, 14]


def test_deepening_shows_its_bound_its_restarts_and_only_the_current_round(app, write):
    app.open(write("row.txt", "S...G\n"), algorithm="iddfs")
    app.press("home")
    assert app.says("The first bound is 0.")
    boxes = [item for item in flattened(app.window.frame.items) if isinstance(item, Box)]
    assert sum(box.role == "warning" for box in boxes) == 4
    app.click(*["Next round"] * 4)
    assert app.search.replay.step == 1 + 2 + 3 + 4 and app.says("Bound 3 Next")
    assert app.says("Round 4 of 5") and app.says("within the bound 3: start again with 4.")
    corner = {"within": (0, 0.3)}
    assert not app.shows((3, 0), "ground", **corner)
    app.press("right")
    assert app.says("Bound 4") and app.shows((3, 0), "ground", **corner)
    app.click((2, 0))
    assert app.search.replay.step == 13
    app.click("Previous round")
    assert app.search.replay.step == 10


def test_every_round_on_the_board_agrees_with_the_trace(app):
    app.open("romania", algorithm="ida")
    run, board = app.search.run, app.document.board
    for step in range(run.result.expanded + 1):
        overlay, before = run.showing(step, True).overlay, run.rounds.round_at(step).before
        shown = {
            node
            for node in app.document.grid.nodes
            if board.value(overlay.steps.level(0), node) <= overlay.now
        }
        assert shown == set(run.result.order[before:step])
    assert np.diff([run.rounds.bound(step + 1) for step in run.rounds.restarts]).min() > 0


def test_a_search_that_stops_at_its_limit_says_so(app):
    app.open("empty", algorithm="iddfs", limit=2000)
    app.press("e")
    assert app.says("No path: stopped at the limit of 2,000 expansions")
    app.click("Compare tab", "Algorithm: 1", "menu: IDDFS")
    app.press("e")
    assert app.says("at its limit") and app.says("bound 7")


@pytest.mark.parametrize("height", [768, 640])
def test_the_frontier_shows_without_scrolling(app, height):
    app.open("marsh", reopen=True, ties="fifo")
    app.resize(1024, height)
    app.click("Timeline")
    rows = [c.rect for c in app.window.ui.controls.all if c.name.startswith("frontier ")]
    assert sum(row.height >= 18 for row in rows) >= 4
