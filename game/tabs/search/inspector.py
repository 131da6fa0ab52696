"""The Search panel's pages of figures: the step, the classic five, a heuristic's report."""

import math
from collections.abc import Mapping
from functools import partial

import pathfinder as pf
from pathfinder.classroom.programs import Program
from pathfinder.figures.boards.board import Board
from pathfinder.figures.draw.glyphs import BOLD, CODE, SMALL
from pathfinder.figures.geometry import Rect, Space
from pathfinder.figures.searches import algorithms
from pathfinder.figures.searches.narration import narrate
from pathfinder.figures.searches.pseudocode import LOOP, TAKE, pseudocode
from pathfinder.wording import amount, extra_cost, printable

from ...stage.replay import Replay
from ...ui.widgets import RADIUS, Ui
from . import columns, distances, frontier
from .state import SearchTab

_SECONDS_A_LINE = 0.18
_LINE, _ROW, _SENTENCE = 16, 18, 50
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


def own_search(ui: Ui, search: SearchTab, space: Space) -> None:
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
    run, board = search.run, search.board
    algorithm = run.result.algorithm if run else search.options["algorithm"]
    if algorithms.picks_another(algorithm):
        ui.paragraph(space, algorithms.summary(algorithm))
        return
    narration = narrate(run, search.replay.step, board) if run else None
    options = algorithms.relevant(search.options)
    letters = algorithms.letters(run.algorithm if run else algorithm, options.get("weight", 1))
    code = {} if algorithms.is_own(algorithm) else pseudocode(algorithm, options)
    spare = space.rest.height - _LINE * (len(code) + len(letters)) - _SENTENCE - 9
    if not code:
        own_search(ui, search, space)
    elif spare >= frontier.least_height(search):  # what a question or a table needs comes first
        lit = lit_line(code, narration.line, search.replay) if narration else None
        _pseudocode(ui, space, code, lit, board)
    if not narration:
        ui.paragraph(space, algorithms.summary(algorithm), "text")
        space.top(4)
        _explain_letters(ui, space, letters)
        return
    ui.paragraph(Space(space.top(_SENTENCE)), narration.text, "text", most=3)
    memory(ui, search, space)


def memory(ui: Ui, search: SearchTab, space: Space) -> None:
    """Lay out what the search holds at this step: its frontier, or its table."""
    if not ((run := search.run) and (moment := search.moment)):
        return
    if distances.are_shown(search, run):
        distances.lay_out(ui, search, run, moment, space)
    else:
        letters = algorithms.letters(run.algorithm, search.options["weight"])
        if run.choice.takes in ("oldest", "newest") and search.is_calm:
            letters = {}  # no number decides their order
        _explain_letters(ui, space, letters)
        frontier.lay_out(ui, search, run, moment, space, letters)


def _explain_letters(ui: Ui, space: Space, letters: Mapping[str, str]) -> None:
    """Paint a line for each letter. Where room is short, a short meaning shares the line before."""
    row, is_roomy = Space(Rect(0, 0, 0, 0)), space.rest.height > 240
    for letter, meaning in letters.items():
        width = ui.width(text := f"is {meaning}", SMALL)
        if is_roomy or width + 11 > row.rest.width:
            row = Space(space.top(_LINE, 2 * is_roomy))
        ui.painter.text(letter, row.left(11), "accent", BOLD._replace(size=13))
        ui.painter.text(text, row.left(width, 12), "muted", SMALL)
    space.top(6 * is_roomy)


def _short(value: float) -> str:
    return f"{value / 1e6:.1f}M" if 1e6 <= value < math.inf else amount(value, int(value < 1e4))


def table(ui: Ui, search: SearchTab, space: Space) -> None:
    if not (promise := search.guarantee(algorithm=algorithms.USUAL)).applies:
        ui.paragraph(space, f"{promise.text}.", "bad")
        return
    columns.heads(ui, space.top(_ROW), _RESULTS, 58)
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
        columns.row(ui, row, (label, *figures), 58, role)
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
