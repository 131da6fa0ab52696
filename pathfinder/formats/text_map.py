"""Maps drawn in characters: plain text files, and the rows inside other formats."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listed, quoted
from ..grid import Grid
from ..worlds.grids import are_bytes
from ..worlds.limits import MAX_GOALS, MAX_SIDE
from . import spreadsheet
from .csv_text import LAST_TITLE
from .draft import Draft, Request
from .files import LineError, numbered_lines, read_text
from .openings import find_openings
from .text_rows import Rows, drawn_lines, read_rows

SYMBOLS = {"#": 0, ".": 1, "S": 1, "G": 1} | {str(cost): cost for cost in range(1, 10)}
_SIZE = re.compile(r" *([1-9][0-9]{0,4})[ ,\t]+([1-9][0-9]{0,4}) *\n")
_PAIR = re.compile(r"-?[0-9][^ ,\t]*[ ,\t]+[^ ,\t]+")  # a row of a table with two columns
_NUMBERS = re.compile(r'"?-?[0-9][-+0-9.e"]*(?:[ ,;\t]+(?:-?[0-9][-+0-9.e]*|nan?|inf))+,?', re.I)


class _Dialect(NamedTuple):
    start: str
    goal: str
    symbols: Mapping[str, float]


def read(path: Path, request: Request) -> Draft:
    text = read_text(path)
    if size := _SIZE.match(text):
        body = text[size.end(2) :]  # the lines keep their numbers
        rows = [row for _, row in islice(numbered_lines(body), MAX_SIDE + 1)]
        if len(rows) in map(int, size.groups()) and not _PAIR.fullmatch(rows[0][:200]):
            draft = _read_text(body, request)
            draft.notes = ("Took the first line for the size of the map.", *draft.notes)
            return draft
    return _read_text(text, request)


def _read_text(text: str, request: Request) -> Draft:
    head = [row[:200] for _, row in islice(numbered_lines(text), LAST_TITLE) if row[:2] != "# "]
    is_table = (
        head and _NUMBERS.match(head[-1]) and not re.search(r"\b[SGABE]\b|#", " ".join(head[1:]))
    )
    if is_table and not re.search(r"\b[SGABE]\b.*[0-9]|[0-9].*\b[SGABE]\b", head[0]):
        return spreadsheet.read_numbers(text, request)
    return read_drawing(drawn_lines(text), request)


def translate(rows: Rows, symbols: Mapping[str, float], remedy: str) -> Grid:
    values = np.array(list(symbols.values()))
    values = values.astype(np.uint8) if are_bytes(values).all() else values
    costs = np.empty((len(rows), len(rows[0][1])), values.dtype)
    places = {ord(symbol): place for place, symbol in enumerate(symbols)}
    removal = dict.fromkeys(places)
    for y, (line, row) in enumerate(rows):
        if strangers := row.translate(removal):
            x = row.index(strangers[0])
            raise LineError(
                f"unknown character {quoted(row[x])} at cell ({x}, {y}); {remedy}", line
            )
        costs[y] = values[np.frombuffer(row.translate(places).encode("utf-32-le"), "<u4")]
    return Grid(costs)


def _dialect(seen: set[str]) -> _Dialect:
    """By the characters that a map has, apart from those that its user has explained."""
    symbols = SYMBOLS | {" ": 1, "%": 0, "█": 0}
    # Pacman: a dot is food, and G and digits are ghosts, or the players of two teams.
    if {"%", "P"} <= seen or (set("%.1234") <= seen and "S" not in seen):
        return _Dialect("P", ".", {"%": 0} | dict.fromkeys(" -P.oG1234", 1))
    if {"+", "|"} <= seen:
        symbols |= dict.fromkeys("+-|", 0)
    if not seen & set("#%█+."):
        symbols |= {"0": 0}
    start, goal = "AB" if not seen & set("SGE") else "SG" if "G" in seen else "SE"
    return _Dialect(start, goal, symbols | {start: 1, goal: 1})


def read_drawing(lines: Iterable[tuple[int, str]], request: Request) -> Draft:
    walls = request.take("walls", ())
    if wrong := [name for name in walls if len(name) != 1]:
        raise InputError(f"walls is {quoted(wrong[0])}; in a drawing, give one character")
    legend = request.take("legend", {}) | dict.fromkeys(walls, 0)
    rows, notes = read_rows(lines, legend)
    everything = "".join(row for _, row in rows)
    seen = {symbol for symbol in "#%█+|.01234 SGEP" if symbol in everything}.difference(legend)
    dialect = _dialect(seen)
    symbols = {**dialect.symbols, **({"0": 1} if walls else {}), **legend}
    known = listed(["# (a wall)", ".", "a space", "1 to 9", "S", "G"])
    remedy = f"use {known}; call it a wall with --walls; or give it a cost in a scene's legend"
    draft = Draft(translate(rows, symbols, remedy))
    _place_endpoints(draft, rows, *(None if s in legend else s for s in dialect[:2]))
    if "0" in seen and not walls:
        notes.append("0 was read as a wall; if it is a free cell, add --walls 1.")
    if dialect.goal == "." and len(draft.goals or ()) > 1:
        notes.append(
            "Every dot of food is a goal, so a search goes to the nearest; --goal names one."
        )
    if " " in seen:
        draft.openings = find_openings(draft.grid.costs != 0)
    draft.notes = tuple(notes)
    return draft


def _place_endpoints(draft: Draft, rows: Rows, start: str | None, goal: str | None) -> None:
    starts, goals = _find(rows, start, 2), _find(rows, goal, MAX_GOALS + 1)
    if len(starts) > 1:
        raise LineError(
            f"a second start, {start}, is at {starts[1]} after the one at {starts[0]}; keep one",
            rows[starts[1][1]][0],
        )
    if len(goals) > MAX_GOALS:
        raise LineError(f"there are over {MAX_GOALS:,} goals; keep fewer", rows[goals[-1][1]][0])
    draft.start, draft.goals = starts[0] if starts else None, goals or None


def _find(rows: Rows, symbol: str | None, most: int) -> list[tuple[int, int]]:
    found: list[tuple[int, int]] = []
    for y, (_, row) in enumerate(rows):
        if symbol and len(found) < most:
            found += [(match.start(), y) for match in re.finditer(re.escape(symbol), row)]
    return found
