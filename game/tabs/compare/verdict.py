"""Shows the verdict on a user's own search: in words above the panes, and on its board."""

from collections.abc import Callable
from dataclasses import dataclass

from pathfinder.figures.boards.board import Pane
from pathfinder.figures.draw.glyphs import BODY
from pathfinder.figures.geometry import Space
from pathfinder.figures.panes import paint_mistake
from pathfinder.tracing.rules import Mistake

from ...shell.chrome import MARGIN
from ...stage.entity import Entity, Layer
from ...ui.widgets import RADIUS, Ui
from .state import CompareTab

_BUTTON_WIDTH, _MOST_LINES = 140, 4


def banner(ui: Ui, race: CompareTab, space: Space, jump: Callable[[], None]) -> None:
    """Lay out the verdict. It keeps its height while the code runs again, so the panes stay."""
    verdict, text, role = race.verdict, race.awaited_verdict, "faint"
    if verdict:
        text, role = verdict.text, "good" if verdict.is_correct else "bad"
    step = verdict.step if verdict else None
    width = space.rest.width - 2 * MARGIN - 28 - (_BUTTON_WIDTH + 10) * bool(step)
    lines = len(ui.lines(text, BODY, width, _MOST_LINES))
    space.top(12)
    card = space.top(19 * max(lines, 3) + 16).inset(MARGIN, 0)
    ui.painter.box(card, "panel", RADIUS)
    ui.painter.box(Space(card.inset(0, 8)).left(3), role, 1.5)
    row = Space(card.inset(14, 8))
    if step:
        place = row.right(_BUTTON_WIDTH, 10).middle(_BUTTON_WIDTH, 30)
        label, hint = f"Go to step {step:,}", "See where your search first went wrong (J)"
        ui.button(place, label, jump, key="J", name="Go to the mistake", hint=hint)
    ui.paragraph(Space(row.rest.middle(width, 19 * lines)), text, "text", BODY, _MOST_LINES)


@dataclass
class MistakeMarks(Entity):
    mistake: Mistake
    layer = Layer.CURSOR

    def paint(self, pane: Pane) -> None:
        paint_mistake(pane, self.mistake)
