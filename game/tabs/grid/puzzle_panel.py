"""The Edit tab for a puzzle: its start, to be set by hand, and its kind and size."""

from functools import partial
from typing import Any

from pathfinder.figures.boards.state_pictures import Posture
from pathfinder.figures.boards.states import StateBoard
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.geometry import Rect, Space
from pathfinder.puzzles.base import Puzzle

from ...model.dialogs import Prompt, TextField
from ...model.puzzle_edits import new_puzzle
from ...shell import rows, state_pane
from ...ui.widgets import GAP, ROW, Range, Ui
from .state import GridTab

_KINDS = {
    "sliding": ("Tiles", "Tiles that slide into a blank."),
    "hanoi": ("Hanoi", "A tower of discs, to be moved to another peg."),
    "jugs": ("Jugs", "Jugs of water, to measure an amount with."),
}
_ADVICE = {
    "sliding": "Click two tiles to swap them.",
    "hanoi": "Click a peg, and then the peg to move its top disc to.",
    "jugs": "Click a jug to put more in it, or to empty a full one.",
}
_TYPED = {
    "capacities": "How much each jug holds.",
    "start": "The first state.",
    "goal": "What is to be reached.",
}


def board(ui: Ui, tab: GridTab, rect: Rect) -> None:
    shown, puzzle = tab.shared.document.board, tab.shared.editor.puzzles.puzzle
    assert isinstance(shown, StateBoard)
    ui.painter.fill(rect, "ground")
    space = Space(rect.inset(24))
    advice = (
        _ADVICE[puzzle.kind] if puzzle else "This problem is Python. Edit its file, and save it."
    )
    ui.painter.text(advice, space.top(22, 10), "muted", align=CENTRE)
    warning = (
        puzzle and puzzle.why_unsolvable and "This cannot be solved. Swap any two numbered tiles."
    )
    ui.painter.text(warning or "", space.bottom(22, 10), "warning", align=CENTRE)
    posture, click = Posture(shown.start, picked=tab.picked), tab.click_part if puzzle else None
    state_pane.lay_out(ui, space.rest, shown.picture, posture, click, advice)


def settings(ui: Ui, tab: GridTab, puzzle: Puzzle, space: Space) -> None:
    edits, slider = tab.shared.editor.puzzles, partial(rows.labelled_slider, ui, tab.shared, space)
    place = ui.labelled(space, "Puzzle", hint="The kind of puzzle.")
    rows.choice(ui, place, "Puzzle", _KINDS, puzzle.kind, tab.choose_puzzle)
    for label, (value, span, hint, make) in _sizes(puzzle).items():
        slider(
            label, value, span, partial(lambda make, size: edits.replace(make(size)), make), hint
        )
    for name, hint in _TYPED.items():
        if hasattr(puzzle, name):
            place, ask = ui.labelled(space, name.capitalize(), hint=hint), partial(_ask, tab, name)
            ui.value(
                place, f"Puzzle {name}", edits.written(name), ask, hint=f"{hint} Click to type it."
            )
    hint = "How many random moves a shuffle makes."
    span = Range(1, 200, logarithmic=True)
    slider("Moves", edits.moves, span, partial(setattr, edits, "moves"), hint)
    ui.button(space.top(ROW, GAP), "Shuffle", edits.shuffle, hint="Choose another start at random.")


def _sizes(puzzle: Any) -> dict[str, tuple[int, Range, str, Any]]:
    def tiles(width: int, height: int) -> Puzzle:
        return new_puzzle(start=[*range(1, width * height), 0], width=width)

    if puzzle.kind == "sliding":
        width, height = puzzle.width, puzzle.height
        return {
            "Width": (width, Range(2, 6), "The tiles in a row.", lambda n: tiles(n, height)),
            "Height": (height, Range(2, 6), "The rows.", lambda n: tiles(width, n)),
        }
    if puzzle.kind == "hanoi":
        tower = partial(new_puzzle, "hanoi", discs=puzzle.discs, pegs=puzzle.pegs)
        return {
            "Discs": (puzzle.discs, Range(1, 10), "The tower's discs.", lambda n: tower(discs=n)),
            "Pegs": (puzzle.pegs, Range(3, 6), "The pegs for them.", lambda n: tower(pegs=n)),
        }
    return {}


def _ask(tab: GridTab, name: str) -> None:
    edits = tab.shared.editor.puzzles
    entry = TextField(edits.written(name))
    tab.shared.notices.dialog = Prompt(f"The puzzle's {name}", entry, partial(edits.retype, name))
