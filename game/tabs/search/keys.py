"""The Search tab's keys. Some also work on other tabs, and lead here."""

from arcade import key

from pathfinder.figures.searches import algorithms

from ...shell.keys import has_board
from ...shell.tab import Tab
from ...shell.view import TabView
from ...ui.bindings import Binding
from ...ui.keyboard import Stroke
from .state import SearchTab

DIGITS = dict(zip(algorithms.NAMES, "123456789", strict=False))
_BY_DIGIT = {digit: name for name, digit in DIGITS.items()}


def _shows_solution(tab: Tab) -> bool:
    return tab.shows_solution


def _run(view: TabView, stroke: Stroke) -> None:
    view.shared.tabs.find(SearchTab).choose(_BY_DIGIT[stroke.character])


def _toggle_truth(view: TabView, stroke: Stroke) -> None:
    search = view.shared.tabs.find(SearchTab)
    search.show_truth = not search.show_truth


def _toggle_tree(view: TabView, stroke: Stroke) -> None:
    search = view.shared.tabs.find(SearchTab)
    search.show_tree = not search.show_tree


KEYS = (
    Binding("Replay", "1 to 9", "Run an algorithm", (),
            _run, _shows_solution, characters=tuple(_BY_DIGIT), leads=True, meanings={}),
    Binding("Replay", "0", "Run your own search", (),
            lambda view, _: view.shared.tabs.find(SearchTab).play_own(), _shows_solution,
            characters=("0",)),
    Binding("Replay", "C", "Clear the search", (key.C,),
            lambda view, _: view.shared.solution.clear(), _shows_solution),
    Binding("Replay", "A", "Compare five algorithms", (key.A,),
            lambda view, _: view.shared.tabs.find(SearchTab).compare_all(), has_board),
    Binding("Replay", "H", "Show how good the guess h is", (key.H,),
            _toggle_truth, lambda tab: isinstance(tab, SearchTab)),
    Binding("Replay", "B", "Show the search tree", (key.B,),
            _toggle_tree, lambda tab: isinstance(tab, SearchTab)),
    Binding("Replay", "Click", "Go to the step that took a cell"),
)  # fmt: skip
