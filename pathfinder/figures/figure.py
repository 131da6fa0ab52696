"""A picture of a search, which is a file, a web page or a notebook's cell."""

import copy
import os
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import InputError, listed, quoted, refuse_unknown, warn
from ..formats import table, typesetting
from ..formats.files import check_writable, replacing
from ..formats.step_writers import as_sheet
from ..formats.steps import table_of_steps
from ..indexes.landmarks import Landmarks
from ..query import Convention
from ..result import Result
from ..scene import Scene
from ..searching.arguments import check_options
from ..tracing.traces import Trace
from ..worlds.problems.shapes import AnyProblem
from ..worlds.world import World
from . import footnotes, omissions
from .draw.backdrop import paint_art
from .keys import Look, SceneKeys
from .page import document, notebook
from .searches.algorithms import relevant
from .searches.options import DEFAULTS
from .searches.runs import Run, run_of
from .slides import Slide
from .staging import loaded, searched_as
from .stills import Still

PAGE = ".html"
FORMATS = PAGE, ".svg", ".pdf", ".png"
_FOR_THE_APP = "fps", "hold", "page", "units", "time"
_MOST_EXAM_STEPS = 200
_SHEET = 760, 700  # a picture of this size is hardly shrunk to fit on A4


class Written(NamedTuple):
    data: bytes
    omissions: list[str]  # a sentence on each thing that was asked for and could not be drawn


class Figure:
    """Make one with `figure`. At the end of a notebook's cell, it shows itself as a player."""

    def __init__(self, scene: Scene, look: Look, run: Run | None = None) -> None:
        if look.panels or look.landscape:
            what = "the app's panels" if look.panels else "the landscape"
            raise InputError(f"a figure is a diagram; draw {what} with pathfinder-app --screenshot")
        self._scene, self._look, self._run = scene, look, run
        self._slide = Slide(scene, look, run)

    def save(self, path: str | os.PathLike[str], exam: bool = False) -> None:
        """Write a web page or a still, as the name ends in .html, .svg, .pdf or .png.

        With `exam`, a PDF has the question and its rules, the answer, and the table of steps.
        """
        check_writable(target := table.as_path(path), self._scene.files)
        data, lacks = self._written(target, exam)
        with replacing(target) as file:
            file.write(data)
        for sentence in lacks:
            warn(sentence)

    def _written(self, path: Path, exam: bool = False, has_footnote: bool = False) -> Written:
        if (suffix := path.suffix.lower()) not in FORMATS:
            raise InputError(f"{path}: a figure cannot be written like this; use {listed(FORMATS)}")
        if exam and self._slide.view == "compare" and not self._look.view:
            alone = self._look.model_copy(update={"view": "search"})
            return Figure(self._scene, alone)._written(path, exam)
        if exam and (suffix != ".pdf" or self._slide.view != "search"):
            raise InputError("an exam is a PDF of one search; write a .pdf, of the search view")
        if suffix == PAGE:
            page = document.page_for(self._scene, self._look, self._run)
            return Written(page.html.encode(), [f"{path.name} {words}" for words in page.omissions])
        slide = self._painted
        if exam:
            data = self._exam()
        else:
            data = footnotes.added_to(Still(slide), slide, has_footnote).written_as(suffix)
        lacks = omissions.unseen(path.name, slide.scene, self._look, self._shows)
        return Written(data, omissions.failures(path.name, slide.runs) + lacks)

    @cached_property
    def _painted(self) -> Slide:
        """The slide with its map's own art, which is slow to paint and which a page leaves out."""
        if not callable(self._scene._art):
            return self._slide
        paint_art(scene := replace(self._scene))
        return Slide(scene, self._look, self._run)

    def _shows(self, switch: str) -> bool:
        still = Still(self._painted)
        return Still(self._painted.looking(**{switch: False}), still.size).drawing != still.drawing

    def _exam(self) -> bytes:
        """A key names cells by their coordinates, so a grid has those unless they are refused."""
        answer, given = self._painted, self._look.model_fields_set
        keys = {} if "coordinates" in given else {"coordinates": answer.board.has_cells}
        question = answer.looking(blank=True, **keys)
        sheets = [footnotes.sheet("Question", Still(question), question)]
        if not self._look.blank:
            if answer.steps > _MOST_EXAM_STEPS:
                raise InputError(
                    f"this search has {answer.steps:,} steps, and an exam that is worked by hand "
                    f"may have {_MOST_EXAM_STEPS}; use a smaller scene, or stop it with a limit"
                )
            size = self._look.picture_size or (_SHEET if answer.board.has_states else None)
            answer = answer.looking(costs=question.switches.costs, caption=None, **keys)
            run = answer.runs[0]
            assert run.trace
            key, _ = table_of_steps(run.trace, answer.as_searched)
            if run.failure:
                key.notes[0] = f"{run.outcome}. {run.failure}."
            sheets += [footnotes.sheet("Answer", Still(answer, size), answer), as_sheet(key)]
        return typesetting.pdf(sheets)

    def __reduce__(self) -> tuple[Any, ...]:
        """What has been drawn is left behind."""
        run = self._run
        return (
            (_traced, (self._scene, self._look, run.trace, run.failure))
            if run
            else (Figure, (self._scene, self._look))
        )

    def _repr_html_(self) -> str:
        return notebook.cell(self._scene, self._look, self._run)

    def __repr__(self) -> str:
        slide = self._slide
        shown = listed(slide.titles, "and") if slide.searches else f"a {slide.view}"
        return f"<Figure of {shown} on {slide.scene.name or slide.board.summary}>"


def figure(subject: Scene | Trace | AnyProblem | str | os.PathLike[str], **keys: Any) -> Figure:
    """Return a figure of a scene as it is now, or of a trace, a problem or a file.

    It takes the keys of a capture script's shot. `algorithm` and `heuristic` may be your own.

    >>> import pathfinder as pf
    >>> pf.figure(pf.load("romania"), algorithm="greedy", step=2, tree=True)
    <Figure of Greedy on Romania>
    """
    for name in keys.keys() & set(_FOR_THE_APP):
        raise InputError(f"{name} is for the app's own pictures and films; leave it out")
    refuse_unknown(keys, [*Look.model_fields, *SceneKeys.model_fields])
    keys = {name: value for name, value in keys.items() if value is not None}
    look = Look.checked({name: keys.pop(name) for name in list(keys) if name in Look.model_fields})
    if isinstance(subject, Trace):
        return _of_trace(subject, look, keys)
    if subject is None or isinstance(subject, Result):
        raise InputError(
            f"{quoted(subject)} has no steps to draw; give a Scene, a file, or a pf.trace"
        )
    if isinstance(subject, World):
        raise InputError("a figure needs endpoints too; give pf.Scene(world, start, goal)")
    own = {name: keys.pop(name) for name in list(keys) if _is_object(name, keys[name])}
    if isinstance(subject, str | os.PathLike):
        scene = loaded(os.fspath(subject), SceneKeys.checked(keys))
    else:
        scene = _changed(subject if isinstance(subject, Scene) else Scene(subject), keys)
    return Figure(_with_options(scene, own), look)


def shown(subject: Scene | Trace) -> str | None:
    """Return a notebook's cell, or nothing if it has no figure, so that its text is shown."""
    try:
        return figure(subject)._repr_html_()
    except InputError as error:
        warn(f"This cannot be drawn, because {error}")
        return None


def _is_object(name: str, value: Any) -> bool:
    """Say whether it is something of the library's or the user's, which no file could hold."""
    is_code = name in ("algorithm", "heuristic") and not isinstance(value, str)
    return is_code or isinstance(value, Convention)


def _changed(scene: Scene, keys: dict[str, Any]) -> Scene:
    """Return a copy that later edits leave alone, with the changes that the keys ask for."""
    for name in keys.keys() & table.READING.keys():
        raise InputError(f"{name} is for reading a file; give it to pf.load")
    ends = {name: keys.pop(name) for name in ("start", "goal") if name in keys}
    if ends and scene.grid is None:
        raise InputError("a problem has its own start and goal; leave them out")
    subject = scene._subject
    subject = subject._replace(is_same_problem=False) if subject and ends else subject
    world = None if scene.grid is None else scene.grid._twin()
    return searched_as(
        replace(scene, grid=world, _subject=subject, **ends), SceneKeys.checked(keys)
    )


def _with_options(scene: Scene, changes: dict[str, Any]) -> Scene:
    options = scene.options | changes
    if "algorithm" in options:
        options["algorithm"] = check_options(**options).algorithm  # its own name, or an OwnSearch
    if isinstance(options.get("heuristic"), Landmarks):
        options["heuristic"] = copy.copy(options["heuristic"])  # which serves any equal world
    return replace(scene, options=options)


def _of_trace(trace: Trace, look: Look, keys: dict[str, Any]) -> Figure:
    refused = [*keys, *look.model_fields_set & {"edits", "lesson_page"}]
    for name in refused + ([] if look.view in (None, "search") else ["view"]):
        raise InputError(f"a trace is of one finished search, so it takes no {name}; give a scene")
    if not (origin := trace._origin):
        raise InputError("this trace was pickled without its code; make it again, or give a scene")
    options, goal = origin.options, origin.goal
    if options.get("algorithm") == "auto":
        options = options | {"algorithm": trace.result.algorithm}
    if goal is None:
        options, goal = options | {"visit": "none"}, origin.start
    ends = (origin.start, goal) if isinstance(origin.subject, World) else ()
    scene = searched_as(Scene(origin.subject, *ends, options=options), SceneKeys())
    return _traced(_with_options(scene, {}), look, trace, origin.failure)


def _traced(scene: Scene, look: Look, trace: Trace, failure: str) -> Figure:
    return Figure(
        scene, look, run_of(trace, scene, relevant(DEFAULTS | scene.options), failure=failure)
    )
