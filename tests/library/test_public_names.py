"""The public names. Describe a new one in the manual, and a changed one in the changelog."""

import inspect
import re

import pytest
import typer

import pathfinder as pf
from game import command as app_command
from game.capture import shots
from pathfinder import cli
from pathfinder.figures import keys
from tests.conftest import ROOT

WALKING = "moves corners unit_size radius margin"
OPTIONS = f"{WALKING} weight heuristic limit closest convention blocked within fewest_turns"
OPTIONS += " depth width visit"
READING = (
    "seed size walls thin_walls level table ends cost headings decimal unknown "
    "grey_costs raw_costs "
    "directed hex count"
)
ARGUMENTS = {
    "check_heuristic": "grid goal heuristic",
    "chokepoints": "world starts goal moves corners blocked",
    "compare": "grid start goal algorithm",
    "distance_field": "grid goals initial max_cost blocked",
    "figure": "subject",
    "generate": "kind width height density seed hex",
    "inflate": "grid radius margin",
    "load": f"source start goal unit_size visit {READING}",
    "mark": "files on against function assignment support timeout",
    "puzzle": "kind values",
    "plan_agents": "grid starts goals seconds seed blocked",
    "reachable": "grid start max_cost blocked",
    "save": "scene target overwrite",
    "search": f"grid start goal algorithm {OPTIONS} doors",
    "search_many": "grid starts goals algorithm threads",
    "smooth": "grid path",
    "trace": "grid start goal algorithm",
    "warm_up": "",
    "waypoints": "path grid",
    "Crowd": "grid radius speed",
    "PixelFrame": "width height cell",
    "Graph": "edges positions directed",
    "Grid": "costs hex",
    "Hierarchy": f"grid progress {WALKING}",
    "Landmarks": "grid count moves corners",
    "Search": "grid start goal algorithm",
}
ATTRIBUTES = {
    "Algorithm": "name label summary time memory pseudocode informed weighted",
    "Area": "cells costs path",
    "CellState": "cell g h f parent step in_frontier",
    "Convention": "ties neighbours goal_test reopen",
    "Crowd": "add remove send update positions velocities arrived",
    "DepthFirstForest": "roots discovered finished edges cycle topological_order components "
    "directed",
    "DistanceField": "distance direction next_step path update",
    "Figure": "save",
    "Graph": "nodes edges positions directed from_networkx from_scipy",
    "Grid": "costs width height hex set_cost link unlink links fence unfence fences",
    "HeuristicReport": "admissible consistent overestimate inconsistency informedness h distance",
    "Hierarchy": "search search_many matrix save load",
    "Inconsistency": "cell h neighbour neighbour_h step_cost",
    "Landmarks": "cells",
    "Moment": "step current bound frontier frontier_size upcoming cell cells route g h parent",
    "Overestimate": "cell h distance",
    "PixelFrame": "to_cell to_pixels to_points cells_under grid",
    "Plan": "status found reason paths sum_of_costs makespan lower_bound",
    "Result": "status found reason path cost steps expanded order algorithm seconds compiled "
    "actions cycle distance parent forest",
    "Results": "costs paths statuses expanded",
    "Scene": "grid start goal goals options name description compare stops range agents frame "
    "notes files recipe problem entities challenge",
    "Search": "advance best_path",
    "Trace": "result at reached_at expanded_at pushes NEVER",
    "WorldFrame": "resolution origin rows to_cell to_metres",
}
OTHERS = "ALGORITHMS AlgorithmName Corners HeuristicName InputError Moves SearchOptions Status"
OTHERS += " Problem"
COMMANDS = "solve compare reach check mark batch agents challenge export convert scenes warm schema"
COMMANDS += " drill"
SEARCH_FLAGS = (
    f"{OPTIONS.replace('convention', 'ties neighbours goal_test reopen')} {READING} algorithm "
    "preset start goal metres"
)
FLAGS = (
    f"{SEARCH_FLAGS} json output o waypoints smooth trace steps range on against function timeout "
    "random plot jobs scheduler seconds overwrite version assignment support gradescope course "
    "exam view caption theme overlay coordinates costs art tree blank sight cooperation "
    "lesson_page step picture_size duration kind world count"
)
SHOWING = (
    "scene view theme landscape overlay coordinates costs art tree blank range sight cooperation "
    "lesson_page step picture_size panels duration fps hold"
)
APP_FLAGS = (
    f"{SEARCH_FLAGS} {SHOWING} diagram no_costs no_art no_cooperation no_panels present "
    "no_directed screenshot record script version"
)
SCRIPT_KEYS = {
    shots.Script: "version defaults shots",
    shots.Shot: f"{OPTIONS} {READING} {SHOWING} algorithm preset start goal output compare camera "
    "hover page path shade caption units time edits",
    keys.Edit: "at cells rectangle cost start goal select send",
    keys.CameraKeys: "centre zoom",
    keys.Contender: "algorithm weight heuristic convention depth width",
}


def public(names):
    return {name for name in names if not name.startswith("_")}


def one_of_each():
    scene, cell = pf.load("depot"), (0, 0)
    grid = pf.Grid([[1, 1]])
    trace, report = pf.trace(grid, cell, cell), pf.check_heuristic(grid, cell, lambda *_: 9)
    return (
        *(scene, scene.frame, grid, pf.Graph([(1, 2, 1)]), pf.Convention(), pf.ALGORITHMS["bfs"]),
        *(trace, trace.result, trace.at(0), trace.at(0).cell(cell), pf.Search(grid, cell, cell)),
        *(report, report.overestimate, report.inconsistency, pf.reachable(grid, cell, 1)),
        *(pf.distance_field(grid, cell), pf.Landmarks(grid, 1), pf.Hierarchy(grid)),
        *(pf.search(grid, cell, None, "dfs").forest, pf.figure(trace)),
        *(pf.Crowd(grid), pf.PixelFrame(2, 2, 16)),
        *(pf.search_many(grid, [], []), pf.plan_agents(grid, [cell], [cell], 0)),
    )


def test_the_library_has_exactly_these_names():
    assert public(dir(pf)) == set(pf.__all__) == {*ARGUMENTS, *ATTRIBUTES, *OTHERS.split()}
    assert all(getattr(pf, name) for name in pf.__all__)
    assert set(pf.SearchOptions.__annotations__) == {*OPTIONS.split(), "doors"}
    for name, arguments in ARGUMENTS.items():
        parts = inspect.signature(getattr(pf, name)).parameters.values()
        assert {p.name for p in parts if p.kind != p.VAR_KEYWORD} == set(arguments.split()), name
    values = one_of_each()
    for name, attributes in ATTRIBUTES.items():
        (value,) = (value for value in values if isinstance(value, getattr(pf, name)))
        inherited = dir(tuple) if isinstance(value, tuple) else ()
        assert public(dir(value)).difference(inherited) == set(attributes.split()), name


@pytest.mark.parametrize("name", sorted(ARGUMENTS.keys() - {"warm_up", "puzzle"}))
def test_an_option_that_a_call_does_not_take_is_bad_input(name):
    grid, cell = pf.Grid([[1, 1]]), (0, 0)
    given = {"grid": grid, "start": cell, "goal": cell, "starts": [cell], "goals": [cell]}
    parts = inspect.signature(call := getattr(pf, name)).parameters.values()
    needed = (p.name for p in parts if p.default is p.empty and p.kind != p.VAR_KEYWORD)
    arguments = [(given | {"path": [cell], "heuristic": None}).get(each, 1) for each in needed]
    with pytest.raises(pf.InputError, match="unknown option 'diagonals'"):
        call(*arguments, diagonals=True)


def test_each_kind_of_result_prints_as_one_short_line():
    for value in (one for one in one_of_each() if not isinstance(one, pf.Algorithm)):
        text = repr(value)
        assert len(text) < 120 and "\n" not in text and " at 0x" not in text, text


def flags(names):
    return {("--" if len(name) > 1 else "-") + name.replace("_", "-") for name in names.split()}


def test_the_command_has_exactly_these_flags():
    group = typer.main.get_command(cli.app)
    assert set(group.commands) == set(COMMANDS.split())
    parts = [part for command in (group, *group.commands.values()) for part in command.params]
    assert {name for part in parts for name in part.opts if name.startswith("-")} == flags(FLAGS)


def test_the_app_has_exactly_these_flags_and_script_keys():
    parts = typer.main.get_command(app_command.app).params
    names = {name for part in parts for name in (*part.opts, *part.secondary_opts)}
    assert {name for name in names if name.startswith("-")} == flags(APP_FLAGS)
    for model, fields in SCRIPT_KEYS.items():
        assert set(model.model_fields) == set(fields.split()), model


def test_the_manual_describes_every_one():
    pages = (page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*.md"))
    code = re.findall(r"```.*?```|`[^`]+`", "\n".join(pages), re.DOTALL)
    names = " ".join([*pf.__all__, *ARGUMENTS.values(), *ATTRIBUTES.values(), COMMANDS]).split()
    names += [*" ".join(SCRIPT_KEYS.values()).split(), *flags(f"{FLAGS} {APP_FLAGS}")]
    assert set(names) - set(re.findall(r"-[-\w]+|\w+", " ".join(code))) == set()
