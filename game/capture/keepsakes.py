"""The keys that save an image or a film of what is on screen."""

import itertools
from collections.abc import Generator
from pathlib import Path
from typing import TYPE_CHECKING

import pathfinder as pf

from .encoders import film, write_still
from .studio import Studio
from .timing import Timing, play

if TYPE_CHECKING:
    from ..window import AppWindow


def _fresh_path(window: "AppWindow", suffix: str) -> Path:
    """In the folder that the app was started from, and never over another file."""
    paths = (Path.cwd() / f"{window.session.saving.stem}-{n}{suffix}" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())


def _studio(window: "AppWindow", scale: float) -> tuple[Studio, tuple[int, int]]:
    screen = window.ui.painter.screen
    size = round(screen.width * scale), round(screen.height * scale)
    studio = Studio(window, size, True, scale)
    studio.ui.scrolled = dict(window.ui.scrolled)
    return studio, size


def save_still(window: "AppWindow") -> None:
    try:
        path, (studio, _) = _fresh_path(window, ".png"), _studio(window, window.ui.painter.scale)
        studio.lay_out()
        studio.ui.controls.move(window.ui.controls.pointer)
        write_still(studio.picture(), path)
        window.session.say(f"Saved {path}")
    except pf.InputError as error:
        window.session.report(error)


def save_film(window: "AppWindow") -> Generator[float, None, None]:
    """Yields the share done after each frame. Closed early, it leaves no file."""
    session, timing = window.session, Timing()
    if session.tab != "crowd" and not session.replay.total:
        session.play()
    session.sync()
    while session.tasks.busy():
        yield 0
        session.sync()
    before = dict(vars(session.replay))
    try:
        path, (studio, size) = _fresh_path(window, ".gif"), _studio(window, 1)
        with film(path, size, timing.fps) as add:
            for frame, _ in enumerate(play(session, timing), 1):
                add(studio.picture())
                yield frame / timing.frames
        session.say(f"Saved {path}")
    except pf.InputError as error:
        session.report(error)
    finally:
        if session.replay.total == before["total"]:
            vars(session.replay).update(before)
