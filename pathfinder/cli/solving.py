"""`pathfinder solve` and `pathfinder compare`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from ..analysis.guarantees import guarantee
from ..analysis.smoothing import smooth, waypoints
from ..classroom.child import allow_recursion
from ..errors import InputError
from ..formats.code_file import problem_in, python_file, run_file
from ..formats.csv_text import write_table
from ..formats.files import blaming, check_writable, read_bytes, replacing
from ..formats.overrides import Overrides
from ..formats.posthoc import ENDINGS, check_trace_target, write_trace
from ..formats.steps import check_steps_target, write_steps
from ..frames import in_metres
from ..graph import Graph
from ..grid import Grid
from ..query import NO_LIMIT, problem_options
from ..result import Result
from ..scene import Scene
from ..searching import single
from ..searching.algorithms import ALGORITHM_ROWS, CLASSIC
from ..searching.questions import in_nodes_of
from ..tracing.traces import trace
from ..wording import amount, duration, excess, extra_cost, name_of, outcome, size_of
from ..worlds.problems.states import portrait
from ..worlds.world import store_of
from . import drawing, surveys, terminal, unused

_MOVES_AT_EACH_END = 50  # of a long solution, that are shown


def open_scene(source: str, flags: Overrides) -> Scene:
    """Open a scene for a command that makes one search."""
    if Path(source).suffix.lower() == ".scen":
        raise InputError(
            f"{source}: this is a list of problems; run it with `pathfinder batch`, or move its "
            "rows together with `pathfinder agents`"
        )
    if path := python_file(source):
        with blaming(path):
            code = read_bytes(path)
        return flags.scene_of(path, *problem_in(path, run_file(path, code, "problem")))
    scene = flags.open(source)
    for text in scene.notes:
        terminal.note(text)
    return scene


def _auto_avoids_a_star(scene: Scene, source: str) -> bool:
    """Say whether there is no goal, or a user's own h, or a negative edge."""
    has_no_goal = scene.options.get("visit") == "none"
    return has_no_goal or bool(python_file(source)) or scene._has_negative_costs


def kind_of(scene: Scene) -> str:
    return "puzzle" if scene.grid is None else type(scene.grid).__name__.lower()


def _is_any_angle(scene: Scene) -> bool:
    row = ALGORITHM_ROWS.get(scene.options.get("algorithm"))
    return bool(row and row.any_angle)


def check_table_target(path: Path, inputs: Iterable[Path]) -> None:
    if path.suffix.lower() not in (".csv", ".json"):
        raise InputError(f"{path}: this kind of file cannot be written; use .csv or .json")
    check_writable(path, inputs)


def solve(
    source: str,
    flags: Overrides,
    as_json: bool,
    forms: list[str],
    output: Path | None,
    trace_to: Path | None,
    steps_to: Path | None,
) -> int:
    scene = open_scene(source, flags)
    # As in the app, so that the table is the key to its figure; but the answer must not change.
    if steps_to and not _auto_avoids_a_star(scene, source):
        scene.options.setdefault("algorithm", "astar")
    unused.check(flags, [(scene, scene.options)], reads=["metres"])
    form = forms[0] if forms else "cells"
    if form != "cells" and not isinstance(scene.grid, Grid):
        raise InputError(f"--{form} is for grids, and this is a {kind_of(scene)}; leave it out")
    if form == "smooth" and scene._is_problem:
        raise InputError("--smooth could cut a goal or a key out of the path; use --waypoints")
    if trace_to and scene._is_problem:
        raise InputError("--trace is for the nodes of a grid or a graph; use --steps for states")
    if _is_any_angle(scene):
        unused.warn(
            dict.fromkeys(forms), (forms, "with theta, whose path is already straight lines")
        )
        form = "corners"
    else:
        unused.warn(dict.fromkeys(forms), (forms[1:], "with --smooth"))
    if output:
        check_table_target(output, scene.files)
    if trace_to:
        check_trace_target(trace_to, scene.files)
    if steps_to:
        check_steps_target(steps_to, scene.files)
        if output and output.resolve() == steps_to.resolve():
            raise InputError(f"{output} is given to --output and to --steps; rename one")
    if flags.algorithm_file:
        allow_recursion(NO_LIMIT if scene._is_problem else store_of(scene.grid).numbering.count)
    if trace_to or steps_to:
        result = in_nodes_of(scene.grid, _solve_and_write(scene, trace_to, steps_to))
    else:
        result = single.search(*scene._question, **scene.options)
    path = result.path
    if form == "smooth":
        path = smooth(scene.grid, result)
    elif form == "waypoints":
        path = waypoints(result)
    record = _record(scene, result, path, flags.metres)
    if output:
        _export(scene, record, output)
    if as_json:
        terminal.print_json(record)
    else:
        _describe(scene, result, record, form)
    return terminal.DONE if len(path) or result.status == "explored" else terminal.FAILED


def _solve_and_write(scene: Scene, trace_to: Path | None, steps_to: Path | None) -> Result:
    traced = trace(*scene._question, **scene.options)
    if trace_to:
        with replacing(trace_to) as file:
            write_trace(scene, traced, file)
        if not trace_to.name.endswith(ENDINGS):
            name = f"{trace_to.stem.removesuffix('.trace')}{ENDINGS[0]}"
            terminal.note(f"Posthoc opens only *{ENDINGS[0]}; rename {trace_to.name} to {name}.")
    if steps_to and (left_out := write_steps(traced, steps_to, scene)):
        terminal.note(f"{steps_to}: {left_out}")
    return traced.result


def _record(scene: Scene, result: Result, path: Any, metres: bool) -> dict[str, Any]:
    record = {name: getattr(result, name) for name in ("status", "cost", "expanded")}
    nodes = path if isinstance(path, list) else path.tolist()
    if scene.grid is None:
        nodes, record["actions"] = list(map(portrait, nodes)), list(map(portrait, result.actions))
    record |= {"path": nodes, "algorithm": result.algorithm, "seconds": result.seconds}
    record |= {"reason": result.reason} if result.reason else {}
    if result.cycle:
        record["cycle"] = list(map(portrait, result.cycle))
    elif scene.options.get("visit") == "none" and result.status != "blocked":
        record |= surveys.record(result)
    if metres and (frame := in_metres(scene.frame)):
        points = frame.to_metres(path)
        record["path_metres"] = points.round(6).tolist()
        length = round(float(np.hypot(*np.diff(points, axis=0).T).sum()), 6)
        record["length_metres"] = length if len(path) else None
    return record


def _export(scene: Scene, record: dict[str, Any], output: Path) -> None:
    with replacing(output) as file:
        if output.suffix.lower() == ".json":
            file.write(terminal.as_json(record).encode() + b"\n")
        elif rows := record.get("nodes"):
            cells = (["" if one is None else one for one in row.values()] for row in rows)
            write_table(file, list(rows[0]), cells)
        elif scene.grid is None:
            moves = zip(record["path"], ["", *record["actions"]], strict=False)
            write_table(file, ["state", "action"], moves)
        elif isinstance(scene.grid, Graph):
            write_table(file, ["node"], ([node] for node in record["path"]))
        elif "path_metres" in record:
            rows = (a + b for a, b in zip(record["path"], record["path_metres"], strict=True))
            write_table(file, ("x", "y", "x_metres", "y_metres"), rows)
        else:
            write_table(file, ("x", "y"), record["path"])


def _time(result: Result) -> str:
    return duration(result.seconds) if result.compiled else "–"


def _explain_missing_times(results: Iterable[Result]) -> None:
    if not all(result.compiled for result in results):
        terminal.say("Searches are timed once they are compiled; run `pathfinder warm`.", "dim")


def _heading(scene: Scene) -> None:
    if scene.grid is None:
        terminal.say(f"{scene.name}: {size_of(scene)}", "bold")
        return
    visit = scene.options.get("visit", "nearest")
    goals = f"{'all' if visit == 'all' else 'the nearest of'} {len(scene.goals)} goals"
    goals = "everywhere" if visit == "none" else f"{scene.goal}" if len(scene.goals) == 1 else goals
    has_moves = not (isinstance(scene.grid, Graph) or scene.grid.hex or _is_any_angle(scene))
    moves = f", {scene.options.get('moves', 4)}-way moves" if has_moves else ""
    terminal.say(f"{scene.name}: {size_of(scene)}{moves}, {scene.start} to {goals}", "bold")


def _describe(scene: Scene, result: Result, record: dict[str, Any], form: str) -> None:
    _heading(scene)
    if isinstance(scene.grid, Grid):
        drawing.draw(scene, record["path"], goals="nodes" not in record)
    elif scene.grid is None and record["path"]:
        _describe_moves(record["path"], record["actions"])
    elif record["path"]:
        terminal.say(" → ".join(map(str, record["path"])) + "\n", "yellow")
    if "nodes" in record:
        surveys.describe(record)
    promise = guarantee(scene._question[0], scene.options, scene.goals).text
    is_own = result.algorithm not in ALGORITHM_ROWS  # and so may be wrong that the goal is cut off
    gave_up = is_own and result.status == "unreachable"
    ending = f"{result.algorithm} returned no path" if gave_up else outcome(result)
    terminal.say(f"{ending}.", "green" if result.status in ("found", "explored") else "red")
    figures = {
        "Algorithm": result.algorithm if is_own else ALGORITHM_ROWS[result.algorithm].label,
        "Guarantee": promise,
        "Cost": amount(result.cost),
        "Moves": f"{result.steps:,}",
        "Expanded": f"{result.expanded:,}",
        "Time": duration(result.seconds) if is_own else _time(result),
    }
    if "nodes" in record:
        del figures["Cost"], figures["Moves"]
    if record.get("length_metres"):
        figures["Metres"] = amount(record["length_metres"])
    terminal.print_table(figures, [figures.values()], left=2)
    _explain_missing_times([] if is_own else [result])
    is_blind = result.algorithm == "dijkstra" and "algorithm" not in scene.options
    if scene.grid is None and is_blind and "nodes" not in record:
        terminal.say("If the problem has an h, add --algorithm astar to steer by it.", "dim")
    if form != "cells" and record["path"]:
        points = record.get("path_metres", record["path"])
        terminal.say("Waypoints: " + " ".join(f"{x:g},{y:g}" for x, y in points))


def _describe_moves(states: list[Any], actions: list[Any]) -> None:
    rows = list(
        zip(range(len(states)), ["", *map(name_of, actions)], map(name_of, states), strict=True)
    )
    if len(rows) > 2 * _MOVES_AT_EACH_END:
        rows[_MOVES_AT_EACH_END:-_MOVES_AT_EACH_END] = [("…", "", "")]  # type: ignore[list-item]
    has_actions = actions != states[1:]
    header = ("Move", "Action", "State") if has_actions else ("Move", "State")
    terminal.print_table(header, (row if has_actions else row[::2] for row in rows), left=3)


def compare(source: str, flags: Overrides, as_json: bool) -> int:
    scene = open_scene(source, flags)
    scene.options.pop("algorithm", None)
    searches = [(scene, scene.options | {"algorithm": name}) for name in CLASSIC]
    unused.check(flags, searches, reads=["metres"] if as_json else ())
    if scene.options.get("visit") == "none":
        raise InputError("paths cannot be compared without a goal; use solve, or --visit nearest")
    problem = scene._question
    limit: dict[str, Any] = {"limit": scene.options.get("limit")} if scene._is_problem else {}
    results = single.compare(*problem, **scene.options)
    least = single.search(*problem, **problem_options(scene.options) | limit).cost
    if as_json:
        records = {
            name: _record(scene, result, result.path, flags.metres)
            | {"extra_cost": excess(result.cost, least)}
            for name, result in results.items()
        }
        terminal.print_json(records)
    else:
        _heading(scene)
        rows = [
            (ALGORITHM_ROWS[name].label, amount(result.cost), extra_cost(result.cost, least),
             f"{result.steps:,}", f"{result.expanded:,}", _time(result))
            for name, result in results.items()
        ]  # fmt: skip
        terminal.print_table(("Algorithm", "Cost", "Extra cost", "Moves", "Expanded", "Time"), rows)
        _explain_missing_times(results.values())
        if not results["dijkstra"].found:
            terminal.say(f"{outcome(results['dijkstra'])}.", "red")
    return terminal.DONE if any(len(r.path) for r in results.values()) else terminal.FAILED
