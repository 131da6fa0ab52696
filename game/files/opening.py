"""Opening files, and reloading them when they change."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pathfinder as pf
from pathfinder.classroom.opening import open_scene, without_code
from pathfinder.errors import listed
from pathfinder.figures.boards.kinds import board_for
from pathfinder.figures.draw.backdrop import backdrop_of, paint_art
from pathfinder.formats.ambiguity import AmbiguityError, Reading
from pathfinder.formats.catalog import bundled
from pathfinder.formats.code_file import python_file
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.table import READABLE
from pathfinder.formats.tiled import WallsNeeded
from pathfinder.scene import Choices

from ..model.browsing import Browser
from ..model.choosing import (
    CHOOSE_AGAIN,
    Checklist,
    Option,
    Preview,
    ReadingChoice,
    has_answer,
    with_answer,
    without_answers,
)
from ..model.dialogs import Action, Question, nothing
from ..model.document import Document
from ..model.notices import Notices
from ..model.tasks import Tasks
from .own_code import OwnCode
from .previews import Previewing, cause_of
from .storage import Storage
from .watching import Watcher

_WATCH_SECONDS = 0.3


class Attempt(NamedTuple):
    """One try at reading a file. A question that it raises leads to another."""

    source: str | Path
    flags: Overrides
    answers: tuple[Reading, ...] = ()  # to its ambiguities; the flags include them
    again: bool = False  # it is a reload
    asked: Checklist | None = None  # that led to it, and returns if it fails
    waived: int | None = None  # an edition whose edits the user has agreed to discard
    instead: Action | None = None  # what to do if it fails


class Opened(NamedTuple):
    """How a file was read. Unlike a scene's notes, it outlives edits."""

    attempt: Attempt
    notes: tuple[str, ...]
    choices: Choices
    lineage: int  # of the document that it gave


@dataclass
class Opening:
    document: Document
    tasks: Tasks
    notices: Notices
    storage: Storage
    watcher: Watcher
    unless_unsaved: Callable[[Action], None]
    # Takes the scene, where Save writes and whether it is a reload. Says whether it is shown.
    show_scene: Callable[[pf.Scene, Path | None, bool], bool]
    fail: Callable[[Exception], None]
    code: OwnCode
    _since_watch: float = 0
    _opened: Opened | None = None
    _consented: str | Path | None = None  # the last file that was opened, and not only reloaded
    _has_asked: bool = False  # so the user is at the window, and no failure should close it

    def __post_init__(self) -> None:
        self._previewing = Previewing(self.tasks)

    def browse(self) -> None:
        def chosen(path: Path) -> None:
            self.storage.remember_folder(path)
            self.open(path)

        title, folder = "Open a scene, a map or a Python file", self.storage.last_folder
        self.notices.dialog = Browser.of(title, "Open", folder, (*READABLE, ".py"), chosen)

    def open(self, source: str | Path, flags: Overrides | None = None) -> None:
        if isinstance(self.notices.dialog, Checklist):  # it is about another file
            self.notices.dialog = None
        if path := python_file(source):  # it runs on the scene that is open
            self._ask_to_run(path)
        else:
            self.unless_unsaved(partial(self.load, source, flags or Overrides()))

    def open_again(self, source: str) -> None:
        """Read it as it was read last time."""
        self.open(source, self.storage.flags_for(source))

    def open_made(self, scene: pf.Scene, then: Action) -> None:
        """Open a scene that was not read from a file, and go on once it is on show."""
        self.unless_unsaved(lambda: self.show_scene(scene, None, False) and then())

    def run(self, path: Path) -> None:
        """Open the problem of a file that the user has agreed to run."""
        self.unless_unsaved(partial(self.load, path, Overrides()))

    def _ask_to_run(self, path: Path) -> None:
        if self.code.is_watching(path):
            self.code.open(path)
            return
        text = (
            "This is a Python program, and can read, change or send anything that you can. Run it "
            "only if you trust it. It will run again whenever it is saved. "
            f"Its folder is {path.absolute().parent}."
        )
        answers: dict[str, Action] = {"Cancel": nothing, "Run": partial(self.code.open, path)}
        self.notices.dialog = Question(f"Run {path.name}?", text, answers)

    @property
    def opened(self) -> Opened | None:
        """Return the file on screen, if there is anything to say or to choose."""
        last = self._opened
        if not (last and last.lineage == self.document.state.lineage):
            return None
        return last if last.notes or last.choices != Choices() or last.attempt.answers else None

    def review(self) -> None:
        """Show what was assumed about the file, and offer to read it in another way."""
        if not (opened := self.opened):
            self.notices.say("This scene has no notes, and no layers or levels to choose from.")
            return
        source, flags, answers = opened.attempt[:3]
        chosen = [f"You chose {answer.meaning}." for answer in answers]
        title, text = f"How {Path(source).name} was read", "\n".join([*chosen, *opened.notes])
        checklist = self._offer(title, text, opened.choices, Attempt(source, flags, answers))
        if answers:  # without them, the file raises its questions again
            unanswered = Attempt(source, without_answers(flags, answers))
            checklist.answers[CHOOSE_AGAIN] = partial(self._try, unanswered)

    def _offer(self, title: str, text: str, choices: Choices, attempt: Attempt) -> Checklist:
        def accept(flags: Overrides) -> None:
            self._retry(attempt._replace(flags=flags, asked=checklist))

        self.notices.dialog = checklist = Checklist.of(title, text, choices, attempt.flags, accept)
        return checklist

    def _ask_for_walls(self, error: WallsNeeded, attempt: Attempt) -> None:
        path = Path(attempt.source)
        text, choices = f"{path.name}: {error.cause}.", Choices(error.layers)
        checklist = self._offer("What marks the walls?", text, choices, attempt)
        last_time = self.storage.flags_for(path.resolve()).walls or ()
        checklist.ticked |= {Option(False, name) for name in last_time}
        checklist.problem = "Tick at least one." if attempt.asked and attempt.asked.options else ""

    def _ask_for_reading(self, error: AmbiguityError, attempt: Attempt) -> None:
        source, (harmless, _) = attempt.source, without_code(attempt.flags)

        def choose(reading: Reading) -> None:
            flags, answers = with_answer(attempt.flags, reading), (*attempt.answers, reading)
            self._retry(attempt._replace(flags=flags, answers=answers, asked=choice))

        previews = [Preview(one, with_answer(harmless, one)) for one in error.readings]
        last_time = [with_answer(harmless, one) for one in self.storage.answers_for(source)]
        self.notices.dialog = choice = ReadingChoice(
            f"How should {Path(source).name} be read?", cause_of(error, source), {},
            source=source, previews=previews, choose=choose, back=attempt.asked,
            last=next((one for one in previews if one.flags in last_time), None),
        )  # fmt: skip
        self._previewing.follow(choice)

    def _retry(self, attempt: Attempt) -> None:
        """Open the file with the user's answer. That may give another world, so it is no reload."""

        def go_on() -> None:
            self._try(attempt._replace(again=False, waived=self.document.state.edition))

        self._previewing.follow(None)
        if self.document.state.edition == attempt.waived:
            go_on()
        else:
            self.unless_unsaved(go_on)

    def load(self, source: str | Path, flags: Overrides, again: bool = False) -> None:
        """Replace the scene, with any edits that it has now. Code that the flags name is run."""
        answers = (one for one in self.storage.answers_for(source) if has_answer(flags, one))
        self._try(Attempt(source, flags, tuple(answers), again, waived=self.document.state.edition))

    def load_or(self, source: Path, instead: Action) -> None:
        self._try(Attempt(source, Overrides(), waived=self.document.state.edition, instead=instead))

    def _try(self, attempt: Attempt) -> None:
        source, again = attempt.source, attempt.again
        # Code is loaded apart, so that a mistake in it is not fatal.
        flags, scripts = without_code(attempt.flags)
        # A recovered draft names a file to watch, which must not be run on its word.
        may_run = not again or source == self._consented
        self._consented = self._consented if again else source

        def read() -> pf.Scene:
            scene = open_scene(flags, source) if may_run else flags.open(source)
            board_for(scene)  # a graph is laid out here, and not in a frame
            paint_art(scene)
            return scene

        def show(scene: pf.Scene) -> None:
            first = scene.files[0]
            is_own = first not in bundled().values()
            # Save may replace only a scene that holds its own grid, never a map that it names.
            savable = is_own and scene._provenance.is_own
            if not self.show_scene(scene, first if savable else None, again):
                return
            backdrop = backdrop_of(scene)
            self.watcher.watch((source, flags), scene.files + (backdrop.files if backdrop else ()))
            lineage = self.document.state.lineage
            self._opened = Opened(
                attempt._replace(asked=None, instead=None), scene.notes, scene._choices, lineage
            )
            if attempt.answers and not again:
                chosen = listed((answer.meaning for answer in attempt.answers), "and")
                self.notices.say(
                    f"You chose {chosen}; Ctrl+L can change that. {self.notices.message}"
                )
            elif scene._choices.layers and scene.notes and not again:
                self.notices.say(f"{self.notices.message} To choose the walls, click Layers.")
            if is_own and not python_file(first):  # which no card may run
                self.storage.remember(first, flags, attempt.answers)
            for path, options in scripts.items():
                self.code.open(path, options)

        def loaded(scene: pf.Scene) -> None:
            if self.document.state.edition == attempt.waived:
                show(scene)
            else:  # as when it was edited while it loaded
                self.unless_unsaved(partial(show, scene))

        self.tasks.start("open", "Opening…", read, loaded, partial(self._failed, attempt))

    def _failed(self, attempt: Attempt, error: Exception) -> None:
        if attempt.instead:
            attempt.instead()
        elif isinstance(error, AmbiguityError):
            self._ask_for_reading(error, attempt)
        elif isinstance(error, WallsNeeded) and error.layers:
            self._ask_for_walls(error, attempt)
        elif (asked := attempt.asked) and isinstance(error, pf.InputError):
            asked.problem, self.notices.dialog = cause_of(error, attempt.source), asked
        else:
            (self.notices.report if self._has_asked else self.fail)(error)
        self._has_asked = True

    def update(self, seconds: float) -> None:
        document, source = self.document, self.watcher.source
        self._previewing.follow(self.notices.dialog)
        self._since_watch += seconds
        if self._since_watch < _WATCH_SECONDS or self.notices.dialog:
            return
        self._since_watch = 0
        self.code.reload_changed()
        is_from_file = document.state.path or document.scene.files  # and not generated since
        if source and is_from_file and self.watcher.notice_scene():
            reload = partial(self.load, *source, again=True)
            if document.unsaved:
                text = f"{Path(source[0]).name} has changed, and you have unsaved edits here."
                answers: dict[str, Action] = {"Keep my edits": nothing, "Reload": reload}
                self.notices.dialog = Question("Reload the file?", text, answers)
            else:
                reload()
