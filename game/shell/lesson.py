"""The scene's captions, its pages, and the course that it belongs to."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import pathfinder as pf
from pathfinder.figures.lesson_pages import Page, for_page, overrides, pages_of, subject_of
from pathfinder.figures.searches.algorithms import relevant
from pathfinder.figures.searches.options import DEFAULTS, STEERING
from pathfinder.formats.catalog import OPENING_SCENE, bundled, course_of
from pathfinder.formats.overrides import Overrides

from ..files.course import Course
from ..files.opening import Opening
from ..model.blocking import with_blocked
from ..model.document import Document
from ..model.notices import Notices
from ..model.settings import Settings
from ..model.solution import Solution
from ..model.tasks import Tasks
from .quiz import Quiz
from .tab import Tab, Tabs

Searches = list[dict[str, Any]]  # the options of each search that a tab shows
_LAST_PAGE = 10**6


def _essence(searches: Searches) -> Searches:
    """Return the searches without anything that makes no difference to them."""
    used = (relevant(DEFAULTS | options).items() for options in searches)
    usual = None, (), pf.Convention()
    return [{k: v for k, v in each if v not in (*usual, DEFAULTS.get(k))} for each in used]


class Lesson:
    """Any scene is one, if only of a single page."""

    def __init__(
        self, document: Document, settings: Settings, solution: Solution, tasks: Tasks, tabs: Tabs,
        opening: Opening, notices: Notices, reading: Course,
    ) -> None:  # fmt: skip
        self._document, self._settings, self._solution = document, settings, solution
        self._tasks, self._tabs, self._opening, self._notices = tasks, tabs, opening, notices
        self.index = 0  # of the page on show
        self._reading = reading
        self._wanted: tuple[Path, int] | None = None  # a lesson that is being opened, and its page
        self._described: list[Searches] = []  # none for a caption about the world alone
        self.adopt(again=False)

    def adopt(self, again: bool) -> None:
        """Take up an opened scene. A reload keeps the page, for a teacher who is writing it."""
        scene = self._document.scene
        self._subject = subject = subject_of(scene)
        self._problem = self._document.state.problem if subject.is_same_problem else None
        self._description = scene.description
        self.course = course_of(scene.files[0]) if scene.files and not scene.challenge else []
        wanted, self._wanted = self._wanted, None
        index = wanted[1] if wanted and wanted[0] in scene.files[:1] else self.index * again
        self.index = min(index, max(len(self.pages) - 1, 0))
        self._came_back = index == _LAST_PAGE  # from the next lesson, so it may not have been read
        self._begin_page()
        if self.index or self.page.keys() & {"search", "compare", "show", "answer"}:
            self.open_at(self.index + 1)

    @property
    def pages(self) -> list[Page]:
        return pages_of(self._document.scene)

    @property
    def page(self) -> Page:
        pages = self.pages
        return pages[min(self.index, len(pages) - 1)] if pages else {}

    @property
    def _named_tab(self) -> Tab | None:
        """Return the tab that the page asks to be shown on."""
        tabs = self._tabs.named
        return next((tabs[name] for name in self.page.get("show", ()) if name in tabs), None)

    @property
    def own_tab(self) -> Tab:
        """Return the tab that the page opens on."""
        staged = self._staged()
        claiming = (tab for tab in self._tabs if tab.claims(staged))
        return self._named_tab or next(claiming, self._tabs.home)

    def _staged(self) -> pf.Scene:
        """Return the scene with this page's search, or its comparison."""
        subject = for_page(self._subject, self.page)
        return replace(self._document.scene, options=subject.options, compare=subject.compare)

    def _begin_page(self) -> None:
        staged = self._staged()
        self._cue = self.page.get("step")  # where the replay is to pause, once it is ready
        self.quiz = Quiz(self.page, self._solution, self._tabs, lambda: self.is_true)
        self._revision = self._document.revision
        self._is_scratch = self.is_experiment and not self.has_another_map
        self._described = []
        if staged.compare:
            entrants = [staged.options | STEERING | entry for entry in staged.compare]
            self._described.append(_essence(entrants))
        if "algorithm" in staged.options or (
            not staged.compare and (staged.options or staged.stops)
        ):
            self._described.append(_essence([staged.options]))

    def go_to(self, index: int) -> None:
        self.index = index
        self._begin_page()
        staged = self._staged()
        self._settings.adopt(staged.options)
        self._settings.stage_blocked(self.page.get("search", {}).get("blocked"))
        self._settings.switch(blank=False)
        for tab in self._tabs:
            tab.adopt(staged, None)
            tab.show(self.page.get("show", ()))
        self._tabs.show(self.own_tab)
        self._solution.play()

    def open_at(self, number: int) -> None:
        """Open at a page, or else at the last. The options that it was opened with still hold."""
        self.go_to(max(min(number, len(self.pages)) - 1, 0))
        self._settings.change(**overrides(self._document.scene))

    def sync(self) -> None:
        """Call after the tab's."""
        if (description := self._document.scene.description) != self._description:
            if self._document.scene.stops:  # its first page may have come or gone
                self.index = max(self.index + bool(description) - bool(self._description), 0)
            else:
                self.claim_caption()
            self._description = description
        self._is_scratch &= not self._tabs.current.edits_scene  # there, a teacher is at work
        revision, self._revision = self._revision, self._document.revision
        if revision != self._revision and self.invites_edits and not self._solution.is_live:
            self._solution.play(at_end=True)  # an invited edit does not just clear the replay
        replay = self._tabs.current.replay
        if self._cue is not None:
            replay.skip_to_end() if self._cue == "end" else replay.seek(self._cue)
            self._cue = self._cue if self._tasks.busy() or not replay.total else None
        else:
            self.quiz.follow(replay.step)
        if self._document.has_scene:
            is_at_end = self.index + 1 >= len(self.pages) and not self.quiz.is_open
            self._reading.note(self.file, self.index, is_at_end and not self._came_back)

    # Captions

    @property
    def is_true(self) -> bool:
        """Return whether the caption was written for what is on screen."""
        return self._describes(self._tabs.current)

    @property
    def is_welcome(self) -> bool:
        """Return whether this is the scene that the app opens on, with its own words."""
        scene = self._document.scene
        is_opening = scene.files[:1] == (bundled()[OPENING_SCENE],)
        return is_opening and scene.description == self._subject.description

    @property
    def has_flags(self) -> bool:
        """Return whether the scene was opened with flags that changed its world or its search."""
        return not self._subject.is_same_problem or bool(overrides(self._document.scene))

    @property
    def has_another_map(self) -> bool:
        return self._problem != self._document.state.problem

    @property
    def is_experiment(self) -> bool:
        """Return whether the page asks the reader to change something."""
        return "edits" in self.page.get("show", ())

    @property
    def invites_edits(self) -> bool:
        return self.is_welcome or self.is_experiment

    def _describes(self, tab: Tab) -> bool:
        if self.invites_edits:
            return tab is self.own_tab
        is_described = not self._described or _essence(tab.searches_shown()) in self._described
        is_described &= self._named_tab in (None, tab)
        return is_described and not self.has_another_map

    @property
    def reminder(self) -> str:
        """Return words to follow a file's name, if what has been saved has an outdated caption."""
        is_outdated = self._described and self.pages and not any(map(self._describes, self._tabs))
        return ". After your changes, its caption may no longer be true." if is_outdated else ""

    def claim_caption(self) -> None:
        """Take the caption to be about the scene as it is now, on this tab or else at home."""
        self._problem = self._document.state.problem
        self._described = [
            _essence(self._tabs.current.searches_shown() or self._tabs.home.searches_shown())
        ]

    def restore(self) -> None:
        """Go back to what the caption was written for."""
        document = self._document
        if self.has_another_map and not document.undo_to(self._problem) and document.scene.files:
            self._opening.open(document.scene.files[0])  # as when a flag has moved an endpoint
        else:
            self.go_to(self.index)

    def scene_fields(self) -> dict[str, Any]:
        """Return the fields to save. Stops go with the search that they start from."""
        if not self._document.scene.stops:
            return {}
        options = with_blocked(self._subject.options, self._document.blocked)
        return {"options": options, "compare": self._subject.compare}

    # Moving through the course

    @property
    def number(self) -> int:
        """Return its place in the course, from 1, or 0 if it has none."""
        return self.course.index(self.file) + 1 if self.file else 0

    @property
    def file(self) -> Path | None:
        """Return its file, if it belongs to a course."""
        return next((file for file in self._document.scene.files[:1] if file in self.course), None)

    def _open(self, file: Path, index: int) -> None:
        self._wanted = file, index
        self._opening.open(file)

    def carry_on(self) -> None:
        if place := self._reading.next_place():
            self._open(*place)

    def resume(self) -> None:
        """Open the first scene of a run. A lesson that will not open must not keep the app shut."""
        welcome = partial(self._opening.load, OPENING_SCENE, Overrides())
        self._wanted = self._reading.next_place() if self._reading.was_left_open else None
        if self._wanted:
            self._opening.load_or(self._wanted[0], welcome)
        else:
            welcome()

    def can_turn(self, way: int) -> bool:
        has_lesson = self.number and 1 <= self.number + way <= len(self.course)
        return bool(
            0 <= self.index + way < len(self.pages)
            or has_lesson
            or (way > 0 and self.quiz.is_asking)
        )

    def turn(self, way: int) -> None:
        """Turn to the next page, for 1, or the previous. A question is answered first."""
        self._notices.message = ""  # it was about the page that is left
        self._came_back &= way > 0 and self.index + 1 >= len(self.pages)
        if self._is_scratch and self.has_another_map and self.can_turn(way):
            self._end_experiment()
        if way > 0 and self.quiz.is_asking:
            self.quiz.tell()
        elif 0 <= self.index + way < len(self.pages):
            self.go_to(self.index + way)
        elif self.can_turn(way):
            self._open(self.course[self.number - 1 + way], 0 if way > 0 else _LAST_PAGE)

    def _end_experiment(self) -> None:
        """Undo what a page invited, unless it could be an edit to a file of the user's own."""
        if self._document.state.path is None:
            self._document.undo_to(self._problem)

    @property
    def has_turns(self) -> bool:
        """Return whether it has Previous and Next."""
        return bool(self._document.scene.stops or self.number)

    def click(self, way: int) -> None:
        """Obey a presenter's clicker. With no pages to turn, it goes through the replay."""
        replay = self._tabs.current.replay
        if self.has_turns:
            self.turn(way)
        else:
            replay.step_by(way * (1 if replay.total <= 100 else replay.total // 20))
