"""The `pathfinder-app` command."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from pathfinder import InputError
from pathfinder.analysis.guarantees import guarantee
from pathfinder.cli import terminal, unused
from pathfinder.cli.options import SCENE_HELP, Version, with_flags
from pathfinder.cli.repeats import Command
from pathfinder.formats.overrides import Overrides

if TYPE_CHECKING:
    from pathfinder import Scene

    from .capture.shots import Look
    from .capture.takes import Take

OPENING_SCENE = "marsh"

app = typer.Typer(add_completion=False, pretty_exceptions_enable=False)


def _option(metavar: str | None, text: str, *names: str, panel: str = "Capture") -> Any:
    return typer.Option(
        *names, metavar=metavar, help=text, rich_help_panel=panel, show_default=False
    )


@app.command(cls=Command)
@with_flags()
def _open(
    flags: Overrides,
    source: Annotated[str | None, typer.Argument(metavar="[SCENE]", help=SCENE_HELP)] = None,
    scene: Annotated[
        str | None, _option("SCENE", "The same as SCENE.", "--scene", panel="Scene")
    ] = None,
    view: Annotated[
        str | None,
        _option("TAB", "search, edit, compare, crowd, squad, scout or scenes.", panel="View"),
    ] = None,
    theme: Annotated[str | None, _option("NAME", "dark, light or paper.", panel="View")] = None,
    landscape: Annotated[
        bool | None, _option(None, "The look of a grid.", "--landscape/--diagram", panel="View")
    ] = None,
    overlay: Annotated[
        str | None, _option("NAME", "truth, or difference to compare two.", panel="View")
    ] = None,
    coordinates: Annotated[
        bool | None, _option(None, "Number the board's edges.", "--coordinates", panel="View")
    ] = None,
    costs: Annotated[
        bool | None, _option(None, "Print each cost.", "--costs/--no-costs", panel="View")
    ] = None,
    art: Annotated[
        bool | None, _option(None, "Show a map's own picture.", "--art/--no-art", panel="View")
    ] = None,
    tree: Annotated[
        bool | None, _option(None, "Show the search tree.", "--tree", panel="View")
    ] = None,
    blank: Annotated[
        bool | None, _option(None, "Show the question and no answer.", "--blank", panel="View")
    ] = None,
    reach: Annotated[
        float | None,
        _option("COST", "Show what the start can reach for this.", "--range", panel="View"),
    ] = None,
    sight: Annotated[
        int | None, _option("CELLS", "How far the scout sees; 5 by default.", panel="View")
    ] = None,
    cooperation: Annotated[
        bool | None,
        _option(None, "A squad avoids collisions.", "--cooperation/--no-cooperation", panel="View"),
    ] = None,
    lesson_page: Annotated[
        int | None, _option("N", "Go to this page of a lesson.", panel="View")
    ] = None,
    present: Annotated[
        bool,
        _option(None, "Begin on the whole screen, with large text.", "--present", panel="View"),
    ] = False,
    screenshot: Annotated[
        Path | None, _option("FILE.png|svg", "Draw a still, with no window.")
    ] = None,
    record: Annotated[Path | None, _option("FILE.gif|mp4", "Draw a film, with no window.")] = None,
    script: Annotated[Path | None, _option("FILE.yaml", "Draw every shot of a script.")] = None,
    step: Annotated[str | None, _option("N|N%|end", "The step that a still shows.")] = None,
    picture_size: Annotated[str | None, _option("WxH", "In pixels; 1280x800 by default.")] = None,
    panels: Annotated[
        bool | None,
        _option(None, "Without them, only the board, as in an SVG.", "--panels/--no-panels"),
    ] = None,
    duration: Annotated[float | None, _option("SECONDS", "Of a film; 5 by default.")] = None,
    fps: Annotated[int | None, _option("N", "Frames a second; 15 by default.")] = None,
    hold: Annotated[float | None, _option("SECONDS", "Pause on the path; 1.5 by default.")] = None,
    version: Version = False,
) -> None:
    """See how search works on grids and graphs. Press ? in the window for its keys."""
    from pathfinder.formats.files import check_writable

    from . import launch
    from .capture.script import read_script
    from .capture.shots import Look
    from .capture.takes import Take
    from .files.own_code import open_with_code

    if source and scene:
        raise InputError("the scene is given twice; use SCENE or --scene")
    framing = {"step": step, "picture_size": picture_size, "panels": panels}
    framing |= {"duration": duration, "fps": fps, "hold": hold}  # type: ignore[dict-item]
    given: dict[str, Any] = {"view": view, "theme": theme, "overlay": overlay} | framing
    given |= {"coordinates": coordinates, "costs": costs, "tree": tree, "blank": blank}
    given |= {"lesson_page": lesson_page, "range": reach, "art": art, "sight": sight}
    given |= {"cooperation": cooperation, "landscape": landscape}
    look = Look.checked({name: value for name, value in given.items() if value is not None})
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
                "--screenshot writes .png, .jpg, .webp or .svg, and --record .gif or .mp4; "
                "rename it"
            )
        for take in takes:
            take.check()
            check_writable(take.output, opened.files)
        for text in opened.notes:
            terminal.note(text)
        _warn_of_unused(takes[0].load(), flags, look, takes)
        launch.capture(takes)
    elif extra := look.model_fields_set.intersection(framing):
        option = unused.spelled(_as_typed(min(extra), look))
        raise InputError(f"{option} is for captures; add --screenshot or --record")
    else:
        # The other flags set the window's controls, which every tab and algorithm then shares.
        unused.check_preset(flags)
        unused.check_metres(flags)
        launch.run(name, flags, look, present)


def _as_typed(name: str, look: "Look") -> str:
    return f"no_{name}" if getattr(look, name, None) is False else name


def _warn_of_unused(scene: "Scene", flags: Overrides, look: "Look", takes: list["Take"]) -> None:
    """A capture shows one view, so whatever that view does not read is lost."""
    from .boards.kinds import board_for
    from .model.algorithms import relevant
    from .model.settings import DEFAULTS
    from .tabs import tab_for
    from .tabs.scout.state import ScoutTab
    from .tabs.search.state import SearchTab
    from .tabs.squad.state import SquadTab

    view, tab = tab_for(scene, look.view)
    unread: list[str] = []
    stopping = [name for name in unused.STOPPING if name != "blocked"]  # every board shows those
    for is_read, group in (
        (tab.has_board, (*vars(flags), "coordinates", "costs", "art", "blank")),
        (tab.has_board and not tab.moves_units, ("range",)),
        (issubclass(tab, SearchTab), ("tree",)),
        (issubclass(tab, ScoutTab), ("sight",)),
        (issubclass(tab, SquadTab), ("cooperation",)),
        (
            not issubclass(tab, SquadTab),
            ("moves", "corners", "unit_size", "radius", "margin", "within"),
        ),
        (tab.shows_solution, ("preset", "weight")),
        (
            tab.shows_solution or (tab.judges_code and flags.algorithm_file),
            ("algorithm", "heuristic"),
        ),
        (tab.has_board and not tab.moves_units, (*unused.CONVENTION, *stopping)),
        (tab.shows_solution or tab.has_timeline, ("step", "hold")),
        (look.overlay in tab.overlays, ("overlay",)),
    ):
        unread += () if is_read else group
    answers = ["step", "overlay", "tree", "range"]
    if not any(take.look.panels for take in takes):  # which would show the search's settings
        board = board_for(scene.grid)
        answers += ("moves", "corners", "weight", *unused.CONVENTION, *stopping)
        answers += () if board.prints_h else unused.STEERING
    still, film = (any(take.is_film == kind for take in takes) for kind in (False, True))
    given = [*unused.given(flags, vars(flags)), *sorted(look.model_fields_set)]
    for names, when in (
        (() if still else ("step",), "without --screenshot"),
        (() if film else ("duration", "fps", "hold"), "without --record"),
        (unread, f"on the {view} view"),
        (answers if look.blank else (), "with --blank"),
    ):
        unused.warn([_as_typed(name, look) for name in given if name in names], when)
        given = [name for name in given if name not in names]
    if tab.shows_solution:
        options = relevant(DEFAULTS | scene.options)
        used = guarantee(scene.grid, options, scene.goals).uses
        used |= {"heuristic"} if look.overlay == "truth" and "truth" in tab.overlays else set()
        if code := flags.algorithm_file:
            own_choices = unused.given(flags, ("weight", "ties", "goal_test", "reopen"))
            unused.warn(own_choices, f"on the steps that {code.name} takes")
        unused.check_preset(flags)
        unused.check_steering(flags, used, [options["algorithm"]])
    elif tab.has_timeline and not tab.moves_units:  # its searches share the convention
        searches = [DEFAULTS | scene.options | entrant for entrant in tab.searches(scene)]
        uses = (guarantee(scene.grid, relevant(options), scene.goals).uses for options in searches)
        unfollowed = set(unused.CONVENTION).difference(*uses)
        unused.warn([name for name in given if name in unfollowed], "on these searches")
    if tab.has_board:
        unused.check_movement(flags, [scene.grid], [scene.options])
        unused.check_seed(flags, [scene])
        unused.check_metres(flags)


def main() -> None:
    terminal.run_command(lambda: app(prog_name="pathfinder-app"))
