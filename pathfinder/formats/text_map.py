"""Maps drawn in characters: plain text files, and the rows inside other formats."""

import re
from collections.abc import Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ..errors import InputError, listed, one_of, quoted
from ..grid import Grid, assembled
from ..worlds.grids import are_bytes
from ..worlds.limits import MAX_GOALS, MAX_SIDE
from . import line_mazes, spreadsheet
from .ambiguity import AmbiguityError, Reading
from .csv_text import LAST_TITLE
from .draft import NEAREST_DOT, THIN_WALLS, ZERO_IS_WALL, Draft, Openings, Request
from .files import LineError, numbered_lines, read_text
from .line_styles import in_plain_lines
from .openings import find_openings
from .rasters import ONE_IS_WALL
from .text_rows import Rows, drawn_lines, even_rows, without_comments

SYMBOLS = {"#": 0, ".": 1, "S": 1, "G": 1} | {str(cost): cost for cost in range(1, 10)}
_SIDE = "([1-9][0-9]{0,4})"
_SIZES = (  # on two lines, or on one
    re.compile(rf"\s*{_SIDE} *\n *{_SIDE} *(?=\n)"),
    re.compile(rf"\s*{_SIDE}(?:[ ,x×\t]+{_SIDE})?[ \t]*(?=\n)"),
)
_PAIR = re.compile(r"-?[0-9][^ ,\t]*[ ,\t]+[^ ,\t]+")  # a row of a table with two columns
_NUMBERS = re.compile(r'"?-?[0-9][-+0-9.e"]*(?:[ ,;\t]+(?:-?[0-9][-+0-9.e]*|nan?|inf))+,?', re.I)


class _Dialect(NamedTuple):
    start: str
    goal: str
    symbols: Mapping[str, float]


def read(path: Path, request: Request) -> Draft:
    text = read_text(path)
    for size in filter(None, (pattern.match(text) for pattern in _SIZES)):
        body = "\n" * size[0].count("\n") + text[size.end() :]  # the lines keep their numbers
        if _is_size(size, [row for _, row in islice(numbered_lines(body), MAX_SIDE + 1)]):
            draft = _read_text(body, request)
            draft.notes = ("Skipped the size above the map.", *draft.notes)
            return draft
    return _read_text(text, request)


def _is_size(size: re.Match[str], rows: list[str]) -> bool:
    """Return whether the numbers are no row, and count the rows or head a drawing of lines."""
    if not rows:
        return False
    first, last = rows[0][:200], size[0].split("\n")[-1].strip()
    if re.search(r"--|- ?\+|_[ .]?_|[─━═]", first):
        return True
    if last.isdecimal():
        is_row = len(last) == len(first) and first.isalnum()
    else:
        is_row = bool(_PAIR.fullmatch(first))
    return not is_row and str(len(rows)) in size.groups()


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
    """Return the dialect, by a map's characters other than those that its user has explained."""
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
    rows = without_comments(lines, legend)
    if drawing := in_plain_lines(rows, legend):
        usual = "wall" if request.counts_characters else "fence"
        kind = one_of("kind of thin wall", request.take("thin_walls", usual), THIN_WALLS)
        if kind != "wall" and (maze := line_mazes.read(drawing)):
            return _read_rooms(maze, legend, kind == "fence")
        rows, legend = drawing.rows, dict.fromkeys("+-|", 0) | legend
    rows, notes = even_rows(rows, legend)
    if drawing and kind != "wall":
        notes.append("Its lines make no grid of rooms, so every character is a cell.")
    if not legend and (wall := _only_wall(rows)):
        legend = {wall: 0}
        notes.append(f"Read {quoted(wall)} as a wall.")
    draft, seen = _read_cells(rows, legend, bool(walls))
    if {" ", "."} <= seen and not legend and draft.grid.costs.min() == draft.grid.costs.max():
        raise AmbiguityError(
            "in a maze of dots and spaces, either may be the wall",
            [
                Reading("walls of dots", {"walls": ["."]}),
                Reading("paths of dots", {"walls": [" "]}),
            ],
        )
    if " " in seen:
        draft.openings = find_openings(draft.grid.costs != 0)
    if "0" in seen and "1" in seen and not walls and draft.grid.costs.max() == 1:
        if draft.start or draft.goals:  # their letters hide the numbers that would have told
            cause = "in a maze of 0 and 1, either may be the wall"
            raise AmbiguityError(cause, [ONE_IS_WALL, ZERO_IS_WALL])
        draft.if_zero_is_free = (ONE_IS_WALL,)
    draft.notes = (*notes, *draft.notes)
    return draft


def _only_wall(rows: Rows) -> str | None:
    """Return the one character that draws a maze of spaces, such as * or X, if it is unusual."""
    drawn = set().union(*(row for _, row in rows))
    others = drawn.difference(" SGABE")
    if " " not in drawn or len(others) != 1 or (wall := others.pop()) in _dialect(drawn).symbols:
        return None
    return wall if 2 * rows[0][1].count(wall) > len(rows[0][1]) else None


def _read_cells(
    rows: Rows, legend: Mapping[str, float], is_zero_free: bool
) -> tuple[Draft, set[str]]:
    """Read the cells, and note which they have of the characters that tell dialects apart."""
    everything = "".join(row for _, row in rows)
    seen = {symbol for symbol in "#%█+|.01234 SGEP" if symbol in everything}.difference(legend)
    dialect = _dialect(seen)
    symbols = {**dialect.symbols, **({"0": 1} if is_zero_free else {}), **legend}
    known = listed(["# (a wall)", ".", "a space", "1 to 9", "S", "G"])
    remedy = f"use {known}; call it a wall with --walls; or give it a cost in a scene's legend"
    draft = Draft(translate(rows, symbols, remedy))
    _place_endpoints(draft, rows, *(None if s in legend else s for s in dialect[:2]))
    if dialect.goal == "." and len(draft.goals or ()) > 1:
        draft.notes = (NEAREST_DOT,)
    return draft, seen


def _read_rooms(maze: line_mazes.Maze, legend: Mapping[str, float], has_fences: bool) -> Draft:
    draft, _ = _read_cells(maze.rooms, legend, False)
    if has_fences:
        draft.grid = assembled(draft.grid.costs, None, [], maze.fences)
    spare = [room for room in maze.openings if room not in (draft.start, *(draft.goals or ()))]
    if len(spare) == 2:
        draft.openings = Openings(spare[0], spare[1], ())
    elif len(spare) == 1 and (draft.start is None) != (draft.goals is None):
        what = "goal" if draft.start else "start"
        draft.start, draft.goals = draft.start or spare[0], draft.goals or spare
        draft.note_endpoints(
            f"The maze has no {what}; chose the opening in its border, {spare[0]}."
        )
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
