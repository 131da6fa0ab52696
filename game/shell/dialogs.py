"""Lays out whichever dialog is open, and takes the keys that edit its text."""

from functools import partial

from arcade import key

from ..draw.glyphs import BODY, BOLD, SMALL, TITLE
from ..geometry import Rect, Space
from ..model.dialogs import (
    FilePrompt,
    Help,
    InPlace,
    Progress,
    Prompt,
    Question,
    TextField,
    nothing,
)
from ..model.notices import Notices
from ..ui import fields
from ..ui.bindings import Bindings
from ..ui.controls import Focus
from ..ui.keyboard import Stroke
from ..ui.widgets import GAP, RADIUS, ROW, Ui

_WIDTH, _PADDING, _HELP_ROW = 480, 22, 24


def lay_out(ui: Ui, notices: Notices, keys: Bindings, screen: Rect) -> None:
    dialog = notices.dialog
    if dialog is None:
        return
    if isinstance(dialog, InPlace):
        _in_place(ui, notices, dialog, screen)
        return
    close = partial(notices.answer, nothing)
    ui.cover("outside the dialog", screen, close if isinstance(dialog, Help) else None)
    if not isinstance(dialog, Progress):
        ui.painter.box(screen, "scrim")
    if isinstance(dialog, Help):
        height = 130 + _HELP_ROW * max(map(len, keys.values()))
        _help(
            ui, keys, _card(ui, screen.middle(min(920, screen.width - 8), height), "Keys and mouse")
        )
    elif isinstance(dialog, Question):
        _question(ui, notices, dialog, screen)
    elif isinstance(dialog, Progress):
        space = _card(ui, screen.middle(360, 120), dialog.title)
        ui.button(space.right(84, 14), "Cancel", close)
        bar = space.rest.middle(space.rest.width, 8)
        ui.painter.box(bar, "hover", 4)
        ui.painter.box(bar._replace(width=bar.width * dialog.share), "accent", 4)
    else:
        _prompt(ui, notices, dialog, screen)


def _card(ui: Ui, rect: Rect, title: str) -> Space:
    ui.floating(rect)
    space = Space(rect.inset(_PADDING))
    ui.painter.text(title, space.top(24, 14), font=TITLE)
    return space


def _help(ui: Ui, keys: Bindings, space: Space) -> None:
    ui.painter.text("On a Mac, Command works as Ctrl.", space.bottom(14), "muted", SMALL)
    for rect, (title, bindings) in zip(space.rest.columns(3, 12), keys.items(), strict=True):
        column = Space(rect)
        ui.heading(column, title)
        for binding in bindings:
            row = Space(column.top(_HELP_ROW))
            ui.painter.text(
                binding.label, row.left(78 if title == "Replay" else 90), "accent", BOLD
            )
            ui.painter.text(binding.text, row.rest)


def _question(ui: Ui, notices: Notices, question: Question, screen: Rect) -> None:
    answers = {label: partial(notices.answer, action) for label, action in question.answers.items()}
    lines = ui.lines(question.text, BODY, _WIDTH - 2 * _PADDING, 6)
    height = 130 + 19 * len(lines)
    space = _card(ui, screen.middle(_WIDTH, height), question.title)
    ui.paragraph(space, question.text, "muted", BODY, 6)
    foot = Space(space.bottom(32, GAP))
    for index, (label, action) in reversed(list(enumerate(answers.items()))):
        place = foot.right(max(ui.width(label, BOLD) + 24, 84), 8)
        ui.button(place, label, action, on=not index, name=f"answer: {label}")


def _prompt(ui: Ui, notices: Notices, prompt: Prompt, screen: Rect) -> None:
    height = 15 + fields.LINE * prompt.lines
    size = (640, 520) if isinstance(prompt, FilePrompt) else (_WIDTH, 128 + height)
    space = _card(ui, screen.middle(*size), prompt.title)
    foot = Space(space.bottom(32, 12))
    ui.button(foot.right(84, 8), "Cancel", partial(notices.answer, nothing), name="answer: Cancel")
    ui.button(
        foot.right(84, 8),
        prompt.verb,
        partial(notices.submit, prompt),
        on=True,
        name=f"answer: {prompt.verb}",
    )
    ui.paragraph(foot, prompt.problem, "bad", most=2)
    fields.field(ui, space.bottom(height, 12), prompt.entry, prompt.lines)
    if isinstance(prompt, FilePrompt):
        _folder(ui, notices, prompt, space)


def _in_place(ui: Ui, notices: Notices, prompt: InPlace, screen: Rect) -> None:
    def leave() -> bool:
        if notices.dialog is prompt:
            notices.submit(prompt)
        return notices.dialog is None

    covered = (c.rect for c in ui.controls.all if c.name == prompt.control and c.rect.height)
    rect = next(covered, screen.middle(160, ROW))  # its place may have been scrolled away
    rect = rect.middle(rect.width, ROW)
    ui.controls.focus = Focus(fields.CONTROL, leave)
    fields.field(ui, rect, prompt.entry)
    if prompt.problem or prompt.position:
        text, role = (prompt.problem, "bad") if prompt.problem else (prompt.title, "muted")
        width = min(ui.width(text, SMALL) + 16, 420)
        x = min(max(rect.centre[0] - width / 2, 4), screen.right - width - 4)
        ui.floating(tag := Rect(x, rect.y - 25, width, 22))
        ui.painter.text(text, tag.inset(8, 0), role, SMALL)


def ends_typing(stroke: Stroke) -> bool:
    """Enter and Tab do, and so does any shortcut but those that select and paste."""
    if stroke.control:
        return stroke.symbol in range(key.B, key.Z + 1) and stroke.symbol != key.V
    return stroke.symbol in (key.ENTER, key.NUM_ENTER, key.TAB)


def move_on(notices: Notices, prompt: InPlace, stroke: Stroke) -> None:
    notices.submit(prompt)
    if not (notices.dialog or stroke.control) and (stroke.symbol == key.TAB or prompt.in_column):
        prompt.step(-1 if stroke.shift else 1)


def follow_motion(prompt: Prompt, motion: int) -> None:
    entry = prompt.entry
    erasing = {key.MOTION_BACKSPACE: -1, key.MOTION_DELETE: 1}
    if motion in erasing:
        entry.erase(erasing[motion])
    else:
        fields.move_caret(entry, motion, prompt.lines, _WIDTH - 2 * _PADDING)


def _folder(ui: Ui, notices: Notices, prompt: FilePrompt, space: Space) -> None:
    def pick(name: str, is_folder: bool) -> None:
        if is_folder:
            prompt.enter(prompt.folder / name)
        elif prompt.entry.text == name:  # a second click
            notices.submit(prompt)
        else:
            prompt.entry = TextField(name)

    row = Space(space.top(ROW, 10))
    ui.button(row.left(48, 10), "Up", partial(prompt.enter, prompt.folder.parent))
    ui.painter.text(
        ("…" if len(str(prompt.folder)) > 70 else "") + str(prompt.folder)[-70:], row.rest, "muted"
    )
    ui.painter.box(space.rest, "background", RADIUS)
    if not prompt.listing:
        ui.painter.text("No maps or scenes here.", Space(space.rest.inset(14, 4)).top(ROW), "faint")
    with ui.scrolling(f"Files of {hash(prompt.folder)}", space.rest.inset(0, 4), 4) as rows:
        for name, is_folder in prompt.listing:
            if not (place := rows.top(26)).within(ui.painter.clip).height:
                continue
            if (
                ui.clickable(f"file: {name}", place, partial(pick, name, is_folder))
                or name == prompt.entry.text
            ):
                ui.painter.box(place, "hover", 4)
            ui.painter.text(
                name + "/" * is_folder, place.inset(10, 0), "accent" if is_folder else "text"
            )
