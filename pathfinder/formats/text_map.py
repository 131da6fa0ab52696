"""Maps drawn in characters: plain text files, and the rows inside other formats."""

import re
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np

from ..errors import InputError, listed, quoted
from ..grid import Grid
from ..worlds.grids import are_bytes
from ..worlds.limits import MAX_GOALS, check_size
from .draft import Draft, Request
from .files import LineError, numbered_lines, on_line, read_text

Rows = list[tuple[int, str]]  # with their line numbers

SYMBOLS = {"#": 0, ".": 1, "S": 1, "G": 1} | {str(cost): cost for cost in range(1, 10)}
_COMMENT = re.compile(r"(?:^|\s)#\s[^#]*[A-Za-z]{2}")  # a row has no space followed by words


def read(path: Path, request: Request) -> Draft:
    return read_drawing(numbered_lines(read_text(path)), SYMBOLS)


def collect_rows(lines: Iterable[tuple[int, str]]) -> Rows:
    """Rows of one length, within the limits."""
    rows: Rows = []
    for line, row in lines:
        with on_line(line):
            check_size(len(row), len(rows) + 1)
        if rows and len(row) != len(rows[0][1]):
            raise LineError(
                f"this row has {len(row)} cells and the first has {len(rows[0][1])}; "
                "make every row the same length",
                line,
            )
        rows.append((line, row))
    if not rows:
        raise InputError("the map has no rows; draw at least one")
    return rows


def translate(rows: Rows, symbols: Mapping[str, float], remedy: str) -> Grid:
    values = np.array(list(symbols.values()))
    values = values.astype(np.uint8) if are_bytes(values).all() else values
    costs = np.empty((len(rows), len(rows[0][1])), values.dtype)
    table = {ord(symbol): place for place, symbol in enumerate(symbols)}
    for y, (line, row) in enumerate(rows):
        if strangers := set(row).difference(symbols):
            x = min(map(row.index, strangers))
            raise LineError(
                f"unknown character {quoted(row[x])} at cell ({x}, {y}); {remedy}", line
            )
        costs[y] = values[np.frombuffer(row.translate(table).encode("utf-32-le"), "<u4")]
    return Grid(costs)


def read_drawing(lines: Iterable[tuple[int, str]], symbols: Mapping[str, float]) -> Draft:
    uncommented = ((line, split_comment(row)[0]) for line, row in lines)
    rows = collect_rows((line, row) for line, row in uncommented if row)
    known = listed(["# (a wall)", ".", "1 to 9", "S", "G"])
    grid = translate(rows, symbols, f"use {known}, or give it a cost in a scene's legend")
    starts, goals = _find(rows, "S", 2), _find(rows, "G", MAX_GOALS + 1)
    if len(starts) > 1:
        raise LineError(
            f"a second start, S, is at {starts[1]} after the one at {starts[0]}; keep one",
            rows[starts[1][1]][0],
        )
    if len(goals) > MAX_GOALS:
        raise LineError(f"there are over {MAX_GOALS:,} goals; keep fewer", rows[goals[-1][1]][0])
    return Draft(grid, starts[0] if starts else None, goals or None)


def split_comment(row: str) -> tuple[str, str]:
    """A row's cells, and the comment after them."""
    comment = _COMMENT.search(row[:20_000]) if " " in row else None
    cut = comment.start() if comment else len(row)
    return row[:cut].rstrip(), row[cut:].lstrip()


def _find(rows: Rows, symbol: str, most: int) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for y, (_, row) in enumerate(rows):
        if len(found) < most:
            found += [(match.start(), y) for match in re.finditer(symbol, row)]
    return found
