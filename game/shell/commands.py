"""Gathers the palette's commands from the keys and the panels, so no list of them is kept."""

from collections.abc import Iterator, Mapping
from functools import partial

from pathfinder.figures.draw.theme import load_theme
from pathfinder.figures.geometry import USUAL, Rect, Space

from ..model.dialogs import Action, nothing
from ..model.palette import Command
from ..ui.bindings import Bindings
from ..ui.widgets import Offer, Ui
from .shared import Shared
from .tab import Tab
from .view import TabView


def of(views: Mapping[str, TabView], shown: TabView, bindings: Bindings) -> list[Command]:
    """Return those that work on the tab on show first. Any other goes to its own tab."""
    firsts: dict[tuple[str, str], Command] = {}
    for command in _every(views, shown, bindings):
        firsts.setdefault((command.text, command.hint), command)
    return list(firsts.values())


def _every(views: Mapping[str, TabView], shown: TabView, bindings: Bindings) -> Iterator[Command]:
    shared, names = shown.shared, sorted(views, key=lambda name: views[name] is not shown)
    text = "Show fewer controls" if shared.appearance.is_detailed else "Show more controls"
    yield Command(text, shared.appearance.switch_detail)
    for name in names:
        view, tab, title = views[name], views[name].tab, shared.tabs.title_of(name)
        there = partial(_do_there, shared, tab)
        for binding in (one for group in bindings.values() for one in group if one.when(tab)):
            for text, stroke in binding.commands.items():
                act = partial(there, tab.page, partial(binding.act, view, stroke))
                keys = f"Shift+{binding.label}" if stroke.shift else binding.label
                yield Command(text, act, "", keys, binding.text)
        if view is not shown:
            yield Command(f"Go to {title}", partial(there, tab.page, nothing), tab.about)
        offers = {page: _offers(view, name, page) for page in tab.pages or [""] if not tab.refusal}
        texts = [{offer.text for offer in some} for some in offers.values()]
        for page, some in offers.items():
            for text, action, hint in some:
                if all(text in each for each in texts):
                    yield Command(text, partial(there, tab.page, action), hint, title)
                else:
                    place = f"{title} · {tab.pages[page].label}"
                    yield Command(text, partial(there, page, action), hint, place)
        yield from view.commands()


def _offers(view: TabView, name: str, page: str) -> list[Offer]:
    """Lay out one page of a tab's panels, unseen and with every control."""
    tabs, appearance, screen = view.shared.tabs, view.shared.appearance, Rect(0, 0, *USUAL)
    before = tabs.name, view.tab.page, appearance.is_detailed, appearance.presenting
    tabs.name, view.tab.page = name, page
    appearance.is_detailed, appearance.presenting = True, False
    try:
        (ui := Ui()).begin(screen, load_theme(appearance.theme))
        view.lay_out_panels(ui, Space(screen))
        return ui.offers
    finally:
        tabs.name, view.tab.page, appearance.is_detailed, appearance.presenting = before


def _do_there(shared: Shared, tab: Tab, page: str, action: Action) -> None:
    shared.notices.dialog = None
    shared.tabs.show(tab)
    tab.page = page
    tab.sync()
    action()
