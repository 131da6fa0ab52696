"""Paints a search tree, and lets the pointer find its nodes."""

import weakref
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

import pathfinder as pf
from pathfinder.tracing.tree import Entry, SearchTree

from ..boards.board import Board, Ranking
from ..boards.graph_figure import figure
from ..boards.state_pictures import Posture, StatePicture, Words
from ..boards.states import StateBoard
from ..draw.display_list import CENTRE
from ..draw.glyphs import BODY, BOLD
from ..geometry import Node, Point, Rect, Space
from ..model.algorithms import ranking
from ..model.runs import Run
from ..ui.control import Click, Control, Gesture, Press
from ..ui.order import next_spot
from ..ui.widgets import Ui
from .arrangement import Arrangement, Arranger, Label

CONTROL = "Search tree"
_HINT = (
    "The search tree. Each entry hangs from the one that it was reached from. It has a thick rim "
    "while it waits, and a number once it is expanded. Click one to go to its step."
)
_EMPTY = "The search tree grows here once you start a search. It shows where each step came from."
_MARGIN = 8
_LONGEST_NAME, _LONGEST_STATE = 16, 30  # characters

_trees: weakref.WeakKeyDictionary[pf.Trace, SearchTree] = weakref.WeakKeyDictionary()
_arrangers: weakref.WeakKeyDictionary[pf.Trace, tuple[object, Arranger]]
_arrangers = weakref.WeakKeyDictionary()


class Growing(NamedTuple):
    """A search at one step, and how to write its nodes."""

    trace: pf.Trace
    step: int
    board: Board
    ranking: Ranking
    weight: float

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


def of_run(run: Run | None, step: int) -> Growing | None:
    if not (run and run.trace):
        return None
    step, weight = min(step, run.result.expanded), run.options.get("weight", 1)
    return Growing(run.trace, step, run.board, ranking(run.algorithm), weight)


def _label(board: Board, first: Ranking, weight: float, entry: Entry, is_brief: bool) -> Label:
    g, h, f = map(figure, (entry.g, entry.h, entry.f))
    times = f"{weight:g}×" if weight != 1 else ""
    total = f"f={f}" if is_brief else f"{g}+{times}{h}={f}"
    name = board.name(entry.node)
    name = name.strip("()").replace(" ", "") if is_brief and board.has_cells else name
    longest = _LONGEST_STATE if board.has_states else _LONGEST_NAME
    name = name if len(name) <= longest else f"{name[: longest - 1]}…"
    return name, {"g": f"g={g}", "h": f"h={h}", "f": total}[first]


def lay_out(
    ui: Ui, rect: Rect, growing: Growing | None, hovered: Node | None,
    click: Callable[[Node, int | None], object], tag: str = "",
) -> Rect | None:  # fmt: skip
    """Paint a tree, and return where. `click` gets a node and the step that expands it."""
    ui.painter.fill(rect, "ground")
    if not growing or (current := growing.tree.current(growing.step)) is None:
        middle = Space(rect.middle(min(rect.width - 4 * _MARGIN, 300), 40))
        ui.paragraph(middle, _EMPTY, font=BODY)
        return None
    room, step = rect.inset(_MARGIN), growing.step
    shown = growing.arranger(room).at(step, current)
    # What is hovered elsewhere is unfolded. What is hovered here must stay under the pointer.
    is_hidden = hovered is not None and all(entry.node != hovered for entry in shown.entries)
    if is_hidden and ui.controls.hovered != CONTROL + tag:
        wanted = growing.tree.entry_of(hovered, step)
        shown = shown if wanted is None else growing.arranger(room).at(step, wanted)
    shown = shown._replace(centres=(shown.centres + room[:2]).round())

    def entry_at(point: Point) -> Entry | None:
        gaps = (abs(shown.centres - point) / np.maximum(shown.box, 14)).max(1)
        return shown.entries[gaps.argmin()] if gaps.min() <= 0.5 else None

    def press(press: Press) -> Gesture | None:
        if press.button != "left" or not (entry := entry_at(press.point)):
            return None
        return Click(rect, partial(click, entry.node, entry.ended if entry.is_expanded else None))

    control = Control(
        CONTROL + tag, rect, press, node_at=lambda p: getattr(entry_at(p), "node", None)
    )
    control.steer = lambda point, way: next_spot(shown.centres, point or rect[:2], way)
    control.hint = _HINT if hovered is None else ""  # a node under the pointer has the readout
    ui.add(control)
    with ui.painter.clipped(rect):
        _paint(ui, shown, step, current, hovered, growing.picture)
    corner, size = shown.centres.min(0).tolist(), np.ptp(shown.centres, 0).tolist()
    return Rect(*corner, *size).inset(*(-side / 2 - 14 for side in shown.box)).within(rect)


def _role(entry: Entry, step: int) -> str:
    return "frontier" if entry.ended > step else "accent" if entry.is_expanded else "faint"


def _paint(
    ui: Ui,
    shown: Arrangement,
    step: int,
    current: int,
    hovered: Node | None,
    picture: StatePicture | None,
) -> None:
    painter, centres, parents = ui.painter, shown.centres, np.array(shown.parents)
    route = [shown.numbers.index(current)] if current in shown.numbers and step else []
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
            _paint_entry(ui, shown, place, role, picture)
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
    ui: Ui, shown: Arrangement, place: int, role: str, picture: StatePicture | None
) -> None:
    """Paint an entry, whose state shows in grey too: by a thick rim, its step, or a line."""
    painter, box, size = ui.painter, _box(shown, place), shown.text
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
        painter.box(lower.middle(min(ui.width(numbers or name, small) + 8, lower.width), 1), ink)
    elif role == "accent" and (ended := shown.entries[place].ended) < 1000:
        font = BOLD._replace(size=max(round(0.7 * size), 9))
        width, height = max(ui.width(str(ended), font) + 4, font.size + 3), font.size + 3
        badge = Rect(box.x - 5, box.y - 0.7 * height, width, height)
        painter.box(badge, "accent", height / 2)
        painter.text(str(ended), badge, "on_accent", font, CENTRE)
