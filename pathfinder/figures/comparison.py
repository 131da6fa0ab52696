"""Searches side by side: the room that each has, its title, and the verdict on its path."""

import math
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from ..query import USUAL
from ..wording import amount, counted, extra_cost
from .boards.board import Board, Switches
from .draw import glyphs
from .draw.glyphs import BOLD, SMALL
from .draw.painter import Painter
from .geometry import Rect, Space
from .searches import algorithms, conventions
from .searches.runs import Run

_ACROSS, _DOWN = 14, 8  # the gaps between panes


class Heading(NamedTuple):
    """The room that it takes, above a pane or to the left of it."""

    above: int
    left: int
    least: tuple[int, int]  # the size of a pane that it needs


TITLE = (Heading(26, 0, (200, 0)),)  # of a figure
CONTROLS = Heading(44, 0, (250, 0)), Heading(0, 190, (120, 136))


class Place(NamedTuple):
    pane: Rect
    heading: Rect


def arrange(
    rect: Rect, count: int, board: Board, switches: Switches, headings: tuple[Heading, ...],
    fill: bool = False,
) -> list[Place]:  # fmt: skip
    """Place the panes in the rows, columns and kind of heading that show the board largest.

    Panes are no larger than the whole board needs, unless they are to `fill` the room. The last row
    is completed, so there may be more than `count`.
    """

    def room(heading: Heading, columns: int) -> tuple[float, float]:
        width = (rect.width + _ACROSS) / columns - _ACROSS - heading.left
        return width, (rect.height + _DOWN) / math.ceil(count / columns) - _DOWN - heading.above

    def merit(way: tuple[Heading, int]) -> tuple[bool, float]:
        width, height = room(*way)
        has_room = width >= way[0].least[0] and height >= way[0].least[1]
        has_room |= way[0] in TITLE  # which can shrink
        return has_room, board.fit(max(width, 1), max(height, 1), switches)

    ways = [(heading, columns) for heading in headings for columns in range(1, count + 1)]
    heading, columns = best = max(ways, key=merit)
    rows, (width, height) = math.ceil(count / columns), room(*best)
    across, down = (width, height) if fill else board.size_at(merit(best)[1], switches)
    width = math.ceil(min(max(across, heading.least[0]), max(width, 1)))
    height = math.ceil(min(max(down, heading.least[1], 120), max(height, 1)))
    block = rect.middle(
        columns * (width + heading.left + _ACROSS) - _ACROSS,
        rows * (height + heading.above + _DOWN) - _DOWN,
    )
    places = []
    for row in block.rows(rows, _DOWN):
        for x, y, _, _ in row.columns(columns, _ACROSS):
            cell = Space(Rect(round(x), round(y), width + heading.left, height + heading.above))
            head = cell.left(heading.left) if heading.left else cell.top(heading.above)
            places.append(Place(cell.rest, head))
    return places


def titles(searches: Iterable[dict[str, Any]], heuristics: Mapping[Any, str]) -> list[str]:
    """Return titles that tell each search from its namesakes, and add what is unusual."""
    used, found = list(map(algorithms.relevant, searches)), []
    for options in used:
        words = [algorithms.label(options["algorithm"])]
        if options.get("weight", 1) != 1:
            words[0] += f" × {options['weight']:g}"
        if setting := algorithms.bound_of(options["algorithm"]):
            words.append(f"{setting} {options[setting]}")
        if algorithms.is_own_heuristic(heuristic := options.get("heuristic")):
            words.append(algorithms.own_label(heuristic))
        elif heuristic:
            words.append(heuristics.get(heuristic, heuristic))
        namesakes = [other for other in used if other["algorithm"] == options["algorithm"]]
        parts = vars(conventions.of(options))
        for others in (map(conventions.of, namesakes), [USUAL]):
            words += [
                conventions.in_brief(part, parts[part])
                for other in others
                for part in parts
                if parts[part] != getattr(other, part)
            ]
        found.append(", ".join(dict.fromkeys(words)))
    return found


def progress(run: Run, step: int) -> list[str]:
    """Return how far it has come, in fewer and fewer words."""
    step = min(step, run.result.expanded)
    bound = f"bound {amount(run.rounds.round_at(step).bound, 1)}" if run.rounds else ""
    counts = [f"{step:,} expanded", f"{step:,}"]
    return [f"{bound}  ·  {count}" for count in counts] + [bound] if bound else counts


def path_figures(run: Run) -> list[str]:
    result = run.result
    length = counted(result.steps, algorithms.part_of_path(result.algorithm))
    return [f"cost {amount(result.cost, 1)}", length] if len(result.path) else []


def verdict(run: Run, least: float, searches: Iterable[dict[str, Any]]) -> tuple[str, str]:
    """Return the verdict on a finished search, with the role of its colour."""
    result, extra = run.result, extra_cost(run.result.cost, least)
    role = {"cheapest": "good", "no path": "bad"}.get(extra, "warning")
    text = (
        "at its limit"
        if result.status == "limit"
        else extra + (" cost" if role == "warning" else "")
    )
    if result.status == "explored" or (result.found and least == math.inf):
        text, role = "done", "muted"
    elif role == "warning" and result.cost < least:  # only straight lines can be
        text, role = f"{extra[1:]} shorter", "good"
    elif role == "good" and any(algorithms.is_any_angle(e["algorithm"]) for e in searches):
        text = "best by grid moves"
    return "failed" if run.failure else text, role


def first_that_fits(texts: Iterable[str], room: float) -> str:
    return next((text for text in texts if glyphs.width(text, SMALL) <= room), "")


def paint_title(
    painter: Painter, rect: Rect, title: str, run: Run | None = None, step: int = 0
) -> None:
    """Paint the single line above a pane, with the run's progress if there is room."""
    row, width = Space(rect), glyphs.width(title, BOLD)
    if run and (text := first_that_fits(progress(run, step), rect.width - width - 6)):
        painter.text(text, row.right(glyphs.width(text, SMALL), 6), "muted", SMALL)
    painter.text(title, row.rest, font=BOLD if width <= row.rest.width else BOLD._replace(size=11))
