"""The first minutes after installing, and a cache that has gone bad. Each is a new process."""

import itertools
import json
import math
import os
import pickle
import runpy
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path
from types import SimpleNamespace

import psutil
import pytest
from llvmlite.binding import get_host_cpu_name

import pathfinder as pf
from pathfinder.freezing import hook_folders
from pathfinder.jit import background, cache, calls, compiler, language
from pathfinder.jit.variants import VARIANTS, Variant
from pathfinder.kernels import engine
from pathfinder.kernels.expanders.grid import Moves
from pathfinder.kernels.queues.blind import Fifo, Lifo
from pathfinder.searching.algorithms import PRACTICAL
from tests import oracle
from tests.conftest import ROOT

PRELUDE = "import json, sys, time\nimport pathfinder as pf\nfrom pathfinder import jit\n"
SOLVE = """
scene = pf.load("terrain")
results = [pf.search(scene.grid, scene.start, scene.goal, name) for name in ("bfs", "dfs")]
print(json.dumps([[result.cost, result.compiled] for result in results]))
"""


@pytest.fixture
def python(tmp_path):
    """Runs code with a cache of its own, which is empty, and returns the JSON that it prints."""

    def python(code, **env):
        done = subprocess.run(
            [sys.executable, "-c", PRELUDE + code],
            env=os.environ | {"NUMBA_CACHE_DIR": str(tmp_path)} | env,
            cwd=tmp_path.parent,
            capture_output=True,
            text=True,
            timeout=300,
        )
        assert (done.returncode, done.stderr) == (0, "")
        return json.loads(done.stdout)

    return python


@pytest.fixture
def entries(tmp_path):
    """Fills that cache from the warm one, and gives the files of BFS and DFS."""
    (tmp_path / "pathfinder").mkdir()
    for file in background.cached_files():
        shutil.copy(file, tmp_path / "pathfinder")
    return [tmp_path / "pathfinder" / cache._file_name(variant.name) for variant in bfs_and_dfs()]


def bfs_and_dfs():
    return [
        variant
        for kind in (Fifo, Lifo)
        for variant in VARIANTS.values()
        if variant.kernel is engine.run and f"{Moves}" in variant.name and f"{kind}" in variant.name
    ]


def test_a_first_small_search_needs_no_compiler(python):
    assert python("sys.modules['numba'] = None" + SOLVE) == [[485, False], [1494, False]]


def everything_about(problem):
    grid, start, goal, rule = problem
    for algorithm in ("auto", *pf.ALGORITHMS):
        for options in ({}, {"heuristic": "landmarks"}, {"unit_size": 2, "closest": True}):
            options |= {} if algorithm in ("auto", *PRACTICAL) else {"limit": 80}
            try:
                trace = pf.trace(grid, start, goal, algorithm, **rule, **options)
            except pf.InputError:
                continue
            result = pf.search(grid, start, goal, algorithm, **rule, **options)
            moment = trace.at(result.expanded // 2)
            yield repr((result.status, result.cost, result.expanded, moment.upcoming(3)))
            yield from (result.order, result.path, moment.frontier, moment.route(start))
    yield pf.search(grid, start, goal, "astar", weight=1.7, heuristic="euclidean", **rule).order
    yield pf.distance_field(grid, goal, **rule).distance
    yield pf.smooth(grid, pf.search(grid, start, goal, **rule).path, **rule)
    yield from pf.search_many(grid, [start, goal], [goal, start], threads=1, **rule).paths


def survey():
    jumping = oracle.problems(6, 1, uniform=True, rule=oracle.RULES[1], largest=12)
    for problem in (*oracle.problems(14, 21, largest=12), *jumping):
        yield from everything_about(problem)
        middle = [(problem.grid.width // 2, y) for y in range(problem.grid.height)]
        for cost in (0, int(problem.grid.costs.max())):
            problem.grid.set_cost(middle, cost)
            yield problem.search().order
    roads = pf.load("romania").grid, "Arad", "Bucharest"
    for algorithm in (*oracle.CLASSIC, "bidirectional", "iddfs", "ida"):
        trace = pf.trace(*roads, algorithm)
        yield repr((trace.result.order, trace.result.cost, trace.at(3).upcoming(9)))
    yield repr(pf.search(*roads, "astar", heuristic="landmarks").order)
    yield pf.generate("maze", 21, 15).grid.costs


def as_python(monkeypatch, stops_at=()):
    """Run kernels as Python. Some polls of each call give up, as they do after a second."""

    def interpreter(variant, compiled):
        def run(*arguments):
            polls, last = itertools.count(), next(stops)

            def poll():
                if next(polls) == last:
                    raise language.TooSlow

            with monkeypatch.context() as patch:
                patch.setattr(language, "poll", poll)
                try:
                    answer = calls._as_python(variant, arguments, 600)
                    ran["whole"].add(variant.kernel.__name__)
                    return answer
                except language.TooSlow:
                    ran["handed over"].add(variant.kernel.__name__)
            return compiled(*arguments)

        return run

    monkeypatch.setattr(calls, "compile_in_background", lambda: None)  # it would find no work
    stops, ran = itertools.cycle(stops_at or [None]), {"whole": set(), "handed over": set()}
    for variant in VARIANTS.values():
        monkeypatch.setattr(variant, "run", interpreter(variant, variant.run))
    return ran


def answers():
    return [part if type(part) is str else (part.dtype, part.tolist()) for part in survey()]


@pytest.fixture(scope="module")
def compiled_answers():
    return answers()


@pytest.mark.parametrize(
    "stops_at",
    [pytest.param((), marks=pytest.mark.slow), (0, 1, 2, 3, 1, 5, 2)],
    ids=["whole", "handed over"],
)
def test_python_and_machine_code_give_identical_answers(monkeypatch, compiled_answers, stops_at):
    ran = as_python(monkeypatch, stops_at)
    assert answers() == compiled_answers
    assert len(ran["handed over" if stops_at else "whole"]) >= 10


KEEP_SEARCHING = """
grid = pf.Grid([[1] * 30] * 30)
while not pf.search(grid, (0, 0), (29, 29), "bfs").compiled:
    time.sleep(0.01)
"""


@pytest.mark.slow
def test_a_process_that_goes_on_searching_ends_up_compiled_and_leaves_cleanly(python):
    children = python(
        KEEP_SEARCHING + "import psutil; print([c.pid for c in psutil.Process().children()])"
    )
    assert children and not any(map(psutil.pid_exists, children))  # it was on the next kernel
    assert python(SOLVE)[0] == [485, True]


@pytest.mark.slow
def test_a_large_search_waits_for_a_bad_entry_to_be_rebuilt_and_is_timed_after(python, entries):
    entries[0].write_bytes(entries[1].read_bytes())
    assert python(SOLVE) == [[485, False], [1494, True]]
    code = """
import numpy as np
grid, began = pf.Grid(np.ones((2000, 2000))), time.perf_counter()
result = pf.search(grid, (0, 0), (1999, 1999), "bfs")
print(json.dumps([result.cost, result.compiled, result.seconds < time.perf_counter() - began - 1]))
"""
    assert python(code) == [3998, True, True]
    assert python(SOLVE) == [[485, True], [1494, True]]


@pytest.mark.slow
def test_a_kernel_that_the_cache_lacks_is_compiled_before_it_is_needed(python, entries, tmp_path):
    entries[1].unlink()
    (tmp_path / "pathfinder" / cache._file_name(background._COMPLETE)).unlink()
    wait = f"while not os.path.exists({str(entries[1])!r}): time.sleep(0.1)"
    assert python("import os" + KEEP_SEARCHING + wait + SOLVE) == [[485, True], [1494, True]]


@pytest.mark.parametrize("damage", ["empty", "truncated", "flipped", "swapped", "folder"])
def test_a_bad_entry_is_never_run(monkeypatch, tmp_path, entries, damage):
    def loaded():
        return [Variant(each.kernel, each.signature, None).load() for each in bfs_and_dfs()]

    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr("pathfinder.jit.compiler.load", lambda code: None)  # it is loaded already
    bfs, dfs = (entry.read_bytes() for entry in entries)
    assert loaded() == [True, True]
    entries[1].unlink()
    if damage == "folder":
        entries[1].mkdir()
    else:
        flipped = dfs[:5000] + bytes([dfs[5000] ^ 1]) + dfs[5001:]
        contents = {"empty": b"", "truncated": dfs[:-1], "flipped": flipped, "swapped": bfs}
        entries[1].write_bytes(contents[damage])
    assert loaded() == [True, False]


OTHER_CPU = get_host_cpu_name() if os.environ.get("NUMBA_CPU_NAME") == "generic" else "generic"
OTHER_CHECKS = "0" if os.environ.get("NUMBA_BOUNDSCHECK") == "1" else "1"


@pytest.mark.parametrize(
    "change", [{"NUMBA_CPU_NAME": OTHER_CPU}, {"NUMBA_BOUNDSCHECK": OTHER_CHECKS}]
)
@pytest.mark.slow
def test_code_for_another_target_is_never_run(python, entries, change):
    assert python(SOLVE, **change) == [[485, False], [1494, False]]


def test_code_that_was_frozen_on_one_version_of_macos_runs_on_another(monkeypatch, tmp_path):
    def use(triple, cpu, features):
        codegen = SimpleNamespace(magic_tuple=lambda: (triple, cpu, features))
        context = SimpleNamespace(codegen=lambda: codegen)
        monkeypatch.setattr(compiler, "cpu_target", SimpleNamespace(target_context=context))

    monkeypatch.setattr(cache, "_target", cache._target.__wrapped__)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "developer"))
    use("arm64-apple-darwin23.4.0", *cache.PORTABLE.values())
    cache.write("kernel", b"code")
    monkeypatch.setattr(cache, "_SHIPPED", cache.folder())
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "player"))
    for triple, code in {
        "arm64-apple-darwin25.0.0": b"code",
        "arm64-apple-macosx14.0.0": b"code",
        "x86_64-apple-darwin23.4.0": None,
        "arm64-unknown-linux-gnu": None,
    }.items():
        use(triple, "apple-m3", "+neon")
        assert cache.read("kernel") == code, triple


# As on Windows, where loading a DLL must wait for any read of standard input to end.
BUILDER = """
import io, sys, threading, time, types
from pathfinder.jit import builders
reading = threading.Lock()
class Pipe(io.FileIO):
    def readinto(self, buffer):
        with reading:
            return super().readinto(buffer)
def build(function, signature):
    time.sleep(0.3)
    return b"hung" if reading.locked() else b"built"
sys.stdin = io.TextIOWrapper(io.BufferedReader(Pipe(0)))
sys.modules["pathfinder.jit.compiler"] = types.SimpleNamespace(build=build, target=repr)
builders._IDLE_SECONDS = float(sys.argv[1])
builders.serve(0)
"""


@pytest.mark.parametrize("parent", ["has gone", "asks no more"])
def test_a_builder_never_reads_while_it_compiles_and_leaves_when_it_is_not_needed(parent):
    idle_seconds = "600" if parent == "has gone" else "0.1"  # which is less than a build takes
    command = [sys.executable, "-c", BUILDER, idle_seconds]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        try:
            pickle.dump(("name", SimpleNamespace(__wrapped__=None), ()), child.stdin)
            child.stdin.flush()
            assert pickle.load(child.stdout).endswith(b"built")
            if parent == "has gone":
                child.stdin.close()
            assert child.wait(120) == 0
        finally:
            child.kill()


@pytest.mark.parametrize("host", ["", "sys.frozen = True"], ids=["child", "no interpreter"])
@pytest.mark.slow
def test_compiling_does_without_a_cache_that_cannot_be_written(python, write, host):
    blocked = write("a file", "")
    code = host + KEEP_SEARCHING.replace("time.sleep(0.01)", "jit.catch_up()") + "print(1)"
    assert python(code, NUMBA_CACHE_DIR=str(blocked / "cache")) == 1


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.slow
def test_a_forked_process_compiles_for_itself(python):
    code = f"""
import os, warnings
warnings.simplefilter("ignore")  # newer Pythons warn of forking with a thread
pf.search(pf.Grid([[1, 1]]), (0, 0), (1, 0), "bfs")
if os.fork():
    jit.background._stop()
    print(os.wait()[1])
    sys.exit()
{KEEP_SEARCHING}"""
    assert python(code) == 0


@pytest.mark.skipif(OTHER_CPU == "generic", reason="would compile everything again")
def test_the_pyinstaller_hook_ships_every_kernel_and_scene():
    """`.ci/freeze` builds and runs a whole game."""
    pytest.importorskip("PyInstaller")
    hook = runpy.run_path(str(Path(*hook_folders(), "hook-pathfinder.py")))
    shipped = {(Path(file), Path(folder).as_posix()) for file, folder in hook["datas"]}
    assert {(file, "pathfinder/jit/compiled") for file in background.cached_files()} <= shipped
    assert {file.name for file, _ in shipped} >= {
        file.name for file in (ROOT / "scenes").rglob("*.yaml")
    }


@pytest.mark.slow
def test_the_package_works_from_a_zip_and_notices_a_changed_helper(python, entries, tmp_path):
    def zipped(name, extra):
        with zipfile.ZipFile(tmp_path / name, "w") as archive:
            for folder, home in (("pathfinder", "pathfinder"), ("scenes", "pathfinder/scenes")):
                for file in (ROOT / folder).rglob("*"):
                    inside = f"{home}/{file.relative_to(ROOT / folder).as_posix()}"
                    if file.suffix in (".py", ".yaml"):
                        archive.writestr(inside, file.read_bytes() + extra * (file.stem == "heap"))
        return str(tmp_path / name)

    code = "assert '.zip' in pf.__file__ and pf.load('choosing').compare" + SOLVE
    assert python(code, PYTHONPATH=zipped("same.zip", b"")) == [[485, True], [1494, True]]
    assert python(code, PYTHONPATH=zipped("new.zip", b"\n")) == [[485, False], [1494, False]]


COMMAND = """
import contextlib, io
from pathfinder import cli
sys.argv[1:] = {!r}.split()
with contextlib.redirect_stdout(io.StringIO()) as out, contextlib.redirect_stderr(io.StringIO()):
    with contextlib.suppress(SystemExit):
        cli.main()
print(json.dumps(out.getvalue()))
"""


@pytest.mark.slow
def test_no_command_gives_an_uncompiled_time_as_the_algorithms(python):
    table = python(COMMAND.format("compare hills --moves 8"))
    assert "pathfinder warm" in table and " ms" not in table and "µs" not in table
    spy = """
from pathfinder.cli import batch_checks
def judge(*arguments):
    assert arguments[-1].compiled
    return ""
batch_checks.illegal = judge
"""
    assert "Slowest" in python(spy + COMMAND.format("batch empty --random 3 --algorithm dfs"))


@pytest.mark.slow
def test_the_warm_command_compiles_what_is_missing(python, entries):
    entries[1].unlink()
    assert python(COMMAND.format("warm")) == "Every search is compiled.\n"
    assert python(SOLVE) == [[485, True], [1494, True]]


def test_the_tour_never_waits_for_the_compiler_while_it_holds_the_lock(monkeypatch):
    seen = []
    monkeypatch.setattr("pathfinder.warming.tour", lambda: seen.append(language.THREAD.patience))
    background._meet_every_kernel()
    assert seen == [math.inf] and language.THREAD.patience == 1
