"""Finds the header and the index column that pandas and R write round a table of numbers."""

import re
from typing import NamedTuple

import numpy as np

from ..errors import InputError, one_of

HEADINGS = ("none", "header", "index", "both")
_INDEX_NAMES = ("", "index", "id", "row", "y", "unnamed: 0")
_POINTS = re.compile(",?x,y,(?!z$)[^,]+", re.IGNORECASE)  # x, y and z may just be three columns
_BEYOND_CHANCE = 8  # a line of costs that counts this far is labels, unless the next is as regular


class Table(NamedTuple):
    titles: list[str]  # the last row of words above the numbers, if any
    first_column: list[str]  # as it was written
    first_row: list[str]
    values: np.ndarray  # every row below the titles, with NaN for words and gaps
    is_all_floats: bool  # as a program writes them, with a point even in 1.0


class Headings(NamedTuple):
    row: bool  # the first row of numbers is a header
    column: bool  # the first column is an index
    note: str = ""


def find_headings(table: Table, setting: object) -> Headings:
    if setting is not None:
        setting = one_of("kind of headings", setting, HEADINGS)
        header = setting in ("header", "both") and not table.titles
        return Headings(header, setting in ("index", "both"))
    if _POINTS.fullmatch(",".join(table.titles)):
        raise InputError(
            "this table lists points by x and y; pivot it, so that it has a line for each row of "
            "the grid, or add --headings none if it is a grid already"
        )
    row, column = table.values[0], table.values[:, 0]
    header = index = False
    if table.titles:
        index = _is_index_under_titles(table)
    elif len(column) > 1 and not _is_written_number(table.first_column[0], row[0]):
        header = index = _is_numbered_header(table)
    if header or index:
        return _dropped(header, index)
    if table.titles and (place := _untitled_count(table)):
        note = (
            f"Column {place} counts the rows, but was read as costs; if it is an index, remove it."
        )
        return Headings(False, False, note)
    header = not table.titles and len(row) > 2 and len(column) > 1 and _counts(row, 0)
    index = len(column) > 2 and len(row) > 1 and _counts(column, 0)
    if header and _cannot_be_costs(table, table.first_row, table.values[1:]):
        return _dropped(True, False)
    if index and _cannot_be_costs(table, table.first_column, table.values.T[1:]):
        return _dropped(False, True)
    # Pathfinder may itself have saved such costs, so they stay.
    part, name = ("row", "header") if header else ("column", "index")
    note = (
        f"The first {part}, 0, 1, 2 and so on, was read as costs; if it is the {name}, "
        f"add --headings {name}."
    )
    return Headings(False, False, note if header or index else "")


def _dropped(header: bool, index: bool) -> Headings:
    parts = " and ".join(["row"] * header + ["column"] * index)
    note = f"Took the first {parts} for labels, not costs; --headings none changes that."
    return Headings(header, index, note)


def _untitled_count(table: Table) -> int | None:
    """An index that has been moved from the first column, counted from 1."""
    titled = {x for x, title in enumerate(table.titles) if title}
    others = [x for x in range(1, table.values.shape[1]) if x not in titled]
    is_index = len(others) == 1 and len(table.values) > 2 and _counts(table.values[:, others[0]], 0)
    return others[0] + 1 if is_index else None


def _is_written_number(text: str, value: float) -> bool:
    return not np.isnan(value) or text.lower() in ("nan", "na")


def _counts(line: np.ndarray, first: int) -> bool:
    return bool((line == first + np.arange(len(line))).all())


def _is_index_under_titles(table: Table) -> bool:
    column, width = table.values[:, 0], table.values.shape[1]
    counts = _counts(column, 0) or _counts(column, 1)
    if len(table.titles) == width - 1:  # R's write.table leaves out the corner
        is_text = np.isnan(column).all() and all(table.first_column)
        return is_text or (counts and (len(column) > 2 or table.titles[0] == "V1"))
    if len(table.titles) != width or not all(table.titles[1:]) or width == 1:
        return False
    if table.titles[0].lower() in _INDEX_NAMES or np.isnan(column).all():
        return len(set(table.first_column)) == len(column)
    return counts and len(column) > 3 and table.titles[0] not in ("V1", "X1")


def _is_numbered_header(table: Table) -> bool:
    """Under a corner that is empty or a word, columns are numbered evenly and rows all differ."""
    steps = np.diff(table.values[0, 1:])
    is_even = bool(len(steps) and steps[0] and np.allclose(steps, steps[0]))
    is_counted = table.first_row[1:3] in (["0"], ["0", "1"], ["1", "2"])
    is_unique = len(set(table.first_column)) == len(table.first_column)
    return is_unique and (is_even or not len(steps)) and (is_counted or len(steps) > 1)


def _cannot_be_costs(table: Table, line: list[str], rest: np.ndarray) -> bool:
    is_whole_among_floats = table.is_all_floats and all(map(str.isdigit, line))
    is_gradient = (rest >= len(line) - 1).any() and len(np.unique(np.diff(rest[0]))) <= 2
    is_long = len(line) >= _BEYOND_CHANCE and not is_gradient
    return is_long or (is_whole_among_floats and len(line) > 2)
