"""Puzzles and a student's own problem: watching, trying, arranging and comparing them."""

import os

import pytest

import pathfinder as pf
from game.capture.script import read_script
from tests.app.test_own_code import drop, until

BOARD = "version: 2\npuzzle: {kind: sliding, start: [1, 2, 3, 4, 0, 6, 7, 5, 8]}\n"
MINE = """\
class Doubling:
    start = {start}

    def is_goal(self, state):
        return state == {goal}

    def successors(self, state):
        return {moves}

problem = Doubling()
"""
NUMBERS = MINE.format(start=1, goal=11, moves="[(state + 1, 1, 'add'), (2 * state, 1, 'double')]")
ROWS = MINE.format(
    start="(('a', 'b'), ('c', 'd'))", goal="(('d', 'c'), ('b', 'a'))",
    moves="[(state[::-1], 1), (tuple(row[::-1] for row in state), 1)]",
)  # fmt: skip


def words(app):
    return [text for text, _, _ in app.texts()]


def test_a_search_of_tiles_is_stepped_and_its_solution_plays(app, write):
    app.open(write("board.yaml", BOARD))
    app.press("4", "right")
    assert app.says("Expanded at step 1") and app.says("Took 123/406/758")
    app.press("end")
    app.click("Play the solution")
    app.wait(0.6)
    assert app.says("Move 1 of 2")
    app.wait(2)
    assert app.says("Move 2 of 2")


def test_a_try_is_told_how_far_over_the_best_it_was(app, write):
    app.open(write("board.yaml", BOARD))
    app.click("Try it yourself", "Part 1")
    assert app.says("0 moves so far")
    app.click("Part 2", "Part 5", "Part 8", "Part 9")
    assert app.says("Solved in 4 moves: 2 over the best, which is 2.")
    app.click("Start again", "Part 8", "Part 7", "Take back", "Part 9")
    assert app.says("That is the best!")


def test_hanoi_is_tried_peg_by_peg(app):
    app.open("hanoi")
    app.click("Try it yourself")
    for source, target in ("13", "12", "32", "13", "21", "23", "13"):
        app.click(f"Part {source}", f"Part {target}")
    assert app.says("Solved in 7 moves. That is the best!")


def test_a_puzzle_is_shuffled_set_by_hand_undone_and_saved(app, write):
    app.open(path := write("board.yaml", BOARD))
    first = app.document.scene.start
    app.click("Shuffle")
    assert app.document.scene.start != first and pf.search(app.document.scene.problem).found
    app.press("ctrl+z")
    app.click("Set by hand", "Part 1", "Part 2")
    assert app.document.scene.start == (2, 1, *first[2:]) and app.says("cannot be solved")
    app.click("Part 3", "Part 4")
    app.press("ctrl+s")
    assert pf.load(path).problem.start == (2, 1, 4, 3, *first[4:])
    assert not app.says("cannot be solved")


@pytest.mark.parametrize("name", ["eight-puzzle", "hanoi", "jugs", "four-corners"])
def test_compare_counts_what_the_library_does(app, name):
    app.open(name)
    app.click("Compare tab")
    app.press("end")
    scene = app.document.scene
    assert f"{pf.search(scene.problem, algorithm='bfs').expanded:,}" in words(app)


def test_a_problem_file_is_shown_and_read_again_when_saved(app, write):
    drop(app, path := write("mine.py", NUMBERS))
    app.press("1", "end")
    assert app.search.run.result.path == [1, 2, 4, 5, 10, 11] and "11" in words(app)
    path.write_text(ROWS)
    os.utime(path, (1, 1))
    until(app, lambda: app.document.scene.start != 1)
    app.settle()
    app.press("end")
    assert app.search.run.result.cost == 2 and {"a", "b", "c", "d"} <= set(words(app))


def test_a_problem_that_raises_is_given_its_line(app, write):
    drop(app, write("mine.py", NUMBERS.replace("state + 1", "state + 1 // (state - 4) ** 2")))
    app.press("1", "end")
    assert app.says("line 8: ZeroDivisionError")


def test_a_huge_tree_is_folded_to_a_few_states(app):
    app.open("fifteen-puzzle", algorithm="bfs", limit=100_000)
    app.press("end")
    assert app.search.run.result.expanded == 100_000 and len(words(app)) < 1000


def test_a_forest_shows_its_times_and_its_order(app):
    app.open("getting-dressed")
    app.press("end")
    assert "1/10" in words(app) and app.says("A topological order is socks, trousers")


def test_a_negative_cycle_is_named(app, write):
    app.open(write("a.dot", "digraph { S -> A [weight=1]; A -> S [weight=-2]; A -> G [weight=1] }"),
             start="S", goal=("G",), algorithm="bellman-ford")  # fmt: skip
    app.press("end")
    assert app.search.run.result.status == "negative-cycle" and app.says("cycle")


@pytest.mark.parametrize(
    ("keys", "least"),
    [
        ("scene: eight-puzzle, start: [1, 2, 3, 4, 5, 6, 0, 7, 8]", 2),
        ("scene: hanoi, goal: [[3, 2], [1], []]", 1),
        ("scene: jugs, goal: 2", 2),
    ],
)
def test_a_shot_may_give_a_puzzle_other_ends(write, keys, least):
    (take,) = read_script(write("a.yaml", f"shots:\n  - {{output: a.png, {keys}}}\n"))
    assert pf.search(take.load().problem).cost == least


def test_a_state_that_was_pointed_at_is_no_cell_on_another_tab(app):
    app.open("four-corners")
    app.hover(next(name for name in app.names if name.startswith("frontier")))
    app.session.tab = "carving"
    app.settle()
    assert app.says("stack")


def test_a_problem_that_the_settings_rule_out_cannot_be_tried(app):
    app.open("the-key")
    app.click("Search tab")
    assert "Try it yourself" in app.names
    app.session.settings.change(closest=True)
    app.settle()
    assert "Try it yourself" not in app.names
