"""Search traces for the Posthoc debugger, in its format 1.4.0."""

from typing import BinaryIO

import yaml

from ..scene import Scene
from ..tracing.traces import CellState, Trace
from ..worlds.cells import Cell

ENDINGS = (".trace.yaml", ".trace.yml")  # Posthoc opens YAML under no other name

_SQUARE = {"$": "rect", "x": "${{ $.x }}", "y": "${{ $.y }}", "width": 1, "height": 1}
_HEADER = {
    "version": "1.4.0",
    "views": {"main": [_SQUARE | {"fill": "${{ color[$.type] }}"}]},
    "pivot": {"x": "${{ $.x + 0.5 }}", "y": "${{ $.y + 0.5 }}", "scale": 1},
}


def write_trace(scene: Scene, trace: Trace, file: BinaryIO) -> None:
    """Events are written as they come, one a line, since a large search has millions."""

    def name(cell: Cell | None) -> int | str:
        """Counted from 1, because Posthoc takes a parent of 0 for none."""
        return "null" if cell is None else cell[1] * scene.grid.width + cell[0] + 1

    def event(kind: str, cell: Cell, state: CellState | None = None) -> None:
        line = f"  - {{type: {kind}, id: {name(cell)}, x: {cell[0]}, y: {cell[1]}"
        if state:
            g, h, f = (f"{min(value, 1e15):.6f}".rstrip("0").rstrip(".") for value in state[1:4])
            line += f", pId: {name(state.parent)}, g: {g}, h: {h}, f: {f}"
        file.write(f"{line}}}\n".encode())

    file.write(yaml.safe_dump(_HEADER, sort_keys=False).encode() + b"events:\n")
    event("source", scene.start)
    for goal in scene.goals:
        event("destination", goal)
    frontier: dict[Cell, CellState] = {}
    pushes = trace.pushes()
    push = next(pushes, None)
    for step in range(trace.result.expanded + 1):
        if step:
            x, y = trace.result.order[step - 1].tolist()
            current = frontier.pop((x, y))
            event("expanding", current.cell, current)
        while push and push[0] == step:
            state = frontier[push[1].cell] = push[1]
            event("generating", state.cell, state)
            push = next(pushes, None)
        if step:
            event("closing", current.cell, current)
