"""Leads random input to every view and every kind of world, and counts what it has met."""

import itertools
import time
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

import pathfinder as pf
from game.model.browsing import Browser
from game.model.choosing import Checklist
from game.model.dialogs import Help, InPlace, Progress, Prompt, Question
from game.model.export import ExportDialog
from game.model.palette import Palette
from game.session import Session
from game.tabs import NAMES
from pathfinder.figures.searches import algorithms
from pathfinder.formats.overrides import Overrides
from pathfinder.frames import in_metres

from .monkey import Monkey
from .samples import SAMPLES, write_sample

if TYPE_CHECKING:
    from game.window import AppWindow

_WORLDS = (
    "marsh", "ledges.yaml", "romania.yaml", "isometric.tmx", "g-h-and-f", "robot.yaml",
    "dungeon.yaml", "one-way.yaml", "orthogonal.tmx", "fractions.csv", "staggered.tmx",
    "depot.yaml", "road-to-bucharest", "eight-puzzle", "hanoi", "jugs", "four-corners",
    "negative-edge", "getting-dressed", "the-lever", "the-burrow",
)  # fmt: skip
# Each is a tab, and the keys that lead on from it.
_VIEWS = (
    *NAMES, "search B", "search F5", "search CTRL+O", "grid CTRL+SHIFT+S", "compare CTRL+E",
    "search CTRL+E ENTER ENTER", "search F1", "compare F5", "search CTRL+K",
)  # fmt: skip
_DIALOGS = {
    Help: "help", Question: "questions", Prompt: "prompts", InPlace: "typing in place",
    Checklist: "layers and notes", ExportDialog: "export", Progress: "exporting",
    Browser: "file browser", Palette: "palette",
}  # fmt: skip
_OWN_CODE = """
def search(problem):
    paths, seen = [[problem.start]], {problem.start}
    for path in paths:
        if problem.is_goal(path[-1]):
            return path
        for node, _ in problem.successors(path[-1]):
            if node not in seen:
                seen.add(node)
                paths.append([*path, node])
"""
_OWN_CODE_EVERY = 7  # stops
_SHORTEST_STAY, _LONGEST_STAY = 50, 300  # events


def _world_shown(session: Session) -> dict[str, object]:
    scene, board = session.document.scene, session.document.board
    grid = scene.grid if isinstance(scene.grid, pf.Grid) else None
    has_art = board.has_art and session.settings.switches.art
    return {
        "squares": board.has_squares,
        "hexes": grid and grid.hex,
        "links": grid and grid.links,
        "fences": grid and grid.fences,
        "fractional costs": grid and grid.costs.dtype.kind == "f",
        "graphs": isinstance(scene.grid, pf.Graph),
        "puzzles": scene.grid is None,
        "levels with art": has_art and not in_metres(scene.frame),
        "isometric levels": has_art and board.slant.is_sheared,
        "ROS maps": in_metres(scene.frame),
        "challenges": scene.challenge,
        "lessons": scene.stops,
    }


def _shown(window: "AppWindow") -> dict[str, object]:
    """Everything that a run must meet, and whether it is on screen."""
    session, ui = window.session, window.ui
    tab, ringed = session.tabs.current, ui.controls.ringed
    views = {
        "search tree": tab is session.search and session.search.show_tree,
        "landscape": tab.has_board and session.appearance.is_landscape,
        "diagram": tab.has_board and not session.appearance.is_landscape,
        "presenting": session.appearance.presenting,
        "own code": tab.shows_solution and algorithms.runs_own_code(session.settings.options),
        "menus": ui.menu,
        "keyboard focus": ringed,
        "keyboard on the board": ringed and ringed.steer,
    }
    return (
        {f"{name} view": name == session.tab for name in NAMES}
        | views
        | {name: type(session.dialog) is kind for kind, name in _DIALOGS.items()}
        | {name: tab.has_board and is_so for name, is_so in _world_shown(session).items()}
    )


class Tour:
    """It stays for a while at each pair of a world and a view. `own_code` starts processes."""

    def __init__(
        self, window: "AppWindow", folder: Path, seed: int, events: int, own_code: bool = True
    ) -> None:
        self._window, self._folder, self._own_code = window, folder, own_code
        self._monkey = Monkey(window, folder, seed)
        self._stay = min(max(events // (len(_WORLDS) * len(_VIEWS)), _SHORTEST_STAY), _LONGEST_STAY)
        self._stops, self._leaves_at = self._route(seed), 0
        self.met = dict.fromkeys(_shown(window), 0)  # how many events each has been sent

    @property
    def sent(self) -> int:
        return self._monkey.sent

    @property
    def missed(self) -> list[str]:
        return [name for name, events in self.met.items() if not events]

    def go_on(self, until: int) -> None:
        session = self._window.session
        while (before := self.sent) < until:
            if before >= self._leaves_at:
                self._visit(*next(self._stops))
                before, self._leaves_at = self.sent, self.sent + self._stay
            shown = _shown(self._window)
            self._monkey.act()
            if session.error.startswith("Unexpected"):
                raise RuntimeError(session.error)
            for name in filter(shown.get, shown):
                self.met[name] += self.sent - before

    def _route(self, seed: int) -> Iterator[tuple[str, str, bool]]:
        """The two lists have no common factor in their lengths, so every pair comes round."""
        for stop in itertools.count(seed):
            has_code = self._own_code and stop % _OWN_CODE_EVERY == 0
            yield _WORLDS[stop % len(_WORLDS)], _VIEWS[stop % len(_VIEWS)], has_code

    def _visit(self, world: str, view: str, has_code: bool) -> None:
        from arcade import key

        window, session = self._window, self._window.session
        self._settle()
        session.notices.dialog, session.appearance.presenting = None, False
        source = write_sample(self._folder, world) if world in SAMPLES else world
        session.files.load(source, Overrides())
        self._settle()
        session.settings.switch(costs=None)  # printed costs would keep most of a run in the diagram
        session.appearance.insist(landscape=True)
        if has_code:
            (path := self._folder / "mine.py").write_text(_OWN_CODE)
            session.files.code.open(path)
            self._settle()
        session.tab, *chords = view.split()
        window.refresh()
        for *held, name in (chord.split("+") for chord in chords):
            self._monkey.strike(getattr(key, name), sum(getattr(key, f"MOD_{one}") for one in held))
        window.refresh()

    def _settle(self) -> None:
        """Wait for files, and not for searches, which may be endless."""
        session = self._window.session
        while any(map(session.tasks.busy, ("open", "save", f"code {self._folder / 'mine.py'}"))):
            time.sleep(0.005)
            session.sync()
