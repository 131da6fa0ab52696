"""Every key, in one table that both the views and the help read."""

from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from arcade import key

import pathfinder as pf

from ..model.dialogs import Help
from ..model.session import TABS, Session
from .keyboard import Stroke

if TYPE_CHECKING:
    from .screen import Screen

ALGORITHM_KEYS = (*pf.ALGORITHMS, "auto")[:9]
_BOARDS = ("search", "grid", "compare", "crowd")
_REPLAYS = ("search", "compare")


class Binding(NamedTuple):
    """With neither symbols nor characters, it is only described in the help."""

    label: str
    text: str
    symbols: tuple[int, ...] = ()
    act: Callable[["Screen", Stroke], object] = lambda view, stroke: None
    tabs: tuple[str, ...] = TABS
    control: bool = False
    repeats: bool = False  # while its key is held; typed characters repeat by themselves
    characters: tuple[str, ...] = ()


def _simply(action: Callable[[Session], object]) -> Callable[["Screen", Stroke], object]:
    return lambda view, stroke: action(view.session)


def _step(view: "Screen", stroke: Stroke) -> None:
    view.session.replay.step_by(
        (1 if stroke.symbol == key.RIGHT else -1) * (10 if stroke.shift else 1)
    )


def _next_tab(view: "Screen", stroke: Stroke) -> None:
    view.session.tab = TABS[
        (TABS.index(view.session.tab) + (-1 if stroke.shift else 1)) % len(TABS)
    ]


def _pick_tool(view: "Screen", stroke: Stroke) -> None:
    tools: dict[int | None, str] = {key.W: "wall", key.M: "mud", key.X: "erase", key.G: "goal"}
    view.session.editor.tool = tools[stroke.symbol]


def _resize_brush(view: "Screen", stroke: Stroke) -> None:
    editor = view.session.editor
    editor.resize_brush(editor.size + (1 if stroke.character == "]" else -1))


def _zoom(view: "Screen", stroke: Stroke) -> None:
    pane = view.panes[0]
    view.session.camera.zoom_at(pane, pane.centre, 0.8 if stroke.character == "-" else 1.25)


def _undo(view: "Screen", stroke: Stroke) -> None:
    document = view.session.document
    (document.redo if stroke.shift or stroke.symbol == key.Y else document.undo)()


def _save(view: "Screen", stroke: Stroke) -> None:
    (view.session.saving.save_as if stroke.shift else view.session.saving.save)()


def compare_all(session: Session) -> None:
    session.tab, session.search.page = "search", "all"


def show_help(session: Session) -> None:
    session.dialog = Help()


BINDINGS = {
    "Replay": [
        Binding(
            "1 to 9",
            "Run an algorithm",
            act=lambda view, stroke: view.session.choose(
                algorithm=ALGORITHM_KEYS[int(stroke.character) - 1]
            ),
            tabs=("search", "grid"),
            characters=tuple("123456789"[: len(ALGORITHM_KEYS)]),
        ),
        Binding("Space", "Run again", (key.SPACE,), _simply(Session.play), _BOARDS),
        Binding(
            "P", "Pause or play", (key.P,), _simply(Session.toggle_pause), (*_REPLAYS, "crowd")
        ),
        Binding("R", "Play in reverse", (key.R,), _simply(lambda s: s.toggle_pause(-1)), _REPLAYS),
        Binding(
            "← →", "Step; with Shift, by ten", (key.LEFT, key.RIGHT), _step, _REPLAYS, repeats=True
        ),
        Binding(
            "Home",
            "Go to the first step",
            (key.HOME,),
            _simply(lambda s: s.replay.seek(0)),
            _REPLAYS,
        ),
        Binding(
            "E, End",
            "Skip to the end",
            (key.E, key.END),
            _simply(lambda s: s.replay.skip_to_end()),
            _REPLAYS,
        ),
        Binding(
            "C",
            "Clear the search",
            (key.C,),
            _simply(lambda s: s.search.clear()),
            ("search", "grid"),
        ),
        Binding("A", "Compare all five", (key.A,), _simply(compare_all), _BOARDS),
        Binding(
            "H",
            "Show h against the truth",
            (key.H,),
            _simply(lambda s: setattr(s.search, "show_truth", not s.search.show_truth)),
            ("search",),
        ),
        Binding("Click", "Go to a cell's step"),
    ],
    "Edit": [
        Binding("Drag", "Paint, or move an endpoint"),
        Binding("Right-drag", "Erase"),
        Binding("Shift-drag", "Paint mud"),
        Binding(
            "W M X G", "Wall, mud, erase, goal", (key.W, key.M, key.X, key.G), _pick_tool, _BOARDS
        ),
        Binding("[ ]", "Brush size", act=_resize_brush, tabs=_BOARDS, characters=("[", "]")),
        Binding("Ctrl+Z, Y", "Undo, redo", (key.Z, key.Y), _undo, _BOARDS, control=True),
        Binding(
            "Ctrl+O",
            "Open; or drop a file here",
            (key.O,),
            _simply(lambda s: s.files.browse()),
            control=True,
        ),
        Binding("Ctrl+S", "Save; with Shift, save as", (key.S,), _save, control=True),
    ],
    "View": [
        Binding("Wheel, + –", "Zoom", act=_zoom, tabs=_BOARDS, characters=("+", "=", "-")),
        Binding("Ctrl-drag", "Pan; so does middle-drag"),
        Binding("F", "Fit the grid", (key.F,), _simply(lambda s: s.camera.fit())),
        Binding("Tab", "Next tab; Shift for back", (key.TAB,), _next_tab),
        Binding("T", "Light or dark theme", (key.T,), _simply(Session.switch_theme)),
        Binding("I", "Save an image", (key.I,), lambda view, _: view.window.save_still()),
        Binding(
            "V",
            "Save a film of the replay",
            (key.V,),
            lambda view, _: view.window.save_film(),
            _BOARDS,
        ),
        Binding("?, F1", "This help", (key.F1,), _simply(show_help), characters=("?",)),
        Binding("Esc", "Close a dialog or message"),
        Binding("Ctrl+Q", "Quit", (key.Q,), _simply(Session.quit), control=True),
    ],
}


def binding_for(stroke: Stroke, tab: str) -> Binding | None:
    for binding in (binding for group in BINDINGS.values() for binding in group):
        if (
            (stroke.symbol in binding.symbols or stroke.character in binding.characters)
            and binding.control == stroke.control
            and tab in binding.tabs
        ):
            return binding
    return None
