"""The Search panel as a new user sees it: two choices, one sentence, and the frontier."""

import math

from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms
from pathfinder.figures.searches.narration import narrate
from pathfinder.figures.searches.runs import Run
from pathfinder.wording import amount, counted

from ...shell import chrome
from ...ui.widgets import Ui
from . import inspector, panel, settings_pages
from .state import SearchTab

_READABLE = 2  # steps a second; at more, a sentence for each step could not be read
_LINES = 4


def lay_out(ui: Ui, search: SearchTab, body: Rect) -> None:
    lesson, room = search.shared.lesson, Space(body)
    if lesson.is_welcome:
        words = search.shared.document.scene.description
        height = 19 * len(ui.lines(words, BODY, body.width - 2 * chrome.MARGIN))
        ui.paragraph(Space(room.bottom(height + 8).inset(chrome.MARGIN, 0)), words, font=BODY)
    with ui.scrolling("Search panel", room.rest, chrome.MARGIN) as space:
        panel.choices(ui, search, space)
        if lesson.is_experiment:
            settings_pages.heuristic(ui, search, space)
        text, role = sentence(search)
        ui.paragraph(Space(space.top(19 * _LINES + 8).inset(0, 4)), text, role, BODY, _LINES)
        if algorithms.is_own(search.options["algorithm"]):
            inspector.own_search(ui, search, space)
        if search.show_truth and search.truth:
            inspector.verdict(ui, search.truth.report, search.board, space)
            space.top(8)
        inspector.memory(ui, search, space)


def sentence(search: SearchTab) -> tuple[str, str]:
    """Return what is happening, and the role of its colour."""
    run, replay, algorithm = search.run, search.replay, search.options["algorithm"]
    if not (promise := search.guarantee()).applies:
        return f"{promise.text}.", "bad"
    if not run:
        is_busy = search.shared.tasks.busy("search")
        return ("Searching…" if is_busy else "Press the round Play button to search."), "text"
    if replay.at_end:
        return _outcome(search, run)
    if replay.direction and replay.speed > _READABLE:
        return algorithms.summary(algorithm), "text"
    return narrate(run, replay.step, search.board).text, "text"


def _outcome(search: SearchTab, run: Run) -> tuple[str, str]:
    result, board = run.result, search.board
    work = f"{algorithms.label(result.algorithm)} took {counted(result.expanded, 'step')}"
    if result.status == "explored":
        return f"{work}, and has been everywhere that it can go.", "text"
    if not result.found:
        return f"{work}. {algorithms.reworded(run.outcome, board)}.", "warning"
    length = counted(result.steps, algorithms.part_of_path(result.algorithm))
    text = f"{work} to find a path of {length}, which costs {amount(result.cost)}."
    least = search.solution.least
    if not math.isfinite(least) or algorithms.is_any_angle(result.algorithm):
        return text, "text"
    if math.isclose(result.cost, least):
        return f"{text} None is cheaper.", "text"
    return f"{text} The cheapest costs {amount(least)}.", "warning"
