"""The keys that save an image or a film of what is on screen."""

import itertools
from collections.abc import Generator
from pathlib import Path

import pathfinder as pf

from ..ui.widgets import Ui
from .encoders import film, write_still
from .studio import Stage, Studio
from .timing import Timing, play

Job = Generator[float, None, None]  # it yields the share done, and can be closed at any yield


def _fresh_path(stage: Stage, suffix: str) -> Path:
    """Return the name of a new file in the folder that the app was started from."""
    paths = (Path.cwd() / f"{stage.session.saving.stem}-{n}{suffix}" for n in itertools.count(1))
    return next(path for path in paths if not path.exists())


def _studio(stage: Stage, ui: Ui, scale: float) -> tuple[Studio, tuple[int, int]]:
    screen = ui.painter.screen
    size = round(screen.width * scale), round(screen.height * scale)
    studio = Studio(stage.session, stage.shown, size, True, scale)
    studio.ui.scrolled = dict(ui.scrolled)
    return studio, size


def save_still(stage: Stage, ui: Ui, scale: float) -> None:
    try:
        path, (studio, _) = _fresh_path(stage, ".png"), _studio(stage, ui, scale)
        studio.frame()
        studio.ui.controls.move(ui.controls.pointer)
        write_still(studio.picture(stage.renderer), path)
        stage.session.say(f"Saved {path}")
    except pf.InputError as error:
        stage.session.notices.report(error)


def save_film(stage: Stage, ui: Ui) -> Job:
    """Save a film, and yield the share done after each frame. Closed early, it leaves no file."""
    session, timing = stage.session, Timing()
    if not (session.tabs.current.simulates or session.replay.total):
        session.tabs.current.play()
    session.sync()
    while session.tasks.busy():
        yield 0
        session.sync()
    walker = session.solution.walker
    before, walked = dict(vars(session.replay)), walker.walked
    try:
        path, (studio, size) = _fresh_path(stage, ".gif"), _studio(stage, ui, 1)
        with film(path, size, timing.fps) as add:
            for frame, _ in enumerate(play(session, timing), 1):
                add(studio.picture(stage.renderer))
                yield frame / timing.frames
        session.say(f"Saved {path}")
    except pf.InputError as error:
        session.notices.report(error)
    finally:
        if session.replay.total == before["total"]:
            vars(session.replay).update(before)
            walker.walked = walked
