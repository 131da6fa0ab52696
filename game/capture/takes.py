"""A shot made ready: checked with no window, then drawn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any

import pathfinder as pf
from pathfinder.analysis.guarantees import guarantee
from pathfinder.errors import need

from ..boards.kinds import board_for
from ..draw.backdrop import paint_art
from ..draw.theme import PAPER
from ..model.algorithms import USUAL, is_any_angle, is_own, relevant
from ..model.pages import Page, alone, numbered_page
from ..model.settings import DEFAULTS, check_suited
from ..session import Session
from ..shell.appearance import is_about_numbers
from ..tabs import NAMES, tab_for
from ..tabs.squad.state import SquadTab
from .edits import apply_edit, give_orders, with_edit
from .encoders import FILMS, STILLS, VECTOR, film, write_still
from .figures import Figure
from .omissions import unseen
from .shots import Edit, Look
from .staging import go_to, has_mud, present
from .studio import Stage, Studio, scale_for, windowless_view
from .timing import Timing, play

_SIDES = range(64, 8193)
_ON_PAPER = {"theme": PAPER, "panels": False}


@dataclass
class Take:
    load: Callable[[], pf.Scene]  # called again to draw, so that a long script holds one grid
    look: Look
    output: Path
    warnings: list[str] = field(default_factory=list)  # found while drawing

    def __post_init__(self) -> None:
        self.load = partial(_page_alone, whole := self.load, self.look.lesson_page)
        scene, number = whole(), self.look.lesson_page
        page: Page = numbered_page(scene, number or 1) if number or scene.stops else {}
        self._extras = page.get("show", ())
        self.look = self.look.model_copy(update=_look_of(page, self.look))
        if self.is_vector:
            unset = _ON_PAPER.keys() - self.look.model_fields_set
            self.look = self.look.model_copy(update={key: _ON_PAPER[key] for key in unset})
        is_figure = self.is_vector or not self.look.panels or self.look.blank
        if self.look.landscape is None and (is_figure or is_about_numbers(scene)):
            self.look = self.look.model_copy(update={"landscape": False})

    @property
    def is_vector(self) -> bool:
        return self.output.suffix.lower() == VECTOR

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
        if suffix not in (known := (*STILLS, VECTOR, *FILMS)):
            raise pf.InputError(f"{self.output} is not a picture or film; use {', '.join(known)}")
        if self.is_vector and look.landscape:
            raise pf.InputError("an SVG is always a diagram; draw the landscape as a .png")
        if suffix == ".mp4":
            need("imageio_ffmpeg", "MP4", "mp4")
        if not all(side in _SIDES for side in look.picture_size):
            raise pf.InputError(f"the picture is {look.picture_size}; give sides from 64 to 8,192")
        board = board_for(scene := self.load())
        for what, node in {
            "hover": look.hover,
            "centre": look.camera and look.camera.centre,
        }.items():
            if node is not None:
                board.read_node(node, what)
        if look.path != "cells" and not board.has_cells:
            raise pf.InputError(
                f"path: {look.path} is for grids, and this is not one; leave it out"
            )
        if look.path == "smooth" and not board.has_squares:
            raise pf.InputError("path: smooth is for squares, and these are hexes; use waypoints")
        if look.path == "smooth" and is_any_angle(scene.options.get("algorithm", USUAL)):
            raise pf.InputError("path: smooth is for steps, and this path has none; use waypoints")
        check_suited(scene, scene.options)
        view, tab = tab_for(scene, look.view)
        if look.blank and tab.moves_units:
            raise pf.InputError(f"the {view} view cannot be a blank question; use the search view")
        is_pair = len(scene.compare) == 2 or is_own(scene.options.get("algorithm", USUAL))
        if look.overlay == "difference" and not (look.overlay in tab.overlays and is_pair):
            raise pf.InputError("the difference overlay needs the compare view, with two searches")
        edited = scene
        for edit in (Edit(), *sorted(look.edits, key=lambda edit: edit.at)):
            if self.is_film and edit.at > (self.frames - 1) / look.fps:
                raise pf.InputError(
                    f"an edit is at {edit.at:g} s, after the film ends; lengthen its duration"
                )
            if (edit.select or edit.send is not None) and not issubclass(tab, SquadTab):
                raise pf.InputError("select and send are for a squad; add view: squad")
            edited = with_edit(edited, edit)
            for entrant in tab.searches(scene):
                options = relevant(DEFAULTS | scene.options | entrant)
                if not (promise := guarantee(edited._question[0], options, edited.goals)).applies:
                    raise pf.InputError(f"{promise.text}; choose another algorithm")
        return scene

    def shoot(self, stage: Stage | None) -> Iterator[None]:
        """Draw the take, and yield after each frame. An SVG needs no stage."""
        look, session = self.look, self._set_up(stage)
        if not self.is_film:
            go_to(session, look)  # first, as a figure's size depends on what it shows
        studio, size = self._studio(session), look.picture_size
        cues = [
            (edit.at, partial(apply_edit, session, edit))
            for edit in look.edits
            if edit.at and self.is_film
        ]
        if look.hover is not None:
            studio.point_at(session.document.board.read_node(look.hover, "hover"))
        if self.is_film:
            assert stage
            with film(self.output, size, look.fps) as add:
                for _ in play(session, self.timing, cues):
                    add(studio.picture(stage.renderer))
                    yield
        else:
            if isinstance(studio, Figure):
                studio.write_svg(self.output)
            else:
                assert stage
                write_still(studio.picture(stage.renderer), self.output)
            yield
        self.warnings = unseen(studio, look, self.output)

    def _studio(self, session: Session) -> Studio:
        size, panels = self.look.picture_size, self.look.panels
        if self.is_vector:
            return Figure(
                session, size if "picture_size" in self.look.model_fields_set else None, panels
            )
        return Studio(session, windowless_view(session), size, panels, scale_for(size, panels))

    def _set_up(self, stage: Stage | None) -> Session:
        look, scene, session = self.look, self.load(), Session(inline=True)
        paint_art(scene)  # before any edit, so that the edit shows
        for edit in sorted(look.edits, key=lambda edit: edit.at):
            scene = scene if edit.at and self.is_film else with_edit(scene, edit)
        session.appearance.theme = look.theme
        if stage and not self.is_vector:
            stage.attach(session)
        has_subject = scene.options or scene.compare or scene.agents
        if look.caption is not None or (look.edits and has_subject):
            scene = replace(scene, description=look.caption or "")  # edits outdate the scene's own
        session.show_scene(replace(scene, description="") if look.blank else scene, None)
        session.scout.show(self._extras)  # the page's caption may be about its walk
        present(session, look)
        for edit in sorted(look.edits, key=lambda edit: edit.at):
            if not (edit.at and self.is_film):
                give_orders(session, edit)
        if look.caption and not look.blank:
            session.lesson.claim_caption()
        if look.blank and look.costs is None and has_mud(scene):
            session.settings.switch(costs=True)
        session.sync()
        return session


def _page_alone(load: Callable[[], pf.Scene], number: int | None) -> pf.Scene:
    scene = load()
    return alone(scene, numbered_page(scene, number or 1)) if number or scene.stops else scene


def _look_of(page: Page, look: Look) -> dict[str, Any]:
    """Return what a lesson's page asks for and the look leaves unset, or the first page's view."""
    shown = page.get("show", ())
    asked: dict[str, Any] = {"view": next((name for name in shown if name in NAMES), None)}
    if "squad" in shown:
        asked["cooperation"] = "collisions" not in shown
        if "cooperation" in look.model_fields_set and look.cooperation != asked["cooperation"]:
            asked["caption"] = ""  # it would be untrue
    if look.lesson_page:
        overlay = next((name for name in shown if name in ("truth", "difference")), "none")
        asked |= {"step": str(page.get("step", "end")), "tree": "tree" in shown, "overlay": overlay}
    return {key: asked[key] for key in asked.keys() - look.model_fields_set}
