"""CSV: grids of costs as a spreadsheet saves them. A header of from and to makes it a graph."""

import csv
import functools
import math
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..errors import InputError, quoted
from ..grid import Grid
from ..scene import Scene
from ..worlds.limits import MAX_SIDE, check_size
from . import edge_list
from .draft import Draft, Request
from .files import LineError, numbered_lines, on_line, read_text
from .tables import LAST_TITLE, delimiter_of

_COST = re.compile(r"\+?(?:(?:[0-9]+[.,]?[0-9]*|\.[0-9]+)(?:e[-+]?[0-9]+)?|inf|infinity|nan)", re.I)
_NUMBER = re.compile(r"[-+]?[0-9.,]*[0-9](?:e[-+]?[0-9]+)?", re.IGNORECASE)
_GROUPED = re.compile(r"[1-9][0-9]{0,2}([.,])[0-9]{3}")
_LONGEST_LINE = 32 * MAX_SIDE


def _cost(text: str, thousands: str) -> float | None:
    """None too for a number such as 1,500 that may have one of `thousands` between its groups."""
    text = text.strip()
    grouped = _GROUPED.fullmatch(text)
    if not _COST.fullmatch(text) or (grouped and grouped[1] in thousands):
        return None
    cost = float(text.replace(",", "."))
    return 0 if not cost < math.inf else int(cost) if cost < 256 and cost.is_integer() else cost


def _grouping_marks(text: str) -> str:
    """Between semicolons either may group thousands, unless a cell shows it to be the decimal."""
    if ";" not in text:
        return ","
    decimal = r'(?m)(?:^|;)[ "]*(?:0M[0-9]+|[0-9]+M(?:[0-9][0-9]?|[0-9]{4,}))[ "\r]*(?:;|$)'
    return "".join(mark for mark in ",." if not re.search(decimal.replace("M", f"[{mark}]"), text))


def _records(text: str, notes: dict[str, None]) -> Iterator[tuple[int, list[str]]]:
    """Each line's cells, without comments, empty rows and empty cells at the end."""
    for line, row in numbered_lines(text, " "):
        if len(row) > _LONGEST_LINE:
            raise LineError(f"this row is too long; keep to {MAX_SIDE:,} cells", line)
        if row.startswith("# "):
            continue
        try:
            cells = next(csv.reader([row], delimiter=delimiter_of(row), skipinitialspace=True))
        except csv.Error:
            raise LineError("this row is not CSV; check its quotes", line) from None
        while cells and not cells[-1].strip():
            cells.pop()
            notes["Ignored empty rows, or empty cells at the ends of rows."] = None
        if cells:
            yield line, cells


def read(path: Path, request: Request) -> Draft:
    text = read_text(path)
    if header := edge_list.find_header(text):
        return edge_list.read(text, header, request)
    rows: list[np.ndarray] = []
    thousands = _grouping_marks(text)
    cost_of = functools.lru_cache(4096)(functools.partial(_cost, thousands=thousands))
    notes: dict[str, None] = {}  # each once, in order
    for line, cells in _records(text, notes):
        costs: list[Any] = list(map(cost_of, cells))
        if None in costs:
            if (
                not rows
                and line <= LAST_TITLE
                and not any(_NUMBER.fullmatch(cell.strip()[:40]) for cell in cells)
            ):
                notes["Skipped the rows of titles above the numbers."] = None
                continue
            column = costs.index(None)
            value = quoted(cells[column]) if cells[column].strip() else "empty"
            remedy = "give a plain positive number, or 0 for a wall"
            if grouped := _GROUPED.fullmatch(cells[column].strip()):
                whole = grouped[0].replace(grouped[1], "")
                remedy = f"that may hold a thousands separator, so write {whole} or {grouped[0]}0"
            raise LineError(f"column {column + 1} is {value}; {remedy}", line)
        if rows and len(costs) != len(rows[0]):
            raise LineError(
                f"this row has {len(costs)} cells and the first has {len(rows[0])}; "
                "fill in every cell, with 0 for a wall",
                line,
            )
        with on_line(line):
            check_size(len(costs), len(rows) + 1)
        try:
            rows.append(np.frombuffer(bytes(costs), np.uint8))
        except TypeError:  # one is a float
            rows.append(np.array(costs, np.float64))
    if not rows:
        raise InputError("there are no costs; give rows of numbers, between commas or semicolons")
    if len(rows[0]) > 2 and list(rows[0]) == list(range(len(rows[0]))):
        notes[
            "The first row, 0, 1, 2 and so on, was read as costs; if it is a header, remove it."
        ] = None
    return Draft(Grid(np.stack(rows)), notes=tuple(notes))


def write(scene: Scene, file: BinaryIO) -> None:
    small = np.array([str(cost) for cost in range(256)], object)  # quicker than writing each
    for row in scene.grid.costs:
        names = small[row].tolist() if row.dtype == np.uint8 else map(repr, row.tolist())
        file.write(",".join(names).encode() + b"\n")
