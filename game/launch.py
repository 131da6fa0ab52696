"""Opens the window, on a display or off it. Arcade is imported only once that is decided."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import platformdirs

import pathfinder as pf
from pathfinder.cli import terminal
from pathfinder.formats.overrides import Overrides
from pathfinder.jit import compile_in_background

from .capture.shots import Look
from .capture.staging import present
from .capture.takes import Take
from .session import Session

if TYPE_CHECKING:
    from .window import AppWindow

_NO_DISPLAY = (
    "there is no display to open a window on; draw a picture with --screenshot out.png, "
    "or use `pathfinder solve`"
)
_NO_OPENGL = (
    "OpenGL 3.3 could not be started ({}); update the graphics driver, or on Debian and Ubuntu "
    "install libgl1 libegl1 libgl1-mesa-dri libfontconfig1"
)


def open_window(session: Session, visible: bool) -> "AppWindow":
    if not visible and sys.platform == "linux":
        os.environ["ARCADE_HEADLESS"] = "1"  # through EGL; elsewhere a hidden window serves
    try:
        import pyglet

        pyglet.options.debug_gl = False  # it asks for errors after every call
        from .window import AppWindow

        return AppWindow(session, visible)
    except Exception as error:  # each platform has its own kinds
        if type(error).__name__ == "NoSuchDisplayException":
            raise pf.InputError(_NO_DISPLAY) from None
        if isinstance(error, ImportError) or type(error).__module__.startswith(
            ("pyglet", "arcade")
        ):
            raise pf.InputError(_NO_OPENGL.format(error)) from error
        raise


def capture(takes: list[Take]) -> None:
    needs_opengl = not all(take.is_vector for take in takes)
    window = open_window(Session(inline=True), visible=False) if needs_opengl else None
    with terminal.progress() as bar:
        task = bar.add_task("Drawing", total=sum(take.frames for take in takes))
        for take in takes:
            take.output.parent.mkdir(parents=True, exist_ok=True)
            for _ in take.shoot(window):
                bar.advance(task)
    for take in takes:
        for warning in take.warnings:
            terminal.note(f"Warning: {warning}")
        terminal.say(f"Wrote {take.output}")


def share_the_gil() -> None:
    # A frame gives up the GIL at each of hundreds of OpenGL calls. While a kernel runs as Python,
    # it would wait the default 5 ms to get it back every time.
    sys.setswitchinterval(1e-4)


def run(source: str | None, flags: Overrides, look: Look, presenting: bool = False) -> None:
    """With no source, it carries on with the lesson that was open when it was last closed."""
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise pf.InputError(_NO_DISPLAY)
    share_the_gil()
    session = Session(Path(platformdirs.user_state_dir("pathfinder-arcade", appauthor=False)))
    if "theme" in look.model_fields_set:
        session.appearance.theme = look.theme
    window = open_window(session, visible=True)

    def begin() -> None:
        if look.lesson_page:
            session.lesson.open_at(look.lesson_page)
        present(session, look)
        session.appearance.presenting = presenting
        session.recovery.offer()

    session.on_first_scene = begin
    window.draw(0)
    compile_in_background(delay=0)
    if source:
        session.files.load(source, flags)
    else:
        session.lesson.resume()
    if sys.platform == "darwin":
        from . import macos

        macos.run(window.may_terminate)
    else:
        window.run()
    session.close()
    if session.fatal:
        raise session.fatal
