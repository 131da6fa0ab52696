"""The share of a core that the app uses, in a real window, while nothing on it moves."""

import time
from collections.abc import Callable

from game.launch import open_window
from game.model.dialogs import Help
from game.session import Session
from game.tabs.crowd.state import MOST_UNITS
from pathfinder.formats.overrides import Overrides

from .measuring import report

_SETTLING_SECONDS = 3


def _finished(session: Session) -> None:
    session.replay.skip_to_end()
    session.update(60)  # the unit has walked the path


def _paused(session: Session) -> None:
    session.replay.seek(session.replay.total / 2)


def _zoomed_in(session: Session) -> None:
    _finished(session)
    session.camera.zoom = 2.5


def _help(session: Session) -> None:
    _finished(session)
    session.notices.dialog = Help()


def _crowd_paused(session: Session) -> None:
    session.crowd.count, session.crowd.stage.is_paused = MOST_UNITS, True


_CASES: dict[str, tuple[str, Callable[[Session], None]]] = {
    "Search, finished": ("search", _finished),
    "Search, paused": ("search", _paused),
    "Search, zoomed in to the numbers": ("search", _zoomed_in),
    "Help open": ("search", _help),
    "Grid": ("grid", _finished),
    "Compare, finished": ("compare", _finished),
    f"Crowd of {MOST_UNITS:,}, paused": ("crowd", _crowd_paused),
    "Scenes": ("scenes", _finished),
    "For scale: a crowd walking": ("crowd", lambda session: None),
}


def _share_of_a_core(seconds: float) -> float:
    """Runs the event loop, and counts the time of every thread, the renderer's too."""
    import pyglet

    pyglet.clock.schedule_once(lambda _: pyglet.app.exit(), seconds)
    used, began = time.process_time(), time.perf_counter()
    pyglet.app.run(None)
    return (time.process_time() - used) / (time.perf_counter() - began)


def run(seconds: float) -> None:
    window, rows = open_window(Session(inline=True), visible=True), []
    for label, (tab, arrange) in _CASES.items():
        session = Session(inline=True)
        session.files.load("marsh", Overrides())
        session.tab = tab
        session.sync()
        arrange(session)
        window.attach(session)
        _share_of_a_core(_SETTLING_SECONDS)
        rows.append((label, f"{_share_of_a_core(seconds):.1%}"))
    title = f"Left alone at {window.width} × {window.height}, on {window.ctx.info.RENDERER}"
    report(title, ("", "Share of a core"), rows)
