"""Warns of the flags that make no difference to a capture."""

from pathfinder import Scene
from pathfinder.cli import unused
from pathfinder.figures.boards.kinds import board_for
from pathfinder.figures.searches.algorithms import relevant
from pathfinder.figures.searches.options import DEFAULTS
from pathfinder.formats.overrides import CONVENTION, STEERING, STOPPING, Overrides

from .capture.shots import Look
from .capture.takes import Take
from .tabs import NAMES, tab_class, tab_for


def warn_of_unused(scene: Scene, flags: Overrides, look: Look, takes: list[Take]) -> None:
    """Warn of whatever the one view that a capture shows does not read."""
    view, tab = tab_for(scene, look.view)
    code, shows_overlay = flags.algorithm_file, look.overlay in tab.overlays
    judged = {"algorithm", "heuristic"} if code and tab.judges_code else set()
    unread = {name for other in NAMES for name in tab_class(other).reads} - tab.reads - judged
    answers = {"step", "overlay", "tree", "range"}
    if not any(take.look.panels for take in takes):  # which would show the search's settings
        answers |= {"moves", "corners", "weight", *CONVENTION, *STOPPING} - {"blocked"}
        answers |= set(() if board_for(scene).prints_h else STEERING)
    rules: list[unused.Rule] = [
        (() if any(not take.is_film for take in takes) else ["step"], "without --screenshot"),
        (() if takes[-1].is_film else ["duration", "fps", "hold"], "without --record"),
        (unread if shows_overlay else {*unread, "overlay"}, f"on the {view} view"),
        (answers if look.blank else (), "with --blank"),
    ]
    if code and tab.shows_solution:
        choices = "weight", "ties", "goal_test", "reopen"
        rules.append((choices, f"on the steps that {code.name} takes"))
    options = DEFAULTS | scene.options | ({} if tab.shows_solution else {"algorithm": "astar"})
    unused.check(
        flags,
        [(scene, relevant(options | each)) for each in tab.searches(scene)],
        *rules,
        reads={"heuristic"} if judged or (shows_overlay and look.overlay == "truth") else (),
        others=dict(sorted(look.given().items())),
        remedy=unused.USE_ASTAR if tab.shows_solution else "",
    )
