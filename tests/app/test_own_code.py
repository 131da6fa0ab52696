"""A student's own search and heuristic, from opening the file to finding its mistake."""

import json
import os
from pathlib import Path

import pytest

import pathfinder as pf
from game.session import Session
from pathfinder.classroom import opening, processes
from pathfinder.formats.overrides import Overrides
from tests.app.routes import browsed_to, dropped, recent

WORKED = "map: |\n  ...5...\n  ...#...\n  .S5#.G.\n  ...#...\n  .......\n"
ASTAR = """import heapq, itertools
def search(problem):
    frontier, closed, count = [(0, 0, 0, [problem.start])], set(), itertools.count()
    while frontier:
        _, _, g, path = heapq.heappop(frontier)
        if problem.is_goal(node := path[-1]):
            return path
        if node not in closed:
            closed.add(node)
            for child, cost in problem.successors(node):
                f = g + cost + problem.h(child)
                heapq.heappush(frontier, (f, next(count), g + cost, [*path, child]))
"""
FORGETFUL = ASTAR.replace("f = g + cost +", "f = g +")
RAISING = ASTAR.replace("closed.add(node)", "closed.add(node if len(closed) < 3 else 1 / 0)")
ENDLESS = "def search(problem):\n    problem.successors(problem.start)\n    while True: pass\n"
ZERO = "def heuristic(node, goal):\n    return 0\n"


@pytest.fixture
def worked(app, write):
    app.open(write("worked.yaml", WORKED))
    return app


def drop(app, path):
    dropped(app, path)
    app.click("answer: Run")


def until(app, condition):
    """Without waiting for every task, as the driver does."""
    while not condition():
        assert not app.session.error
        app.session.update(0.01)
        app.session.tasks.poll(0.01)


def test_a_wrong_search_is_replayed_pointed_at_and_mended(worked, write):
    app, race = worked, worked.session.race
    drop(app, write("mine.py", FORGETFUL))
    assert app.search.run.result.algorithm == "mine.py" and app.says("This is not a sandbox")
    app.press("right")
    assert app.says("Took (1, 2), with g 0 + h 4 = f 4.") and "frontier (2, 2)" in app.names
    app.click("Check its steps")
    assert race.titles() == ["mine.py", "A*"]
    assert app.says("step 2 expanded (2, 2) with f = 8 while (1, 1) with f = 6 was waiting")
    assert not app.says("taken at step 2")
    app.click("Go to the mistake")
    assert race.replay.step == 2 and app.says("taken at step 2 was waiting")
    write("mine.py", ASTAR)
    app.wait(0.4)
    # Its ties are not those of the reference.
    assert [run.result.expanded for run in race.runs] == [20, 14] and race.verdict.is_correct
    app.click("Algorithm: 2", "menu: BFS")
    assert app.says("breaks the rule of BFS")
    app.click("Algorithm: 2", "menu: Two-way")
    assert app.says("To have the steps of your search checked")


TELLTALE = "open('it ran', 'w').close()\n" + ASTAR


@pytest.mark.parametrize("name", ["mine.py", "MINE.PY"])
@pytest.mark.parametrize("route", [dropped, browsed_to, recent])
@pytest.mark.slow
def test_a_python_file_runs_only_after_a_yes(worked, write, route, name):
    for refusal in ("enter", "escape"):
        route(worked, path := write(name, TELLTALE))
        assert worked.says(f"Run {name}?")
        worked.press(refusal)
        write(name, TELLTALE + f"# {refusal}")
        worked.wait(0.4)
        assert not worked.session.dialog and not Path("it ran").exists()
    route(worked, path)
    worked.press("tab", "enter")
    assert Path("it ran").exists() and worked.search.run.result.algorithm == name


@pytest.mark.parametrize("by_flag", [False, True])
@pytest.mark.slow
def test_a_yes_lasts_while_the_file_is_in_use(worked, write, by_flag):
    path = write("mine.py", TELLTALE)
    worked.open("worked.yaml", algorithm="mine.py") if by_flag else drop(worked, path)
    for again in (lambda: write("mine.py", TELLTALE + "\n"), lambda: dropped(worked, path)):
        Path("it ran").unlink()
        again()
        worked.wait(0.4)
        assert Path("it ran").exists() and not worked.session.dialog
    drop(worked, write("other.py", ASTAR))
    worked.wait(0.4)
    dropped(worked, path)
    assert worked.says("Run mine.py?")


@pytest.mark.parametrize("search", ["", "search: {algorithm: mine.py, heuristic: mine.py}\n"])
def test_neither_a_draft_nor_the_preferences_can_lead_to_code(app, write, search):
    path = write("mine.py", TELLTALE)
    write(".state/unsaved-0123456789ab.yaml", WORKED + search)
    write(".state/unsaved-0123456789ab.json", json.dumps({"path": str(path), "stamp": None}))
    recent = [[str(write("worked.yaml", WORKED)), {"algorithm": "mine.py"}]]
    write(".state/preferences.json", json.dumps({"recent": recent}))
    app.restart()
    app.click("Scenes tab", f"card: {recent[0][0]}")
    app.session.recovery.offer()
    app.settle()
    app.click("answer: Recover")
    write("mine.py", TELLTALE + "\n")
    app.wait(0.4)
    if not search:
        app.click("answer: Reload")
    assert ("mine.py" if search else "is code") in app.session.error
    assert not Path("it ran").exists()


def test_open_lists_python_files(worked, write):
    write("mine.py", ASTAR)
    worked.click("Algorithm", "menu: Your own…")
    assert ("mine.py", False) in worked.session.dialog.listing


def test_the_flag_works_on_a_graph_and_a_costlier_path_is_a_fault(app, write):
    early = "if problem.is_goal(child): return [*path, child]\n                f = g"
    app.open("romania", algorithm=str(write("mine.py", ASTAR.replace("f = g", early))))
    assert app.search.run.result.cost == 450
    app.click("Compare tab")
    assert app.says("expanded Bucharest with f = 450 while Pitesti with f = 417")
    assert app.says("Its path costs 450, and the cheapest costs 418.")
    app.resize(1024, 768)  # where the numbers do not fit until it zooms in
    app.press("j")
    assert app.session.replay.step == 5 and app.says("317+100=417")


def test_jumping_to_a_mistake_brings_its_numbers_into_view(app, write):
    app.open("marsh", algorithm=str(write("mine.py", FORGETFUL)))
    app.click("Look", "Compare tab", "Go to the mistake")  # a landscape needs larger cells
    mistake, viewport = app.session.race.verdict.mistake, app.viewport()
    assert app.session.camera.zoom > 1 and viewport.scale >= 60
    for centre in viewport.centres(app.document.board.positions([mistake.node, mistake.rival])):
        assert viewport.pane.holds(tuple(centre))


def test_an_exception_shows_its_line_and_the_steps_before_it(worked, write):
    drop(worked, write("mine.py", RAISING))
    assert worked.says("mine.py, line 9: ZeroDivisionError") and worked.says("closed.add(node if")
    worked.press("e")
    assert worked.search.replay.total == 3 and worked.says("your code failed")
    worked.click("Compare tab")
    assert worked.says("until it fails. mine.py, line 9") and worked.says("Go to step 3")


def test_giving_up_is_not_taken_for_a_goal_that_is_cut_off(worked, write):
    drop(worked, write("mine.py", "def search(problem):\n    problem.successors(problem.start)\n"))
    worked.press("e")
    assert worked.says("your code returned none") and not worked.says("cut off")
    worked.click("Compare tab")
    assert worked.says("but it returned no path, and there is one that costs 8.")


def test_a_file_that_does_not_load_runs_once_it_is_mended(worked, write):
    drop(worked, write("mine.py", "def search(:\n"))
    assert "mine.py, line 1" in worked.session.error and worked.search.run.result.found
    write("mine.py", ASTAR + ZERO)
    worked.wait(0.4)
    blind = pf.search(worked.document.grid, (1, 2), (5, 2), "dijkstra")
    assert not worked.session.error and worked.search.run.result.expanded >= blind.expanded
    write("mine.py", ZERO)
    worked.wait(0.4)
    assert worked.search.run.result.algorithm == "astar"
    assert "algorithm" not in worked.session.settings.own
    assert worked.search.run.result.expanded == blind.expanded


def test_an_endless_search_blocks_nothing_and_ends_with_the_app(worked, write):
    session = worked.session
    session.tab = "compare"
    session.files.code.open(write("mine.py", ENDLESS))
    until(worked, lambda: session.race.judged == 0 and session.race.runs[1] and processes._RUNNING)
    (child,) = processes._RUNNING
    assert session.race.runs[0] is None
    session.close()
    assert child.wait(60) and child.returncode != 1  # 1 is what its own time limit gives


def test_the_time_limit_names_the_line(worked, write, monkeypatch):
    monkeypatch.setattr(opening, "SECONDS", 0.5)
    drop(worked, write("mine.py", ENDLESS))
    assert worked.says("line 3: still running after 0.5 s") and worked.search.replay.total == 1


def test_code_runs_in_a_child_and_is_never_saved(worked, write, tmp_path):
    noting = "import os\nprint(os.getpid(), file=open('pids', 'a'), flush=True)\n"
    worked.press("3")
    drop(worked, write("mine.py", noting + ASTAR + ZERO))
    worked.press("h", "a")
    worked.click("Compare tab")
    worked.press("ctrl+s")
    assert worked.session.race.titles()[1] == "Dijkstra" and worked.session.race.verdict.is_correct
    pids = (tmp_path / "pids").read_text().split()
    assert pids and str(os.getpid()) not in pids
    saved = pf.load(tmp_path / "worked.yaml")
    assert (saved.options, saved.compare) == ({"algorithm": "dijkstra"}, ())
    worked.open("romania")
    assert worked.search.run.result.algorithm == "astar"
    worked.press("0")
    assert worked.search.run.result.algorithm == "mine.py"


@pytest.mark.parametrize("opener", [opening.open_with_code, Overrides.open])
def test_a_capture_can_judge_a_search(write, opener):
    flags, session = Overrides(algorithm=str(write("mine.py", FORGETFUL))), Session(inline=True)
    session.show_scene(opener(flags, str(write("worked.yaml", WORKED))), None)
    session.tab = "compare"
    session.sync()
    assert session.race.verdict.step == 2
