"""Graphs as adjacency matrices, in which the number in row a and column b leads from a to b."""

import math
import re
from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ..errors import InputError, quoted
from ..worlds.graph_parts import check_cost
from ..worlds.graphs import Edges
from ..worlds.limits import MAX_EDGES, check_size
from ..worlds.nodes import Name
from . import rasters
from .ambiguity import AmbiguityError, Reading
from .csv_text import LAST_TITLE
from .decimals import Decimals, take_decimal
from .draft import Draft, Request
from .edge_directions import one_way_or_two
from .edge_list import graph_of, take_directed
from .files import LineError, on_line
from .headings import Headings, labels_or_data, take_headings
from .text_table import Row, TextTable, check_name, is_counting, is_number, node_names

_GAPS = frozenset(("", "-", "–", "—", "x", "na", "nan", "n/a", "#n/a", "null", "none"))
_TRUTHS = {"true": "1", "false": "0"}
_HUGE = re.compile(r"9{3,}|2147483647|10{6,}|[0-9]{19,}")  # what programs write for infinity


def _is_entry(cell: str) -> bool:
    return is_number(cell) or cell.lower() in _GAPS or cell.lower() in _TRUTHS


def _is_no_edge(cell: str) -> bool:
    is_nothing = re.fullmatch(r"0*([.,]0*)?(e\+0+)?|-1(\.0*)?|inf(inity)?|∞|false", cell.lower())
    return bool(is_nothing or _HUGE.fullmatch(cell)) or cell.lower() in _GAPS


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max((x + 1 for x, cell in enumerate(cells) if cell.strip()), default=0)]


class Layout(NamedTuple):
    """Where a table's sample would have its labels and its entries, if it is a matrix."""

    header: list[str]  # without the corner
    rows: list[Row]  # those below the header
    margin: int  # how many columns of labels there are
    size: int  # how many rows of entries there are


class MatrixSample:
    def __init__(self, table: TextTable, headings: Headings | None) -> None:
        self.table, self.headings = table, headings

    @cached_property
    def layout(self) -> Layout:
        rows, given = self.table.rows, self.headings
        # Titles, or a line that gives the size. A triangle may begin with one cell too.
        while len(rows) > 1 and rows[0].line <= LAST_TITLE and self._is_title(rows[0], rows[1]):
            rows = rows[1:]
        if not rows:
            return Layout([], [], 0, 0)
        count, last = self.table.count_from(rows[0].line), rows[-1].cells
        top, side = _trimmed(rows[0].cells), [row.cells[0] for row in rows]
        margin = next((x for x, cell in enumerate(last) if _is_entry(cell)), 0)
        if not margin and not all(map(_is_entry, side[1:])):
            margin = 1
        has_header = not all(map(_is_entry, top[max(margin, 1) :]))
        if given is not None:
            has_header, margin = given.row, max(margin, 1) if given.column else 0
        elif has_header:
            margin = margin or int(len(_trimmed(last)) == count or not top[0] or len(top) == count)
        elif not margin:
            has_header = is_counting(top) and count == len(top) + 1
            margin = int(is_counting(side) and len(top) == count + 1)
            if _is_numbered(top, side, rows[-1].cell(len(rows) - 1)):
                has_header, margin = True, 1
        size = count - has_header
        header = top[-size:] if has_header and size < len(top) <= size + margin else top
        return Layout(header if has_header else [], rows[has_header:], margin, size)

    def _is_title(self, row: Row, below: Row) -> bool:
        first = row.cells[0]
        if row.filled == 1 and first:
            return not _is_entry(first) or first == str(self.table.count_from(below.line))
        return not any(map(is_number, row.cells + below.cells)) and below.filled > 1

    @property
    def is_square(self) -> bool:
        header, rows, margin, size = self.layout
        entries = [row.cells[margin:] for row in rows]
        widest = max(map(len, entries), default=0)
        is_triangle = not self.table.is_whole and [len(row) for row in entries[:2]] == [1, 2]
        return (
            size > 1
            and margin <= 2
            and len(header) in (0, size)
            and (widest >= size or is_triangle or bool(header))
            and all(len(_trimmed(row)) <= size for row in entries)
            and self._is_mostly_numbers
        )

    @property
    def _is_mostly_numbers(self) -> bool:
        _, rows, margin, _ = self.layout
        numeric = sum(all(map(_is_entry, row.cells[margin : margin + 50])) for row in rows)
        return 2 * numeric >= len(rows)

    @property
    def has_names(self) -> bool:
        """Return whether its rows have the same words for labels as its columns."""
        header, rows, margin, _ = self.layout
        names = node_names(row.cells[0] for row in rows)
        is_text = margin > 0 and len(names) > 1 and isinstance(names[0], str)
        is_listed = len(set(names).intersection(node_names(header))) == len(names)
        return is_text and is_listed and self._is_mostly_numbers

    @property
    def has_words_both_ways(self) -> bool:
        header, rows, margin, _ = self.layout
        return bool(header and margin) and not (is_number(header[0]) or is_number(rows[0].cells[0]))

    @property
    def has_empty_diagonal(self) -> bool:
        _, rows, margin, _ = self.layout
        return all(_is_no_edge(row.cell(margin + y)) for y, row in enumerate(rows))

    @property
    def is_likely(self) -> bool:
        """Return whether it is as much like a matrix as like a grid that has a diagonal wall."""
        _, rows, margin, size = self.layout
        if not (size > 2 and self.has_empty_diagonal and self.is_square):
            return False
        costs = [cell for row in rows for cell in row.cells[margin:] if not _is_no_edge(cell)]
        is_floor = set(costs) == {"1"} and size > 5 and 2 * len(costs) > size * len(rows)
        return sum(map(_is_entry, costs)) >= len(rows) - 1 and not is_floor


def _is_numbered(top: list[str], side: list[str], diagonal: str) -> bool:
    """Return whether the first row and column are the numbers of the nodes, round a corner."""
    labels = top[1:]
    if not all(labels) or labels[: len(side) - 1] != side[1:] or len(set(labels)) < len(labels):
        return False
    return top[0] != diagonal or (not top[0] and is_counting(labels))


def read(table: TextTable, request: Request) -> Draft:
    sample = MatrixSample(table, take_headings(request))
    header, rows, margin, size = sample.layout
    if not rows:
        raise InputError("there are no costs; give a square of numbers, with a row for each node")
    if sample.headings is None and size > 3 and not (header or margin):
        top, side = _trimmed(rows[0].cells), [row.cells[0] for row in rows]
        if top[0] == side[0] == "0" and is_counting(top) and is_counting(side):
            raise labels_or_data("the first row and column count up", Headings(True, True))
    check_size(size, size)
    values, labels = _read_entries(table, sample.layout, take_decimal(request))
    names, order = _names(header, labels, len(values), sample.has_empty_diagonal)
    return read_array(values[:, order], request, names)


def _read_entries(
    table: TextTable, layout: Layout, decimal: str | None
) -> tuple[np.ndarray, list[str]]:
    """Return the numbers, with NaN for gaps, and the label of each row."""
    _, rows, margin, size = layout
    decimals, labels = Decimals(table.delimiter, decimal), []
    values, lengths = np.empty((size, size)), []
    for row, (line, cells) in zip(values, table.rows_from(rows[0].line), strict=False):
        entries = [cell.strip().lower() for cell in cells[margin:]]
        if any(entries[size:]):
            raise _not_square(len(_trimmed(entries)), size, line)
        if margin:
            with on_line(line):
                check_name(cells[0], "column 1")
            labels.append(cells[0])
        lengths.append((len(entries), line))
        row[:] = math.nan
        row[: len(entries)] = [decimals.read(_TRUTHS.get(c, c), line) for c in entries[:size]]
        for x in np.flatnonzero(np.isnan(row[: len(entries)])).tolist():
            if entries[x] not in _GAPS:
                raise LineError(
                    f"column {margin + x + 1} is {quoted(cells[margin + x])}; give a number, or "
                    "leave it empty for no edge",
                    line,
                )
    decimals.check()
    size = len(lengths)  # which is less if a long file has empty lines
    is_triangle = all(y <= length <= y + 1 for y, (length, _) in enumerate(lengths))
    for length, line in [] if is_triangle else lengths:
        if length < size:
            raise _not_square(length, size, line)
    return values[:size, :size], labels


def _not_square(length: int, size: int, line: int) -> LineError:
    return LineError(
        f"this row has {length:,} entries and the matrix has {size:,} rows; give a square one, or "
        "say with --headings which lines are labels",
        line,
    )


def _names(
    header: list[str], labels: list[str], size: int, has_empty_diagonal: bool
) -> tuple[Sequence[Name], list[int] | slice]:
    """Return the nodes in the order of the rows, and the column of each."""
    if header and labels and not header[0]:  # the corner, so a column has no label
        header = header[1:]
    for cell in header:
        check_name(cell, "a cell of the header")
    columns, rows = node_names(header), node_names(labels)
    for names in filter(None, (columns, rows)):
        if len(names) != size or len(set(names)) != size:
            raise InputError(
                f"the matrix has {size:,} rows and {len(set(names)):,} different labels; give each "
                "node one row and one column"
            )
    if not (columns and rows) or is_counting(labels) != is_counting(header):
        return (columns if not rows or is_counting(labels) else rows) or rows or range(size), slice(
            None
        )
    places = {name: x for x, name in enumerate(columns)}
    if places.keys() == set(rows):
        return rows, [places[name] for name in rows]
    # Columns may have short forms of the names, so long as they are in the same order.
    if not has_empty_diagonal or any(places.get(name, y) != y for y, name in enumerate(rows)):
        stray = next(name for name in rows if name not in places)
        raise InputError(f"{quoted(stray)} has a row and no column; give each node both")
    return rows, slice(None)


def read_array(values: np.ndarray, request: Request, names: Sequence[Name] = ()) -> Draft:
    """Return the graph of a square of numbers. Without `names`, its nodes count from 0."""
    request.take("table")
    if values.ndim != 2 or values.dtype.kind not in "biuf" or len(values) != values.shape[1]:
        raise InputError(f"the matrix has shape {values.shape}; give a square of numbers")
    check_size(len(values), len(values))
    names, directed = names or range(len(values)), take_directed(request)
    is_edge, notes = _find_edges(values, rasters.wall_values(request))
    if np.count_nonzero(is_edge) > MAX_EDGES:
        raise InputError(f"there are over {MAX_EDGES:,} edges; keep fewer")
    tails, heads = np.nonzero(is_edge)
    costs = values[tails, heads].astype(float) + 0.0
    for worst in (costs.argmin(), costs.argmax()) if len(costs) else ():
        check_cost(names[tails[worst]], names[heads[worst]], float(costs[worst]), bool(directed))
    if directed is None:
        directed = not (is_edge[heads, tails].all() and (values[heads, tails] == costs).all())
        if directed and ((tails < heads).all() or (tails > heads).all()):
            # One half stands for both if the other was left empty, and not filled with zeros.
            if not np.isnan(values[heads, tails]).all() or len(costs) < math.comb(len(values), 2):
                raise one_way_or_two("the matrix has edges on only one side of its diagonal")
            directed = False
    if directed:
        notes.append("Each edge leads from the node of its row to the node of its column.")
    edges = Edges((tails + 1).astype(np.int32), (heads + 1).astype(np.int32), costs)
    return Draft(graph_of(names, edges, directed), notes=tuple(notes))


def _find_edges(values: np.ndarray, marks: list[float]) -> tuple[np.ndarray, list[str]]:
    """Return which entries are edges, and notes. `marks` are numbers that the user says are not."""
    is_other = ~np.eye(len(values), dtype=bool)
    is_edge = is_other & ~np.isnan(values) & (values != math.inf)
    if marks:
        return is_edge & ~np.isin(values, marks), []
    costs = values[is_edge & (values != 0)]
    marks = [math.inf] if (is_other & (values == math.inf)).any() else []
    if len(costs) and costs.min() == -1:
        marks.append(-1)
    if len(costs) and _HUGE.fullmatch(f"{(most := float(costs.max())):.0f}"):
        rest = costs[costs != most]
        if len(rest) and (len(costs) - len(rest) > 2 or most > 10 * float(rest.max())):
            marks.append(most)
    if marks and (is_edge & (values == 0)).any():
        written = [f"{mark:.17g}" for mark in marks]
        raise AmbiguityError(
            f"the matrix has both 0 and {written[0]} away from its diagonal",
            [
                Reading("0 as no edge", {"walls": [*written, "0"]}),
                Reading("0 as an edge that costs nothing", {"walls": written}),
            ],
        )
    notes = [f"Read {mark:.17g} as no edge." for mark in marks if mark < math.inf]
    return is_edge & ~np.isin(values, [0, *marks]), notes
