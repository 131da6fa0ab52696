import csv
import json
import shlex
import subprocess
import sys

import pytest
import yaml
from PIL import Image

import pathfinder as pf
from pathfinder import catalog, cli
from pathfinder.cli import batching
from tests.library.test_formats import ROS, png

MAP = "type octile\nheight 2\nwidth 4\nmap\n....\n.@..\n"
SCEN = "version 1\n" + "0\tm.map\t4\t2\t0\t0\t3\t1\t3.41421\n" * 60


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line, status=0):
        monkeypatch.setattr(sys, "argv", ["pathfinder", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            cli.main()
        printed = capsys.readouterr()
        assert (stop.value.code or 0) == status, printed.err
        return printed

    return run


def test_solve_draws_a_small_grid(run, write):
    write("a.txt", "S#G\n...\n")
    out = run("solve a.txt --algorithm A*").out
    assert "S # G\n* * *" in out and "Cheapest path guaranteed" in out


def test_solve_json_and_overrides(run):
    record = json.loads(
        run("solve terrain --json --seed 3 --size 30x20 --moves 8 --preset astar-2 --goal 9,9").out
    )
    scene = pf.load("terrain", seed=3, size=(30, 20))
    result = pf.search(scene.grid, scene.start, (9, 9), "astar", weight=2, moves=8)
    assert list(record) == ["status", "cost", "expanded", "path", "algorithm", "seconds"]
    assert (record["path"], record["expanded"]) == (result.path.tolist(), result.expanded)


def test_no_path_is_status_1_with_a_null_cost(run, write):
    write("a.txt", "S.#G\n")
    assert json.loads(run("solve a.txt --json", 1).out)["cost"] is None
    assert "No path" in run("compare a.txt", 1).out
    closest = json.loads(run("solve a.txt --json --closest").out)
    assert (closest["status"], closest["path"]) == ("closest", [[0, 0], [1, 0]])


def test_compare(run, write):
    write("a.txt", "S9G\n...\n")
    records = json.loads(run("compare a.txt --json").out)
    assert [record["extra_cost"] for record in records.values()] == [1.5, 1.5, 0, 0, 1.5]
    assert "+150%" in run("compare a.txt").out


def test_goals_units_and_shortened_paths(run):
    line = "solve empty --json --start 0,0 --goal 40,20 --goal 6,3 --unit-size 2"
    assert json.loads(run(f"{line} --smooth").out)["path"] == [[0, 0], [6, 3]]
    assert len(json.loads(run(f"{line} --waypoints").out)["path"]) == 3


def test_paths_export_in_metres(run, write, tmp_path):
    write("m.png", png([[254] * 3] * 2))
    write("m.yaml", ROS)
    run("solve m.yaml --metres --start -0.9,2.1 --goal 0.4,2.1 -o path.csv")
    rows = (tmp_path / "path.csv").read_text().split()
    assert rows == ["x,y,x_metres,y_metres", "0,1,-0.75,2.25", "1,1,-0.25,2.25", "2,1,0.25,2.25"]
    run("solve m.yaml --metres --start -0.9,2.1 --goal 0.4,2.1 -o path.json")
    assert json.loads((tmp_path / "path.json").read_text())["length_metres"] == 1


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("solve mase", "did you mean 'maze'"),
        ("solve gone.yaml", "gone.yaml: there is no such file"),
        ("solve maze --start 1", "X,Y"),
        ("solve maze --goal 99,1", "outside the 61 × 41 grid"),
        ("solve terrain --algorithm jps --moves 8", "cost the same"),
        ("solve maze --metres", "ROS map"),
        ("solve maze --walls x", "only to Tiled"),
        ("solve maze --preset x", "astar-1.5"),
        ("convert maze nowhere/a.yaml", "no folder"),
        ("convert maze a.tmx", "cannot be written"),
        ("check maze", "--heuristic"),
        ("batch maze", "--random"),
    ],
)
def test_bad_input_is_one_message_and_status_2(run, line, message):
    printed = run(line, 2)
    assert message in printed.err and printed.err.count("\n") == 1 and not printed.out


@pytest.mark.parametrize(
    "line",
    ["solve a.csv -o a.csv", "solve a.yaml --trace a.yaml", "batch a.yaml --random 1 -o a.csv"],
)
def test_an_output_never_replaces_an_input(run, write, line):
    files = write("a.csv", "1,1\n"), write("a.yaml", "file: a.csv\n")
    assert "would be lost" in run(line, 2).err
    assert [path.read_text() for path in files] == ["1,1\n", "file: a.csv\n"]


def test_one_endpoint_in_metres_gets_a_connected_partner(run, write):
    write("m.png", png([[254, 254, 0, 254, 254, 254]]))
    write("m.yaml", ROS)
    assert "chose goal (1, 0)" in run("solve m.yaml --metres --start -0.9,2.1").err


def test_a_heuristic_may_print_and_import_its_neighbours(run, write):
    write("own/helper_of_mine.py", "ZERO = 0\n")
    write(
        "own/mine.py",
        "from helper_of_mine import ZERO\nheuristic = lambda *_: print('hi') or ZERO\n",
    )
    assert json.loads(run("check empty --size 4 --heuristic own/mine.py --json").out)["passed"]


def test_a_name_from_a_file_stays_plain_text(run, write):
    write("a.yaml", 'name: "[red]x[/b] :cat: \\e[2J"\nmap: S.G\n')
    assert "[red]x[/b] :cat: ?[2J" in run("solve a.yaml").out


def test_convert_warns_when_costs_are_lost(run, tmp_path):
    assert "only walls" in run("convert terrain a.png").err
    assert not run("convert terrain a.yaml --moves 8").err
    assert pf.load(tmp_path / "a.yaml").options == {"moves": 8}


def test_scenes_lists_every_bundled_name(run):
    assert [row["name"] for row in json.loads(run("scenes --json").out)["scenes"]] == list(
        catalog.bundled()
    )
    assert "astar-5" in run("scenes").out


def test_check_marks_a_heuristic(run, write):
    write("good.py", "import math\ndef heuristic(cell, goal):\n    return math.dist(cell, goal)\n")
    write("high.py", "def heuristic(cell, goal):\n    return 9 * abs(cell[0] - goal[0])\n")
    write("broken.py", "def heuristic(cell, goal):\n\n    return cell.x\n")
    write("syntax.py", "\ndef heuristic(:\n")
    assert json.loads(run("check maze terrain --heuristic good.py --json").out)["passed"]
    record = json.loads(run("check empty --heuristic high.py --json", 1).out)["scenes"][0]
    assert record["overestimate"] == {"cell": [0, 29], "h": 396, "distance": 44}
    assert "expanded twice" in run("check empty --heuristic high.py", 1).out
    assert "broken.py, line 3: AttributeError" in run("solve maze --heuristic broken.py", 2).err
    assert "syntax.py, line 2" in run("solve maze --heuristic syntax.py", 2).err


@pytest.mark.parametrize(
    "options", ["", "--algorithm jps --moves 8", "--algorithm bidirectional", "--algorithm dfs"]
)
def test_a_posthoc_trace_replays_the_search(run, tmp_path, options):
    record = json.loads(run(f"solve walls --size 15 --json --trace t.trace.yaml {options}").out)
    trace = yaml.safe_load((tmp_path / "t.trace.yaml").read_bytes())
    assert (trace["version"], list(trace)) == ("1.4.0", ["version", "views", "pivot", "events"])
    kinds = [event["type"] for event in trace["events"]]
    assert kinds[:3] == ["source", "destination", "generating"]
    assert kinds.count("expanding") == kinds.count("closing") == record["expanded"]
    closed = {None}
    for event in trace["events"][2:]:
        assert event["pId"] in closed and event["f"] == pytest.approx(
            event["g"] + event["h"], abs=1e-5
        )
        closed |= {event["id"]} if event["type"] == "expanding" else set()


def test_batch_checks_lengths_and_prints_replays(run, write, tmp_path):
    write("m.map", MAP)
    write("good.scen", SCEN)
    write("bad.scen", SCEN + "0\tm.map\t4\t2\t0\t1\t2\t1\t2\n")
    summary = json.loads(run("batch good.scen --algorithm all --json --plot chart.png").out)[
        "summary"
    ]
    assert [(line["problems"], line["wrong"]) for line in summary] == [(60, 0)] * 8
    assert Image.open(tmp_path / "chart.png").width > 500
    out = run("batch bad.scen", 1).out
    assert "length 4, expected 2" in out
    assert "pathfinder-app m.map --algorithm auto --start 0,1 --goal 2,1" in out


def test_batch_on_random_pairs_writes_a_csv_that_is_safe_to_open(run, write, tmp_path):
    write("=1+1.txt", "S9..\n...G\n")
    run("batch =1+1.txt --random 30 --algorithm auto,greedy --preset astar-5 -o rows.csv")
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    assert len(rows) == 90 and {row["map"] for row in rows} == {"'=1+1.txt"}
    assert max(float(row["extra_cost"]) for row in rows if row["algorithm"] == "greedy") > 0


def test_batch_catches_an_illegal_path(run, write, monkeypatch):
    def careless(grid, start, goal, **options):
        return pf.search(pf.Grid(grid.costs | 1), start, goal, **options)

    write("m.map", MAP)
    write("a.scen", "version 1\n0 m.map 4 2 0 1 2 1 2\n")
    monkeypatch.setattr("pathfinder.cli.batch_problems.search", careless)
    assert "illegal step" in run("batch a.scen", 1).out


def test_finished_rows_survive_ctrl_c(run, write, tmp_path, monkeypatch):
    def interrupted(chunks, jobs):
        yield 0, batching.solve_pairs(chunks[0])
        raise KeyboardInterrupt

    write("m.map", MAP)
    write("a.scen", SCEN)
    monkeypatch.setattr(batching, "_on_this_machine", interrupted)
    run("batch a.scen -o rows.json", 130)
    assert len(json.loads((tmp_path / "rows.json").read_text())["rows"]) == 25


def test_a_cluster_gives_the_same_rows(run, tmp_path):
    distributed = pytest.importorskip("distributed")

    def rows(name):
        return [row | {"seconds": 0} for row in json.loads((tmp_path / name).read_text())["rows"]]

    line = "batch terrain caves --random 40 --algorithm auto,bfs"
    run(f"{line} -o local.json")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 2}
    with distributed.LocalCluster(n_workers=1, **options) as cluster:
        run(f"{line} -o spread.json --scheduler {cluster.scheduler_address}")
    assert rows("spread.json") == rows("local.json")


@pytest.mark.parametrize("module", ["pathfinder.cli", "pathfinder_app.command"])
@pytest.mark.parametrize("flag", ["--help", "--version"])
def test_help_and_version_load_neither_numba_nor_arcade(module, flag):
    code = (
        f"import sys; sys.modules.update(numba=None, arcade=None); import {module} as m; m.main()"
    )
    done = subprocess.run([sys.executable, "-c", code, flag], capture_output=True, check=True)
    assert b"pathfinder" in done.stdout
