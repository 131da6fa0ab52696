import contextlib
import csv
import doctest
import json
import subprocess
import sys
import threading
import time

import psutil
import pytest

import pathfinder as pf
from pathfinder.classroom import programs
from pathfinder.classroom.exercises import Exercise
from pathfinder.classroom.submissions import open_submission
from pathfinder.errors import CodeError
from pathfinder.jit import Cancelled, cancellable
from pathfinder.searching.own_search import OwnRun, SearchFunction
from tests.conftest import ROOT
from tests.library import students
from tests.library.test_own_search import A_STAR, ROAD, ROMANIA
from tests.test_docs import blocks

STUDENTS = (ROOT / "tests/library/students.py").read_text()
GOOD = STUDENTS + "search = CORRECT['astar'][0]\n"
ENDLESS = "def search(problem):\n    problem.successors(problem.start)\n    while True: pass\n"

CLASS = {
    "good.py": (GOOD + "print('x' * 10**6)\nimport os; os.write(1, b'}')", "correct search on"),
    "=greedy.py": (
        STUDENTS + "search = CORRECT['greedy'][0]",
        "on romania: it orders the frontier",
    ),
    "leaps.py": ("search = lambda p: [p.start, 'Bucharest']", "illegal path on romania: the"),
    "zero.py": ("heuristic = lambda node, goal: 0", "correct heuristic on romania"),
    "high.py": ("heuristic = lambda node, goal: 9 * (node != goal)", "overestimate on a.txt: at"),
    "asks.py": ("def search(p):\n\n    input()", "exception on romania: asks.py, line 3: EOFError"),
    "deep.py": ("def search(p):\n    search(p)", "deep.py, line 2: RecursionError"),
    "exits.py": ("\nexit()", "exception: exits.py, line 2: SystemExit"),
    "leaves.py": ("import os\nos._exit(0)", "crash: leaves.py: Python stopped"),
    "aborts.py": ("import os\nos.abort()", "crash: aborts.py"),
    "three.py": ("def search(grid, start, goal): pass", "wrong signature: three.py: search takes"),
    "empty.py": ("", "wrong signature: empty.py: no function is named search or heuristic"),
    "syntax.py": ("\ndef search(:", "syntax error: syntax.py, line 2"),
    "binary.py": (b"\0\xff", "binary.py"),
    "odd.py": ("raise ValueError('\\x1b[2J\\n\\udc80' + 'x' * 9999)", "ValueError: ?[2J ?xx"),
}


def test_each_file_of_a_class_gets_its_own_verdict(run, write, tmp_path):
    write("a.txt", "S.G\n")
    for name, (source, _) in CLASS.items():
        write(name, source)
    line = f"mark {' '.join(CLASS)} --on romania --on a.txt --json --output marks.csv"
    marks = json.loads(run(line, 1).out)
    assert [list(mark) for mark in marks] == [["file", "passed", "reason"]] * len(CLASS)
    for mark, (name, (_, reason)) in zip(marks, CLASS.items(), strict=True):
        assert (mark["file"], mark["passed"]) == (name, reason.startswith("correct"))
        assert reason in mark["reason"] and len(mark["reason"]) < 400
    rows = list(csv.DictReader((tmp_path / "marks.csv").read_text("utf-8").splitlines()))
    assert [row["reason"] for row in rows] == [mark["reason"] for mark in marks]
    assert (rows[0]["passed"], rows[1]["file"]) == ("True", "'=greedy.py")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("mark a.py --on maze --against astra", "did you mean 'astar'"),
        ("mark a.py --on romania --against jps", "romania: jps needs a grid"),
        ("mark a.py --on maze --timeout 0", "--timeout is 0"),
        ("mark a.py --on maze --output a.py", "use .csv or .json"),
        ("mark a.py --on maze --goal 0,0", "is a wall"),
        ("batch maze --random 1 --algorithm a.py", "only the built-in"),
        ("convert maze a.yaml --algorithm a.py", "only a named algorithm"),
        ("solve maze --algorithm a.py --algorithm bfs", "takes one value"),
        ("solve maze --algorithm a.py", "a.py, line 1: ZeroDivisionError"),
    ],
)
def test_bad_input(run, write, line, message):
    write("a.py", "search = lambda problem: 1 / 0")
    assert message in run(line, 2).err


@pytest.mark.parametrize(
    ("against", "options", "search", "fault"),
    [
        ("astar", {}, students.whole_dijkstra, "broken order: step 2 expanded Zerind with f = 449"),
        ("auto", {}, students.whole_dijkstra, None),
        ("astar", {}, students.CORRECT["greedy"][0], "costs 450, and the cheapest costs 418; step"),
        ("astar", {"weight": 2}, students.CORRECT["greedy"][0], None),
        ("astar", {"weight": 1.05}, students.CORRECT["greedy"][0], "over 1.05 times the cheapest"),
        ("astar", {"limit": 1}, A_STAR, None),
        ("astar", {}, lambda problem: None, "missed path: it returned no path"),
        ("bfs", {}, students.marking_on_push, None),
        ("bfs", {}, A_STAR, "longer path: its path has 4 moves, and the shortest has 3"),
        ("iddfs", {}, students.deepening, None),
        ("dfs", {}, students.recursive, None),
        ("dfs", {}, lambda _: ["Arad", "Sibiu", "Fagaras", "Bucharest"], "broken order: step 1"),
    ],
)
def test_a_path_is_held_to_the_promise_of_the_reference(against, options, search, fault):
    exercise = Exercise("romania", pf.Scene(*ROAD, options=options), against)
    with contextlib.ExitStack() as stack:
        done = OwnRun(SearchFunction(search), exercise.world(stack), exercise.limit)
        if fault is None:
            assert exercise.mark_search(done).remark.startswith("cost 4")
        else:
            with pytest.raises(CodeError) as caught:
                exercise.mark_search(done)
            assert fault in f"{caught.value.kind}: {caught.value}"


def test_an_admissible_heuristic_must_be_consistent_too(write):
    program = open_submission(
        write("h.py", "heuristic = lambda node, _: 400 * (node == 'Arad')"), 9
    )
    with pytest.raises(CodeError, match="from Arad to Zerind h falls from 400 to 0"):
        Exercise("romania", ROMANIA, "astar").mark_heuristic(program)
    reopening = pf.Scene(*ROAD, options={"convention": pf.Convention(reopen=True)})
    success = Exercise("romania", reopening, "astar").mark_heuristic(program)
    assert "expanded by A*" in success.remark


def test_a_timeout_names_its_line_and_keeps_the_steps(write):
    with pytest.raises(CodeError, match=r"é.py, line 3: still running after 0.3 s") as caught:
        pf.trace(*ROAD, open_submission(write("é.py", ENDLESS), 0.3))
    assert caught.value.kind == "timeout" and caught.value.trace.result.order == ["Arad"]


def test_recursion_may_go_as_deep_as_the_path_is_long(write):
    program = open_submission(write("deep.py", STUDENTS + "search = recursive"), 30)
    assert pf.search(pf.Grid([[1] * 1500]), (0, 0), (1499, 0), program).cost == 1499


def test_a_heuristic_is_asked_again_only_about_a_new_question(write, monkeypatch):
    program = open_submission(write("h.py", "heuristic = lambda cell, goal: goal[0] - cell[0]"), 9)
    runs, run_job = [], programs.run_job
    monkeypatch.setattr(programs, "run_job", lambda *given: runs.append(1) or run_job(*given))
    grid = pf.Grid([[0, 1, 1, 1]])
    assert program.estimates(grid, (3, 0)).tolist() == [[0, 2, 1, 0]]
    grid.set_cost((1, 0), 0)
    assert program.estimates(grid, (3, 0))[0, 2] == 1 and len(runs) == 1
    grid.set_cost((0, 0), 1)
    assert program.estimates(grid, (3, 0))[0, 0] == 3
    with pytest.raises(CodeError, match=r"gives -1.0 at \(3, 0\)"):
        program.estimates(grid, (2, 0))


WAITS = "import os, time\nos.mkdir(f'{__file__}-{os.getpid()}')\ntime.sleep(60)\n"


def started(path):
    for _ in range(3000):
        for marker in path.parent.glob(f"{path.name}-*"):
            return psutil.Process(int(marker.name.rpartition("-")[2]))
        time.sleep(0.01)
    raise AssertionError("the child never ran")


def test_cancelling_kills_the_child(write):
    path, stop, children = write("waits.py", WAITS), threading.Event(), []
    threading.Thread(target=lambda: (children.append(started(path)), stop.set())).start()
    with pytest.raises(Cancelled), cancellable(stop):
        open_submission(path, 40)
    assert not children[0].is_running()


LEAVES = """
import pathlib, sys, threading
from pathfinder.classroom.submissions import open_submission
threading.Thread(target=open_submission, args=[pathlib.Path(sys.argv[1]), 60], daemon=True).start()
sys.stdin.read()
"""


def test_exiting_kills_the_child(write):
    path = write("waits.py", WAITS)
    with subprocess.Popen([sys.executable, "-c", LEAVES, path], stdin=subprocess.PIPE, cwd=ROOT):
        child = started(path)
    assert not child.is_running()


def test_the_child_of_a_killed_parent_ends_by_itself(write):
    path = write("waits.py", WAITS)
    command = [sys.executable, "-c", LEAVES, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, cwd=ROOT) as parent:
        child = started(path)
        parent.kill()
    with contextlib.suppress(psutil.NoSuchProcess):  # a container may have nothing to reap it
        for _ in range(3000):
            if child.status() == psutil.STATUS_ZOMBIE:
                return
            time.sleep(0.01)
        pytest.fail("the child is still running")


def test_a_helper_named_heuristic_is_not_taken_for_one(write):
    source = "search = lambda problem: None\nheuristic = lambda {}: 0"
    assert [*programs.open_programs(write("a.py", source.format("node")), 9)] == ["search"]
    assert len(programs.open_programs(write("b.py", source.format("node, goal")), 9)) == 2


ZERO = "def heuristic(node, goal): return 0\n"


@pytest.mark.parametrize(
    ("source", "flags", "reason"),
    [
        (ZERO + "def a_star(problem): return None", "", "missed path"),
        (ZERO + "def solve(problem, h): return None", "", "add --function solve or"),
        (ZERO + "def find(a, b):\n while a: pass", "", "add --function find or"),
        (ZERO + "astar = lambda grid, start, goal: None", "", "write def astar(problem)"),
        (ZERO + "class AStar: pass", "", "write def AStar(problem)"),
        (ZERO + "def a_star(problem): return None", "--function a_star", "missed path"),
        (ZERO + "def search(problem): return None", "--function heuristic", "correct heuristic"),
        (ZERO, "--function search", "no function is named search;"),
        (ZERO, "--against bfs", "no function is named search;"),
        (STUDENTS + "mine = CORRECT['astar'][0]", "--function mine", "correct search"),
        (
            "def half(x): return 0\ndef other(a, b): return 1\ndef main(): pass\n"
            "def heuristic(node, goal): return half(node)",
            "",
            "correct heuristic",
        ),
    ],
    ids=range(11),
)
def test_a_file_passes_only_for_what_was_asked(run, write, source, flags, reason):
    write("a.py", source)
    passes = reason.startswith("correct")
    (mark,) = json.loads(run(f"mark a.py --on romania --json {flags}", int(not passes)).out)
    assert mark["passed"] == passes and reason in mark["reason"]


def test_a_bad_argument_fails_that_file_alone(run, write):
    write("good.py", GOOD), write("folder.py/a", ""), write("notes.txt", "")
    marks = json.loads(run("mark gone.py notes.txt folder.py good.py --on romania --json", 1).out)
    reasons = "there is no such file", "put --on in front", "has no .py file", "correct search"
    assert [mark["passed"] for mark in marks] == [False, False, False, True]
    assert all(part in mark["reason"] for part, mark in zip(reasons, marks, strict=True))


def test_solve_runs_a_file(run, write):
    write("mine.py", GOOD + "print('hello')")
    record = json.loads(run("solve romania --algorithm mine.py --json --trace a.trace.yaml").out)
    assert (record["cost"], record["expanded"], record["algorithm"]) == (418, 6, "mine.py")
    write("mine.py", "search = lambda problem: None")
    assert "mine.py returned no path" in run("solve romania --algorithm mine.py", 1).out


def test_the_examples_in_the_manual(run, write, monkeypatch, tmp_path):
    page = "docs/own-code.md"
    for name, source in zip(("mine.py", "straight.py"), blocks(page, "python"), strict=True):
        write(name, source)
    lines = "".join(blocks(page, "console") + blocks("docs/marking.md", "console")).splitlines()
    printed = [run(line.removeprefix("$ pathfinder ")).out for line in lines]
    assert "2 of 2 files passed" in printed[-1]
    monkeypatch.syspath_prepend(tmp_path)
    failed, attempted = doctest.testfile(str(ROOT / page), module_relative=False, encoding="utf-8")
    assert attempted and not failed
