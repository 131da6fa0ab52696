"""A folder for each tab, whose `state.py` defines `TAB` and whose `view.py` defines `VIEW`.

They are imported apart because a view imports Arcade, which must wait until it is known whether
there is to be a window.
"""

from importlib import import_module
from typing import Any

import pathfinder as pf

from ..shell.tab import Tab

TABS = ("search", "grid", "compare", "play", "scenes")  # in the top bar
# These are tabs too, each reached through the one that it is a `mode_of`.
MODES = ("crowd", "squad", "scout", "carving", "wires", "practice")
NAMES = (*TABS, *MODES)


def tab_class(name: str) -> Any:
    return import_module(f".{name}.state", __name__).TAB


def view_class(name: str) -> Any:
    return import_module(f".{name}.view", __name__).VIEW


def tab_for(scene: pf.Scene, chosen: str | None) -> tuple[str, type[Tab]]:
    """Return the tab that a capture of a scene shows."""
    claiming = (name for name in NAMES if tab_class(name).claims(scene))
    name = chosen or next(claiming, TABS[0])
    return name, tab_class(name)
