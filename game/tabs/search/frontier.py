"""Draws the frontier as what it is: a queue, a stack or a priority queue.

Each is a holder with the next entry at its top. A queue is open at both ends, and a stack only at
the top. A priority queue is also open along one side, since an entry can join it anywhere.
"""

from collections.abc import Mapping
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.figures.draw.display_list import CENTRE
from pathfinder.figures.draw.glyphs import SMALL
from pathfinder.figures.geometry import Node, Rect, Space
from pathfinder.figures.phrases import say
from pathfinder.figures.searches.runs import Run
from pathfinder.tracing.moments import CellState
from pathfinder.wording import amount, name_of

from ...stage.replay import Replay
from ...ui.widgets import Ui
from . import columns, distances
from .state import SearchTab

_PITCH, _ROOMY_PITCH, _HEADING, _SIDE = 19, 24, 24, 38  # points
_FEWEST_ROWS, _MOST_ROWS, _MOST_ASKED = 3, 10, 24
_LONGEST_READ = 400  # entries; a longer queue is shown without its end
_MOVE_SECONDS, _FASTEST_MOVED = 0.45, 8  # and steps a second


class _Figures(NamedTuple):
    """The columns beside each name, which leave it all the room that they can."""

    letters: tuple[str, ...]
    width: float

    @classmethod
    def of(cls, ui: Ui, moment: pf.Moment, letters: Mapping[str, str]) -> "_Figures":
        texts = map(cls(tuple(letters), 0).texts, moment.upcoming(_MOST_ROWS))
        widest = max((ui.width(text, columns.FONT) for row in texts for text in row), default=0)
        return cls(tuple(letters), min(max(widest + 10, 32), 52))

    def texts(self, state: CellState[Any]) -> list[str]:
        return [amount(getattr(state, letter), 1) for letter in self.letters]


class _Slot(NamedTuple):
    state: CellState[Any]
    row: float  # from the top of the holder


def least_height(search: SearchTab) -> float:
    """Return the room that it needs, or that the table in its place does."""
    if not ((run := search.run) and (moment := search.moment)):
        return 0
    if distances.are_shown(search, run):
        return _HEADING + distances.height(search, run, moment.step)
    if search.shared.lesson.quiz.asks_for_node:
        return _HEADING + _PITCH * min(moment.frontier_size, _MOST_ASKED)
    return _HEADING + _PITCH * (_FEWEST_ROWS + 1) + 8


def lay_out(
    ui: Ui, search: SearchTab, run: Run, moment: pf.Moment, space: Space, letters: Mapping[str, str]
) -> None:
    takes, is_asking = run.choice.takes, search.shared.lesson.quiz.asks_for_node
    order = ("by_age" if takes in ("oldest", "newest") else "by_name") if is_asking else takes
    hint = f"The frontier: the {search.board.noun}s that have been found, and wait to be expanded."
    head = Space(ui.heading(space, say(f"frontier_{order}"), hint))
    head.right(4 if is_asking else 10)
    figures = _Figures.of(ui, moment, letters)
    hints = {letter: f"{letter} is {meaning}." for letter, meaning in letters.items()}
    columns.heads(ui, head.rest, hints, figures.width)
    if is_asking:  # the order in which they will be taken would be the answer
        states = moment.upcoming(_MOST_ASKED)[:: -1 if takes == "newest" else 1]
        if order == "by_name":
            states.sort(key=lambda state: search.board.name(state.cell))
        pitch = min(max(space.rest.height // max(len(states), 1), _PITCH - 2), _ROOMY_PITCH)
        for state in states:
            _entry(ui, search, space.top(pitch), state, figures, "frontier")
    else:
        _Holder(ui, search, run, space, figures).lay_out(moment)


def _entry(
    ui: Ui, search: SearchTab, rect: Rect, state: CellState[Any], figures: _Figures,
    role: str, is_new: bool = False,
) -> None:  # fmt: skip
    """Lay out one entry. It is a control only for a student who is asked, or who wants details."""
    is_asking, node = search.shared.lesson.quiz.asks_for_node, state.cell
    is_hovered = ui.controls.node == node
    if role == "frontier" and (is_asking or not search.is_calm):
        hint = "Click to give this as your answer." if is_asking else "Click to go to its step."
        ui.node_control(
            f"frontier {name_of(node)}", rect, node, partial(search.jump_to, node), hint
        )
    card = rect.inset(0, 1)
    ui.painter.box(card, "hover" if is_hovered else "highlight" if is_new else "card", 4)
    ui.painter.box(Space(card).left(4), role, 2)
    texts, inner = (search.board.name(node), *figures.texts(state)), Space(card.inset(4, 0))
    inner.left(7)
    columns.row(ui, inner.rest, texts, figures.width, "text")


def _progress(replay: Replay) -> float:
    """Return how far the entries have come from their places at the step before."""
    is_followed = replay.direction > 0 and replay.speed <= _FASTEST_MOVED
    if not (replay.step and (is_followed or (replay.stepped and not replay.direction))):
        return 1
    share = replay.still_for / min(_MOVE_SECONDS, 0.9 / replay.speed if is_followed else 1)
    return 1 - (1 - min(share, 1)) ** 2


class _Holder:
    def __init__(
        self, ui: Ui, search: SearchTab, run: Run, space: Space, figures: _Figures
    ) -> None:
        self._ui, self._search, self._run, self._figures = ui, search, run, figures
        self._takes = run.choice.takes
        self._pitch = _ROOMY_PITCH if space.rest.height > 8 * _ROOMY_PITCH else _PITCH
        room = int((space.rest.height - 12) // self._pitch) - 1
        self._rows = min(max(room, _FEWEST_ROWS), _MOST_ROWS)
        self._whole = space.top(self._pitch * (self._rows + 1) + 12)
        inner = Space(self._whole)
        self._side = inner.left(_SIDE, 6)
        inner.right(6)
        self._taken = inner.top(self._pitch, 8)
        self._inside = inner.top(self._pitch * self._rows)

    def _slots(self, moment: pf.Moment) -> dict[Node, _Slot]:
        """Return those in sight. If there are too many, one row is left to count the rest."""
        rows, size = self._rows, moment.frontier_size
        if size <= rows:
            first = rows - size if self._takes == "newest" else 0  # a stack stands on its floor
            placed = list(enumerate(moment.upcoming(rows), first))
        elif self._takes == "oldest" and size <= _LONGEST_READ:
            states, last = moment.upcoming(size), rows // 3
            placed = [
                *enumerate(states[: rows - last - 1]),
                *enumerate(states[-last:], rows - last),
            ]
        else:
            placed = list(enumerate(moment.upcoming(rows - 1)))
        return {state.cell: _Slot(state, row) for row, state in placed}

    def _row(self, row: float) -> Rect:
        return self._inside._replace(y=self._inside.y + row * self._pitch, height=self._pitch)

    def _entrance(self, place: Rect) -> Rect:
        if self._takes in ("oldest", "newest"):
            return self._row(self._rows if self._takes == "oldest" else -1)
        return place._replace(x=place.right)

    def lay_out(self, moment: pf.Moment) -> None:
        ui, search, trace = self._ui, self._search, self._run.trace
        assert trace
        before = trace.at(max(moment.step - 1, 0))
        share, now = _progress(search.replay) if ui.live else 1, self._slots(moment)
        then = self._slots(before) if share < 1 else {}
        self._paint_holder()
        with ui.painter.clipped(self._whole):
            for node, (state, row) in now.items():
                was = before.cell(node)
                is_new = not was.in_frontier or was.parent != state.parent
                start = self._entrance(self._row(row)) if is_new else self._row(self._rows - 1)
                start = self._row(then[node].row) if node in then else start
                place = _between(start, self._row(row), share)
                _entry(ui, search, place, state, self._figures, "frontier", is_new)
            if (node := moment.current) is not None:
                place = _between(
                    self._row(then[node].row if node in then else 0), self._taken, share
                )
                _entry(ui, search, place, before.cell(node), self._figures, "accent")
        if (more := moment.frontier_size - len(now)) or not now:
            row = min(set(range(self._rows)) - {slot.row for slot in now.values()})
            text = f"and {more:,} more" if more else "empty"
            ui.painter.text(text, self._row(row if more else 1), "muted", SMALL, CENTRE)

    def _paint_holder(self) -> None:
        painter, (left, top, width, height) = self._ui.painter, self._inside.inset(-4, -2)
        right, bottom = left + width, top + height
        walls = [(left, top, left, bottom)]
        walls += [(right, top, right, bottom)] if self._takes in ("oldest", "newest") else []
        walls += [] if self._takes == "oldest" else [(left, bottom, right, bottom)]
        painter.segments(np.array(walls), 2, "muted")
        painter.text(
            "taken", self._side._replace(y=self._taken.y, height=self._pitch), "muted", SMALL
        )
        self._arrow("out", 0, (0, -1))
        if self._takes not in ("oldest", "newest"):
            for index, word in enumerate(("lowest", f"{self._run.choice.letter} first")):
                place = self._side._replace(y=self._row(1).y + 14 * index - 4, height=14)
                painter.text(word, place, "muted", SMALL)
        if self._takes == "oldest":
            self._arrow("in", self._rows - 1, (0, -1))
        elif self._takes == "newest":
            self._arrow("in", 1, (0, 1))

    def _arrow(self, label: str, row: int, way: tuple[int, int]) -> None:
        place = Space(self._side._replace(y=self._row(row).y, height=self._pitch))
        centre, reach = np.array([place.right(12).centre]), np.multiply(way, 6)
        self._ui.painter.arrows(centre - reach, centre + reach, 4, "muted")
        self._ui.painter.text(label, place.rest, "muted", SMALL)


def _between(start: Rect, end: Rect, share: float) -> Rect:
    return Rect(*(a + (b - a) * share for a, b in zip(start, end, strict=True)))
