"""A long run of random input."""

import contextlib
import ctypes
import gc
import sys
import tempfile
from pathlib import Path

import psutil

from game.launch import open_window
from game.session import Session
from pathfinder.formats.overrides import Overrides

from .measuring import report
from .tour import Tour

_KINDS = ("texture", "buffer", "program", "vertex_array", "framebuffer")


def run(events: int, seed: int) -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        session = Session(Path(folder) / ".state")
        session.appearance.is_detailed = True
        window = open_window(session, visible=False)
        tour = Tour(window, Path(folder), seed, events)
        for tenth in range(11):
            tour.go_on(events * tenth // 10)
            # Measured on the same scene each time, with no undo history.
            session.notices.dialog, session.tab = None, "search"
            session.files.load("marsh", Overrides())
            while session.tasks.busy():
                session.sync(0.1)
            window.refresh()
            window.draw(0)
            gc.collect()
            if sys.platform == "linux":  # or pages that are free but not handed back would count
                ctypes.CDLL(None).malloc_trim(0)
            window.ctx.gc()
            alive = [
                made - freed for made, freed in (getattr(window.ctx.stats, kind) for kind in _KINDS)
            ]
            rows.append(
                (f"{tour.sent:,}", f"{psutil.Process().memory_info().rss / 2**20:.0f}", *alive)
            )
        session.close()
    report("Random input, with no exception", ("Events", "MiB", *_KINDS), rows)
    report("What it covered", ("On screen", "Events"), [(k, f"{n:,}") for k, n in tour.met.items()])
    if tour.missed:
        sys.exit(f"The run never came to: {', '.join(tour.missed)}.")
