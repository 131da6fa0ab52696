"""Lays out the dialog that asks what to export."""

from functools import partial

from ..draw.glyphs import BODY, TITLE
from ..geometry import Rect, Space
from ..model.dialogs import nothing
from ..model.export import FIGURE_FORMATS, KEY_FORMATS, PARTS, ExportDialog
from ..model.notices import Notices
from ..ui.widgets import GAP, Ui


def lay_out(ui: Ui, notices: Notices, dialog: ExportDialog, screen: Rect) -> None:
    choices = dialog.choices
    ui.cover("outside the dialog", screen)
    ui.painter.box(screen, "scrim")
    ui.floating(card := screen.middle(780, 370))
    space = Space(card.inset(22))
    ui.painter.text(dialog.title, space.top(24, 8), font=TITLE)
    ui.paragraph(Space(space.top(38, GAP)), dialog.text, "muted", BODY, 2)
    foot = Space(space.bottom(32))
    ui.button(foot.right(84, 8), "Cancel", partial(notices.answer, nothing), name="answer: Cancel")
    for label, action in dialog.answers.items():
        go_on = partial(notices.answer, action) if choices.parts else None
        ui.button(foot.right(96, 8), label, go_on, on=bool(go_on), name=f"answer: {label}")

    files, figures = map(Space, space.rest.columns(2, 36))
    ui.heading(files, "Files")
    for part, label in PARTS.items():
        ui.toggle(files, label, part in choices.parts, partial(choices.include, part))
    files.top(GAP)
    for label, name, formats, is_used in (
        ("Figures", "figure_format", FIGURE_FORMATS, bool(choices.parts - {"key"})),
        ("Key", "key_format", KEY_FORMATS, "key" in choices.parts),
    ):
        choose = partial(setattr, choices, name) if is_used else None
        row = ui.labelled(files, label, is_used)
        ui.segmented(row, label, formats, getattr(choices, name), choose)
    ui.heading(figures, "In the figures")
    for name, label in dialog.offers.items():
        ui.toggle(figures, label, getattr(choices, name), partial(setattr, choices, name))
