import csv
import json

import pytest

import pathfinder as pf
from tests.library.homework import A_STAR, NEW, PACMAN, RIGHT, UTIL, WRONG, F, changed

REFERENCES = sorted({row[0] for row in RIGHT})


@pytest.fixture
def hand_in(write):
    def hand_in(name, source):
        write(f"{name}/util.py", UTIL)
        return write(f"{name}/search.py", source).parent

    return hand_in


@pytest.mark.parametrize("against", REFERENCES)
@pytest.mark.slow
def test_every_right_program_passes(hand_in, against):
    sources = [source for reference, source in RIGHT if reference == against]
    marks = pf.mark([hand_in(f"s{n}", one) for n, one in enumerate(sources)], against=against)
    assert len(marks) == len(sources) and [mark for mark in marks if not mark["passed"]] == []


@pytest.mark.parametrize("against", REFERENCES)
@pytest.mark.slow
def test_every_wrong_program_fails_for_its_own_mistake(hand_in, against):
    rows = [row[1:] for row in WRONG if row[0] == against]
    marks = pf.mark([hand_in(f"s{n}", row[0]) for n, row in enumerate(rows)], against=against)
    assert not any(mark["passed"] for mark in marks)
    pairs = zip(rows, marks, strict=True)
    assert [(words, m["reason"]) for (_, words), m in pairs if words not in m["reason"]] == []


def test_a_mistake_that_no_design_reproduces_is_given_no_cause(hand_in):
    odd = changed(A_STAR, F, "new * new % 7 + problem.h(child)")
    early_too = changed(odd, NEW, NEW + "            if problem.is_goal(child): return [child]\n")
    for mark in pf.mark([hand_in("a", odd), hand_in("b", early_too)]):
        assert not mark["passed"]
        assert not any(words in mark["reason"] for *_, words in WRONG if words != "illegal path")


def test_each_student_has_their_own_helpers_before_the_courses(write, tmp_path):
    write("course/util.py", UTIL)
    write("plain/astar.py", PACMAN), write("plain/lists.py", "def search(items, item): pass")
    write("own/deep/search.py", PACMAN), write("own/deep/util.py", "raise ValueError('mine')")
    folders = [tmp_path / "plain", tmp_path / "own"]
    plain, own = pf.mark(folders, "romania", support=tmp_path / "course")
    assert plain["passed"] and "ValueError: mine (in util.py, line 1)" in own["reason"]
    assert "No module named 'util'" in pf.mark(folders[0], "romania")[0]["reason"]


def test_a_heuristic_alone_is_marked_on_the_usual_grid(write):
    source = "def heuristic(cell, goal): return {} * abs(cell[0] - goal[0])"
    good, high = pf.mark([write(f"h{n}.py", source.format(n)) for n in (1, 9)])
    assert good["passed"] and high["reason"].startswith("overestimate")


def test_a_search_is_marked_on_puzzles_too(hand_in):
    right, wrong = hand_in("a", PACMAN), hand_in("b", changed(A_STAR, F, "-len(path)"))
    marks = pf.mark([right, wrong], ["jugs", "four-corners", "eight-puzzle"])
    assert marks[0]["passed"] and "eight-puzzle: cost 8" in marks[0]["reason"]
    assert not marks[1]["passed"]


ASSIGNMENT = """\
version: 1
questions:
  - {name: Breadth first, against: bfs, points: 2}
  - name: Heuristic
    function: estimate
    on: board.yaml
    thresholds: [{expanded: 40}, {expanded: 10, points: 0.5}]
"""
BOARD = "version: 2\npuzzle: {kind: sliding, start: [4, 1, 3, 7, 2, 6, 0, 5, 8]}\n"
MISPLACED = "sum(tile not in (0, place + 1) for place, tile in enumerate(state))"


@pytest.mark.slow
def test_an_assignment_pays_more_for_a_better_heuristic(run, write, hand_in, tmp_path):
    write("a.yaml", ASSIGNMENT), write("board.yaml", BOARD)
    estimates = {"good": MISPLACED, "weak": f"({MISPLACED}) // 2", "none": "0", "high": "99"}
    for name, h in estimates.items():
        hand_in(name, f"{PACMAN}\ndef estimate(state, problem):\n    return {h}\n")
    line = "mark good weak none high --assignment a.yaml --json --output marks.csv"
    marks = json.loads(run(line, 1).out)
    assert [mark["score"] for mark in marks] == [4.5, 4, 3, 2]
    assert {mark["max_score"] for mark in marks} == {4.5}
    (from_python,) = pf.mark(tmp_path / "good", assignment=tmp_path / "a.yaml")
    assert from_python | {"file": "good"} == marks[0]
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8").splitlines()))
    assert [float(row["Heuristic: score"]) for row in rows] == [2.5, 2, 1, 0]

    run("mark high --assignment a.yaml --gradescope results.json", 1)
    tests = json.loads((tmp_path / "results.json").read_text("utf-8"))["tests"]
    shown = [(test["name"], test["score"], test["max_score"], test["status"]) for test in tests]
    assert shown == [("Breadth first", 2, 2, "passed"), ("Heuristic", 0, 2.5, "failed")]
    assert "overestimate" in tests[1]["output"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("questions: []", "line 1"),
        ("questions:\n  - against: astra", "line 2"),
        ("questions:\n  - pionts: 1", "points"),
        ("questions:\n  - points: -1", "line 2"),
        ("questions:\n  - {}\n  - {}", "two questions are named"),
        ("questions:\n  - on: gone.yaml", "gone.yaml"),
        ("support: gone\nquestions: [{}]", "is not a folder"),
        ("version: 2\nquestions: [{}]", "version"),
    ],
)
def test_a_bad_assignment_is_refused(run, write, text, message):
    write("a.yaml", text), write("a.py", A_STAR)
    assert message in run("mark a.py --assignment a.yaml", 2).err
