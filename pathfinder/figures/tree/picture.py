"""Paints a search tree."""

import weakref
from functools import partial
from typing import NamedTuple

import numpy as np

from ...tracing.traces import Trace
from ...tracing.tree import Entry, SearchTree
from ..boards.board import Board, Ranking
from ..boards.graph_figure import figure
from ..boards.state_pictures import Posture, StatePicture, Words
from ..boards.states import StateBoard
from ..draw import glyphs
from ..draw.display_list import CENTRE
from ..draw.glyphs import BODY, BOLD
from ..draw.painter import Painter
from ..geometry import Node, Rect, Space
from ..searches.algorithms import ranking
from ..searches.runs import Run
from .arrangement import Arrangement, Arranger, Label

_MARGIN = 8
_LONGEST_NAME, _LONGEST_STATE = 16, 30  # characters

_trees: weakref.WeakKeyDictionary[Trace, SearchTree] = weakref.WeakKeyDictionary()
_arrangers: weakref.WeakKeyDictionary[Trace, tuple[object, Arranger]]
_arrangers = weakref.WeakKeyDictionary()


class Growing(NamedTuple):
    """A search at one step, and how to write its nodes."""

    trace: Trace
    step: int
    board: Board
    ranking: Ranking
    weight: float

    @classmethod
    def of(cls, run: Run | None, step: int) -> "Growing | None":
        """Return a run's tree, if it has one."""
        if not (run and run.trace):
            return None
        step, weight = min(step, run.result.expanded), run.options.get("weight", 1)
        growing = cls(run.trace, step, run.board, ranking(run.algorithm), weight)
        return None if growing.tree.current(step) is None else growing

    @property
    def tree(self) -> SearchTree:
        if self.trace not in _trees:
            _trees[self.trace] = SearchTree(self.trace)
        return _trees[self.trace]

    @property
    def picture(self) -> StatePicture | None:
        """Return what draws its states, unless they are shown by their names."""
        picture = self.board.picture if isinstance(self.board, StateBoard) else None
        return None if isinstance(picture, Words) else picture

    def arranger(self, room: Rect) -> Arranger:
        inputs = self.tree.round_at(self.step), (room.width, room.height)
        if _arrangers.get(self.trace, (None,))[0] != inputs:
            label = partial(_label, self.board, self.ranking, self.weight)
            _arrangers[self.trace] = (
                inputs,
                Arranger(self.tree, *inputs, label, self.picture.size if self.picture else None),
            )
        return _arrangers[self.trace][1]

    def arranged(self, rect: Rect, wanted: Node | None) -> Arrangement:
        """Return its entries, placed in the window, and unfolded to show a node that is wanted."""
        arranger = self.arranger(room := rect.inset(_MARGIN))
        shown = arranger.at(self.step, self.tree.current(self.step))
        if wanted is not None and all(entry.node != wanted for entry in shown.entries):
            entry = self.tree.entry_of(wanted, self.step)
            shown = shown if entry is None else arranger.at(self.step, entry)
        return shown._replace(centres=(shown.centres + room[:2]).round())

    def paint(self, painter: Painter, rect: Rect, shown: Arrangement, hovered: Node | None) -> Rect:
        """Paint it, and return the part of the rectangle that it takes."""
        with painter.clipped(rect):
            _paint(painter, shown, self.step, self.tree.current(self.step), hovered, self.picture)
        corner, size = shown.centres.min(0).tolist(), np.ptp(shown.centres, 0).tolist()
        return Rect(*corner, *size).inset(*(-side / 2 - 14 for side in shown.box)).within(rect)


def _label(board: Board, first: Ranking, weight: float, entry: Entry, is_brief: bool) -> Label:
    g, h, f = map(figure, (entry.g, entry.h, entry.f))
    times = f"{weight:g}×" if weight != 1 else ""
    total = f"f={f}" if is_brief else f"{g}+{times}{h}={f}"
    name = board.name(entry.node)
    name = name.strip("()").replace(" ", "") if is_brief and board.has_cells else name
    longest = _LONGEST_STATE if board.has_states else _LONGEST_NAME
    name = name if len(name) <= longest else f"{name[: longest - 1]}…"
    return name, {"g": f"g={g}", "h": f"h={h}", "f": total}[first]


def _role(entry: Entry, step: int) -> str:
    return "frontier" if entry.ended > step else "accent" if entry.is_expanded else "faint"


def _paint(
    painter: Painter,
    shown: Arrangement,
    step: int,
    current: int | None,
    hovered: Node | None,
    picture: StatePicture | None,
) -> None:
    centres, parents = shown.centres, np.array(shown.parents)
    route = [place for place, number in enumerate(shown.numbers) if step and number == current]
    while route and shown.parents[route[-1]] >= 0:
        route.append(shown.parents[route[-1]])
    half = np.multiply(shown.onwards, shown.box) / 2 * bool(shown.text)
    ends, line = np.hstack([centres[parents] + half, centres - half]), max(shown.text / 10, 1)
    painter.segments(ends[parents >= 0], line, "edge")
    painter.segments(ends[route[:-1]], 2 * line + 0.5, "path")
    if shown.is_cut:
        painter.discs(centres[0] - half - np.outer([5, 10, 15], shown.onwards), 2.5, "muted")
    for place in route[:1]:
        painter.box(_box(shown, place).inset(-3), "path", 8, stroke=2.5)
    roles = [_role(entry, step) for entry in shown.entries]
    if shown.text:
        for place, role in enumerate(roles):
            _paint_entry(painter, shown, place, role, picture)
    else:
        for role in ("faint", "accent", "frontier"):
            painter.discs(centres[np.equal(roles, role)], shown.box[0], role)
    for place in shown.folds:
        x, y = (centres[place] + half + np.multiply(shown.onwards, 7)).tolist()
        back = -shown.onwards[0], -shown.onwards[1]
        painter.triangle(Rect(x, y, 0, 0).middle(12, 12), "muted", back)
    for place, entry in enumerate(shown.entries if hovered is not None else ()):
        if entry.node == hovered:
            painter.box(_box(shown, place).inset(-4), "ink", 9, stroke=2)


def _box(shown: Arrangement, place: int) -> Rect:
    x, y = shown.centres[place].tolist()
    return Rect(x, y, 0, 0).middle(*map(round, shown.box))


def _paint_entry(
    painter: Painter, shown: Arrangement, place: int, role: str, picture: StatePicture | None
) -> None:
    """Paint an entry, whose state shows in grey too: by a thick rim, its step, or a line."""
    box, size = _box(shown, place), shown.text
    painter.box(box, "highlight" if role == "accent" else "ground", 5)
    painter.box(box, role, 5, stroke=2.5 if role == "frontier" else 1)
    name, numbers = shown.labels[place]
    upper, lower = box.inset(2, 0.2 * size).rows(2, 0) if numbers else [box.inset(2, 0)] * 2
    ink, small = "muted" if role == "faint" else "ink", BODY._replace(size=round(0.9 * size))
    if picture:
        room = Space(box.inset(0, 0.35 * size))
        upper, lower = room.top(picture.size[1] * size), room.rest.inset(0, -0.1 * size)
        frame = upper.middle(picture.size[0] * size, upper.height)
        picture.paint(painter, frame, Posture(shown.entries[place].node))
    else:
        painter.text(name, upper, ink, BOLD._replace(size=size), CENTRE)
    painter.text(numbers, lower, ink, small, CENTRE)
    if role == "faint":
        painter.box(
            lower.middle(min(glyphs.width(numbers or name, small) + 8, lower.width), 1), ink
        )
    elif role == "accent" and (ended := shown.entries[place].ended) < 1000:
        font = BOLD._replace(size=max(round(0.7 * size), 9))
        width, height = max(glyphs.width(str(ended), font) + 4, font.size + 3), font.size + 3
        badge = Rect(box.x - 5, box.y - 0.7 * height, width, height)
        painter.box(badge, "accent", height / 2)
        painter.text(str(ended), badge, "on_accent", font, CENTRE)
