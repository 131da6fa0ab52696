"""The card that ends a level: the medal, what the level teaches, and where to go next."""

import math
from functools import partial

from pathfinder.classroom.challenges.medals import MEDALS
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.glyphs import BODY, BOLD
from pathfinder.figures.geometry import Rect, Space
from pathfinder.wording import amount

from ...model.dialogs import Action
from ...ui.widgets import Ui
from .panel import medal
from .round import Round
from .state import PlayTab

_WIDTH, _MEDAL, _VERDICT = 460, 72, BOLD._replace(size=24)


def _verdict(game: Round) -> tuple[str, str]:
    score, targets = f"You scored {amount(game.score, 1)}.", game.targets
    if game.is_lost:
        return "Caught!", "Point at a hunter before you move, to see the way that it will take."
    if not targets:
        return "Finished", score
    if game.beats(game.score, targets[-1]):
        return "You beat par!", f"{score} The best that was known is {amount(targets[-1], 1)}."
    if game.medals == len(MEDALS):
        return "Gold!", f"{score} That is par."
    needs = f"{score} {MEDALS[game.medals].capitalize()} needs {amount(targets[game.medals], 1)}."
    return (f"{MEDALS[game.medals - 1].capitalize()}!" if game.medals else "No medal yet"), needs


def lay_out(ui: Ui, play: PlayTab, game: Round, board: Rect, copy_code: Action) -> None:
    assert game.ended_at is not None
    title, detail = _verdict(game)
    moral = ui.lines(game.rules.moral if game.medals else "", BODY, _WIDTH - 44, 5)
    height = 136 + (_MEDAL + 8) * bool(game.medals) + (19 * len(moral) + 10) * bool(moral)
    card = board.middle(min(_WIDTH, board.width), height)
    if not game.medals:  # it keeps out of the way of what went wrong
        is_low = game.is_lost and game.cells[-1][1] > game.board.extent.height / 2
        card = card._replace(y=board.y + 8 if is_low else board.bottom - height - 8)
    ui.clickable("Ending", card, None)
    ui.floating(card, "good" if game.medals else "faint")
    space = Space(card.inset(22, 18))
    if game.medals:
        age = game.stage.time - game.ended_at
        size = 1 - math.exp(-7 * age) * math.cos(14 * age) if age < 1 else 1
        place = space.top(_MEDAL, 8).middle(_MEDAL, max(round(_MEDAL * size), 4))
        medal(ui, place._replace(x=place.x - _MEDAL, width=3 * _MEDAL), game.medals - 1)
    ui.painter.text(title, space.top(30, 2), font=_VERDICT, align=CENTRE)
    ui.painter.text(detail, space.top(20, 10), "muted", align=CENTRE)
    for line in moral:
        ui.painter.text(line, space.top(19), align=CENTRE)

    actions: dict[str, Action] = {"Try again": game.reopen}
    if game.is_lost:
        actions |= {"Undo that step": game.undo}
    elif game.medals:
        onward = {"Next level": play.go_on} if play.following else {}
        again = {"Play again" if game.medals == len(MEDALS) else "Try for better": game.reopen}
        actions = onward | again | {"Copy a code": copy_code}
        if not onward:
            actions |= {"Levels": partial(setattr, play, "wants_menu", True)}
    places = space.bottom(32).columns(len(actions))
    for index, (place, (label, action)) in enumerate(zip(places, actions.items(), strict=True)):
        ui.button(place, label, action, on=not index, key="" if index else "Space")
