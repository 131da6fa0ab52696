"""Graphs as tables that have a row for each edge."""

import math
from array import array
from collections.abc import Sequence
from pathlib import Path
from typing import BinaryIO, NamedTuple

import numpy as np

from ..errors import InputError, quoted, warn
from ..graph import Graph, graph_from
from ..scene import Scene
from ..worlds.graph_parts import check_cost
from ..worlds.graphs import Edges, GraphParts
from ..worlds.limits import MAX_EDGES
from ..worlds.nodes import Name, NodeNumbering, composed
from .column_names import reverse_of, words_of
from .csv_text import escaped, write_table
from .decimals import Decimals, take_decimal
from .draft import Draft, Request
from .edge_columns import EdgeColumns, Ends, check_first_row
from .edge_directions import (
    BACKWARD,
    BOTH,
    FORWARD,
    WayColumn,
    declared_direction,
    one_way_or_two,
    returns_of,
    way_columns,
)
from .files import LineError
from .headings import take_headings
from .text_table import TextTable, check_name, node_names, normal

_STRAY_REPEATS = 0.05  # of its edges, which a long two-way list may give again the other way round
_SURELY_SMALL = 1e100  # a cost below this needs no further check


class _Plan(NamedTuple):
    """Which columns to read."""

    ends: Ends
    cost: int | None
    way: WayColumn | None
    both_costs: Ends | None  # pgRouting's cost and reverse_cost, where a negative one is no edge


def read_file(path: Path, request: Request) -> Draft:
    if request.settings.get("table") == "edges":
        request.take("table")
    return read(TextTable(path), request)


def read(table: TextTable, request: Request) -> Draft:
    headings, directed = take_headings(request), take_directed(request)
    sample = EdgeColumns(table, headings)
    if not sample.rows:
        raise InputError("the graph has no nodes; give a row for each edge, such as A,B,4")
    if table.count_from(sample.rows[0].line) > MAX_EDGES:
        raise InputError(f"there are over {MAX_EDGES:,} rows of edges; keep fewer")
    if headings is None:
        check_first_row(sample)
    plan = _plan(sample, request, directed is None)
    names, edges, ways = _read_rows(sample, plan, take_decimal(request), bool(directed))
    notes = []
    if plan.cost is None:
        notes.append("No column was read as costs, so every edge costs 1.")
    elif sample.names[plan.cost].lower() not in ("cost", "weight"):
        notes.append(f"Took the costs from {sample.title(plan.cost)}; --cost names another.")
    if plan.both_costs:
        directed = directed is not False
    elif plan.way:
        edges, directed = _follow_ways(edges, ways)
    elif directed is None and (directed := declared_direction(table)) is None:
        directed = _has_row_for_each_way(edges)
        notes.append(
            "Every edge has a row for each direction, so each row was read as one-way."
            if directed
            else "Every edge was read as two-way; for one-way edges, add --directed."
        )
    return Draft(graph_of(names, edges, directed), notes=tuple(notes))


def take_directed(request: Request) -> bool | None:
    if (directed := request.take("directed")) not in (None, True, False):
        raise InputError(f"directed is {quoted(directed)}; give True or False")
    return None if directed is None else bool(directed)


def graph_of(names: Sequence[Name], edges: Edges, directed: bool) -> Graph:
    """Return the graph of edges whose ends count the names from 1, without the infinite ones."""
    if not (is_edge := edges.costs < math.inf).all():
        edges = Edges(*(column[is_edge] for column in edges))
    numbering = NodeNumbering(names)
    positions = np.full((numbering.count, 2), math.nan)
    return graph_from(GraphParts(numbering, edges, positions, directed))


def _plan(sample: EdgeColumns, request: Request, follows_ways: bool) -> _Plan:
    node = request.endpoint
    node = node[0] if isinstance(node, list | tuple) and node else node
    ends = sample.find_ends(request.take("ends"), None if node is None else normal(str(node)))
    ways = way_columns(sample.columns, ends)
    words = [words_of(name) for name in sample.names]
    reverses = {
        words.index(forward): x
        for x, name in enumerate(sample.names)
        if (forward := reverse_of(name)) in words and sample.columns[x].is_numbers
    }
    taken = [*(way.place for way in ways), *reverses.values()]
    cost = sample.find_cost(request.take("cost"), ends, taken)
    if cost in reverses:
        return _Plan(ends, cost, None, (cost, reverses[cost]))
    if both_costs := next((pair for pair in reverses.items() if words[pair[0]] == ["cost"]), None):
        return _Plan(ends, cost, None, both_costs)
    return _Plan(ends, cost, ways[0] if ways and follows_ways else None, None)


def _read_rows(
    sample: EdgeColumns, plan: _Plan, decimal: str | None, is_directed: bool
) -> tuple[list[Name], Edges, np.ndarray]:
    """Return the nodes, the edges, and the way that each leads if a column says so."""
    (tail, head), cost_column, way_column, both_costs = plan
    numbers: dict[str, int] = {}
    ends, costs, ways = array("i"), array("d"), array("b")
    decimals, width = Decimals(sample.table.delimiter, decimal), sample.width

    def new_number(cells: list[str], x: int) -> int:
        check_name(
            cells[x], f"the {sample.names[x]} cell" if sample.names[x] else f"column {x + 1}"
        )
        return numbers.setdefault(cells[x], len(numbers) + 1)

    def cost_in(cells: list[str], x: int | None, line: int, is_signed: bool = False) -> float:
        cost = 1.0 if x is None else decimals.read(cells[x], line)
        if 0 <= cost < _SURELY_SMALL or cost == math.inf:
            return cost
        if is_signed and cost < 0:
            return math.inf
        if math.isnan(cost):
            raise InputError(
                f"the edge from {quoted(cells[tail])} to {quoted(cells[head])} costs "
                f"{quoted(cells[x or 0])}; give a plain number, or inf for no edge, or name "
                "another column with --cost"
            )
        return check_cost(cells[tail], cells[head], cost, is_directed)

    for line, cells in sample.table.rows_from(sample.rows[0].line):
        try:
            if len(cells) != width:
                cells = _fitted(cells, width, sample.table.delimiter)
            a = numbers.get(cells[tail]) or new_number(cells, tail)
            b = numbers.get(cells[head]) or new_number(cells, head)
            if both_costs is None:
                ends.extend((a, b))
                costs.append(cost_in(cells, cost_column, line))
                if way_column:
                    ways.append(way_column.read(cells[way_column.place]))
                continue
            ends.extend((a, b, b, a))
            for x in both_costs:
                cost = cost_in(cells, x, line, is_signed=True)
                if cost < math.inf and cost_column != both_costs[0]:
                    cost = cost_in(cells, cost_column, line)
                costs.append(cost)
        except InputError as error:
            raise LineError(str(error), vars(error).get("line") or line) from None
    decimals.check()
    # Cells that differ only in spacing or in Unicode form are one node.
    merged: dict[Name, int] = {}
    places = [0, *(merged.setdefault(name, len(merged) + 1) for name in node_names(numbers))]
    tails, heads = np.array(places, np.int32)[np.asarray(ends).reshape(-1, 2).T]
    return list(merged), Edges(tails, heads, np.asarray(costs) + 0.0), np.asarray(ways)


def _fitted(cells: list[str], width: int, delimiter: str) -> list[str]:
    if "".join(cells[width:]).strip():
        raise InputError(
            "this row has more cells than the table has columns; put quotes round a name or a "
            f"number that has a {quoted(delimiter)} in it"
        )
    return cells + [""] * (width - len(cells))


def _follow_ways(edges: Edges, ways: np.ndarray) -> tuple[Edges, bool]:
    """Return the edges that a one-way column asks for, and whether they are directed."""
    is_two_way = ways == BOTH
    returns = returns_of(Edges(*(column[is_two_way] for column in edges)))
    if is_two_way.all() and (returns.is_symmetric or not returns.is_complete):
        return edges, False
    if returns.is_complete:  # as OSMnx writes a two-way street: once each way, with its own cost
        ways = np.where(is_two_way, FORWARD, ways)
    forward, backward = ways & FORWARD > 0, ways & BACKWARD > 0
    reverse = Edges(edges.heads, edges.tails, edges.costs)
    columns = zip(edges, reverse, strict=True)
    return Edges(*(np.append(there[forward], back[backward]) for there, back in columns)), True


def _has_row_for_each_way(edges: Edges) -> bool:
    """Return whether the two directions have rows, and costs, of their own."""
    returns = returns_of(edges)
    if returns.is_complete:
        return not returns.is_symmetric
    twice, total = returns.returned // 2, returns.pairs - returns.returned // 2
    if twice > _STRAY_REPEATS * total:
        raise one_way_or_two(
            f"the table has a row for the way back of {twice:,} of its {total:,} edges, so the "
            "others may be one-way"
        )
    return False


def write(scene: Scene[Graph], file: BinaryIO) -> None:
    _check_names(list(dict.fromkeys(node for edge in scene.grid.edges for node in edge[:2])))
    kind = "Directed" if scene.grid.directed else "Undirected"
    write_table(file, ("from", "to", "cost", "type"), ((*edge, kind) for edge in scene.grid.edges))


def _check_names(names: list[Name]) -> None:
    """Refuse names that a table's text would not give back, and warn of a change of type."""
    others: dict[Name, Name] = {}
    for name, again in zip(names, node_names(escaped(str(name)) for name in names), strict=True):
        is_kept = type(name) in (str, int) and composed(str(name)) == str(again) != ""
        if not is_kept or others.setdefault(again, name) != name:
            raise InputError(f"a table cannot keep the name {quoted(name)}; save it as .yaml")
    for again, name in others.items():
        if type(again) is not type(name):
            warn(
                f"the node {quoted(name)} will open as {quoted(again)}, since a table's names are "
                "all integers or all text; .yaml keeps each as it is"
            )
            break
