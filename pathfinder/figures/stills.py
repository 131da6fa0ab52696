"""Paints a slide at one step, with no controls, and crops it to its boards."""

import math
from collections.abc import Iterator
from contextlib import contextmanager

from . import comparison, legends, panes, timed_marks
from .boards.board import Pane, Showing, Switches
from .boards.marks import paint_path, paint_waypoints
from .boards.state_pictures import Posture
from .boards.states import StateBoard
from .draw.painter import Painter
from .draw.theme import PAPER, load_theme
from .geometry import USUAL, Rect, Size, Space, Viewport
from .printing import MARGIN, Drawing
from .searches.runs import Run
from .slides import Slide
from .svg.document import DENSITY
from .tree.picture import Growing

_COLUMN = 800, 600  # scaled to the width of a page, its text is still easy to read


class Still:
    """With no size, it is as small as the board's numbers allow."""

    def __init__(self, slide: Slide, size: Size | None = None) -> None:
        self.size = size = size or slide.look.picture_size or _size_for(slide)
        self._slide, self._step = slide, slide.step
        scale = max(min(size[0] / USUAL[0], size[1] / USUAL[1]), 1)
        room = Rect(MARGIN, MARGIN, size[0] / scale, size[1] / scale)
        self._painter = Painter(room.inset(-MARGIN), load_theme(slide.look.theme or PAPER), DENSITY)
        self._painter.fill(self._painter.screen, "background")
        self.viewports: list[Viewport] = []
        self.parts: list[Rect] = []  # that are painted on
        if slide.view == "compare":
            self._comparison(room.inset(16, 6))
        elif isinstance(slide.board, StateBoard):
            self._problem(room, slide.board)
        else:
            self._single(room)
        frame = self._painter.frame()
        title = "" if slide.look.blank else slide.scene.name  # which may hint at the answer
        self.drawing = Drawing(frame, frame.screen, scale, title).cropped_to(self.parts)

    @contextmanager
    def _pane(self, rect: Rect, showing: Showing) -> Iterator[Pane]:
        """Open a pane. The block paints over the ground, and under numbers and endpoints."""
        slide, board, painter = self._slide, self._slide.board, self._painter
        viewport = panes.viewport_on(board, rect, slide.switches, *slide.camera)
        pane = slide.pane(painter, viewport)
        with painter.clipped(rect):
            board.paint_ground(pane, showing)
            yield pane
            board.paint_details(pane, showing)
        with painter.clipped(rect.inset(-MARGIN)):
            if slide.has_endpoints:
                board.paint_endpoints(pane, slide.hovered)
            if slide.hovered is not None:
                board.mark(pane, slide.hovered, "ink")
        self.viewports.append(viewport)
        self.parts.append(board.content(viewport, slide.switches))

    def _tree(self, rect: Rect, run: Run | None) -> Rect | None:
        self._painter.fill(rect, "ground")
        if not (growing := Growing.of(run, self._step)):
            return None
        hovered = self._slide.hovered
        return growing.paint(self._painter, rect, growing.arranged(rect, hovered), hovered)

    def _single(self, room: Rect) -> None:
        slide, step, run, tree = self._slide, self._step, next(iter(self._slide.runs), None), None
        if run and slide.look.tree:
            room, beside = panes.board_and_tree(room, slide.board, slide.switches)
            tree = self._tree(beside, run)
        showing = run.showing(step, slide.look.shade) if run else slide.unsearched
        with self._pane(room, slide.truth.over(showing) if slide.truth else showing) as pane:
            for marks in slide.walk.marks if slide.walk else ():
                timed_marks.paint(pane, marks, step)
            if run:
                self._paths(pane, run)
        if showing.moment and 0 < step < slide.steps:
            with self._painter.clipped(room.inset(-MARGIN)):
                slide.board.spotlight(pane, showing.moment.current)
        self.parts += [tree] if tree else []

    def _paths(self, pane: Pane, run: Run) -> None:
        panes.paint_findings(pane, run, self._step)
        if route := panes.route_at(run, self._step):
            paint_path(pane, route)
        elif self._step == run.result.expanded:
            paint_path(pane, line := run.line_in(self._slide.look.path, pane.scene.grid))
            if self._slide.look.path != "cells":
                paint_waypoints(pane, line)

    def _problem(self, room: Rect, board: StateBoard) -> None:
        run, (beside, card) = next(iter(self._slide.runs), None), panes.tree_and_state(room)
        tree = self._tree(beside, run) if run else None
        state, title = panes.state_on_show(run, self._step, board.start)
        self._painter.fill(card, "panel")
        inside = Space(card.inset(12))
        place = panes.paint_state_card(self._painter, inside, board.picture, Posture(state), title)
        self.parts += [card._replace(height=place.bottom + 12 - card.y), *([tree] if tree else [])]

    def _comparison(self, room: Rect) -> None:
        slide, painter, titles = self._slide, self._painter, self._slide.titles
        has_states, count = slide.board.has_states, 1 if slide.is_overlaid else len(titles)
        switches = Switches() if has_states else slide.switches
        places = comparison.arrange(
            room, count, slide.board, switches, comparison.TITLE, has_states
        )
        runs: list[Run | None] = [*slide.runs] or [None] * len(titles)
        if slide.is_overlaid:
            rect, head = places[0]
            self._race(rect, panes.difference(runs[0], runs[1], self._step), [0, 1])
            wide = head._replace(width=max(head.width, 420))
            legends.paint(painter, wide, legends.of_difference(*titles))
            return
        for index, (run, (rect, head)) in enumerate(zip(runs, places, strict=False)):
            if has_states:
                self._tree(rect, run)
                self.parts.append(rect)
            else:
                showing = run.showing(self._step, slide.look.shade) if run else Showing()
                self._race(rect, showing, [index])
            comparison.paint_title(painter, head, titles[index], run, self._step)

    def _race(self, rect: Rect, showing: Showing, entrants: list[int]) -> None:
        slide = self._slide
        with self._pane(rect, showing) as pane:
            for index in entrants if slide.runs else ():
                if self._step >= slide.runs[index].result.expanded:
                    paint_path(pane, slide.runs[index].path, second=index != entrants[0])
        judged, verdict = slide.judgement or (None, None)
        mistake = verdict.mistake if verdict and judged in entrants else None
        if mistake and self._step >= mistake.step - 1:
            panes.paint_mistake(pane, mistake)


def _size_for(slide: Slide) -> Size:
    if len((trial := Still(slide, _COLUMN)).parts) == 1:
        is_numbered = all(slide.board.is_numbered(one, slide.switches) for one in trial.viewports)
        return _COLUMN if is_numbered else USUAL
    board, *others = parts = Still(slide, USUAL).parts
    if slide.view == "search" and all(part.x >= board.right for part in others):
        # A tree hangs from the top, and so is level with the board only if no height is spare.
        return USUAL[0], min(math.ceil(max(part.height for part in parts)) + 4 * MARGIN, USUAL[1])
    return USUAL
