"""The Search tab's board for a problem: its tree, and beside it one state drawn large."""

from functools import partial
from typing import Any

from pathfinder.figures.boards.state_pictures import Posture
from pathfinder.figures.boards.states import StateBoard
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.glyphs import BODY, BOLD, SMALL
from pathfinder.figures.geometry import Node, Rect, Space
from pathfinder.figures.panes import paint_state_card, state_on_show
from pathfinder.wording import name_of

from ...model.trying import Try, played
from ...shell import state_pane
from ...ui.widgets import GAP, RADIUS, ROW, Ui
from .state import SearchTab

_MOST_BUTTONS = 12
_CLICKING = "Click a tile to slide it, or click where a move is from and then where it is to."


def _centred(ui: Ui, space: Space, text: str, role: str, font: Any = BODY, most: int = 3) -> None:
    for line in ui.lines(text, font, space.rest.width, most):
        ui.painter.text(line, space.top(font.size + 6), role, font, CENTRE)


def _shown(search: SearchTab, board: StateBoard, hovered: Node | None) -> tuple[Posture, str, str]:
    """Return the state to draw large, a title for it, and a remark."""
    run, replay = search.run, search.replay
    if hovered is not None:
        return Posture(hovered), "Under the pointer", ""
    if run and run.result.found and replay.whole_for:
        posture, move = played(run.result.path, replay.whole_for)
        action = f": {name_of(run.result.actions[move - 1])}" if move else ""
        return posture, "The solution", f"Move {move:,} of {run.result.steps:,}{action}"
    state, title = state_on_show(run, replay.step, board.start)
    return Posture(state), title, ""


def lay_out_large(
    ui: Ui, search: SearchTab, rect: Rect, hovered: Node | None, has_controls: bool
) -> Rect:
    """Lay out the large state and its buttons, and return the part that a figure should keep."""
    board = search.board
    assert isinstance(board, StateBoard)
    ui.painter.fill(rect, "panel")
    space = Space(rect.inset(12))
    if has_controls:
        _buttons(ui, search, space)
    posture, title, remark = _shown(search, board, hovered)
    place = paint_state_card(ui.painter, space, board.picture, posture, title)
    _centred(ui, space, remark, "text", most=2)
    return rect._replace(height=place.bottom + 12 - rect.y)


def _buttons(ui: Ui, search: SearchTab, space: Space) -> None:
    edits, run = search.shared.editor.puzzles, search.run
    buttons = []
    if edits.puzzle:
        buttons.append(("Set by hand", search.set_by_hand, "Arrange the start yourself, in Edit."))
        buttons.append(("Shuffle", search.shuffle, f"Start {edits.moves} random moves away."))
    if search.can_be_tried:
        buttons.append(
            ("Try it yourself", search.try_it, "Solve it, and see how near the best you come.")
        )
    if run and run.result.steps and search.replay.at_end:
        buttons.append(
            ("Play the solution", search.replay.play_path_again, "Watch its moves again.")
        )
    for label, action, hint in buttons:
        ui.button(space.bottom(ROW, GAP), label, action, hint=hint)


def lay_out_try(ui: Ui, search: SearchTab, trying: Try, rect: Rect) -> None:
    board = search.board
    assert isinstance(board, StateBoard)
    ui.painter.fill(rect, "panel")
    space, moves = Space(rect.inset(16)), trying.moves[:_MOST_BUTTONS]
    undo, again, stop = space.bottom(ROW, 12).middle(min(space.rest.width, 420), ROW).columns(3)
    can_undo = trying.can_undo
    ui.button(
        undo, "Take back", trying.undo if can_undo else None, hint="Take back your last move."
    )
    ui.button(
        again, "Start again", search.try_it if can_undo else None, hint="Go back to the start."
    )
    ui.button(
        stop, "Watch the search", search.play, hint="Leave your try, and see the search's way."
    )
    rows = space.bottom(2 * ROW + GAP, 8).rows(2)
    for row, some in zip(rows, (moves[:6], moves[6:]), strict=True):
        places = row.middle(min(row.width, 128 * len(some)), ROW).columns(len(some)) if some else []
        for place, move in zip(places, some, strict=True):
            label, make = name_of(move[2]), partial(trying.make, move)
            ui.button(place, label, make, name=f"Move: {label}", hint="Make this move.")
    words = Space(space.top(52))
    role = "good" if trying.is_solved else "text"
    _centred(ui, words, trying.verdict(search.least_for_try), role, BOLD._replace(size=17), 1)
    _centred(ui, words, search.aim, "muted", SMALL, 1)
    place = state_pane.lay_out(
        ui, space.rest, board.picture, trying.posture, trying.click, _CLICKING
    )
    if trying.is_solved:
        ui.painter.box(place.inset(-8), "good", 2 * RADIUS, stroke=3)
