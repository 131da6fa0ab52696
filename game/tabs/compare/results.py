"""What Compare says of each search: in the heading of its pane, and on the scoreboard."""

from collections.abc import Callable
from functools import partial

from pathfinder.figures.comparison import (
    first_that_fits,
    paint_title,
    path_figures,
    progress,
    verdict,
)
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.glyphs import BOLD, SMALL
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms
from pathfinder.figures.searches.runs import Run

from ...shell import algorithm_rows
from ...ui.widgets import GAP, RADIUS, Ui
from .state import FEWEST, CompareTab

_TALLEST_ROWS = 60  # points; a heading with more room than this stands beside its pane
_BARS = {
    "expanded": ("accent", "The work that each search has done so far. Shorter is better."),
    "path cost": ("path", "What each path costs, once it is found. Shorter is better."),
}
_FIGURES = "The steps that this search has taken, and then its path's cost and length."
_VERDICT = "How the cost of its path compares with that of a cheapest path."


def heading(ui: Ui, race: CompareTab, rect: Rect, index: int, words: str) -> None:
    """Lay out a search's result, and its controls except in a presentation."""
    if is_column := rect.height > _TALLEST_ROWS:
        ui.painter.box(rect, "panel")  # which joins it to its own board
    room = Space(rect.inset(8 * is_column))
    row, run, tag = Space(room.top(24, 4 * is_column)), race.runs[index], f": {index + 1}"
    details = words if race.shared.appearance.presenting else _controls(ui, race, row, index, words)
    is_short = ui.width(details, BOLD) <= row.rest.width
    if details:
        place = room.top(20) if is_column and not is_short else row.rest
        ui.explain(f"Details{tag}", place, f"This search is {words}.")
        paint_title(ui.painter, place, details)
    if run and is_column:
        ui.explain(f"Figures{tag}", room.rest._replace(height=54), _FIGURES)
        for text in [progress(run, race.replay.step)[0], *_path_figures(race, run)]:
            ui.painter.text(text, room.top(18), "muted", SMALL)
        _paint_verdict(ui, race, Space(room.top(18)).left, run, tag)
    elif run:
        _paint_verdict(ui, race, room.right, run, tag)
        texts = progress(run, race.replay.step)
        if figures := _path_figures(race, run):
            parts = [f"{run.result.expanded:,} expanded", *figures]
            texts = ["  ·  ".join(parts), "  ·  ".join(parts[:2]), *texts]
        ui.explain(f"Figures{tag}", room.rest, f"{texts[0]}. {_FIGURES}")
        ui.painter.text(first_that_fits(texts, room.rest.width), room.rest, "muted", SMALL)


def _controls(ui: Ui, race: CompareTab, row: Space, index: int, words: str) -> str:
    """Lay out a search's controls, and return the words of its title that they leave unsaid."""
    algorithm, tag = race.entrants[index]["algorithm"], f": {index + 1}"
    labels, lines = algorithm_rows.menu(race.shared, algorithm)
    if len(race.entrants) > FEWEST:
        cross, remove = row.right(16), partial(race.remove, index)
        hovered = ui.clickable(f"Remove{tag}", cross, remove, "Remove this search")
        ui.painter.text("×", cross, "text" if hovered else "muted", BOLD, CENTRE)
    if algorithms.follows(algorithm) or algorithms.takes_heuristic(algorithm):
        place, hint = row.right(ui.width("Settings", SMALL) + 8), "Change how this one searches."
        hovered = ui.clickable(f"Settings{tag}", place, partial(race.unfold, index), hint)
        if on := race.unfolded == index:
            ui.painter.box(place, "accent", RADIUS)
        role = "on_accent" if on else "text" if hovered else "accent"
        ui.painter.text("Settings", place, role, SMALL, CENTRE)
    place = row.left(min(ui.width(labels[algorithm], BOLD) + 31, row.rest.width), GAP)
    ui.dropdown(
        place, f"Algorithm{tag}", labels, algorithm, partial(race.choose, index), BOLD,
        hint=f"{algorithms.summary(algorithm)} Click to choose another algorithm.", lines=lines,
    )  # fmt: skip
    return words.removeprefix(labels[algorithm]).lstrip(", ")


def _path_figures(race: CompareTab, run: Run) -> list[str]:
    return path_figures(run) if race.replay.step >= run.result.expanded else []


def _paint_verdict(
    ui: Ui, race: CompareTab, take: Callable[[float, float], Rect], run: Run, tag: str
) -> None:
    """Paint the verdict, in room that `take` hands out."""
    if race.replay.step >= run.result.expanded and race.least is not None:
        text, role = verdict(run, race.least, race.entrants)
        ui.explain(f"Verdict{tag}", place := take(ui.width(text, SMALL), GAP), _VERDICT)
        ui.painter.text(text, place, role, SMALL)


def obstacle(ui: Ui, race: CompareTab, pane: Rect, index: int) -> None:
    """Paint over its board why a search cannot run, if it cannot."""
    run, promise = race.runs[index], race.shared.settings.guarantee(**race.options(index))
    why = run.outcome if run and run.result.status == "blocked" else ""
    if why := why or ("" if promise.applies else promise.text):
        width = min(pane.width - 16, 320)
        card = pane.middle(width, 17 * len(ui.lines(f"{why}.", SMALL, width - 20)) + 14)
        ui.floating(card, "bad")
        ui.paragraph(Space(card.inset(10, 7)), f"{why}.", "text")


def scoreboard(ui: Ui, race: CompareTab, rect: Rect) -> None:
    """Paint bars for the work and the cost of each search, in a place that no pane has taken."""
    ui.painter.box(rect, "panel", 8)
    space, step = Space(rect.inset(12, 8)), race.replay.step
    pitch = min(space.rest.height / (len(race.runs) + 1), 34)
    space = Space(space.rest.middle(space.rest.width, pitch * (len(race.runs) + 1)))
    results = [run.result if run else None for run in race.runs]
    costliest = max((one.cost for one in results if one and len(one.path)), default=0) or 1
    head = Space(space.top(pitch))
    head.left(name_width := max(0.3 * head.rest.width, 70))
    for place, (label, (_, hint)) in zip(head.rest.columns(2, 10), _BARS.items(), strict=True):
        ui.explain(f"Column: {label}", place._replace(height=space.rest.bottom - place.y), hint)
        ui.painter.text(label, place, "muted", SMALL)
    for words, result in zip(race.titles(), results, strict=True):
        row, shares = Space(space.top(pitch)), [0.0, 0.0]
        name = words if ui.width(words, SMALL) < name_width else words.split(", ")[0]
        ui.painter.text(name, row.left(name_width), font=SMALL)
        if result:
            is_known = step >= result.expanded and len(result.path)
            shares[0] = min(step, result.expanded) / max(race.replay.total, 1)
            shares[1] = result.cost / costliest if is_known else 0
        for place, share, (role, _) in zip(
            row.rest.columns(2, 10), shares, _BARS.values(), strict=True
        ):
            ui.painter.box(bar := place.middle(place.width, 8), "card", 4)
            if share:
                ui.painter.box(bar._replace(width=max(bar.width * share, 8)), role, 4)
