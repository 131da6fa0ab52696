"""The .gr and .co files of the 9th DIMACS Challenge, which road networks are shared in."""

import re
import warnings
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple, TextIO

import numpy as np

from ..errors import InputError, quoted
from ..graph import graph_from
from ..worlds.graph_parts import LARGEST, assemble_numbered
from ..worlds.limits import MAX_EDGES
from .draft import Draft, Request
from .files import LineError, blaming, check_readable


class _Layout(NamedTuple):
    """A problem line, and then rows of a letter and three numbers."""

    problem: str
    row: str
    types: tuple[type, type, type]
    noun: str


_ARCS = _Layout("p sp NODES ARCS", "a FROM TO COST", (int, int, float), "arcs")
_POINTS = _Layout("p aux sp co NODES", "v NODE X Y", (int, float, float), "positions")


def read(path: Path, request: Request) -> Draft:
    count, (tails, heads, costs) = _table(path, _ARCS)
    first = 0 if 0 in tails or 0 in heads else 1  # some programs count from 0
    nodes = range(first, first + count)
    _check_nodes(path, nodes, tails, heads)
    _check_rows(path, np.isnan(costs), "this arc's cost is not a number; correct it")
    parts = assemble_numbered(nodes, tails, heads, costs)
    beside = path.with_suffix(".CO" if path.suffix.isupper() else ".co")
    if not beside.is_file():
        return Draft(graph_from(parts))
    with blaming(beside):
        placed, (ids, xs, ys) = _table(beside, _POINTS)
        if placed != count:
            raise InputError(
                f"this places {placed:,} nodes, and the graph has {count:,}; replace it or move it"
            )
        _check_nodes(beside, nodes, ids)
        points = np.column_stack([xs, ys])
        _check_rows(beside, ~(abs(points).max(axis=1) < LARGEST), "give two finite numbers here")
    parts.positions[ids - first + 1] = points
    return Draft(graph_from(parts), files=(beside,), notes=(f"Positions are from {beside.name}.",))


def _open(path: Path) -> TextIO:
    check_readable(path)
    return path.open(encoding="utf-8-sig", errors="replace")


def _lines(file: TextIO) -> Iterator[tuple[int, list[str]]]:
    """Yield the number and the words of each line that is not blank or a comment."""
    for number, line in enumerate(file, 1):
        if (words := line.split()) and not words[0].startswith("c"):
            yield number, words


def _table(path: Path, layout: _Layout) -> tuple[int, list[np.ndarray]]:
    """Return the count of nodes, and the three columns of numbers."""
    with _open(path) as file:
        line, words = next(_lines(file), (None, []))
        pattern = re.sub("[A-Z]+", "([0-9]{1,18})", layout.problem)
        if not (found := re.fullmatch(pattern, " ".join(words))):
            raise LineError(
                f"this is not a DIMACS file for shortest paths; start it with `{layout.problem}`",
                line,
            )
        counts = list(map(int, found.groups()))
        if max(counts) > MAX_EDGES:
            raise LineError(f"there are over {MAX_EDGES:,} nodes or arcs; keep fewer", line)
        fields = np.dtype([("", "U2"), *(("", kind) for kind in layout.types)])
        try:
            with warnings.catch_warnings(action="ignore"):  # of blank lines, or of no rows
                rows = np.loadtxt(file, fields, comments="c", ndmin=1, max_rows=MAX_EDGES + 1)
        except ValueError:
            raise _wrong_row(path, layout) from None
    letters, *columns = (rows[name] for name in fields.names or ())
    if (letters != layout.row[0]).any():
        raise _wrong_row(path, layout)
    if len(rows) > MAX_EDGES:
        raise InputError(f"there are over {MAX_EDGES:,} {layout.noun}; keep fewer")
    if len(rows) < counts[-1]:
        raise LineError(
            f"this line promises {counts[-1]:,} {layout.noun}, and the file has {len(rows):,}; "
            "get the whole file, or correct the number",
            line,
        )
    return counts[0], columns


def _rows(path: Path) -> Iterator[tuple[int, list[str]]]:
    """Yield the rows line by line, which is slow, and so only for finding a mistake."""
    with _open(path) as file:
        next(lines := _lines(file))
        yield from lines


def _wrong_row(path: Path, layout: _Layout) -> LineError:
    pattern = " ".join(
        r"[-+]?[0-9]{1,18}" if kind is int else r"[-+]?(inf|(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?)"
        for kind in layout.types
    )
    is_right = re.compile(f"{layout.row[0]} {pattern}( ?c.*)?").fullmatch
    texts = ((line, " ".join(words)) for line, words in _rows(path))
    line, text = next((row for row in texts if not is_right(row[1])), (None, "a row"))
    return LineError(f"{quoted(text)} is not of the form `{layout.row}`; correct it", line)


def _check_nodes(path: Path, nodes: range, *columns: np.ndarray) -> None:
    for ids in columns:
        message = f"the nodes are {nodes.start} to {nodes.stop - 1:,}, and this line has another"
        _check_rows(path, (ids < nodes.start) | (ids >= nodes.stop), f"{message}; correct it")


def _check_rows(path: Path, wrong: np.ndarray, message: str) -> None:
    if wrong.any():
        lines = (line for (line, _), is_wrong in zip(_rows(path), wrong, strict=False) if is_wrong)
        raise LineError(message, next(lines, None))
