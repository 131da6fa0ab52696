"""The Search panel's pages of figures: the step, the classic five, a heuristic's report."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.classroom.programs import Program
from pathfinder.figures.boards.board import Board
from pathfinder.figures.draw.display_list import RIGHT
from pathfinder.figures.draw.glyphs import BODY, BOLD, CODE, SMALL, Font
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms
from pathfinder.figures.searches.narration import narrate
from pathfinder.figures.searches.pseudocode import LOOP, TAKE, pseudocode
from pathfinder.wording import amount, extra_cost, name_of, printable

from ...stage.replay import Replay
from ...ui.widgets import RADIUS, Ui
from . import survey
from .state import SearchTab

_MOST_ROWS = 10
_SECONDS_A_LINE = 0.18
_LINE, _ROW = 16, 18
_SHORTEST_TABLE = 24 + 4 * _ROW  # a heading and four rows
_CODE_HINT = (
    "The algorithm, in outline. The lit line is the one that this step has reached. "
    "The frontier holds whatever has been found and is waiting for its turn."
)
_VERDICT_HINT = (
    "h is admissible if it is never above the true cost, and consistent if no move lowers it by "
    "more than that move costs. The truth is measured to the goal itself, with nothing blocked."
)
_RESULTS = {
    "cost": "What the path costs, from the start to the goal.",
    "extra": "How much more the path costs than a cheapest one.",
    "moves": "How many moves the path has, whatever each costs.",
    "expanded": "How many steps the search took. Fewer is less work.",
}


def _columns(ui: Ui, rect: Rect, texts: Sequence[str], width: float, role: str, font: Font) -> None:
    """Paint a label on the left, then figures in columns on the right."""
    row = Space(rect)
    for text in reversed(texts[1:]):
        fitting = font if ui.width(text, font) < width - 4 else SMALL._replace(size=10)
        ui.painter.text(text, row.right(width), role, fitting, RIGHT)
    ui.painter.text(texts[0], row.rest, role, font)


def _column_heads(ui: Ui, rect: Rect, hints: Mapping[str, str], width: float) -> None:
    row = Space(rect)
    for head, hint in reversed(list(hints.items())):
        ui.explain(f"Column: {head}", place := row.right(width), hint)
        ui.painter.text(head, place, "muted", SMALL, RIGHT)


def _pseudocode(ui: Ui, space: Space, code: dict[int, str], lit: int | None, board: Board) -> None:
    card = space.top(_LINE * len(code) + 6, 3)
    ui.explain("Pseudocode", card, _CODE_HINT)
    ui.painter.box(card, "card", RADIUS)
    for (role, line), place in zip(code.items(), card.inset(4, 3).rows(len(code), 0), strict=True):
        if role == lit:
            ui.painter.box(place, "highlight", 4)
        colour = "text" if role == lit else "muted"
        ui.painter.text(algorithms.reworded(line, board), place.inset(6, 0), colour, CODE)


def lit_line(code: dict[int, str], last: int, replay: Replay) -> int:
    """Return the line to light. After one step forwards, it sweeps down to the step's last."""
    if not replay.step or replay.direction:
        return TAKE if replay.step else LOOP
    lines = [*code, LOOP][1:]
    swept = int(replay.still_for / _SECONDS_A_LINE) if replay.stepped else len(lines)
    return lines[min(swept, lines.index(last) if last in lines else 0)]


def _own_search(ui: Ui, search: SearchTab, space: Space) -> None:
    """Say how a user's search failed, or where the figures come from, in place of pseudocode."""
    run, program = search.run, search.options["algorithm"]
    text, role, line = "It runs again whenever you save it.", "muted", ""
    if run and run.failure:
        text, role = run.failure, "bad"
        line = printable(program.line_blamed(text)) if isinstance(program, Program) else ""
    elif run:
        keeper = algorithms.label(run.algorithm)
        text = f"Your variables cannot be seen. These figures are those that {keeper} would have."
    lines = len(ui.lines(text, SMALL, space.rest.width - 20, 6)) + bool(line)
    card = space.top(17 * lines + 10, 5)
    ui.painter.box(card, "card", RADIUS)
    inner = Space(card.inset(10, 5))
    ui.paragraph(inner, text, role, most=6)
    ui.painter.text(line, inner.rest, font=CODE)
    hint = "Compare it with a built-in search, and find its first wrong step."
    ui.button(space.top(26, 5), "Check its steps", search.check_own, hint=hint)


def step(ui: Ui, search: SearchTab, space: Space) -> None:
    run, moment, board = search.run, search.moment, search.board
    algorithm = run.result.algorithm if run else search.options["algorithm"]
    if algorithms.picks_another(algorithm):
        ui.paragraph(space, algorithms.summary(algorithm))
        return
    narration = narrate(run, search.replay.step, board) if run else None
    options = algorithms.relevant(search.options)
    if algorithms.is_own(algorithm):
        _own_search(ui, search, space)
    else:
        code = pseudocode(algorithm, options)
        _pseudocode(
            ui,
            space,
            code,
            lit_line(code, narration.line, search.replay) if narration else None,
            board,
        )
    letters = algorithms.letters(run.algorithm if run else algorithm, options.get("weight", 1))
    if not (moment and narration):
        ui.paragraph(space, algorithms.summary(algorithm), "text")
        space.top(4)
        _explain(ui, space, letters)
        return
    ui.paragraph(Space(space.top(50)), narration.text, "text", most=3)
    if run and run.result.status == "explored" and search.replay.at_end:
        survey.findings(ui, run, board, space)
        return
    _explain(ui, space, letters)
    _frontier(ui, search, moment, space, letters)


def _explain(ui: Ui, space: Space, letters: Mapping[str, str]) -> None:
    """Paint a line for each letter. Where room is short, a short meaning shares the line before."""
    row, is_roomy = Space(Rect(0, 0, 0, 0)), space.rest.height > 180
    for letter, meaning in letters.items():
        width = ui.width(text := f"is {meaning}", SMALL)
        if is_roomy or width + 11 > row.rest.width:
            row = Space(space.top(16, 2 * is_roomy))
        ui.painter.text(letter, row.left(11), "accent", BOLD._replace(size=13))
        ui.painter.text(text, row.left(width, 12), "muted", SMALL)
    space.top(min(max(space.rest.height - _SHORTEST_TABLE, 0), 8))


def _frontier(
    ui: Ui, search: SearchTab, moment: pf.Moment, space: Space, letters: Mapping[str, str]
) -> None:
    board, is_asking = search.board, search.shared.lesson.is_asking
    hint = f"The {board.noun}s that have been found, and are waiting to be expanded."
    heading = ui.heading(space, "Waiting, by name" if is_asking else "Next in the frontier", hint)
    _column_heads(ui, heading, {one: f"{one} is {what}." for one, what in letters.items()}, 48)
    room = min(max(int(space.rest.height // _ROW), 1), _MOST_ROWS)
    states = moment.upcoming(2 * _MOST_ROWS if is_asking else room)
    if is_asking:  # their order would be the answer
        states = sorted(states, key=lambda state: board.name(state.cell))[:room]
    hint = "Click to give this as your answer." if is_asking else "Click to go to its step."
    # A node that is hovered elsewhere takes the last row, if it is further back than that.
    hovered: Any = ui.controls.node
    if states and board.contains(hovered) and all(state.cell != hovered for state in states):
        state = moment.cell(hovered)
        states[-1] = state if state.in_frontier else states[-1]
    for state in states:
        row = Space(space.top(_ROW))
        jump = partial(search.jump_to, state.cell)
        if ui.node_control(f"frontier {name_of(state.cell)}", row.rest, state.cell, jump, hint):
            ui.painter.box(row.rest.inset(-6, 0), "hover", 4)
        ui.painter.box(row.left(8, 7).middle(8, 8), "frontier", 1)
        figures = [amount(getattr(state, letter), 1) for letter in letters]
        _columns(
            ui, row.rest, (board.name(state.cell), *figures), 48, "text", BODY._replace(size=13)
        )


def _short(value: float) -> str:
    return f"{value / 1e6:.1f}M" if 1e6 <= value < math.inf else amount(value, int(value < 1e4))


def table(ui: Ui, search: SearchTab, space: Space) -> None:
    if not (promise := search.guarantee(algorithm=algorithms.USUAL)).applies:
        ui.paragraph(space, f"{promise.text}.", "bad")
        return
    _column_heads(ui, space.top(_ROW), _RESULTS, 58)
    for algorithm, result in search.table.items():
        row, label = space.top(24), algorithms.label(algorithm)
        play, hint = partial(search.play, algorithm=algorithm), algorithms.summary(algorithm)
        if ui.clickable(f"row: {label}", row, play, hint):
            ui.painter.box(row.inset(-6, 0), "hover", 4)
        is_known = search.table_least < math.inf or not result.found
        extra = (
            extra_cost(result.cost, search.table_least).replace("cheapest", "0%")
            if is_known
            else "?"
        )
        figures = _short(result.cost), extra, _short(result.steps), _short(result.expanded)
        role = "accent" if algorithm == search.options["algorithm"] else "text"
        _columns(ui, row, (label, *figures), 58, role, BODY._replace(size=13))
    space.top(6)
    ui.paragraph(space, "Extra is the cost above the cheapest. Click a row to replay it.")


def verdict(ui: Ui, report: pf.HeuristicReport, board: Board, space: Space) -> None:
    name, above = board.name, space.rest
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
    ui.explain("Verdict on h", above._replace(height=space.rest.y - above.y), _VERDICT_HINT)
