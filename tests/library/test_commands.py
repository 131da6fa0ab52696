import csv
import importlib
import json
import os
import subprocess
import sys
import threading

import pytest
import yaml
from PIL import Image

import pathfinder as pf
from pathfinder import cli
from pathfinder.cli import batching
from pathfinder.formats import catalog
from tests.library.test_comments import EVERYWHERE
from tests.library.test_formats import ROS, png
from tests.library.tiled_maps import objects, shape, tmx

MAP = "type octile\nheight 2\nwidth 4\nmap\n....\n.@..\n"
SCEN = "version 1\n" + "0\tm.map\t4\t2\t0\t0\t3\t1\t3.41421\n" * 60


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
    assert "--reopen" in run("check empty --heuristic high.py", 1).out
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
    assert [(line["problems"], line["wrong"]) for line in summary] == [(60, 0)] * 10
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


def test_batch_says_how_it_read_a_level_and_replays_it_alike(run, write):
    line = shape(10, 0, inside='<polyline points="0,0 0,10"/>')
    write("a.tmx", tmx(objects("A", line) + objects("B", shape(5, 5)), (4, 3)))
    printed = run("batch a.tmx --random 3 --algorithm jps --moves 8 --walls A --walls B")
    assert "a.tmx: Some shapes" in printed.err and "endpoints" not in printed.err
    assert "--walls A --walls B" in printed.out


def test_convert_says_what_it_assumed(run, write):
    write("a.csv", "1,-9999,2\n")
    assert run("convert a.csv b.npy").err == "a.csv: Read -9999 as no data, and so as walls.\n"


def test_batch_leaves_out_only_the_notes_on_endpoints(run, write):
    write("a.tmx", tmx(objects("endpoint walls", shape(0, 0, 10, 10))))
    notes = run("batch a.tmx --random 1").err
    assert "'endpoint walls' as walls" in notes and "chose start" not in notes
    assert "chose start" in run("solve a.tmx").err


def test_batch_catches_an_illegal_path(run, write, monkeypatch):
    def careless(grid, start, goal, **options):
        return pf.search(pf.Grid(grid.costs | 1), start, goal, **options)

    write("m.map", MAP)
    write("a.scen", "version 1\n0 m.map 4 2 0 1 2 1 2\n")
    monkeypatch.setattr("pathfinder.cli.batch_problems.search", careless)
    assert "illegal move" in run("batch a.scen", 1).out


def test_finished_rows_survive_ctrl_c(run, write, tmp_path, monkeypatch):
    def interrupted(chunks, jobs):
        yield 0, batching.solve_pairs(chunks[0])
        raise KeyboardInterrupt

    write("m.map", MAP)
    write("a.scen", SCEN)
    monkeypatch.setattr(batching, "_on_this_machine", interrupted)
    run("batch a.scen -o rows.json", 130)
    assert len(json.loads((tmp_path / "rows.json").read_text())["rows"]) == 25


@pytest.mark.slow
def test_a_cluster_gives_the_same_rows(run, tmp_path):
    distributed = pytest.importorskip("distributed")

    def rows(name):
        return [row | {"seconds": 0} for row in json.loads((tmp_path / name).read_text())["rows"]]

    line = "batch terrain caves --random 40 --algorithm auto,bfs"
    run(f"{line} -o local.json --jobs 2")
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


def test_convert_keeps_comments(run, write, tmp_path):
    write("a.yaml", EVERYWHERE)
    run("convert a.yaml b.yaml")
    assert (tmp_path / "b.yaml").read_text(encoding="utf-8") == EVERYWHERE


def test_posthoc_ids_are_never_0(run, write, tmp_path):
    write("a.txt", "S.\n#G\n")
    assert not run("solve a.txt --algorithm bfs --trace t.trace.yml").err
    events = yaml.safe_load((tmp_path / "t.trace.yml").read_bytes())["events"]
    links = {(event["id"], event["pId"]) for event in events[2:]}
    assert links == {(1, None), (2, 1), (4, 2)} and [e["id"] for e in events[:2]] == [1, 4]


@pytest.mark.parametrize("name", ["t.yaml", "t.yml", "t.trace.YAML"])
def test_a_trace_that_posthoc_would_not_open_is_written_with_a_note(run, tmp_path, name):
    assert f"rename {name} to t.trace.yaml" in run(f"solve empty --size 4 --trace {name}").err
    assert yaml.safe_load((tmp_path / name).read_bytes())["version"] == "1.4.0"


@pytest.mark.parametrize(
    ("line", "flag"),
    [
        ("solve maze --heuristic zero --heuristic octile", "--heuristic"),
        ("check maze --heuristic=zero --json --heuristic octile", "--heuristic"),
        ("convert a.ldtk a.yaml --level A --level B", "--level"),
        ("compare maze --weight 2 --weight 3 --weight 2", "--weight"),
        ("solve maze -o a.csv --output b.csv", "--output"),
        ("solve maze --preset astar-2 --preset astar-5", "--preset"),
        ("batch maze --random 1 --random 2", "--random"),
    ],
)
def test_two_values_for_one_option_are_refused(run, tmp_path, line, flag):
    printed = run(line, 2)
    assert f"{flag} takes one value" in printed.err
    assert not printed.out and not list(tmp_path.iterdir())


def test_one_value_may_be_given_twice_in_any_spelling(run):
    once = "solve empty --json --algorithm astar --weight 2 --size 9 --start 1,2"
    twice = f"{once} --json --algorithm A* --weight 2.0 --size 9x9 --start '(1, 2)'"
    assert json.loads(run(twice).out)["path"] == json.loads(run(once).out)["path"]


@pytest.mark.parametrize(
    ("line", "extra", "flag"),
    [
        ("solve maze --algorithm bfs", "--weight 2", "--weight"),
        ("solve maze --algorithm greedy", "--weight 2", "--weight"),
        ("solve maze --algorithm auto", "--weight 2", "--weight"),
        ("solve maze --algorithm dijkstra", "--heuristic zero", "--heuristic"),
        ("solve maze --algorithm buckets", "--heuristic zero", "--heuristic"),
        ("solve maze --algorithm auto --moves 8", "--heuristic perfect", "--heuristic"),
        ("solve maze --algorithm bfs", "--preset astar-2", "--preset"),
        ("solve maze --weight 3", "--preset astar-2", "--preset"),
        ("solve maze", "--corners cut", "--corners"),
        ("solve maze --smooth", "--waypoints", "--waypoints"),
        ("solve empty", "--seed 0", "--seed"),
        ("compare maze", "--corners cut", "--corners"),
        ("check maze --heuristic zero", "--corners cut", "--corners"),
        ("batch maze --random 1 --preset astar-2", "--weight 3", "--weight"),
        ("batch maze --random 1 --algorithm astar --preset astar-2", "--weight 1", "--weight"),
        ("batch maze --random 1 --algorithm auto,bfs", "--heuristic perfect", "--heuristic"),
        ("batch maze --random 1", "--corners cut", "--corners"),
        ("batch maze --random 1 --heuristic h.py", "--jobs 2", "--jobs"),
    ],
)
def test_a_flag_with_no_effect_is_named_and_changes_nothing(run, write, line, extra, flag):
    def answer(printed):
        pairs = []
        json.loads(printed.out, object_pairs_hook=pairs.extend)
        return [pair for pair in pairs if pair[0] in ("path", "cost", "expanded", "mean_expanded")]

    write("h.py", "heuristic = lambda *_: 0\n")
    line += " --json"
    plain, warned = run(line), run(f"{line} {extra}")
    assert "Warning" not in plain.err and warned.err.count("Warning") == 1
    assert f"{flag} has no effect" in warned.err
    if line.startswith("batch"):  # which problem is the slowest is chance
        assert answer(plain)[0] == answer(warned)[0]
    else:
        assert answer(plain) == answer(warned)


@pytest.mark.parametrize(
    "line",
    [
        "solve maze --weight 2 --heuristic zero --moves 8 --corners cut --seed 2",
        "solve maze --algorithm auto --heuristic landmarks",
        "solve maze --algorithm greedy --preset astar-perfect",
        "batch empty --random 1 --seed 3 --algorithm all --weight 2",
        "convert maze a.png --seed 3 --size 9",
        "convert maze a.yaml --algorithm bfs --weight 2",
    ],
)
def test_flags_that_take_effect_get_no_warning(run, line):
    assert "Warning" not in run(line).err


def test_a_preset_steers_the_astar_of_compare(run):
    printed, scene = run("compare terrain --preset astar-5 --json"), pf.load("terrain")
    expected = pf.search(scene.grid, scene.start, scene.goal, "astar", weight=5).expanded
    assert json.loads(printed.out)["astar"]["expanded"] == expected and not printed.err


def test_flags_that_a_file_cannot_keep_or_use_are_named(run, write):
    printed = run("convert maze a.npy --moves 8 --limit 0 --goal 3,3")
    assert "--moves, --limit and --goal have no effect on a .npy file" in printed.err
    write("m.png", png([[254] * 3] * 2))
    write("m.yaml", ROS)
    for line in ("compare m.yaml", "check m.yaml --heuristic zero", "convert m.yaml a.yaml"):
        assert "--metres has no effect" in run(f"{line} --metres").err
    write("m.map", MAP)
    write("a.scen", SCEN)
    assert "seed applies only to generated scenes" in run("batch a.scen --seed 1", 2).err


@pytest.fixture
def cluster():
    distributed = pytest.importorskip("distributed")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "threads_per_worker": 1}
    with distributed.LocalCluster(n_workers=0, processes=True, **options) as cluster:
        yield cluster


def test_a_cluster_with_no_workers(run, cluster, monkeypatch):
    monkeypatch.setattr("pathfinder.cli.cluster._PATIENCE", 2)
    printed = run(f"batch maze --random 1 --jobs 2 --scheduler {cluster.scheduler_address}", 2)
    assert f"start one with `dask worker {cluster.scheduler_address}`" in printed.err
    assert "--jobs has no effect" in printed.err and "Traceback" not in printed.err


def test_a_worker_that_lacks_pathfinder(run, cluster):
    cluster.scale(1)
    with cluster.get_client() as client:
        client.wait_for_workers(1)
        client.run(lambda: sys.modules.update(pathfinder=None))
    printed = run(f"batch maze --random 1 --scheduler {cluster.scheduler_address}", 2)
    assert "cannot load Pathfinder" in printed.err and "Traceback" not in printed.err


@pytest.mark.slow
def test_finished_rows_survive_the_loss_of_the_workers(run, cluster, tmp_path, monkeypatch):
    cluster.scale(1)
    cluster.wait_for_workers(1)
    once = threading.Lock()

    def lose_the_worker(*_):
        if once.acquire(blocking=False):
            (nanny,) = cluster.workers.values()
            nanny.auto_restart = False
            pytest.importorskip("psutil").Process(nanny.pid).kill()

    monkeypatch.setattr("rich.progress.Progress.advance", lose_the_worker)
    line = "batch terrain --size 300 --random 2000 --algorithm dijkstra -o rows.json"
    assert "lost a worker" in run(f"{line} --scheduler {cluster.scheduler_address}", 2).err
    assert 25 <= len(json.loads((tmp_path / "rows.json").read_text())["rows"]) < 2000


@pytest.mark.parametrize(
    ("module", "line"), [("pathfinder.cli", "solve maze"), ("game.command", "--screenshot a.png")]
)
@pytest.mark.parametrize(
    ("error", "status"), [(ZeroDivisionError, 3), (EOFError, 3), (KeyboardInterrupt, 130)]
)
def test_an_unexpected_error_has_its_own_status(run, monkeypatch, module, line, error, status):
    def fail(*_):
        raise error("oops")

    monkeypatch.setattr(cli.Overrides, "open", fail)
    printed = run(line, status, importlib.import_module(module).main).err
    assert ("Traceback" in printed) == (f"{error.__name__}: oops" in printed) == (status == 3)


@pytest.mark.parametrize(
    "line",
    [
        "pathfinder schema",
        "pathfinder solve maze",
        pytest.param("pathfinder solve maze --json", marks=pytest.mark.slow),
        pytest.param("pathfinder --version", marks=pytest.mark.slow),
        "pathfinder_app --help",
    ],
)
def test_a_closed_pipe_is_status_141_and_says_nothing(line):
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        done = subprocess.run(
            [sys.executable, "-m", *line.split()], stdout=pipe, stderr=subprocess.PIPE
        )
    assert (done.returncode, done.stderr) == (141, b"")


def test_a_trace_of_a_deepening_search_has_every_expansion(run, write, tmp_path):
    write("a.txt", "S..\n.#.\n...\n#.G\n")
    record = json.loads(run("solve a.txt --algorithm iddfs --json --trace a.trace.yaml").out)
    events = yaml.safe_load((tmp_path / "a.trace.yaml").read_text())["events"]
    assert sum(event["type"] == "expanding" for event in events) == record["expanded"] > 12


def test_random_pairs_on_a_graph_without_cycles_have_somewhere_to_go(run, write, tmp_path):
    write("dag.csv", "from,to,cost\nS,A,1\nS,B,2\nA,C,1\nB,C,1\nC,G,3\n")
    run("batch dag.csv --directed --random 20 --output rows.csv --jobs 1")
    rows = list(csv.DictReader((tmp_path / "rows.csv").read_text().splitlines()))
    assert all(row["status"] == "found" and row["start"] != row["goal"] for row in rows)
    assert len({row["start"] for row in rows}) > 2


def test_batch_says_that_a_search_met_its_limit(run):
    printed = run("batch empty --random 2 --algorithm iddfs --jobs 1", 1)
    assert "its limit of 1,000,000 expansions" in printed.out


def test_a_scene_with_only_a_convention_is_searched_by_astar(run, write):
    write("a.yaml", "map: |\n  S.G\nsearch: {convention: {goal_test: generate}}\n")
    assert json.loads(run("solve a.yaml --json").out)["algorithm"] == "astar"


@pytest.mark.parametrize("flags", ["--moves 8", "--neighbours NESW", "--algorithm jps"])
def test_convert_warns_of_a_scene_that_cannot_be_solved(run, flags):
    assert "cannot be solved" in run(f"convert romania out.yaml {flags}").err
    assert not run("convert romania out.yaml --ties fifo").err


def test_advice_does_not_lead_to_a_refusal(run):
    assert "no effect" not in run("solve walls --moves 8 --algorithm jps --ties fifo", 2).err
    assert "no effect on a graph" in run("solve romania --corners cut").err
