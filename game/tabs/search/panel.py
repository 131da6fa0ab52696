"""The Search tab's side panel."""

from functools import partial
from typing import Any

from pathfinder.figures.draw.glyphs import BOLD, SMALL, TITLE
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms
from pathfinder.figures.searches.conventions import in_brief
from pathfinder.figures.searches.runs import Run
from pathfinder.frames import in_metres
from pathfinder.query import departures
from pathfinder.wording import amount, counted, duration

from ...shell import algorithm_rows, chrome, tools
from ...ui.widgets import Ui
from . import inspector, settings_pages
from .keys import DIGITS
from .state import SearchTab

_PAGES = {
    "step": inspector.step,
    "rules": settings_pages.rules,
    "unit": settings_pages.unit,
    "options": settings_pages.options,
    "all": inspector.table,
}
_OWN_FILE = "a file"  # in the menu, until the user has opened a search
_FIGURES = {
    "Expanded": "How many {0}s the search has taken from the frontier, to look at their "
    "neighbours. That is one in each step, and fewer is less work.",
    "Frontier": "How many {0}s have been found, and are waiting to be expanded.",
    "Path cost": "The costs of the path's moves, added up. It is known once the search ends.",
    "Bound": "This round goes no further than the bound. The next one has a higher bound.",
}
_PROMISE = "What this algorithm promises about its path, on this scene and with these settings."
_OUTCOME = (
    "The path's length, how its cost compares with the cheapest, and how long the search itself "
    "took. One ms is a thousandth of a second, so the replay is far slower."
)


def lay_out(ui: Ui, search: SearchTab, body: Rect) -> None:
    """Lay out the panel with every control, or with none for a presentation."""
    if search.shared.appearance.presenting:
        _presented(ui, search, body)
        return
    with ui.scrolling("Search panel", body, chrome.MARGIN) as space:
        choices(ui, search, space)
        _promise(ui, search, space)
        _figures(ui, search, space)
        chrome.page_tabs(ui, space, search)
        _PAGES[search.page](ui, search, space)


def _presented(ui: Ui, search: SearchTab, body: Rect) -> None:
    options = algorithms.relevant(search.options)
    rules = (in_brief(*part) for part in departures(options.get("convention")).items())
    with ui.scrolling("Search panel", body, chrome.MARGIN) as space:
        title = ", ".join([algorithms.label(options["algorithm"]), *rules])
        ui.paragraph(space, title, "text", TITLE)
        space.top(4)
        _promise(ui, search, space)
        _figures(ui, search, space)
        inspector.step(ui, search, space)


def choices(ui: Ui, search: SearchTab, space: Space) -> None:
    """Lay out what even a calm screen has: the algorithm, any bound of it, and the brush."""
    shared = search.shared
    _algorithm(ui, search, space)
    algorithm_rows.bound(ui, shared, space, search.options, shared.settings.change)
    if search.board.has_cells:
        tools.brush(ui, shared, space)


def _algorithm(ui: Ui, search: SearchTab, space: Space) -> None:
    chosen = search.options["algorithm"]
    labels, lines = algorithm_rows.menu(search.shared, chosen)
    if "algorithm" not in search.shared.settings.own:
        labels[_OWN_FILE] = "Your own…"
        lines[_OWN_FILE] = f"Open a Python file with your own search. {algorithms.NOT_A_SANDBOX}"
    for name in labels:
        if digit := "0" if algorithms.is_own(name) else DIGITS.get(name):
            lines[name] += f" Key {digit}."

    def choose(name: Any) -> None:
        search.play_own() if name == _OWN_FILE else search.choose(name)

    hint = f"The way of searching. {lines[chosen]}"
    place = ui.labelled(space, "Algorithm", hint=hint)
    ui.dropdown(place, "Algorithm", labels, chosen, choose, BOLD, hint=hint, lines=lines)


def _promise(ui: Ui, search: SearchTab, space: Space) -> None:
    promise = search.guarantee()
    if (quiz := search.shared.lesson.quiz).is_asking and quiz.choices:
        return  # it may be the answer
    role = "good" if promise.bound == 1 else "warning" if promise.applies else "bad"
    place = space.top(17 * len(ui.lines(promise.text, SMALL, space.rest.width, 3)))
    ui.explain("Promise", place, _PROMISE)
    ui.paragraph(Space(place), promise.text, role, most=3)
    if algorithms.is_own(search.options["algorithm"]):
        ui.paragraph(space, "Not a sandbox: it can do anything that you can")
    space.top(2)


def _figures(ui: Ui, search: SearchTab, space: Space) -> None:
    moment = search.moment
    result = search.run.result if search.run and search.replay.at_end else None
    cost = "–"
    if result and result.status != "explored":
        cost = amount(result.cost, 1) if len(result.path) else "no path"
    counts = (f"{moment.step:,}", f"{moment.frontier_size:,}") if moment else ("–", "–")
    noun = search.board.noun
    hints = {label: hint.format(noun) for label, hint in _FIGURES.items()}
    tiles = {"Expanded": counts[0], "Frontier": counts[1]}
    if search.run and search.run.rounds and moment and not result:
        chrome.tiles(ui, space, tiles | {"Bound": amount(moment.bound or 0, 1)}, hints)
        _rounds(ui, search, search.run, space.top(19, 5))
        return
    chrome.tiles(ui, space, tiles | {"Path cost": cost}, hints)
    parts, role = [], "muted"
    if result and len(result.path):
        parts = [] if result.found else [f"Closest {noun}"]
        parts += [
            counted(result.steps, algorithms.part_of_path(result.algorithm)),
            algorithms.against_least(result.algorithm, result.cost, search.solution.least),
        ]
        if (frame := in_metres(search.shared.document.scene.frame)) and search.run:
            parts[-2] = f"{search.run.path.lengths[-1] * frame.resolution:,.2f} m"
        role = "muted" if result.found else "warning"
    elif search.run and result and result.status != "explored":
        ui.paragraph(space, search.run.outcome, "bad", most=3)  # a reason may need the room
        return
    if search.run and (rounds := search.run.rounds) and role == "muted":
        parts.append(counted(len(rounds.restarts), "round"))
    if search.run and algorithms.picks_another(search.options["algorithm"]) and role == "muted":
        parts.append(f"by {algorithms.label(search.run.result.algorithm)}")
    if search.run and search.run.result.compiled and ui.live:
        is_full = len(parts) > 2 or algorithms.is_any_angle(search.run.result.algorithm)
        parts.append(("" if is_full else "searched in ") + _time(search.run.result.seconds))
    idle = (
        ""
        if search.shared.tasks.busy() or not search.guarantee().applies
        else ("Blank question. " if search.shared.settings.switches.blank else "")
        + "Press Space to search."
    )
    ui.explain("Outcome", place := space.top(19, 5), _OUTCOME if parts else "")
    ui.painter.text("  ·  ".join(filter(None, parts)) if search.run else idle, place, role, SMALL)


def _time(seconds: float) -> str:
    """Return a time without the sign for a microsecond, which few newcomers know."""
    return f"{amount(1e3 * seconds, 2)} ms" if seconds < 1e-3 else duration(seconds)


def _rounds(ui: Ui, search: SearchTab, run: Run, rect: Rect) -> None:
    """Show which round this is, and the ways to the end of the one before and of the next."""
    assert run.rounds
    row, step = Space(rect), search.replay.step
    now = run.rounds.round_at(step)
    ends = {"Next round": run.rounds.round_at(step + 1).last, "Previous round": now.before}
    for name, end in ends.items():
        place, seek = row.right(ui.width(name, SMALL), 12), partial(search.replay.seek, end)
        hovered = ui.clickable(name, place, seek, "Go to the last step of a round")
        ui.painter.text(name, place, "text" if hovered else "accent", SMALL)
    count = len(run.rounds.restarts)
    ui.painter.text(f"Round {now.number:,} of {count:,}", row.rest, "muted", SMALL)
