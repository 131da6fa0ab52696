"""Exports a question, its answer and its key from the window."""

import os
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pathfinder as pf
from pathfinder.errors import listed
from pathfinder.figures import omissions
from pathfinder.figures.figure import Written
from pathfinder.figures.keys import VIEWS, CameraKeys, Look
from pathfinder.figures.searches import algorithms
from pathfinder.figures.staging import has_mud
from pathfinder.formats.files import check_writable, replacing
from pathfinder.formats.steps import write_steps
from pathfinder.jit import poll

from ..model.browsing import Browser
from ..model.export import PARTS, SUFFIXES, Choices, ExportDialog
from ..session import Session
from ..shell.tab import Tab
from .screenshots import Job


class Exporter:
    """Asks what to write and where, and then writes it on another thread."""

    def __init__(self, session: Session, run: Callable[[str, Job], None]) -> None:
        self._session, self._run = session, run
        self._choices = Choices()
        self._chosen_for: object = None  # the switches on screen when the choices began

    def ask(self) -> None:
        session, choices = self._session, self._choices
        board, scene, replay = session.document.board, session.document.scene, session.replay
        switches, shows_tree = session.settings.switches, session.search.show_tree
        # A key names cells by their coordinates, and a question needs its costs.
        coordinates, costs = switches.coordinates or board.has_cells, board.costs_on(switches)
        if (usual := (coordinates, costs or has_mud(scene), shows_tree)) != self._chosen_for:
            choices.coordinates, choices.costs, choices.tree = self._chosen_for = usual
        choices.keeps_zoom = choices.keeps_step = False
        offers = {"coordinates": "Print coordinates", "costs": "Print costs"}
        offers["footnotes"] = "Print the rules and a legend"
        tab = session.tabs.current
        if tab is session.search or not _answers(tab):
            offers["tree"] = "Search tree in the answer"
        if _answers(tab) and not replay.at_end:
            replay.seek(replay.step)
            offers["keeps_step"] = f"Stop the answer at step {replay.step:,}"
        if session.camera.zoom > 1:
            offers["keeps_zoom"] = "Keep the zoom"
        search = algorithms.label(session.settings.options["algorithm"])
        text = f"The key is the table of steps for {search}, as it is set on the Search tab."
        session.notices.dialog = ExportDialog(
            "Export", text, {"Export…": self._ask_where}, choices=choices, offers=offers
        )

    def _ask_where(self) -> None:
        session, choices = self._session, self._choices
        if not choices.parts:
            self.ask()
            return
        folder, parts = session.storage.last_folder, [p for p in PARTS if p in choices.parts]
        title = f"Export the {listed(parts, 'and')}" + (": one name for all" if parts[1:] else "")
        name = choices.suggestion(session.saving.stem)
        session.notices.dialog = Browser.of(title, "Export", folder, SUFFIXES, self._confirm, name)

    def _confirm(self, typed: Path) -> None:
        paths = self._choices.paths(typed)
        self._session.storage.remember_folder(typed)
        begin = partial(self._run, "Exporting…", self._export(paths))
        if taken := [path.name for path in paths.values() if os.path.lexists(path)]:
            self._session.notices.ask_to_replace(
                "Replace these files?" if taken[1:] else "Replace this file?",
                f"{typed.parent} already has {listed(taken, 'and')}.",
                begin,
            )
        else:
            begin()

    def _export(self, paths: dict[str, Path]) -> Job:
        session = self._session
        try:
            for path in paths.values():
                check_writable(path, session.document.scene.files)
            figures = {part: self._figure(part) for part in paths}
        except pf.InputError as error:
            session.notices.report(error)
            return

        def done(notes: list[str]) -> None:
            names = listed([path.name for path in paths.values()], "and")
            said = f"Exported {names} to {next(iter(paths.values())).parent}."
            session.notices.error = ""
            session.say(" ".join([said, *filter(None, notes)]))

        drawn: dict[Path, Written] = {}
        work = partial(_write, figures, paths, self._choices.footnotes, drawn)
        task = session.tasks.start("export", "", work, done)
        try:
            while session.tasks.busy("export"):
                yield len(drawn) / len(paths)
                session.tasks.poll()
        finally:
            session.tasks.stop(task)

    def _figure(self, part: str) -> pf.Figure:
        """Return a figure of a copy of what is on screen, for another thread to draw."""
        session, choices, tab = self._session, self._choices, self._session.tabs.current
        scene, settings, is_page = session.document.scene, session.settings, part == "page"
        scene = replace(scene, grid=None if scene.grid is None else scene.grid._twin())
        camera = session.camera
        keys: dict[str, Any] = {
            "coordinates": choices.coordinates,
            "costs": choices.costs,
            "shade": settings.shade,
        }
        keys |= {} if settings.switches.art else {"art": False}
        keys |= {"camera": CameraKeys.at(camera.zoom, camera.centre)} if choices.keeps_zoom else {}
        keys |= {"step": session.replay.step} if choices.keeps_step else {}
        if is_page and scene.stops and session.lesson.is_true:
            return pf.Figure(scene, Look.checked(keys | {"lesson_page": session.lesson.index + 1}))
        is_true = is_page and session.lesson.is_true
        scene = replace(
            scene, options=settings.options, range=settings.range, stops=(), _subject=None,
            compare=tuple(session.race.entrants), description=scene.description if is_true else "",
        )  # fmt: skip
        follows_tab = (part == "answer" and _answers(tab)) or (is_page and tab.has_timeline)
        keys |= {"view": session.tab if follows_tab and session.tab in VIEWS else "search"}
        keys |= {"blank": part == "question", "tree": choices.tree, "sight": session.scout.sight}
        keys |= {"path": session.solution.path_form if settings.board.has_cells else "cells"}
        keys |= {"cooperation": session.squad.march.cooperates}
        if follows_tab and tab is session.race and session.race.overlay:
            keys["overlay"] = "difference"
        elif follows_tab and tab is session.search and session.search.show_truth:
            keys["overlay"] = "truth"
        return pf.Figure(scene, Look.checked(keys))


def _write(
    figures: dict[str, pf.Figure],
    paths: dict[str, Path],
    footnotes: bool,
    drawn: dict[Path, Written],
) -> list[str]:
    """Write the files once all are drawn, so that a failure leaves none. Returns what they lack."""
    for part, target in paths.items():
        if part != "key":
            drawn[target] = figures[part]._written(target, has_footnote=footnotes)
    poll()  # it may have been cancelled
    notes = [sentence for written in drawn.values() for sentence in written.omissions]
    if path := paths.get("key"):
        slide = figures["key"]._slide
        trace = slide.runs[0].trace
        assert trace
        notes += (
            write_steps(trace, path, slide.as_searched),
            *omissions.failures(path.name, slide.runs),
        )
    for path, written in drawn.items():
        with replacing(path) as file:
            file.write(written.data)
    return notes


def _answers(tab: Tab) -> bool:
    """Return whether a tab can be the answer's picture. If not, the Search tab is."""
    return tab.has_timeline and not tab.moves_units
