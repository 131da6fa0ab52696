"""A shot made ready: checked with no window, then drawn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

import pathfinder as pf
from pathfinder.analysis.guarantees import guarantee
from pathfinder.errors import need

from ..boards.kinds import board_for
from ..model.algorithms import relevant
from ..model.settings import DEFAULTS
from ..session import Session
from ..tabs import tab_for
from .encoders import FILMS, STILLS, film, write_still
from .shots import Edit, Look
from .studio import Stage, Studio, scale_for
from .timing import Timing, play

_SIDES = range(64, 8193)
_SIMULATED_FPS = 30


@dataclass
class Take:
    load: Callable[[], pf.Scene]  # called again to draw, so that a long script holds one grid
    look: Look
    output: Path

    @property
    def is_film(self) -> bool:
        return self.output.suffix.lower() in FILMS

    @property
    def timing(self) -> Timing:
        return Timing(self.look.duration, self.look.fps, self.look.hold)

    @property
    def frames(self) -> int:
        return self.timing.frames if self.is_film else 1

    def check(self) -> pf.Scene:
        """Raise InputError for anything that would stop the drawing."""
        look, suffix = self.look, self.output.suffix.lower()
        if suffix not in (*STILLS, *FILMS):
            raise pf.InputError(
                f"{self.output} is not a picture or film; use {', '.join((*STILLS, *FILMS))}"
            )
        if suffix == ".mp4":
            need("imageio_ffmpeg", "MP4", "mp4")
        if not all(side in _SIDES for side in look.picture_size):
            raise pf.InputError(f"the picture is {look.picture_size}; give sides from 64 to 8,192")
        board = board_for((scene := self.load()).grid)
        for what, node in {
            "hover": look.hover,
            "centre": look.camera and look.camera.centre,
        }.items():
            if node is not None:
                board.read_node(node, what)
        if look.path != "cells" and not board.has_cells:
            raise pf.InputError(
                f"path: {look.path} is for grids, and this is a graph; leave it out"
            )
        _, tab = tab_for(scene, look.view)
        if look.overlay == "difference" and not (
            look.overlay in tab.overlays and len(scene.compare) == 2
        ):
            raise pf.InputError("the difference overlay needs the compare view, with two searches")
        edited = scene
        for edit in (Edit(), *sorted(look.edits, key=lambda edit: edit.at)):
            if self.is_film and edit.at > (self.frames - 1) / look.fps:
                raise pf.InputError(
                    f"an edit is at {edit.at:g} s, after the film ends; lengthen its duration"
                )
            edited = _edited(edited, edit)
            for entrant in tab.searches(scene):
                options = relevant(DEFAULTS | scene.options | entrant)
                if not (promise := guarantee(edited.grid, options, edited.goals)).applies:
                    raise pf.InputError(f"{promise.text}; choose another algorithm")
        return scene

    def shoot(self, stage: Stage) -> Iterator[None]:
        """Yields after each frame."""
        look, session = self.look, self._set_up(stage)
        studio = Studio(
            stage, look.picture_size, look.panels, scale_for(look.picture_size, look.panels)
        )
        cues = [
            (edit.at, partial(_apply, session, edit))
            for edit in look.edits
            if edit.at and self.is_film
        ]
        if look.hover is not None:
            studio.point_at(session.document.board.read_node(look.hover, "hover"))
        if self.is_film:
            with film(self.output, look.picture_size, look.fps) as add:
                for _ in play(session, self.timing, cues):
                    add(studio.picture())
                    yield
        else:
            _go_to(session, look)
            write_still(studio.picture(), self.output)
            yield

    def _set_up(self, stage: Stage) -> Session:
        look, scene, session = self.look, self.load(), Session(inline=True)
        for edit in sorted(look.edits, key=lambda edit: edit.at):
            scene = scene if edit.at and self.is_film else _edited(scene, edit)
        session.appearance.theme = look.theme
        stage.attach(session)
        session.show_scene(
            scene if look.caption is None else replace(scene, description=look.caption), None
        )
        present(session, look)
        session.sync()
        return session


def present(session: Session, look: Look) -> None:
    search = session.search
    session.tab, session.crowd.count = look.view or session.tab, look.units
    search.page, session.solution.path_form, session.settings.shade = (
        look.page,
        look.path,
        look.shade,
    )
    search.show_truth, session.race.wants_overlay = (
        look.overlay == "truth",
        look.overlay == "difference",
    )
    if look.camera:
        session.camera.zoom = look.camera.zoom
        if look.camera.centre is not None:
            board = session.document.board
            centre = board.positions([board.read_node(look.camera.centre, "centre")])[0] + 0.5
            session.camera.look_at(*centre.tolist())


def _go_to(session: Session, look: Look) -> None:
    tab, replay = session.tabs.current, session.replay
    if tab.simulates:
        for _ in range(round(look.time * _SIMULATED_FPS)):
            tab.update(1 / _SIMULATED_FPS)
    elif look.step != "end":
        replay.seek(
            replay.total * float(look.step[:-1]) / 100 if "%" in look.step else int(look.step)
        )
        replay.still_for = 1
    if look.step == "end" or replay.at_end:
        replay.skip_to_end()


def _edited(scene: pf.Scene, edit: Edit) -> pf.Scene:
    if edit.rectangle and len(edit.rectangle) != 2:
        raise pf.InputError("a rectangle is two opposite corners; write [[x, y], [x, y]]")
    grid, board = scene.grid, board_for(scene.grid)
    if edit.cells or edit.rectangle:
        if not board.has_cells:
            raise pf.InputError("a graph has no cells to edit; give a new start or goal")
        board.read_nodes([*(edit.cells or ()), *(edit.rectangle or ())], "the cell")
        costs = grid.costs.copy()
        for x, y in edit.cells or ():
            costs[y, x] = edit.cost
        if edit.rectangle:
            (left, top), (right, bottom) = np.sort(edit.rectangle, axis=0)
            costs[top : bottom + 1, left : right + 1] = edit.cost
        grid = pf.Grid(costs)
    start = scene.start if edit.start is None else board.read_node(edit.start, "start")
    goal = scene.goal if edit.goal is None else board.read_nodes(edit.goal, "goal")
    return replace(scene, grid=grid, start=start, goal=goal)


def _apply(session: Session, edit: Edit) -> None:
    session.document.replace(_edited(session.document.scene, edit))
