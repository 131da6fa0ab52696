"""Loads each reading of an ambiguous file, for a picture of it."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np

import pathfinder as pf
from pathfinder.figures.boards.graph import GraphBoard
from pathfinder.figures.boards.grid import GridBoard
from pathfinder.formats.ambiguity import AmbiguityError
from pathfinder.formats.overrides import Overrides
from pathfinder.formats.tiled import WallsNeeded
from pathfinder.wording import amount, capital, counted

from ..model.choosing import Picture, Preview, ReadingChoice, with_answer, without_answers
from ..model.dialogs import Dialog
from ..model.tasks import Tasks

_LANE = "previews"


def cause_of(error: Exception, source: str | Path) -> str:
    """Return a message without the file's path, and without its advice for a command line."""
    if not isinstance(error, pf.InputError):
        return f"Unexpected: {error!r}"
    text = error.cause if isinstance(error, AmbiguityError) else str(error).split("; ")[0]
    text = re.sub(r"(?<!\S)--(?=[a-z])", "", text.removeprefix(str(Path(source))).lstrip(":, "))
    return f"{capital(text)}."


def _load(source: str | Path, flags: Overrides) -> tuple[Picture | None, bool]:
    """Return the picture, and whether another question follows, for which one answer stands in."""
    try:
        return _picture_of(flags.open(source)), False
    except WallsNeeded as error:
        if not error.layers:
            raise
    except AmbiguityError as question:
        for reading in question.readings:
            if without_answers(flags, [reading]) == flags:  # it undoes no answer, so this must end
                with suppress(pf.InputError):
                    return _load(source, with_answer(flags, reading))[0], True
    return None, True


def _picture_of(scene: pf.Scene) -> Picture:
    board: GraphBoard | GridBoard
    if isinstance(scene.grid, pf.Graph):
        board = GraphBoard.of(scene.grid)
        _, _, costs = board.chart.parts.edges
        edges = counted(len(costs), "one-way edge" if scene.grid.directed else "edge")
        size = f"{board.summary}, {edges}"
    else:
        board = GridBoard(scene.grid)
        board.terrain.level(0)  # here, and not in a frame
        costs = scene.grid.costs[scene.grid.costs > 0]
        size = f"{board.summary}, {counted(board.count - len(costs), 'wall')}"
    return Picture(scene, board, f"{size}{_span(costs)}.")


def _span(costs: np.ndarray) -> str:
    """Return the range of the costs, since two readings may differ in nothing else."""
    if not len(costs):
        return ""
    least, most = float(costs.min()), float(costs.max())
    if least == most:
        return f", every cost {amount(least)}"
    return f", costs {amount(least)} to {amount(most)}"


@dataclass
class Previewing:
    """Loads the pictures of the question that is on screen, and stops when it has gone."""

    tasks: Tasks
    _dialog: Dialog | None = None

    def follow(self, dialog: Dialog | None) -> None:
        if dialog is self._dialog:
            return
        self._dialog = dialog
        self.tasks.cancel(_LANE)
        if isinstance(dialog, ReadingChoice):
            for preview in dialog.previews:
                if preview.is_loading:
                    self._start(dialog.source, preview)

    def _start(self, source: str | Path, preview: Preview) -> None:
        def done(outcome: tuple[Picture | None, bool]) -> None:
            preview.picture, preview.asks_more = outcome

        def failed(error: Exception) -> None:
            preview.problem = cause_of(error, source)

        work = partial(_load, source, preview.flags)
        self.tasks.start(_LANE, "", work, done, failed, supersede=False)
