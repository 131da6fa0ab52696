"""A shot made ready: checked with no window, then drawn."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

import pathfinder as pf
from pathfinder.errors import listed, need
from pathfinder.figures import omissions
from pathfinder.figures.draw.backdrop import paint_art
from pathfinder.figures.draw.theme import PAPER
from pathfinder.figures.figure import PAGE
from pathfinder.figures.keys import VIEWS, Edit
from pathfinder.figures.printing import shaped_texts
from pathfinder.figures.searches.options import check_applies
from pathfinder.figures.staging import (
    as_page_asks,
    check_look,
    has_mud,
    page_alone,
    page_of,
    with_edit,
)
from pathfinder.figures.svg.document import DENSITY
from pathfinder.formats.files import replacing
from pathfinder.formats.typesetting import check_fonts

from ..session import Session
from ..tabs import tab_for
from ..tabs.squad.state import SquadTab
from .edits import apply_edit, give_orders
from .encoders import FILMS, STILLS, VECTORS, film, write_still
from .shots import Look
from .staging import go_to, present
from .studio import Stage, Studio, scale_for, windowless_view
from .timing import Timing, play

_ON_PAPER = {"theme": PAPER, "panels": False}


@dataclass
class Take:
    load: Callable[[], pf.Scene]  # called again to draw, so that a long script holds one grid
    look: Look
    output: Path
    warnings: list[str] = field(default_factory=list)  # found while drawing

    def __post_init__(self) -> None:
        self._whole, self._given = self.load, self.look
        self.load = lambda: page_alone(self._whole(), self._given)
        page = page_of(scene := self._whole(), self.look)
        self._extras, self.look = page.get("show", ()), as_page_asks(self.look, page)
        if self.is_vector:
            unset = _ON_PAPER.keys() - self.look.model_fields_set
            self.look = self.look.model_copy(update={key: _ON_PAPER[key] for key in unset})
        is_figure = self.is_vector or not self.look.panels or self.look.blank
        if self.look.landscape is None and (is_figure or scene.stops):
            self.look = self.look.model_copy(update={"landscape": False})

    @property
    def is_vector(self) -> bool:
        """Return whether it needs no OpenGL."""
        return self.output.suffix.lower() in (*VECTORS, PAGE)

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
        if suffix not in (known := (*STILLS, *VECTORS, PAGE, *FILMS)):
            raise pf.InputError(f"{self.output} is not a picture or film; use {', '.join(known)}")
        if self.is_vector and look.landscape:
            raise pf.InputError(f"a {suffix} is always a diagram; draw the landscape as a .png")
        if suffix == ".mp4":
            need("imageio_ffmpeg", "MP4", "mp4")
        view, tab = tab_for(scene := self.load(), look.view)
        check_look(scene, look, view)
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
                check_applies(edited, scene.options | entrant)
        self._figure()
        return scene

    def _figure(self) -> pf.Figure | None:
        """Return the library's own figure, if the take needs nothing of the app's."""
        is_page = self.output.suffix.lower() == PAGE
        view = tab_for(self.load(), self.look.view)[0] if self.is_vector else ""
        if is_page and view not in VIEWS:
            raise pf.InputError(f"a web page cannot show the {view} view; use {listed(VIEWS)}")
        if is_page or (view in ("search", "compare") and not self.look.panels):
            return pf.Figure(self._whole(), self._given.for_a_figure())
        return None

    def shoot(self, stage: Stage | None) -> Iterator[None]:
        """Draw the take, and yield after each frame. Only OpenGL needs the stage."""
        if figure := self._figure():
            data, self.warnings = figure._written(self.output)
            with replacing(self.output) as file:
                file.write(data)
            yield
            return
        look, session = self.look, self._set_up(stage)
        if not self.is_film:
            go_to(session, look)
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
            if self.is_vector:
                with replacing(self.output) as file:
                    file.write(studio.drawing().written_as(self.output.suffix.lower()))
            else:
                assert stage
                write_still(studio.picture(stage.renderer), self.output)
            yield
        self.warnings = self._omissions(studio)

    def _omissions(self, studio: Studio) -> list[str]:
        """Return a sentence on each thing that was asked for and could not be drawn."""
        session, name, look = studio.session, self.output.name, self.look
        found = omissions.failures(name, (session.solution.run, *session.race.runs))
        found += [f"{name}: {session.squad.trouble}"] if session.squad.trouble else []
        try:
            check_fonts([] if self.is_vector else shaped_texts(studio.frame()))
        except pf.InputError as error:
            found.append(f"{name}: {error}.")
        if not session.tabs.current.has_board:
            return found
        if look.landscape and (why := session.appearance.why_no_landscape):
            found.append(f"{name} is not a landscape, because {why}.")
        return found + omissions.unseen(name, session.document.scene, look, studio.shows)

    def _studio(self, session: Session) -> Studio:
        size, panels = self.look.picture_size, self.look.panels
        studio = Studio(session, windowless_view(session), size, panels, scale_for(size, panels))
        studio.ui.density = DENSITY if self.is_vector else studio.scale
        return studio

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
        session.appearance.is_detailed = look.page != "none"
        if (tab := session.tabs.named[look.view or session.tab]).moves_units or look.lesson_page:
            tab.show(self._extras)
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
