"""The one model behind every view."""

from collections.abc import Callable
from pathlib import Path

import numpy as np

import pathfinder as pf

from .camera import Camera
from .crowd import Crowd
from .dialogs import Action, Dialog, Prompt, nothing
from .document import Document
from .editor import Editor
from .files import Files
from .gallery import Gallery
from .race import Race
from .recovery import Recovery
from .replay import Replay
from .saving import Saving
from .search import Search
from .storage import Storage
from .tasks import Tasks

TABS = ("search", "grid", "compare", "crowd", "scenes")
THEMES = ("dark", "light")
_MESSAGE_SECONDS = 7


class Session:
    """`home` is the folder for what outlives a run. With `inline`, nothing runs on a thread."""

    def __init__(self, home: Path | None = None, inline: bool = False) -> None:
        self.inline = inline
        self.storage = Storage(home)
        self.tasks = Tasks(self.report, inline)
        self.document = Document(pf.Scene(pf.Grid(np.ones((31, 46))), (1, 1), (44, 29)))
        self.camera = Camera(self.document)
        self.search = Search(self.document, self.tasks)
        self.race = Race(self.document, self.tasks, self.search)
        self.crowd = Crowd(self.document, self.tasks, self.search)
        self.gallery = Gallery(self.tasks, self.storage)
        self.files = Files(self)
        self.saving = Saving(self)
        self.recovery = Recovery(self)
        self.editor = Editor(self.document, self.tasks, self.saving.unless_unsaved)
        self.tab = "search"
        self.theme = (
            self.storage.preferences.theme if self.storage.preferences.theme in THEMES else "dark"
        )
        self.dialog: Dialog | None = None
        self.message = self.error = ""
        self.largest_side = 16_384  # that the graphics card can hold
        self.has_scene = False
        self.on_first_scene: Action = nothing
        self.fatal: Exception | None = None  # the scene on the command line would not open
        self.quitting = False
        self._message_left = 0.0

    @property
    def active(self) -> Search | Race | Crowd | Gallery:
        """The part that the current tab shows. Only it is kept up to date."""
        parts: dict[str, Race | Crowd | Gallery] = {
            "compare": self.race, "crowd": self.crowd, "scenes": self.gallery,
        }  # fmt: skip
        return parts.get(self.tab, self.search)

    @property
    def replay(self) -> Replay:
        return self.race.replay if self.tab == "compare" else self.search.replay

    def sync(self, patience: float = 0) -> None:
        """Call before drawing. Waiting a moment for quick work keeps live edits from flickering."""
        self.active.sync()
        self.tasks.poll(patience)
        self.active.sync()  # what was delivered may have been a new scene

    def update(self, seconds: float) -> None:
        self.sync()
        self.active.update(seconds)
        if not self.tasks.busy("save"):
            self.files.update(seconds)
            self.recovery.update(seconds)
        self._message_left -= seconds
        if self._message_left <= 0:
            self.message = ""

    def say(self, message: str) -> None:
        self.message, self._message_left = message, _MESSAGE_SECONDS

    def report(self, error: Exception) -> None:
        """Show a mistake until it is dismissed or mended."""
        if self.inline:
            raise error
        self.message = ""
        self.error = str(error) if isinstance(error, pf.InputError) else f"Unexpected: {error!r}"

    def fail_to_open(self, error: Exception) -> None:
        self.report(error)
        self.fatal = None if self.has_scene else error

    def show_scene(
        self, scene: pf.Scene, path: Path | None, again: bool = False, saved: bool = True
    ) -> bool:
        """`again` is for a reload, which keeps the tab and the camera."""
        if max(scene.grid.width, scene.grid.height) > self.largest_side:
            self.fail_to_open(
                pf.InputError(
                    f"the grid is {scene.grid.width:,} × {scene.grid.height:,}, and this graphics "
                    f"card can draw {self.largest_side:,} cells a side; use `pathfinder solve`"
                )
            )
            return False
        at_end, before = again and self.search.is_live, self.document.scene
        self.tasks.cancel("generate")
        self.document.open(scene, path, saved)
        # On a reload, what was chosen in the app stands unless the file has changed its mind.
        same = again and scene.options == before.options
        self.search.adopt(self.search.options if same else scene.options, at_end)
        if not (again and scene.compare == before.compare):
            self.race.adopt(scene.compare)
        self.crowd.scatter()
        if scene.files:
            self.gallery.forget(str(scene.files[0].resolve()))
        if not again:
            self.camera.fit()
            staying = self.tab if self.tab in ("grid", "crowd") else "search"
            self.tab = "compare" if scene.compare else staying
        if not self.has_scene:
            self.on_first_scene()
        self.has_scene, self.error = True, ""
        self.say("Reloaded." if again else " ".join(scene.notes))
        return True

    def use_heuristic(self, function: Callable[..., float]) -> None:
        """Put a reloaded function wherever the old one was in use."""
        for index, entrant in enumerate(self.race.entrants):
            if callable(entrant["heuristic"]):
                self.race.change(index, heuristic=function)
        if callable(self.search.options["heuristic"]) or not self.search.own_heuristic:
            self.search.change(heuristic=function)
        if self.search.own_heuristic:
            self.search.restart()
            self.race.restart()
            self.say("Reloaded your heuristic.")
        self.search.own_heuristic, self.error = function, ""

    def play(self) -> None:
        if self.tab == "compare":
            self.race.play()
        elif self.tab == "crowd":
            self.crowd.scatter()
        else:
            self.choose()

    def choose(self, **options: object) -> None:
        """Run the Search tab's search with these settings, or say why it cannot be."""
        if (promise := self.search.guarantee(**options)).applies:
            self.tab, self.error = "search", ""
            self.search.play(**options)
        else:
            self.say(f"{promise.text}.")

    def toggle_pause(self, direction: int = 1) -> None:
        if self.tab == "crowd":
            self.crowd.paused = not self.crowd.paused
        elif self.replay.total:
            self.replay.toggle(direction)
        elif not self.tasks.busy():
            self.play()

    def reset_grid(self) -> None:
        self.search.clear()
        self.editor.generate(kind="empty")

    def switch_theme(self) -> None:
        self.theme = self.storage.preferences.theme = THEMES[self.theme == THEMES[0]]
        self.storage.store()

    def answer(self, action: Action) -> None:
        self.dialog = None
        action()

    def submit(self, prompt: Prompt) -> None:
        """Close a prompt if its text will do. What it leads to may open another dialog."""
        problem = prompt.accept(prompt.entry.text)
        if problem is not None:
            prompt.problem = problem
        elif self.dialog is prompt:
            self.dialog = None

    def quit(self) -> None:
        self.saving.unless_unsaved(lambda: setattr(self, "quitting", True))

    def close(self) -> None:
        """After a deliberate quit. A crash never gets here, so its draft stays."""
        while self.tasks.busy("save"):
            self.tasks.poll(0.05)
        self.tasks.close()
        self.storage.discard(self.storage.draft)
        self.storage.release()
