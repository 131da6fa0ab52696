"""The `python -m bench` command."""

from pathlib import Path
from typing import Annotated

import typer

import pathfinder as pf
from pathfinder.cli.terminal import run_command

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


@app.callback(invoke_without_command=True)
def algorithms(
    context: typer.Context,
    size: Annotated[int, typer.Option(min=3)] = 501,
    seeds: Annotated[int, typer.Option(min=1)] = 25,
) -> None:
    """With no command, time the algorithms corner to corner on walls, terrain and mazes."""
    pf.warm_up()  # or a first round would time plain Python
    if context.invoked_subcommand is None:
        from .algorithms import run

        run(size, seeds)


@app.command()
def peers(
    warthog: Annotated[Path | None, typer.Option(exists=True, help="A warthog-jps binary.")] = None,
    routingkit: Annotated[Path | None, typer.Option(exists=True, help="A driver for it.")] = None,
    grids: Annotated[int, typer.Option(min=1, help="Reference grids of each kind.")] = 4,
    sample: Annotated[int, typer.Option(min=1, help="Problems from each Moving AI map.")] = 10,
    only: Annotated[str, typer.Option(help="reference, movingai or warthog.")] = "",
) -> None:
    """Race other libraries on the maps in PATHFINDER_DATA."""
    from . import hierarchy, races

    races.run(warthog, grids, sample, only)
    if routingkit:
        hierarchy.run(routingkit, "")


@app.command()
def terrain() -> None:
    """Race pyastar2d and scikit-image over mixed costs with 8 moves, and put mud on game maps."""
    from .terrain import run

    run()


@app.command()
def roads() -> None:
    """Race SciPy on the road graph in PATHFINDER_DATA."""
    from .roads import run

    run()


@app.command()
def hierarchy(
    routingkit: Annotated[Path | None, typer.Option(exists=True, help="A driver for it.")] = None,
    only: Annotated[str, typer.Option(help="Run the rows whose names have this in them.")] = "",
) -> None:
    """Build contraction hierarchies for grids and roads, and race their queries."""
    from .hierarchy import run

    run(routingkit, only)


@app.command()
def agents(
    seconds: Annotated[float, typer.Option(min=0.1, help="For each planner on each row.")] = 10,
    seeds: Annotated[int, typer.Option(min=1, help="Of our runs of that length.")] = 1,
    only: Annotated[str, typer.Option(help="crowd, ours or peers.")] = "",
) -> None:
    """Plan for hundreds of agents beside w9-pathfinding, and for 2,000 on a game map."""
    from .agents import run

    run(seconds, seeds, only)


@app.command()
def against(
    checkout: Annotated[Path, typer.Argument(exists=True, help="Another copy of Pathfinder.")],
    rounds: Annotated[int, typer.Option(min=2)] = 21,
    only: Annotated[str, typer.Option(help="Run the rows whose names have this in them.")] = "",
) -> None:
    """Compare the library's speed and memory with another checkout's."""
    from .against import run

    run(checkout, rounds, only)


@app.command()
def scaling() -> None:
    """Short queries, edits, threads, memory and preprocessing."""
    from .scaling import run

    run()


@app.command()
def options() -> None:
    """Time each option and each kind of grid against the plain search."""
    from .options import run

    run()


@app.command()
def fields() -> None:
    """Build distance fields beside dijkstra3d, read paths from them, and update them."""
    from .fields import run

    run()


@app.command()
def problems(
    aima: Annotated[Path | None, typer.Option(exists=True, help="A copy of aima-python.")] = None,
    boards: Annotated[int, typer.Option(min=0, max=100, help="Of Korf's.")] = 100,
) -> None:
    """Search problems in Python beside heapq and aima-python, and solve Korf's 15-puzzles."""
    from .problems import run

    run(aima, boards)


@app.command()
def questions() -> None:
    """How blocked cells, ranges, closest and smoothing scale with the grid."""
    from .questions import run

    run()


@app.command()
def edits() -> None:
    """Queries that come just after new walls, and after doors that open under landmarks."""
    from .edits import run

    run()


@app.command()
def game() -> None:
    """200 units that search within a budget for each frame, while walls are built."""
    from .game_frame import run

    run()


@app.command()
def crowds() -> None:
    """Race a crowd against RVO2, and send two groups through two doors."""
    from .crowds import run

    run()


@app.command()
def frames(
    only: Annotated[str, typer.Option(help="A word of the rows to time.")] = "",
    landscape: Annotated[bool, typer.Option("--landscape/--diagram")] = True,
) -> None:
    """Time whole frames and seeks, and measure the app's peak memory."""
    from .frames import run

    run(only, landscape)


@app.command()
def pages(
    browser: Annotated[str, typer.Option(help="A Chromium on the PATH.")] = "chromium",
) -> None:
    """Measure web pages: their size, and the time of a step and of a seek."""
    from .pages import run

    run(browser)


@app.command()
def files() -> None:
    """Time loading and saving at the usual size and at ten times the cells."""
    from .files import run

    run()


@app.command()
def startup() -> None:
    """Time the first frame against importing Arcade and numba. Needs a display."""
    from .startup import run

    run()


@app.command()
def cold() -> None:
    """Time first runs with an empty cache against later ones. Needs a display."""
    from .cold import run

    run()


@app.command()
def idle(seconds: Annotated[float, typer.Option(min=1)] = 10) -> None:
    """Measure the processor time that the app uses while nothing moves. Needs a display."""
    from .idle import run

    run(seconds)


@app.command()
def soak(events: int = 100_000, seed: int = 0) -> None:
    """Send random input to every view and world, and watch memory and OpenGL objects."""
    from .soak import run

    run(events, seed)


if __name__ == "__main__":
    run_command(app)
