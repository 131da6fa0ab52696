"""Time to the first frame, with warm caches."""

import subprocess
import sys
from functools import partial

from pathfinder.wording import duration

from .measuring import best_of, report

# Each leaves abruptly, so that tidying up is not counted.
_IMPORTS = "import os, arcade, numba; os._exit(0)"
_FIRST_FRAME = """
import os, arcade, game.command
flip = arcade.Window.flip
arcade.Window.flip = lambda window: (flip(window), window.ctx.finish(), os._exit(0))
game.command.main()
"""


def run() -> None:
    programs = {"import arcade, numba": _IMPORTS, "first frame": _FIRST_FRAME}
    times = best_of(7, {
        label: partial(subprocess.run, [sys.executable, "-c", code], check=True)
        for label, code in programs.items()
    })  # fmt: skip
    baseline = times["import arcade, numba"]
    rows = [(label, duration(taken), f"{taken / baseline:.2f}×") for label, taken in times.items()]
    report("Starting up", ("", "Time", "Ratio"), rows)
