"""Tells the header of a table of edges from its titles and its rows, by what each column holds."""

import re
from collections import Counter
from functools import cached_property

from . import column_names as naming
from .csv_text import LAST_TITLE
from .text_table import Row, TextTable, is_counting, is_number

MOST_COLUMNS = 200  # that are looked at
MISSING = ("", "na", "nan", "n/a", "#n/a", "null", "none", "-")
_MEASURE = re.compile(r"[$€£]? ?[0-9][0-9.,:'\s]{0,30}[^\W\d_]{0,10}[$€£%]?")  # such as 4 km


class Column:
    """One column's name, which is empty if it has none, and its cells in the sample."""

    def __init__(self, name: str, cells: list[str]) -> None:
        self.name, self.cells = name, cells
        self._distinct = Counter(cells)  # a grid's cells are many, and of few kinds
        missing = {cell for cell in self._distinct if cell.lower() in MISSING}
        self.values = [cell for cell in cells if cell not in missing]
        numbers = sum(count for cell, count in self._distinct.items() if is_number(cell))
        self.is_numbers = 2 * numbers > len(self.values)
        self.is_text = 2 * numbers < len(self.values)

    @property
    def is_measures(self) -> bool:
        return 2 * sum(bool(_MEASURE.fullmatch(cell)) for cell in self.values) > len(self.values)

    @cached_property
    def may_be_nodes(self) -> bool:
        """Return whether it holds names, or whole numbers from 0."""
        values = set(self.values)
        numbers = (float(cell.replace(",", ".")) for cell in values if _is_finite(cell))
        return (
            2 * sum(map(bool, self.cells)) > len(self.cells)
            and not {cell.lower() for cell in self._distinct} <= {"true", "false"}
            and all(re.search(r"[^\W_]", cell) for cell in values)
            and (self.is_text or all(number >= 0 and number.is_integer() for number in numbers))
        )


def _is_finite(cell: str) -> bool:
    return is_number(cell) and cell[-1].isdigit()


def split_header(table: TextTable, has_header: bool | None) -> tuple[list[str], list[Row]]:
    """Return the names of the columns, if there are any, and the rows of edges."""
    if table.attributes is not None:
        return ["from", "to", *table.attributes], table.rows
    rows = [row for row in table.rows if row.filled > 1][:1]
    rows = [row for row in table.rows if rows and row.line >= rows[0].line]
    if not rows or has_header is False:
        return [], rows
    top = _header(rows, table.width)
    if top is None and has_header:
        top = 0
    if top is not None:
        names, rows = rows[top].cells, rows[top + 1 :]
        if table.delimiter != "," and len(names) == table.width - 1:  # R leaves out the corner
            names = ["", *names] if is_counting([row.cells[0] for row in rows]) else names
        if len(names) >= table.width or naming.named_ends(names) or naming.usual_ends(names):
            return [""] * len(names) if is_number(names[-1]) and is_number(
                names[1]
            ) else names, rows
        return [], rows  # a title, cut at its spaces or commas
    if len(rows[0].cells) < table.width and is_size(rows[0], table):
        return [], rows[1:]
    for comment in table.comments[-1:]:  # as SNAP and numpy.savetxt write a header
        names = " ".join(comment.cells).lstrip("#% ").split()
        if len(names) != table.width:
            names = [comment.cells[0].lstrip("#% "), *comment.cells[1:]]
        if len(names) == table.width and naming.named_ends(names):
            return names, rows
    return [], rows


def is_size(row: Row, table: TextTable) -> bool:
    """Return whether it gives the numbers of nodes and edges, as in a programming contest."""
    return row.cells[0].isdigit() and row.cells[1:] == [str(table.count_from(row.line + 1))]


def _header(rows: list[Row], width: int) -> int | None:
    """Return which row names the columns. Those above it are titles."""
    for y, row in enumerate(rows[:LAST_TITLE]):
        if naming.usual_ends(row.cells):
            return y
    later = rows[len(rows) // 2 :]
    columns = [Column("", [row.cell(x) for row in later]) for x in range(min(width, MOST_COLUMNS))]
    numeric = [x for x, column in enumerate(columns) if column.is_numbers]
    first = rows[0].cells
    if is_counting(first[1:]) and first[:2] == ["", "0"]:  # pandas numbers columns with no names
        return 0
    if is_counting(first) and first[0] == "0" and columns[0].is_text and columns[1].is_text:
        return 0
    tops = [0] if not numeric and naming.named_ends(first) else []
    for y, row in enumerate(rows[:LAST_TITLE] if numeric else []):
        cells = [row.cell(x) for x in numeric]
        if all(is_number(cell) or cell.lower() in MISSING for cell in cells):
            if any(cells) and len(row.cells) >= width:
                break
        elif not any(map(is_number, cells)):
            tops.append(y)

    def is_edge(y: int) -> bool:
        """Return whether it begins with a node of a later row."""
        others = (row.cells for row in rows[y + 1 :] if row.cells != rows[y].cells)
        return any(cell and cell in cells for cells in others for cell in rows[y].cells[:2])

    def fit(y: int) -> tuple[bool, bool, int]:
        return bool(naming.named_ends(rows[y].cells)), len(rows[y].cells) == width, rows[y].filled

    return max((y for y in tops if not is_edge(y)), key=fit, default=None)
