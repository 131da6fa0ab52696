"""Lays out the dialog that asks what to export."""

from functools import partial

from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Space

from ..model.export import FIGURE_FORMATS, KEY_FORMATS, PARTS, Choices, ExportDialog
from ..model.notices import Notices
from ..ui.widgets import GAP, Ui
from .card import answer, answers, card

_HINTS = {
    "question": "The board with no search on it, for students to work on.",
    "answer": "The board as the search leaves it.",
    "key": "A table with a row for each step: what was taken, and what was waiting.",
    "page": "One file that plays in any browser, with nothing to install. It shows the answer.",
    ".pdf": "A document with real text, to print or to put in LaTeX.",
    ".svg": "A drawing that stays sharp at any size.",
    ".png": "An image made of pixels, which any program can open.",
    ".md": "A table in plain text, for a web page or for notes.",
    ".csv": "For a spreadsheet.",
    ".tex": "A table for a LaTeX document.",
    "coordinates": "Number the rows and columns, as the key names cells by them.",
    "costs": "Write each cost on its cell or edge.",
    "footnotes": "Write the rules under the question, and how to read it under the answer.",
    "tree": "Draw the search tree beside the board.",
    "keeps_step": "Show the search as far as it has got on screen, and not to its end.",
    "keeps_zoom": "Show the part of the board that is on screen, and not all of it.",
    "Export…": "Choose a folder and a name.",
}


def lay_out(ui: Ui, notices: Notices, dialog: ExportDialog) -> None:
    choices, ((verb, go_on),) = dialog.choices, dialog.answers.items()
    space = card(ui, dialog.title, 840, 410, answer(verb))
    ui.paragraph(Space(space.top(38, GAP)), dialog.text, "muted", BODY, 2)
    action = partial(notices.answer, go_on) if choices.parts else None
    answers(ui, space, {verb: action, "Cancel": notices.cancel}, _HINTS)

    left, right = space.rest.columns(2, 36)
    with ui.scrolling("Files", left) as files:
        _files(ui, choices, files)
    with ui.scrolling("In the figures", right) as figures:
        ui.heading(figures, "In the figures")
        for name, label in dialog.offers.items():
            change = partial(setattr, choices, name)
            ui.toggle(figures, label, getattr(choices, name), change, _HINTS[name])


def _files(ui: Ui, choices: Choices, space: Space) -> None:
    ui.heading(space, "Files")
    for part, label in PARTS.items():
        ui.toggle(space, label, part in choices.parts, partial(choices.include, part), _HINTS[part])
    space.top(GAP)
    for label, name, formats, is_used in (
        ("Figures", "figure_format", FIGURE_FORMATS, bool(choices.parts - {"key", "page"})),
        ("Key", "key_format", KEY_FORMATS, "key" in choices.parts),
    ):
        choose = partial(setattr, choices, name) if is_used else None
        row = ui.labelled(space, label, is_used)
        ui.segmented(row, label, formats, getattr(choices, name), choose, hints=_HINTS)
