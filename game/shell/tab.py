"""The state of a tab, and what the rest of the app may ask of it. Nothing here needs a window."""

from collections.abc import Collection, Iterator, Set
from typing import Any, ClassVar, NamedTuple, TypeVar

import pathfinder as pf
from pathfinder.formats.overrides import CONVENTION, ENDPOINTS, STOPPING, WALKING
from pathfinder.formats.table import READING

from ..model.document import Document
from ..model.tasks import Tasks
from ..stage.replay import Replay
from ..stage.stage import Stage

# Groups of flags, for `Tab.reads`.
BOARD_FLAGS = {*READING, *ENDPOINTS, "metres", "blocked", "coordinates", "costs", "art", "blank"}
MOVEMENT_FLAGS = set(WALKING)
REPLAY_FLAGS = {"step", "hold"}
SEARCH_FLAGS = {*CONVENTION, *STOPPING, *WALKING, "range"}
ALGORITHM_FLAGS = {"algorithm", "preset", "weight", "heuristic"}
NO_GRID = "This scene has none. Open a grid in Scenes, or start one in Edit."
UNITS_STEP = "a unit makes one move or waits"


class PanelPage(NamedTuple):
    label: str
    hint: str


class Tab:
    """Code outside a tab's folder goes by these traits and methods, and never by its name."""

    title: ClassVar = ""  # in the top bar, if that is not its name
    purpose: ClassVar = ""  # the hint of its place in the top bar
    mode_of: ClassVar = ""  # the tab whose place in the top bar it shares
    mode_title: ClassVar = ""  # on the switch between those that share a place
    mode_purpose: ClassVar = ""  # and its hint there
    pages: ClassVar[dict[str, PanelPage]] = {}  # of its panel, by name
    has_board: ClassVar = True
    shows_solution: ClassVar = False  # the scene's own search
    has_timeline: ClassVar = False
    step_meaning: ClassVar = "a search expands one {}: it takes it and looks at its neighbours"
    simulates: ClassVar = False  # its picture moves on with time, and not by a replay
    moves_units: ClassVar = False  # it shows no search, so it has no range, question or answer
    stays_on_open: ClassVar = False  # it remains on show when another scene is opened
    edits_scene: ClassVar = False  # it is where a world or a puzzle is made
    draws: ClassVar = True  # the drawing tools and the document's undo work on its board
    shows_cast: ClassVar = "scenery"  # of the scene's entities; or all, or none as it has its own
    drills: ClassVar = False  # it is where the student practises
    judges_code: ClassVar = False  # it holds a user's search up against a built-in one
    overlays: ClassVar[tuple[str, ...]] = ()  # those that a capture can choose between
    reads: ClassVar[set[str]] = BOARD_FLAGS  # the flags that change a capture of it

    def __init__(self, tasks: Tasks, replay: Replay | None = None) -> None:
        self._tasks, self.replay = tasks, replay or Replay()
        self.stage = Stage(self.replay)
        self.own_tool = ""  # one that only this tab has, while it is held in place of the editor's
        self.page = next(iter(self.pages), "")

    @staticmethod
    def claims(scene: pf.Scene) -> bool:
        """Return whether the scene was written for this tab, and so opens on it."""
        return False

    @staticmethod
    def searches(scene: pf.Scene) -> list[dict[str, Any]]:
        """Return the changes to the options for each search that a capture must be able to run."""
        return [{}]

    @property
    def about(self) -> str:
        return self.purpose or self.mode_purpose

    @property
    def presented_width(self) -> int:
        """Return the points that its numbers need, if a presentation's usual room is too little."""
        return 0

    @property
    def refusal(self) -> tuple[str, str] | None:
        """Return why it cannot use this world, and what to do about that."""
        return None

    def adopt(self, scene: pf.Scene, reloaded_from: pf.Scene | None) -> None:
        """Take up a scene that has been opened. Every tab is told, on show or not."""

    def show(self, extras: Collection[str]) -> None:
        """Turn on what a lesson names, such as tree or truth, and turn the rest off."""

    def searches_shown(self) -> list[dict[str, Any]]:
        """Return the options of each search on screen, which a caption must be written for."""
        return []

    def scene_fields(self) -> dict[str, Any]:
        """Return what this tab adds to a saved scene."""
        return {}

    def use_code(self, options: Set[str]) -> None:
        """Take up an algorithm, a heuristic or both that the user has opened."""

    def undo(self, document: Document, redoes: bool) -> None:
        (document.redo if redoes else document.undo)()

    def timeline_marks(self) -> dict[str, Any]:
        """Return the steps that the timeline points out, by the role of their colour."""
        return {}

    @property
    def has_set_out(self) -> bool:
        """Return whether its units have set out. If not, a character stands at the start."""
        return self.moves_units

    def sync(self) -> None:
        """Ask for the results that the view shows. Only the tab on show is synced and updated."""

    def update(self, seconds: float) -> None:
        self.stage.update(seconds)

    def play(self) -> None:
        """Begin again."""

    def wind_to(self, position: float) -> None:
        """Set the replay for a capture, which runs no clock. It may fall between steps."""
        self.replay.seek(position)
        if self.moves_units:
            self.replay.position = min(position, self.replay.total)

    def toggle_pause(self, direction: int = 1) -> None:
        if self.replay.total:
            self.replay.toggle(direction)
        elif not self._tasks.busy():
            self.play()

    def play_or_pause(self) -> None:
        """Pause, carry on from a pause, or begin again if there is nothing left to play."""
        if self.replay.at_end and not self.replay.direction:
            self.play()
        else:
            self.replay.toggle()


Kind = TypeVar("Kind", bound=Tab)


class Tabs:
    """Every tab by name, in order, and which of them is on show. The first is home."""

    def __init__(self) -> None:
        self.named: dict[str, Tab] = {}
        self.name = ""  # of the one on show
        self._last_modes: dict[str, str] = {}  # that was on show at each place in the top bar

    def add(self, name: str, tab: Tab) -> None:
        self.named[name], self.name = tab, self.name or name

    def __iter__(self) -> Iterator[Tab]:
        return iter(self.named.values())

    @property
    def current(self) -> Tab:
        return self.named[self.name]

    @property
    def home(self) -> Tab:
        return next(iter(self))

    def title_of(self, name: str) -> str:
        tab = self.named[name]
        return (tab.mode_title if tab.mode_of else tab.title) or name.capitalize()

    def find(self, kind: type[Kind]) -> Kind:
        return next(tab for tab in self if isinstance(tab, kind))

    def show(self, tab: Tab) -> None:
        self._last_modes[self.place] = self.name
        self.name = next(name for name, other in self.named.items() if other is tab)

    @property
    def places(self) -> list[str]:
        """Return the tabs that the top bar offers."""
        return [name for name, tab in self.named.items() if not tab.mode_of]

    @property
    def place(self) -> str:
        return self.current.mode_of or self.name

    @property
    def modes(self) -> list[Tab]:
        """Return the tabs that share a place with the one on show."""
        return [tab for name, tab in self.named.items() if (tab.mode_of or name) == self.place]

    def show_place(self, place: str) -> None:
        """Show a place of the top bar in the mode that it was left in."""
        if place != self.place:
            self.show(self.named[self._last_modes.get(place, place)])

    def step(self, places: int) -> None:
        names = self.places
        self.show_place(names[(names.index(self.place) + places) % len(names)])

    def step_mode(self, modes: int) -> None:
        self.show(self.modes[(self.modes.index(self.current) + modes) % len(self.modes)])

    def show_for(self, scene: pf.Scene) -> None:
        """Go to the tab that a newly opened scene is best seen on."""
        hides_lesson = self.current.moves_units and scene.stops  # its first page is about a search
        otherwise = self.current if self.current.stays_on_open and not hides_lesson else self.home
        self.show(next((tab for tab in self if tab.claims(scene)), otherwise))
