"""Graphs as CSV: a header, then a row for each edge."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import BinaryIO, NamedTuple

from ..errors import InputError, quoted
from ..graph import Graph, check_cost
from ..scene import Scene
from ..worlds.limits import MAX_EDGES
from ..worlds.nodes import typed_name
from .csv_text import LAST_TITLE, delimiter_of, unescaped, write_table
from .draft import Draft, Request
from .files import LineError, numbered_lines, on_line

_ENDS = (("from", "to"), ("source", "target"))
_COSTS = ("cost", "weight")
_NUMBER = re.compile(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)(e[-+]?[0-9]+)?", re.IGNORECASE)
_THOUSANDS = re.compile(r"[1-9][0-9]{0,2}[.,][0-9]{3}")


class Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    ends: tuple[str, str]


def find_header(text: str) -> Header | None:
    for line, row in islice(numbered_lines(text, " "), LAST_TITLE):
        if re.search("from|source", row[:10_000], re.IGNORECASE):
            delimiter = delimiter_of(row)
            cells = next(csv.reader([row[:10_000]], delimiter=delimiter, skipinitialspace=True))
            names = [cell.strip().lower() for cell in cells]
            for ends in _ENDS:
                if set(ends) <= set(names):
                    return Header(line, delimiter, names, ends)
    return None


def _rows(text: str, header: Header) -> Iterator[tuple[int, dict[str, str]]]:
    body = islice(io.StringIO(text), header.line, None)
    reader = csv.reader(body, delimiter=header.delimiter, skipinitialspace=True, strict=True)
    try:
        for count, cells in enumerate(reader):
            line, cells = header.line + reader.line_num, [cell.strip() for cell in cells]
            if count == MAX_EDGES:
                raise LineError(f"there are over {MAX_EDGES:,} edges; keep fewer", line)
            if not any(cells) or (cells[0].startswith("# ") and not any(cells[1:2])):
                continue
            if any(cells[len(header.names) :]):
                raise LineError(
                    "this row has more cells than the header; put quotes round a name or a number "
                    f"that has a {quoted(header.delimiter)} in it",
                    line,
                )
            yield line, dict(zip(header.names, cells, strict=False))
    except csv.Error:
        line = header.line + reader.line_num
        raise LineError("this row is not CSV; check its quotes", line) from None


def _decimal_mark(costs: list[tuple[int, str]], delimiter: str) -> str:
    """The one that the column shows. 1,250 shows nothing, as it may mean over a thousand."""
    marked = [(line, text) for line, text in costs if "." in text or "," in text]
    shown = {"," if "," in text else "." for _, text in marked if not _THOUSANDS.fullmatch(text)}
    mark = min(shown) if shown else "." if delimiter != ";" else ""
    for line, text in marked:
        if not (mark and mark in text):
            raise LineError(
                f"the cost {quoted(text)} could be read in two ways; write every cost with no "
                "separator for thousands, and one kind of decimal mark",
                line,
            )
    return mark or "."


def read(text: str, header: Header, request: Request) -> Draft:
    rows, notes = list(_rows(text, header)), []
    column = next((name for name in _COSTS if name in header.names), None)
    if column is None:
        notes.append("There is no column named cost or weight, so every edge costs 1.")
    costs = [(line, row.get(column, "") if column else "1") for line, row in rows]
    mark, edges = _decimal_mark(costs, header.delimiter), []
    for (line, row), (_, cost) in zip(rows, costs, strict=True):
        with on_line(line):
            a, b = (_name(row.get(end, ""), end) for end in header.ends)
            number = float(cost.replace(mark, ".")) if _NUMBER.fullmatch(cost) else cost
            edges.append((a, b, check_cost(a, b, number)))
    if all(type(typed_name(name)) is int for edge in edges for name in edge[:2]):
        edges = [(int(a), int(b), cost) for a, b, cost in edges]  # type: ignore[misc]
    # Gephi says of each edge whether it is directed, in a column named Type.
    kinds = [row.get("type", "").lower() for _, row in rows]
    if asked := request.take("directed", False):
        kinds = ["directed"] * len(kinds)
    if "directed" in kinds:
        returning = (edge for edge, kind in zip(edges, kinds, strict=True) if kind != "directed")
        edges += [(b, a, cost) for a, b, cost in list(returning)]
    elif not (asked or "undirected" in kinds):
        notes.append("Every edge was read as two-way; for one-way edges, add --directed.")
    return Draft(Graph(edges, directed="directed" in kinds), notes=tuple(notes))


def _name(text: str, column: str) -> str:
    if not text:
        raise InputError(f"the {column} cell is empty; name a node at each end of the edge")
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise InputError(f"{quoted(text)} is not UTF-8 text; save the file again as UTF-8")
    return unescaped(text)


def write(scene: Scene[Graph], file: BinaryIO) -> None:
    kind = "Directed" if scene.grid.directed else "Undirected"
    write_table(file, ("from", "to", "cost", "type"), ((*edge, kind) for edge in scene.grid.edges))
