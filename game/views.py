"""The view of each tab, and every key, in one table that both the views and the help read."""

from .shell.keys import COMMON_KEYS
from .shell.view import TabView
from .tabs import NAMES, view_class
from .ui.bindings import grouped

VIEWS: dict[str, type[TabView]] = {name: view_class(name) for name in NAMES}
BINDINGS = grouped([*COMMON_KEYS, *(key for view in VIEWS.values() for key in view.keys)])
