"""Warns of the flags that make no difference to a capture."""

from pathfinder import Scene
from pathfinder.analysis.guarantees import guarantee
from pathfinder.cli import unused
from pathfinder.formats.overrides import Overrides

from .boards.kinds import board_for
from .capture.shots import Look
from .capture.takes import Take
from .model.algorithms import relevant
from .model.settings import DEFAULTS
from .tabs import tab_for
from .tabs.scout.state import ScoutTab
from .tabs.search.state import SearchTab
from .tabs.squad.state import SquadTab


def as_typed(name: str, look: Look) -> str:
    return f"no_{name}" if getattr(look, name, None) is False else name


def warn_of_unused(scene: Scene, flags: Overrides, look: Look, takes: list[Take]) -> None:
    """A capture shows one view, so whatever that view does not read is lost."""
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
        unused.warn([as_typed(name, look) for name in given if name in names], when)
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
