"""First runs after installing, with an empty cache, against the same with a full one."""

import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from typing import Any
from unittest import mock

import pathfinder as pf
from game.launch import open_window, share_the_gil
from game.session import Session
from pathfinder.formats.catalog import lessons
from pathfinder.formats.overrides import Overrides
from pathfinder.jit import compile_in_background
from pathfinder.wording import duration

from .measuring import best_of, in_new_process, report, seconds

_COMMANDS = {
    "the README's search": [
        "-c",
        "import pathfinder as pf; pf.search(pf.Grid([[1, 9]]), (0, 0), (1, 0))",
    ],
    "compare hills --moves 8": ["-m", "pathfinder", "compare", "hills", "--moves", "8"],
}


def _until_playing(lesson: str) -> float:
    """Seconds from asking for a lesson in a new window until its search is on screen."""
    share_the_gil()
    session = Session()
    window = open_window(session, visible=True)
    window.draw(0)
    compile_in_background(delay=0)
    began = time.perf_counter()
    session.files.load(lesson, Overrides())
    while not session.replay.total:  # many lessons wait at their first step
        time.sleep(1 / 60)
        window.on_update(1 / 60)
        window.draw(0)
    return time.perf_counter() - began


def _cold(function: partial) -> Any:
    with tempfile.TemporaryDirectory() as empty, mock.patch.dict(os.environ, NUMBA_CACHE_DIR=empty):
        return function()


def run() -> None:
    rows: list[tuple[str, ...]] = []
    for label, arguments in _COMMANDS.items():
        command = [sys.executable, *arguments]
        warm = partial(subprocess.run, command, check=True, capture_output=True)
        first, later = best_of(7, {"cold": partial(_cold, warm), "warm": warm}).values()
        rows.append((label, duration(first), duration(later), f"{first / later:.2f}×"))
    ready = partial(seconds, partial(in_new_process, pf.warm_up))
    report("A new process", ("", "Empty cache", "Full cache", "Ratio"), rows)
    report(
        "Compiling everything",
        ("Empty cache", "Full cache"),
        [(duration(_cold(ready)), duration(ready()))],
    )
    starts = {name: partial(in_new_process, _until_playing, name) for name in lessons()}
    rows = [(name, duration(_cold(start)), duration(start())) for name, start in starts.items()]
    report("Until a lesson plays", ("", "Empty cache", "Full cache"), rows)
