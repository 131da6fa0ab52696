"""Edits of a graph. The library's graphs never change, so each edit makes a new one."""

import itertools
import math
import string
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.errors import listed
from pathfinder.figures.boards.graph import GraphBoard
from pathfinder.figures.boards.graph_chart import Chart, Projection
from pathfinder.figures.boards.marks import round_step
from pathfinder.figures.geometry import Node, Rect
from pathfinder.formats.graph_scene import comments_after_edit
from pathfinder.graph import graph_from
from pathfinder.worlds.graphs import Edges, GraphParts, OwnEstimates
from pathfinder.worlds.nodes import NodeNumbering, composed

from . import blocking
from .document import NEW_GRAPH, Document
from .notices import Notices


def new_graph() -> pf.Scene:
    """Return a scene with only a start and a goal, with room for a few nodes between them."""
    graph = pf.Graph([], {"S": (0, 0), "G": (400, 0)})
    GraphBoard.of(graph, Projection(np.zeros(2), np.array([0.01, -0.01]), Rect(0, 0, 1, 1)))
    return pf.Scene(graph, "S", "G", name=NEW_GRAPH)


def idle_h(document: Document) -> str:
    """Return a sentence, if the graph has h values that are not used because its goal has moved."""
    chart = document.board.chart if isinstance(document.board, GraphBoard) else None
    if not (chart and (own := chart.parts.own)) or chart.own_h(document.scene.goals) is not None:
        return ""
    goals = listed(map(str, chart.parts.numbering.nodes(own.goals[:5])), "and")
    return f"The h values are for {goals}, so they are kept but not used."


def mention_idle_h(document: Document, notices: Notices) -> None:
    if sentence := idle_h(document):
        notices.say(f"{sentence} The Edit tab can use them for the new goal.")


def _rounded(values: np.ndarray, least_step: float) -> np.ndarray:
    """Round to a step, so that nodes line up and a saved file is easy to read."""
    step = round_step(least_step)
    return np.round(np.rint(values / step) * step, max(-math.floor(math.log10(step)), 0)) + 0.0


class GraphEdits:
    """An edit that does more than was asked says so."""

    def __init__(self, document: Document, notices: Notices) -> None:
        self._document, self._notices = document, notices

    @property
    def chart(self) -> Chart:
        board = self._document.board
        assert isinstance(board, GraphBoard)
        return board.chart

    def _number(self, node: Node) -> int:
        return self.chart.numbers[node] + 1

    def _apply(
        self, parts: GraphParts, renamed: dict[Node, Node] | None = None, **fields: Any
    ) -> None:
        graph, is_placed = graph_from(parts), parts.positions is not self.chart.parts.positions
        places = parts.positions[1:] if is_placed else self.chart.places
        GraphBoard.of(graph, self.chart.projection, places)
        comments = comments_after_edit(self._document.scene, graph, renamed or {})
        self._document.edit(grid=graph, _comments=comments, **fields)

    def _pinned(self) -> GraphParts:
        """Return the graph with a position for every node, as a new layout would move them all."""
        chart, positions = self.chart, self.chart.parts.positions.copy()
        if not chart.has_positions:
            laid_out = (positions[1:] != chart.places).any(1)
            step = 0.005 / abs(chart.projection.factors[1])
            positions[1:][laid_out] = _rounded(chart.places[laid_out], step)
            if not chart.parts.own:
                self._notices.say("The nodes now have positions, so h is the straight line.")
        return chart.parts._replace(positions=positions)

    def _place(self, position: np.ndarray, grain: float) -> np.ndarray:
        """Return a position on the board as the graph's own x and y, to about `grain` of a unit."""
        projection = self.chart.projection
        return _rounded(projection.to_graph(position), grain / abs(projection.factors[1]))

    # Nodes

    def _free_name(self) -> Node:
        names: list[Node] = self.chart.names
        if all(isinstance(name, int) for name in names):
            return max(names) + 1
        suffixes = itertools.chain([""], itertools.count(2))
        offers = (f"{letter}{suffix}" for suffix in suffixes for letter in string.ascii_uppercase)
        return next(name for name in offers if name not in self.chart.numbers)

    def add_node(self, position: np.ndarray, grain: float) -> Node:
        parts, name = self._pinned(), self._free_name()
        self._apply(
            parts._replace(
                numbering=NodeNumbering([*self.chart.names, name]),
                positions=np.vstack([parts.positions, self._place(position, grain)]),
                own=parts.own and parts.own._replace(values=np.append(parts.own.values, 0)),
            )
        )
        return name

    def move_node(self, node: Node, position: np.ndarray, grain: float) -> None:
        place, number = self._place(position, grain), self._number(node)
        if (place != self.chart.places[number - 1]).any():
            parts = self._pinned()
            parts.positions[number] = place
            self._apply(parts)

    def rename(self, node: Node, name: Node) -> None:
        def new(old: Node) -> Node:
            return name if old == node else old

        taken = {str(composed(other)) for other in self.chart.names if other != node}
        if str(composed(name)) in taken:
            raise pf.InputError(f"Another node is called {name}.")
        scene, numbering = self._document.scene, NodeNumbering([*map(new, self.chart.names)])
        self._apply(
            self.chart.parts._replace(numbering=numbering), {node: name},
            start=new(scene.start), goal=[*map(new, scene.goals)], **blocking.moved(scene, new),
        )  # fmt: skip

    def delete_node(self, node: Node) -> None:
        """Delete a node. A scene needs a start and a goal, so another may have to become one."""
        scene, gone = self._document.scene, self._number(node)
        if not (names := [name for name in self.chart.names if name != node]):
            self._notices.say("A graph needs at least one node.")
            return
        parts, numbering = self._pinned(), NodeNumbering(names)
        start, goals = scene.start, [goal for goal in scene.goals if goal != node]
        if start == node:
            start = next((name for name in names if name not in goals), names[0])
            self._notices.say(f"{start} is now the start.")
        if not goals:
            goals = [next((name for name in reversed(names) if name != start), start)]
            self._notices.say(f"{goals[0]} is now the goal.")

        def renumbered(numbers: np.ndarray) -> np.ndarray:
            return numbers - (numbers > gone)

        kept = (parts.edges.tails != gone) & (parts.edges.heads != gone)
        tails, heads, costs = (column[kept] for column in parts.edges)
        if own := parts.own:
            left = renumbered(own.goals[own.goals != gone])
            own = OwnEstimates(
                left if len(left) else np.atleast_1d(numbering.goals(goals)),
                np.delete(own.values, gone),
            )
        edges = Edges(renumbered(tails), renumbered(heads), costs)
        positions = np.delete(parts.positions, gone, 0)
        self._apply(
            GraphParts(numbering, edges, positions, parts.directed, own), start=start, goal=goals,
            **blocking.moved(scene, lambda other: None if other == node else other),
        )  # fmt: skip

    def make_start(self, node: Node) -> None:
        """Make a node the start. A goal changes places with the start."""
        scene = self._document.scene
        if node != scene.start:
            goals = [scene.start if goal == node else goal for goal in scene.goals]
            self._document.edit(start=node, goal=goals)

    # Edges

    def _rows(self, tail: Node, head: Node) -> np.ndarray:
        """Return whether each edge is the one from this tail to this head."""
        parts, one, other = self.chart.parts, self._number(tail), self._number(head)
        tails, heads, _ = parts.edges
        backwards = (tails == other) & (heads == one) & (not parts.directed)
        return (tails == one) & (heads == other) | backwards

    def cost(self, tail: Node, head: Node) -> float | None:
        return next(iter(self.chart.parts.edges.costs[self._rows(tail, head)].tolist()), None)

    def join(self, tail: Node, head: Node) -> None:
        """Join two nodes at a cost of 1, unless they are joined already."""
        if self.cost(tail, head) is None:
            parts, edge = self.chart.parts, (self._number(tail), self._number(head), 1)
            columns = map(np.insert, parts.edges, [len(parts.edges.costs)] * 3, edge)
            self._apply(self._pinned()._replace(edges=Edges(*columns)))

    def set_cost(self, tail: Node, head: Node, cost: float) -> None:
        parts = self.chart.parts
        costs = np.where(self._rows(tail, head), cost, parts.edges.costs)
        self._apply(parts._replace(edges=parts.edges._replace(costs=costs)))

    def delete_edge(self, tail: Node, head: Node) -> None:
        parts, kept = self._pinned(), ~self._rows(tail, head)
        self._apply(parts._replace(edges=Edges(*(column[kept] for column in parts.edges))))

    def set_directed(self, directed: bool) -> None:
        """Make the edges one-way or two-way. Each leads the way that it was drawn."""
        before = self.chart.parts
        if not directed and self._document.scene._has_negative_costs:
            self._notices.say("Only a one-way edge can have a negative cost. Change those first.")
            return
        self._apply(before._replace(directed=directed))
        if len(self.chart.parts.edges.costs) < len(before.edges.costs):
            self._notices.say("Opposite edges have become one, at the lower of their costs.")

    # The scene's own heuristic

    def h(self, node: Node) -> float | None:
        own = self.chart.parts.own
        return float(own.values[self._number(node)]) if own else None

    def set_h(self, values: dict[Node, float]) -> None:
        """Set a node's h. The others keep theirs, or get 0. All are then for the present goal."""
        parts, goals = self.chart.parts, self._document.scene.goals
        table = parts.own.values.copy() if parts.own else np.zeros(parts.numbering.count)
        for node, h in values.items():
            table[self._number(node)] = h
        own = OwnEstimates(np.atleast_1d(parts.numbering.goals(goals)), table)
        self._apply(parts._replace(own=own))

    def remove_h(self) -> None:
        self._apply(self.chart.parts._replace(own=None))
