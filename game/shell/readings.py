"""Lays out the question of how to read a file, with a picture of each reading."""

import math
from functools import partial

from pathfinder.figures.boards.board import Pane, Showing, Switches
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.glyphs import BODY, BOLD, SMALL
from pathfinder.figures.geometry import Rect, Space, Viewport
from pathfinder.wording import capital

from ..model.choosing import Picture, Preview, ReadingChoice
from ..model.notices import Notices
from ..ui.widgets import RADIUS, Ui
from .card import PADDING, answer, card

_WIDEST, _TALLEST, _SHORTEST = 420, 340, 190  # points, of one reading
_GAP, _INSET, _LINE = 12, 10, 19
_MOST_ACROSS = 3
_LARGEST_SCALE = 110  # points a cell, so that a world of three nodes is not blown up
_HOW = "Click the one that is right, or use the arrows and Enter."


def _name(preview: Preview) -> str:
    return f"reading: {preview.reading.meaning}"


def lay_out(ui: Ui, notices: Notices, choice: ReadingChoice) -> None:
    screen, previews = ui.painter.screen, choice.previews
    down = math.ceil(len(previews) / _MOST_ACROSS)
    across = math.ceil(len(previews) / down)
    width = min(max(across, 2) * (_WIDEST + _GAP) - _GAP + 2 * PADDING, screen.width - 32)
    cause, problem = (
        _LINE * len(ui.lines(text, BODY, width - 2 * PADDING, 3))
        for text in (choice.text, choice.problem)
    )
    frame = 2 * PADDING + 90 + cause + problem  # all but the readings
    height = min(max((screen.height - 16 - frame - _GAP) / down - _GAP, _SHORTEST), _TALLEST)
    leave = "Back" if choice.back else "Cancel"
    first = _name(choice.default) if choice.default else ""
    space = card(
        ui, choice.title, width, frame + down * (height + _GAP) + _GAP, first, name=choice.text
    )
    ui.paragraph(Space(space.top(cause, 8)), choice.text, "muted", BODY, 3)
    foot = Space(space.bottom(32, 12))
    ui.button(foot.right(84, 8), leave, notices.cancel, name=answer(leave))
    ui.painter.text(_HOW, foot.rest, "muted", SMALL)
    ui.paragraph(Space(space.bottom(problem)), choice.problem, "bad", BODY, 3)
    with ui.scrolling(f"Readings: {choice.text}", space.rest.inset(-14, 0), 14) as page:
        page.top(_GAP / 2)
        places = [p for _ in range(down) for p in page.top(height, _GAP).columns(across, _GAP)]
        room = places[0].width - 2 * _INSET
        title_lines = max(len(ui.lines(one.reading.meaning, BOLD, room, 2)) for one in previews)
        for preview, place in zip(previews, places, strict=False):
            _reading(ui, notices, choice, preview, place, title_lines)


def _reading(
    ui: Ui, notices: Notices, choice: ReadingChoice, preview: Preview, rect: Rect, title_lines: int
) -> None:
    inner, problem, meaning = Space(rect.inset(_INSET)), preview.problem, preview.reading.meaning
    # A hint would cover the reading below, so there is one only where the words may be cut short.
    is_cut = len(ui.lines(meaning, BOLD, inner.rest.width)) > title_lines
    choose = partial(notices.answer, partial(choice.choose, preview.reading))
    hint = problem or (meaning if is_cut else "")
    hovered = ui.clickable(_name(preview), rect, None if problem else choose, hint)
    if not rect.within(ui.painter.clip).height:
        return
    ui.painter.box(rect, "hover" if hovered else "background", RADIUS)
    if preview is choice.default and not ui.controls.focus.is_shown:  # which has its own ring
        ui.painter.box(rect, "accent", RADIUS, stroke=2)
    title, role = capital(meaning), "muted" if problem else "text"
    ui.paragraph(Space(inner.top(_LINE * title_lines, 8)), title, role, BOLD, title_lines)
    summary = preview.summary + (" Your last choice." if preview is choice.last else "")
    lines = ui.lines(summary, SMALL, inner.rest.width, 2)
    ui.paragraph(Space(inner.bottom(16 * max(len(lines), 1), 8)), summary, most=2)
    if preview.picture:
        _paint(ui, preview.picture, inner.rest)
    elif problem:
        ui.paragraph(inner, f"It cannot be opened in this way. {problem}", "bad", BODY, 5)
    elif preview.is_loading:
        ui.painter.text("Reading…", inner.rest, "muted", align=CENTRE)


def _paint(ui: Ui, picture: Picture, rect: Rect) -> None:
    """Paint a reading as a diagram, with its costs wherever there is room for them."""
    board, switches = picture.board, Switches(costs=True)
    scale = min(board.fit(rect.width, rect.height, switches), _LARGEST_SCALE)
    left, top = (
        round(at - scale * middle)
        for at, middle in zip(rect.centre, board.extent.centre, strict=True)
    )
    pane = Pane(board, ui.painter, Viewport(rect, scale, left, top), picture.scene, switches, 1)
    with ui.painter.clipped(rect):
        board.paint_ground(pane, Showing())
        board.paint_details(pane, Showing())
    with ui.painter.clipped(rect.inset(-8)):  # markers are wider than small cells
        board.paint_endpoints(pane, None)
