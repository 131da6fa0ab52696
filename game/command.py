"""The `pathfinder-app` command."""

from pathlib import Path
from typing import Annotated, Any

import typer

from pathfinder import InputError
from pathfinder.cli import terminal, unused
from pathfinder.cli.options import PROBLEM_HELP, Version, with_flags
from pathfinder.cli.repeats import Command
from pathfinder.formats.catalog import OPENING_SCENE
from pathfinder.formats.overrides import Overrides

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)

_FRAMING = "step", "picture_size", "panels", "duration", "fps", "hold"
_VIEWS = "search, edit, compare, play, crowd, squad, scout, carving, wires, scenes or practice."


def _option(metavar: str | None, text: str, *names: str, panel: str = "Capture") -> Any:
    return typer.Option(
        *names, metavar=metavar, help=text, rich_help_panel=panel, show_default=False
    )


@app.command(cls=Command)
@with_flags(showing=True)
def _open(
    flags: Overrides,
    keys: dict[str, Any],
    source: Annotated[str | None, typer.Argument(metavar="[SCENE]", help=PROBLEM_HELP)] = None,
    scene: Annotated[
        str | None, _option("SCENE", "The same as SCENE.", "--scene", panel="Scene")
    ] = None,
    view: Annotated[
        str | None,
        _option("TAB", _VIEWS, panel="View"),
    ] = None,
    landscape: Annotated[
        bool | None, _option(None, "The look of a grid.", "--landscape/--diagram", panel="View")
    ] = None,
    present: Annotated[
        bool,
        _option(None, "Begin on the whole screen, with large text.", "--present", panel="View"),
    ] = False,
    screenshot: Annotated[
        Path | None, _option("FILE.png|svg|pdf", "Draw a still, with no window.")
    ] = None,
    record: Annotated[Path | None, _option("FILE.gif|mp4", "Draw a film, with no window.")] = None,
    script: Annotated[Path | None, _option("FILE.yaml", "Draw every shot of a script.")] = None,
    panels: Annotated[
        bool | None,
        _option(None, "Without them, only the board, as in an SVG.", "--panels/--no-panels"),
    ] = None,
    fps: Annotated[int | None, _option("N", "Frames a second; 15 by default.")] = None,
    hold: Annotated[float | None, _option("SECONDS", "Pause on the path; 1.5 by default.")] = None,
    version: Version = False,
) -> None:
    """See how search works on grids, graphs and puzzles. Press ? in the window for its keys."""
    from pathfinder.classroom.opening import open_with_code
    from pathfinder.formats.files import check_writable

    from . import launch
    from .capture.script import read_script
    from .capture.shots import Look
    from .capture.takes import Take
    from .unused_flags import warn_of_unused

    if source and scene:
        raise InputError("the scene is given twice; use SCENE or --scene")
    own = {"view": view, "landscape": landscape, "panels": panels, "fps": fps, "hold": hold}
    given = keys | {name: value for name, value in own.items() if value is not None}
    look = Look.checked(given)
    name = source or scene or OPENING_SCENE
    if present and (script or screenshot or record):
        raise InputError("--present is for the window; for larger text, enlarge --picture-size")
    if script:
        if source or scene or screenshot or record or look.model_fields_set or flags != Overrides():
            raise InputError("--script takes no other options; put them in the script's defaults")
        launch.capture(read_script(script, terminal.note))
    elif screenshot or record:
        opened = open_with_code(flags, name)
        takes = [Take(lambda: opened, look, path) for path in (screenshot, record) if path]
        if (screenshot and takes[0].is_film) or (record and not takes[-1].is_film):
            raise InputError(
                "--screenshot writes .png, .jpg, .webp, .svg, .pdf or .html, and --record .gif or "
                ".mp4; rename it"
            )
        for take in takes:
            take.check()
            check_writable(take.output, opened.files)
        for text in opened.notes:
            terminal.note(text)
        warn_of_unused(takes[0].load(), flags, look, takes)
        launch.capture(takes)
    elif extra := look.model_fields_set.intersection(_FRAMING):
        option = unused.spelled(min(extra), given[min(extra)])
        raise InputError(f"{option} is for captures; add --screenshot or --record")
    else:
        # The other flags set the window's controls, which every tab and algorithm then shares.
        unused.check(flags, [])
        is_plain = not (source or scene or look.view or look.lesson_page) and flags == Overrides()
        launch.run(None if is_plain else name, flags, look, present)


def main() -> None:
    terminal.run_command(lambda: app(prog_name="pathfinder-app"))
