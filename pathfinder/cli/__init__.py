"""The `pathfinder` command. Each command imports its work late, so that --help is instant."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from ..errors import InputError
from ..formats.overrides import CONVENTION, ENDPOINTS, STEERING, STOPPING, WALKING, Overrides
from .options import PROBLEM_HELP, SCENE_HELP, Version, with_flags
from .repeats import Command
from .terminal import only_json, progress, run_command, say

app = typer.Typer(add_completion=False, no_args_is_help=True, pretty_exceptions_enable=False)

_CUTTING = tuple(name for name in STOPPING if name != "visit")
SceneArgument = Annotated[str, typer.Argument(metavar="SCENE", help=PROBLEM_HELP)]


def _keep_output_clean(context: typer.Context, asked: bool) -> bool:
    if asked:
        context.with_resource(only_json())
    return asked


Json = Annotated[
    bool,
    typer.Option("--json", callback=_keep_output_clean, help="Print JSON, for other programs."),
]


def _file(text: str, *names: str) -> object:
    return typer.Option(*names, metavar="FILE", help=text)


@app.callback()
def _about(version: Version = False) -> None:
    """Find paths on grids and graphs, and solve puzzles.

    Exit status: 0 done, 1 no path or a failed check, 2 bad input, 3 an unexpected error.
    """


@app.command(cls=Command)
@with_flags(without=("count",))
def solve(
    flags: Overrides,
    scene: SceneArgument,
    as_json: Json = False,
    waypoints: Annotated[bool, typer.Option("--waypoints", help="Keep only the turns.")] = False,
    smooth: Annotated[bool, typer.Option("--smooth", help="Cut across by line of sight.")] = False,
    output: Annotated[
        Path | None, _file("Write the path as .csv or .json.", "--output", "-o")
    ] = None,
    trace: Annotated[Path | None, _file("Write a trace for the Posthoc debugger.")] = None,
    steps: Annotated[
        Path | None, _file("Write a table of steps, as .md, .csv, .tex or .pdf.")
    ] = None,
) -> None:
    """Find a path."""
    from . import solving

    forms = [name for name, asked in (("smooth", smooth), ("waypoints", waypoints)) if asked]
    raise typer.Exit(solving.solve(scene, flags, as_json, forms, output, trace, steps))


@app.command(cls=Command)
@with_flags(without=("algorithm", "depth", "width", "count"))
def compare(flags: Overrides, scene: SceneArgument, as_json: Json = False) -> None:
    """Run BFS, DFS, Dijkstra, A* and greedy search on one scene."""
    from . import solving

    raise typer.Exit(solving.compare(scene, flags, as_json))


@app.command(cls=Command)
@with_flags(
    without=(*STEERING, "goal", "closest", "limit", "within", "fewest_turns", "visit", "count")
)
def reach(
    flags: Overrides,
    scene: SceneArgument,
    most: Annotated[
        float | None, typer.Option("--range", metavar="COST", help="By default, the scene's.")
    ] = None,
    as_json: Json = False,
) -> None:
    """List what the start can reach for a cost."""
    from . import reaching

    raise typer.Exit(reaching.reach(scene, flags, most, as_json))


@app.command(cls=Command)
@with_flags(
    without=("algorithm", "preset", "weight", "depth", "width", "count", *_CUTTING, *CONVENTION)
)
def check(
    flags: Overrides,
    scenes: Annotated[list[str], typer.Argument(metavar="SCENE...", help=SCENE_HELP)],
    as_json: Json = False,
) -> None:
    """Test a --heuristic against the true distances: is it admissible and consistent?"""
    from . import checking

    raise typer.Exit(checking.check(scenes, flags, as_json))


@app.command(cls=Command)
@with_flags(without=("algorithm", "preset", "count", *_CUTTING))
def mark(
    flags: Overrides,
    files: Annotated[
        list[Path], typer.Argument(metavar="FILE.py...", help="Each student's file or folder.")
    ],
    on: Annotated[
        list[str] | None,
        typer.Option(metavar="SCENE", help="Repeat it for several. By default, a few small ones."),
    ] = None,
    against: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="The algorithm that had to be written; astar by default."
        ),
    ] = None,
    assignment: Annotated[Path | None, _file("Questions and their points, in YAML.")] = None,
    support: Annotated[
        list[Path] | None,
        typer.Option(metavar="FOLDER", help="Of the course's modules, which the students import."),
    ] = None,
    gradescope: Annotated[Path | None, _file("Write Gradescope's results.json.")] = None,
    function: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Mark only the search or the heuristic of this name."),
    ] = None,
    timeout: Annotated[
        float, typer.Option(metavar="SECONDS", help="For one file on one scene.")
    ] = 10,
    output: Annotated[
        Path | None, _file("Write the marks, as .csv or .json.", "--output", "-o")
    ] = None,
    as_json: Json = False,
) -> None:
    """Mark students' files: give each a verdict and a reason.

    Each runs in a process of its own. That is not a sandbox: a file can do whatever you can.
    """
    from . import marking

    work = marking.set_work(on or [], flags, against, function, assignment, support or [])
    raise typer.Exit(marking.mark(files, work, timeout, output, gradescope, as_json))


@app.command(cls=Command)
@with_flags(without=("algorithm", "preset", "count", *ENDPOINTS, *STOPPING, *CONVENTION))
def batch(
    flags: Overrides,
    sources: Annotated[
        list[str], typer.Argument(metavar="FILE.scen...", help="With --random, any scenes.")
    ],
    algorithm: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Repeat it or use commas; `all` is each fast one."),
    ] = None,
    preset: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Likewise.")] = None,
    random: Annotated[
        int | None, typer.Option(metavar="N", min=1, max=10**6, help="Solve N random pairs.")
    ] = None,
    output: Annotated[
        Path | None, _file("Write each row, as .csv or .json.", "--output", "-o")
    ] = None,
    plot: Annotated[Path | None, _file("Draw a chart, as .png, .svg or .pdf.")] = None,
    jobs: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, max=1024, help="Processes; by default, one a core."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Spread the work over a Dask cluster.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Solve many problems, check every answer, and see which algorithm suits a map."""
    from . import batch_problems, batching

    work = batch_problems.gather(sources, flags, algorithm or [], preset or [], random)
    raise typer.Exit(batching.batch(work, output, plot, jobs, scheduler, as_json))


@app.command(cls=Command)
@with_flags(without=(*STEERING, *WALKING, *STOPPING, *ENDPOINTS, "metres", "seed", "size"))
def agents(
    flags: Overrides,
    source: Annotated[
        str, typer.Argument(metavar="SCENE", help="A Moving AI .scen file, or a scene with agents.")
    ],
    seconds: Annotated[
        float, typer.Option(metavar="S", help="How long to plan; 0 gives the first plan.")
    ] = 1,
    seed: Annotated[int, typer.Option(metavar="N", help="Of the planner's random choices.")] = 0,
    output: Annotated[Path | None, _file("Write the plan as .json.", "--output", "-o")] = None,
    as_json: Json = False,
) -> None:
    """Plan paths for many agents that never collide, and check the plan."""
    from . import planning

    raise typer.Exit(planning.plan(source, flags, seconds, seed, output, as_json))


@app.command(cls=Command)
@with_flags(without=("count", "closest"))
def challenge(
    flags: Overrides,
    scene: Annotated[str, typer.Argument(metavar="SCENE", help="A scene that has a challenge.")],
    seconds: Annotated[float, typer.Option(metavar="S", help="How long to look.")] = 5,
    as_json: Json = False,
) -> None:
    """Find the best score of a challenge, and say whether it is proven."""
    from . import challenging

    raise typer.Exit(challenging.challenge(scene, flags, seconds, as_json))


@app.command(cls=Command)
def drill(
    kind: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAME",
            help="order, frontier, numbers, path, heuristic or algorithm. Repeat it for more.",
        ),
    ] = None,
    algorithm: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="bfs, dfs, dijkstra, greedy, or astar by default."),
    ] = None,
    world: Annotated[str | None, typer.Option(metavar="NAME", help="graph or grid.")] = None,
    seed: Annotated[int, typer.Option(metavar="N", help="The same one gives the same sheets.")] = 0,
    count: Annotated[int, typer.Option(metavar="N", help="How many students there are.")] = 1,
    output: Annotated[Path | None, _file("A .pdf, .md, .tex or .html.", "--output", "-o")] = None,
    as_json: Json = False,
) -> None:
    """Write a different exercise for each student, and the key."""
    from . import drilling

    drilling.drill(kind or [], algorithm, world, seed, count, output, as_json)


@app.command(cls=Command)
@with_flags(showing=True)
def export(
    flags: Overrides,
    keys: dict[str, Any],
    scene: Annotated[
        str | None,
        typer.Argument(
            metavar="SCENE", help=f"{PROBLEM_HELP} With --course, your own folder of lessons."
        ),
    ] = None,
    target: Annotated[
        Path | None, typer.Argument(metavar="FILE", help=".html, .svg, .pdf or .png")
    ] = None,
    course: Annotated[
        Path | None, typer.Option(metavar="FOLDER", help="Write every lesson there, as a web site.")
    ] = None,
    exam: Annotated[
        bool, typer.Option("--exam", help="In a PDF: the question, the answer and the key.")
    ] = False,
    view: Annotated[
        str | None,
        typer.Option(
            metavar="NAME", help="search, compare, squad or scout.", rich_help_panel="View"
        ),
    ] = None,
    caption: Annotated[
        str | None,
        typer.Option(
            metavar="TEXT",
            help="In place of a page's text, or under a still.",
            rich_help_panel="View",
        ),
    ] = None,
) -> None:
    """Write a search as one web page that needs no install, or as a figure."""
    from . import exporting

    keys |= {
        name: text for name, text in (("view", view), ("caption", caption)) if text is not None
    }
    if course and not (target or exam):
        exporting.export_course(scene, course, flags, keys)
    elif scene and target and not course:
        exporting.export(scene, target, flags, keys, exam)
    else:
        raise InputError("give a SCENE and a FILE to write, or else --course FOLDER")


@app.command(cls=Command)
@with_flags()
def convert(
    flags: Overrides,
    source: Annotated[str, typer.Argument(metavar="SOURCE", help=SCENE_HELP)],
    target: Annotated[
        Path, typer.Argument(metavar="TARGET", help=".yaml, .map, .png, .npy or .csv")
    ],
    overwrite: Annotated[
        bool,
        typer.Option("--overwrite", help="Replace even the source, or another program's YAML."),
    ] = False,
) -> None:
    """Write a scene in another format."""
    from . import converting

    converting.convert(source, target, flags, overwrite)


@app.command(cls=Command)
def scenes(as_json: Json = False) -> None:
    """List the bundled scenes, lessons and presets."""
    from . import listing

    listing.list_scenes(as_json)


@app.command(cls=Command)
def warm() -> None:
    """Compile every search now, so that none has to wait or run as plain Python."""
    from ..jit import compile_everything

    with progress() as bar:
        compile_everything(lambda kernels: bar.track(kernels, description="Compiling"))
    say("Every search is compiled.")


@app.command(cls=Command)
def schema() -> None:
    """Print the JSON Schema of scene files, for editors."""
    from ..formats.scene_schema import json_schema

    print(json.dumps(json_schema(), indent=2))


def main() -> None:
    run_command(lambda: app(prog_name="pathfinder"))
