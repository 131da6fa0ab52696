"""The Search panel's pages of figures: the step, the classic five, a heuristic's report."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.classroom.programs import Program
from pathfinder.wording import amount, extra_cost, printable

from ...boards.board import Board
from ...draw.display_list import RIGHT
from ...draw.glyphs import BODY, CODE, SMALL, Font
from ...geometry import Rect, Space
from ...model import algorithms
from ...model.pseudocode import pseudocode
from ...ui.widgets import RADIUS, Ui
from .narration import narrate
from .state import SearchTab

_MOST_ROWS = 16
_LINE, _ROW = 17, 20


def _columns(ui: Ui, rect: Rect, texts: Sequence[str], width: float, role: str, font: Font) -> None:
    """A label on the left, then figures in columns on the right."""
    row = Space(rect)
    for text in reversed(texts[1:]):
        fitting = font if ui.width(text, font) < width - 4 else SMALL._replace(size=10)
        ui.painter.text(text, row.right(width), role, fitting, RIGHT)
    ui.painter.text(texts[0], row.rest, role, font)


def _pseudocode(ui: Ui, space: Space, code: dict[int, str], lit: int | None, board: Board) -> None:
    card = space.top(_LINE * len(code) + 8, 5)
    ui.painter.box(card, "card", RADIUS)
    for (role, line), place in zip(code.items(), card.inset(4).rows(len(code), 0), strict=True):
        if role == lit:
            ui.painter.box(place, "highlight", 4)
        colour = "text" if role == lit else "muted"
        ui.painter.text(algorithms.reworded(line, board), place.inset(6, 0), colour, CODE)


def _own_search(ui: Ui, search: SearchTab, space: Space) -> None:
    """In place of pseudocode: how it failed, or where the figures come from."""
    run, program = search.run, search.options["algorithm"]
    text, role, line = "It runs again whenever you save it.", "muted", ""
    if run and run.failure:
        text, role = run.failure, "bad"
        line = printable(program.line_blamed(text)) if isinstance(program, Program) else ""
    elif run:
        keeper = algorithms.label(run.bookkeeper)
        text = f"Your variables cannot be seen. These figures are those that {keeper} would have."
    lines = len(ui.lines(text, SMALL, space.rest.width - 20, 6)) + bool(line)
    card = space.top(_LINE * lines + 10, 5)
    ui.painter.box(card, "card", RADIUS)
    inner = Space(card.inset(10, 5))
    ui.paragraph(inner, text, role, most=6)
    ui.painter.text(line, inner.rest, font=CODE)
    hint = "Compare it with a built-in search, and find its first wrong step."
    ui.button(space.top(26, 5), "Check its steps", search.check_own, hint=hint)


def step(ui: Ui, search: SearchTab, space: Space) -> None:
    run, moment, board = search.run, search.moment, search.shared.document.board
    algorithm = run.result.algorithm if run else search.options["algorithm"]
    if algorithms.picks_another(algorithm):
        return
    narration = narrate(run, search.replay, board) if run else None
    if algorithms.is_own(algorithm):
        _own_search(ui, search, space)
    else:
        code = pseudocode(algorithm, algorithms.relevant(search.options))
        _pseudocode(ui, space, code, narration.line if narration else None, board)
    if not (moment and narration):
        ui.paragraph(space, algorithms.summary(algorithm))
        return
    ui.paragraph(Space(space.top(51)), narration.text, "text", most=3)
    _frontier(ui, search, moment, space)


def _frontier(ui: Ui, search: SearchTab, moment: pf.Moment, space: Space) -> None:
    board, is_asking = search.shared.document.board, search.shared.lesson.is_asking
    heading = ui.heading(space, "Waiting, by name" if is_asking else "Next in the frontier")
    _columns(ui, heading, ("", "g", "h", "f"), 48, "muted", SMALL)
    states = moment.upcoming(
        _MOST_ROWS if is_asking else min(max(int(space.rest.height // _ROW), 3), _MOST_ROWS)
    )
    if is_asking:  # their order would be the answer
        states.sort(key=lambda state: board.name(state.cell))
    # A node that is hovered elsewhere takes the last row, if it is further back than that.
    hovered: Any = ui.controls.node
    if states and board.contains(hovered) and all(state.cell != hovered for state in states):
        state = moment.cell(hovered)
        states[-1] = state if state.in_frontier else states[-1]
    for state in states:
        row = Space(space.top(_ROW))
        jump = partial(search.jump_to, state.cell)
        if ui.node_control(f"frontier {state.cell}", row.rest, state.cell, jump):
            ui.painter.box(row.rest.inset(-6, 0), "hover", 4)
        ui.painter.box(row.left(8, 7).middle(8, 8), "frontier", 1)
        figures = [amount(value, 1) for value in (state.g, state.h, state.f)]
        _columns(
            ui, row.rest, (board.name(state.cell), *figures), 48, "text", BODY._replace(size=13)
        )


def _short(value: float) -> str:
    return f"{value / 1e6:.1f}M" if 1e6 <= value < math.inf else amount(value, int(value < 1e4))


def table(ui: Ui, search: SearchTab, space: Space) -> None:
    nodes = f"{search.shared.document.board.noun}s"
    if not (promise := search.guarantee(algorithm=algorithms.USUAL)).applies:
        ui.paragraph(space, f"{promise.text}.", "bad")
        return
    _columns(ui, space.top(_ROW), ("", "cost", "extra", "steps", nodes), 58, "muted", SMALL)
    for algorithm, result in search.table.items():
        row, label = space.top(24), algorithms.label(algorithm)
        if ui.clickable(f"row: {label}", row, partial(search.play, algorithm=algorithm)):
            ui.painter.box(row.inset(-6, 0), "hover", 4)
        extra = extra_cost(result.cost, search.table_least).replace("cheapest", "0%")
        figures = _short(result.cost), extra, _short(result.steps), _short(result.expanded)
        role = "accent" if algorithm == search.options["algorithm"] else "text"
        _columns(ui, row, (label, *figures), 58, role, BODY._replace(size=13))
    space.top(6)
    ui.paragraph(
        space,
        f"Extra is cost above the cheapest; {nodes} are those expanded. Click a row to replay it.",
    )


def verdict(ui: Ui, report: pf.HeuristicReport, board: Board, space: Space) -> None:
    name = board.name
    if over := report.overestimate:
        h, distance = amount(over.h), amount(over.distance)
        text = f"Overestimates: at {name(over.cell)} h is {h}, and the truth is {distance}."
    elif jump := report.inconsistency:
        text = f"Admissible, but inconsistent from {name(jump.cell)} to {name(jump.neighbour)}."
    else:
        text = "Admissible and consistent."
    ui.paragraph(
        space,
        f"{text} On average h is {report.informedness:.0%} of the truth.",
        "good" if report.consistent else "bad",
    )
