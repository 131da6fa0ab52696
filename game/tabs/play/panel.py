"""What stands beside and above a level: its words, the score and the buttons."""

import math
from functools import partial

import numpy as np

from pathfinder.classroom.challenges.medals import MEDALS
from pathfinder.classroom.challenges.walls import MEASURES
from pathfinder.figures.draw.display_list import CENTRE, RIGHT
from pathfinder.figures.draw.glyphs import BODY, BOLD, SMALL, TITLE
from pathfinder.figures.geometry import Rect, Space
from pathfinder.formats.catalog import levels
from pathfinder.wording import amount, counted

from ...model.dialogs import Action
from ...shell import chrome
from ...ui.widgets import GAP, RADIUS, ROW, Ui
from .round import Round
from .state import PlayTab
from .walling import WallRound

_SCORE, _BRIEF = BOLD._replace(size=40), BODY._replace(size=15)
_AIMS = {
    "cost": "Raise it. Each cell costs 1 to enter, and mud costs more.",
    "expanded": "Raise it. This is how much work the search has to do.",
    "total-cost": "Raise it. Each enemy's path counts.",
    "time": "Keep it low. A step takes 1, mud takes more, and a wait takes 1.",
}
_MOST_CRATES, _MOST_LISTED = 8, 6


def row_of(hunter: int) -> str:
    return f"Hunter {hunter + 1}"


def medal(ui: Ui, rect: Rect, place: int, is_won: bool = True) -> None:
    """Paint bronze, silver or gold, for 0, 1 or 2, or else the room for it."""
    size = min(rect.width, rect.height)
    if is_won:
        ui.painter.cutouts(MEDALS[place], size, np.add(rect.centre, (0, size / 2)))
    else:
        ui.painter.box(rect.middle(size, size), "faint", size / 2, stroke=1.5)


def sound_switch(ui: Ui, play: PlayTab, space: Space) -> None:
    appearance = play.shared.appearance
    ui.toggle(space, "Sound", appearance.has_sound, appearance.set_sound, "Play the game's sounds.")


def briefing(ui: Ui, play: PlayTab, space: Space) -> None:
    """Lay out the level's name and words, and under them what to do now."""
    scene, game = play.shared.document.scene, play.round
    width = space.rest.width - 2 * chrome.MARGIN - 28
    lines = len(ui.lines(scene.description, _BRIEF, width, 3))
    space.top(12)
    card = space.top(66 + 20 * lines).inset(chrome.MARGIN, 0)
    ui.painter.box(card, "panel", RADIUS)
    inner = Space(card.inset(14, 9))
    head = Space(inner.top(24, 2))
    if play.number:
        ui.painter.text(
            f"Level {play.number} of {len(levels())}", head.right(110), "muted", SMALL, RIGHT
        )
    ui.painter.text(scene.name, head.rest, font=TITLE)
    ui.paragraph(inner, scene.description, "text", _BRIEF, 3)
    if game:
        ui.painter.text(
            game.remark or _advice(game), inner.rest, "warning" if game.remark else "muted"
        )


def _advice(game: Round) -> str:
    if game.ended_at is not None:
        return ""
    if not isinstance(game, WallRound):
        return "Walk with the arrow keys, or click where to go. Space waits for one turn."
    if game.is_running:
        return "Space skips to the end."
    if not game.game.budget:
        return "Press Go to let them run."
    if game.medals == len(MEDALS):
        return "That is enough for gold. Press Go."
    if not game.cells:
        return (
            "The line is the path to spoil. Click a cell to drop a wall, or use arrows and Enter."
        )
    return "Drag a wall to move it, or click it to take it back. Press Go when you are ready."


def lay_out(ui: Ui, play: PlayTab, body: Rect, foot: Rect, copy_code: Action) -> None:
    game = play.round
    with ui.scrolling("Play panel", body, chrome.MARGIN) as space:
        if game:
            _score(ui, play, game, space)
            if isinstance(game, WallRound) and game.game.budget:
                _walls(ui, game, space)
            _buttons(ui, play, game, space)
            _hunters(ui, game, space)
        space.top(max(space.rest.height - 2 * ROW - GAP - 2, GAP))
        sound_switch(ui, play, space)
        hint = "Copy a code that gives a friend this level, with your solution."
        ui.button(space.top(ROW), "Copy a code to share", copy_code if game else None, hint=hint)
    left, right = foot.columns(2)
    ui.button(
        left, "Levels", partial(setattr, play, "wants_menu", True), hint="Choose another level."
    )
    if game:
        label, hint = "Wait", "Stand still, while the hunters move (Space)"
        if isinstance(game, WallRound):
            label, hint = "Skip" if game.is_running else "Go", "Let the enemies run (Space)"
        action = game.go if game.ended_at is None else None
        ui.button(right, label, action, on=bool(action), key="Space", name="Go", hint=hint)


def _score(ui: Ui, play: PlayTab, game: Round, space: Space) -> None:
    label, hint = MEASURES[game.rules.score], _AIMS[game.rules.score]
    ui.heading(space, label, hint)
    row = Space(space.top(48, GAP))
    ui.explain("Score", row.rest, hint)
    ui.painter.text(
        text := amount(game.score, 1), row.left(ui.width(text, _SCORE), 10), font=_SCORE
    )
    if isinstance(game, WallRound) and (gain := game.score - game.game.base):
        text, role = (
            f"{'+' if gain > 0 else '–'}{amount(abs(gain), 1)}",
            "good" if gain > 0 else "bad",
        )
        ui.painter.text(text, row.left(ui.width(text, TITLE)), role, TITLE)
    if best := play.best:
        text, hint = f"Your best: {amount(best.score, 1)}", "Put your best solution back."
        ui.button(
            row.right(ui.width(text) + 16).middle(ui.width(text) + 16, ROW),
            text,
            play.restore_best,
            name="Best",
            hint=hint,
        )
    if game.targets:
        _targets(ui, game, space.top(64, 12))
    elif game.rules.walls or game.rules.score == "time":
        hopeless = (
            "No wall can raise this score." if game.rules.walls else "No way through was found."
        )
        ui.paragraph(
            Space(space.top(64, 12)), hopeless if game.par else "Working out par…", font=BODY
        )


def _targets(ui: Ui, game: Round, rect: Rect) -> None:
    for place, (tile, score) in enumerate(zip(rect.columns(3), game.targets, strict=True)):
        is_walled = isinstance(game, WallRound)
        is_won = game.medals > place if is_walled else game.score <= score + 1e-6
        ui.painter.box(tile, "card", RADIUS)
        if is_won and is_walled:
            ui.painter.box(tile, "good", RADIUS, stroke=2)
        text = (
            "arrive" if score == math.inf else amount(score, 1) + ("" if is_walled else " or less")
        )
        is_proven = game.par and game.par.is_proven
        about = f"Gold is par: the best score that {'is possible' if is_proven else 'is known'}."
        ui.explain(MEDALS[place], tile, about if place == 2 else f"What {MEDALS[place]} needs.")
        inner = Space(tile.inset(4, 6))
        ui.painter.text(text, inner.bottom(18, 2), "text" if is_won else "muted", BOLD, CENTRE)
        medal(ui, inner.rest if is_won else inner.rest.inset(6), place)


def _walls(ui: Ui, game: WallRound, space: Space) -> None:
    row, budget = Space(space.top(ROW, 12)), game.game.budget
    ui.painter.text(f"{counted(game.walls_left, 'wall')} left", row.left(88), font=BOLD)
    for index in range(budget * (budget <= _MOST_CRATES)):
        place = row.left(22, 3).middle(22, 22)
        if index < game.walls_left:
            ui.painter.cutouts("crate", 22, np.add(place.centre, (0, 11)))
        else:
            ui.painter.box(place, "faint", 3, stroke=1)


def _buttons(ui: Ui, play: PlayTab, game: Round, space: Space) -> None:
    undo, clear, hint = space.top(ROW, 12).columns(3)
    ui.button(
        undo, "Undo", game.undo if game.can_undo else None, hint="Take back the last move (Ctrl+Z)"
    )
    ui.button(
        clear,
        "Restart",
        play.play if game.cells else None,
        hint="Begin this level again (Shift+Space)",
    )
    has_hint = game.targets and game.ended_at is None and game.medals < len(MEDALS)
    ui.button(
        hint, "Hint", play.hint if has_hint else None, key="H", hint="Show one move towards par (H)"
    )


def _hunters(ui: Ui, game: Round, space: Space) -> None:
    if game.hunters:
        ui.heading(space, "Point at an enemy to see its search")
    for index, hunter in enumerate(game.hunters[:_MOST_LISTED]):
        row = Space(rect := space.top(36, 4))
        ui.clickable(row_of(index), rect, None, hunter.habit)
        ui.painter.box(rect, "hover" if ui.controls.hovered == row_of(index) else "card", RADIUS)
        ui.painter.cutouts(f"{hunter.who}/idle", 32, np.add(row.left(42).centre, (0, 16)))
        if hunter.is_hidden and not isinstance(game, WallRound):
            ui.painter.text("still inside", row.right(90).inset(10, 0), "muted", SMALL, RIGHT)
        if isinstance(game, WallRound):
            result = game.thought_of(hunter).result
            cost = f"cost {amount(result.cost, 1)}" if result.found else "no path"
            ui.painter.text(cost, row.right(80).inset(10, 0), "muted", SMALL, RIGHT)
        ui.painter.box(row.left(14, 8).middle(14, 4), hunter.role, 2)
        ui.painter.text(hunter.title, row.rest, font=BOLD)
