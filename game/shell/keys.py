"""The keys that belong to no one tab. Each view lists its own in `keys`."""

from arcade import key

from ..ui.bindings import FOOT_GROUP, Binding
from ..ui.keyboard import Stroke
from .tab import Tab
from .top_bar import present, show_help, switch_art
from .view import TabView


def has_board(tab: Tab) -> bool:
    return tab.has_board


def _has_timeline(tab: Tab) -> bool:
    return tab.has_timeline


def _play(view: TabView, stroke: Stroke) -> None:
    (view.tab.play if stroke.shift else view.tab.play_or_pause)()


def _step(view: TabView, stroke: Stroke) -> None:
    view.tab.replay.step_by((1 if stroke.symbol == key.RIGHT else -1) * (10 if stroke.shift else 1))


def _turn(view: TabView, stroke: Stroke) -> None:
    view.shared.lesson.click(1 if stroke.symbol == key.PAGEDOWN else -1)


def _switch_tab(view: TabView, stroke: Stroke) -> None:
    view.shared.tabs.step(-1 if stroke.shift or stroke.symbol == key.PAGEUP else 1)


def _zoom(view: TabView, stroke: Stroke) -> None:
    pane, controls = view.panes[0], view.host.ui.controls
    cursor = controls.pointer if controls.ringed and pane.holds(controls.pointer) else None
    view.shared.camera.zoom_at(
        pane, cursor or pane.centre, 0.8 if stroke.character == "-" else 1.25
    )


def _undo(view: TabView, stroke: Stroke) -> None:
    view.tab.undo(view.shared.document, stroke.shift or stroke.symbol == key.Y)


def _save(view: TabView, stroke: Stroke) -> None:
    (view.shared.saving.save_as if stroke.shift else view.shared.saving.save)()


COMMON_KEYS = (
    Binding("Replay", "Space", "Play or pause; Shift restarts", (key.SPACE,), _play, has_board,
            meanings={"Play or pause": Stroke(), "Begin again": Stroke(shift=True)}),
    Binding("Replay", "P", "Pause or play", (key.P,),
            lambda view, _: view.tab.toggle_pause(), lambda tab: tab.has_timeline or tab.simulates,
            meanings={}),
    Binding("Replay", "R", "Play in reverse", (key.R,),
            lambda view, _: view.tab.toggle_pause(-1), _has_timeline),
    Binding("Replay", "← →", "One step; ten with Shift", (key.LEFT, key.RIGHT),
            _step, _has_timeline, repeats=True,
            meanings={"Step forwards": Stroke(key.RIGHT), "Step back": Stroke(key.LEFT)}),
    Binding("Replay", "Home", "Go to the first step", (key.HOME,),
            lambda view, _: view.tab.replay.seek(0), _has_timeline),
    Binding("Replay", "E, End", "Skip to the end", (key.E, key.END),
            lambda view, _: view.tab.replay.skip_to_end(), _has_timeline),
    Binding("Replay", "PgUp, Dn", "Turn a lesson's pages", (key.PAGEUP, key.PAGEDOWN),
            _turn, _has_timeline,
            meanings={"Next page": Stroke(key.PAGEDOWN), "Previous page": Stroke(key.PAGEUP)}),

    Binding("Edit", "Ctrl+Z, Y", "Undo, redo", (key.Z, key.Y), _undo, has_board, control=True,
            meanings={"Undo": Stroke(key.Z), "Redo": Stroke(key.Y)}),
    Binding("Edit", "Ctrl+O", "Open; or drop a file here", (key.O,),
            lambda view, _: view.shared.opening.browse(), control=True,
            meanings={"Open a file…": Stroke()}),
    Binding("Edit", "Ctrl+L", "The file's layers and notes", (key.L,),
            lambda view, _: view.shared.opening.review(), control=True),
    Binding("Edit", "Ctrl+S", "Save; with Shift, save as", (key.S,), _save, control=True,
            meanings={"Save": Stroke(), "Save as…": Stroke(shift=True)}),

    Binding("View", "Ctrl+K", "Find any command by name", (key.K,),
            lambda view, _: view.host.find_command(), control=True, meanings={}),
    Binding("View", "Wheel, + –", "Zoom", (), _zoom, has_board, characters=("+", "=", "-"),
            meanings={"Zoom in": Stroke(character="+"), "Zoom out": Stroke(character="-")}),
    Binding("View", "Ctrl-drag", "Move the view (or middle-drag)"),
    Binding("View", "F", "Show the whole map", (key.F,), lambda view, _: view.shared.camera.fit()),
    Binding("View", "Ctrl+Tab", "Next tab; Shift for back", (key.TAB, key.PAGEUP, key.PAGEDOWN),
            _switch_tab, control=True, meanings={}),
    Binding("View", "O", "The tab's next mode", (key.O,),
            lambda view, _: view.shared.tabs.step_mode(1), meanings={}),
    Binding("View", "T", "Light or dark theme", (key.T,),
            lambda view, _: view.shared.appearance.switch_theme()),
    Binding("View", "Y", "Draw as landscape or diagram", (key.Y,),
            lambda view, _: view.shared.appearance.switch_look(), has_board),
    Binding("View", "U", "Show a game map's own art", (key.U,),
            lambda view, _: switch_art(view.shared), has_board),
    Binding("View", "F5", "Present, on the whole screen", (key.F5, key.F11),
            lambda view, _: present(view.shared)),
    Binding("View", "I", "Save an image", (key.I,), lambda view, _: view.host.save_still()),
    Binding("View", "V", "Save a film of the replay", (key.V,),
            lambda view, _: view.host.save_film(), has_board),
    Binding("View", "Ctrl+E", "Export for print", (key.E,),
            lambda view, _: view.host.export(), control=True),
    Binding("View", "?, F1", "This help", (key.F1,),
            lambda view, _: show_help(view.shared), characters=("?",),
            meanings={"Help, with every key": Stroke()}),
    Binding("View", "Esc", "Close a dialog or message"),
    Binding("View", "Ctrl+Q", "Quit", (key.Q,), lambda view, _: view.host.on_close(), control=True),

    Binding(FOOT_GROUP, "Tab", "Next control; Shift for back"),
    Binding(FOOT_GROUP, "Enter, Space", "Use it; Esc leaves it"),
    Binding(FOOT_GROUP, "Arrows", "Move, or slide a slider"),
    Binding(FOOT_GROUP, "Enter", "On the board: click the cursor"),
    Binding(FOOT_GROUP, "Shift+Enter", "On the board: right-click"),
    Binding(FOOT_GROUP, "Shift+arrows", "On the board: drag"),
)  # fmt: skip
