"""Draws a small grid in the terminal."""

from collections.abc import Iterable, Sequence

import numpy as np
from rich.text import Text

from ..grid import Grid
from ..scene import Scene
from ..worlds import hexes
from . import terminal

_TALLEST = 64
_LOCKS = {"door": "D", "key": "k", "switch": "/"}
_STYLES = {r"[.2-9+~]": "dim", r"\*": "bold yellow", "S": "bold green", "G": "bold red"}


def draw(scene: Scene[Grid], marked: Iterable[Sequence[int]], goals: bool = True) -> None:
    """Print a grid if it fits, with rows of hexes indented."""
    console, grid = terminal.console(), scene.grid
    if grid.width > console.width or grid.height > _TALLEST:
        return
    digits = np.array(list("#.23456789+"))[np.minimum(grid.costs, 10).astype(int)]
    symbols = np.where(grid.costs % 1 == 0, digits, "~")
    for symbol, cells in (
        ("*", marked),
        ("o", [end for link in grid.links for end in link[:2]]),
        ("x", scene.options.get("blocked") or ()),
        *(
            (symbol, [one["at"] for one in scene.entities if one["kind"] == kind])
            for kind, symbol in _LOCKS.items()
        ),
        ("G", scene.goals * goals),
        ("S", [scene.start]),
    ):
        for x, y in cells:
            symbols[y, x] = symbol
    gap = " " if 2 * grid.width <= console.width else ""
    firsts = np.array([(0, y) for y in range(grid.height)])
    indents = hexes.shifted(grid.hex, firsts) * (grid.hex in ("odd-r", "even-r"))
    rows = (gap * indent + gap.join(row) for indent, row in zip(indents, symbols, strict=True))
    drawing = Text("\n".join(rows) + "\n")
    for pattern, style in _STYLES.items():
        drawing.highlight_regex(pattern, style)
    console.print(drawing)
    notes = ["An o is the end of a link."] if grid.links else []
    notes += ["A D is a door, a k a key, and a / a switch."] if scene.options.get("doors") else []
    if notes := notes + (["Fences are not drawn."] if grid.fences else []):
        terminal.say(" ".join(notes), "dim")
