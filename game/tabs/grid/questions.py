"""The values that are typed on the Edit tab: a scene's words, and a graph's names and numbers."""

import math
from collections.abc import Callable
from functools import partial

import pathfinder as pf
from pathfinder.figures.geometry import Node, Point
from pathfinder.worlds.nodes import typed_name

from ...model.dialogs import InPlace, Prompt, TextField
from ...model.document import Document
from ...model.graph_edits import GraphEdits
from ...model.notices import Notices

SCENE_NAME, ON_BOARD = "Scene name", "Value on the board"  # controls
_LONGEST_NAME, _LARGEST_NUMBER = 100, 1e15


def written(number: float | None) -> str:
    return "" if number is None else f"{number:.12g}"


def _number(text: str, signed: bool = False) -> float:
    try:
        number = float(text)
    except ValueError:
        number = math.nan
    if not abs(number) < _LARGEST_NUMBER or (number < 0 and not signed):
        raise pf.InputError(f"Give a number{'' if signed else ', 0 or more'}, such as 4 or 2.5.")
    return number + 0.0  # never -0.0


def _name(text: str) -> str:
    if len(text) > _LONGEST_NAME:
        raise pf.InputError(f"Give a name of at most {_LONGEST_NAME} characters.")
    return text


class Questions:
    """Each `ask` opens a field. Text that is left as it was, or emptied, changes nothing."""

    def __init__(self, document: Document, notices: Notices, edits: GraphEdits) -> None:
        self._document, self._notices, self._edits = document, notices, edits

    def _ask(self, title: str, text: str, apply: Callable[[str], object]) -> InPlace:
        document, edition = self._document, self._document.revision

        def accept(typed: str) -> str | None:
            # A file may have been dropped on the window since the field was opened.
            if typed.strip() and typed != text and document.revision == edition:
                try:
                    apply(typed.strip())
                except pf.InputError as error:
                    return str(error)
                document.commit()
            return None

        prompt = self._notices.dialog = InPlace(title, TextField(text), accept, control=ON_BOARD)
        return prompt

    def ask_scene_name(self) -> None:
        def rename(text: str) -> None:
            self._document.reword(name=_name(text))

        self._ask("Name", self._document.scene.name, rename).control = SCENE_NAME

    def ask_caption(self) -> None:
        document, lineage = self._document, self._document.state.lineage
        before = " ".join(document.scene.description.split())

        def accept(typed: str) -> None:
            if typed != before and document.state.lineage == lineage:
                document.reword(description=typed.strip())

        entry = TextField(before, selected=False)
        self._notices.dialog = Prompt("Caption", entry, accept, lines=8)

    def _between(self, *nodes: Node) -> Point:
        x, y = self._document.board.positions(nodes).mean(0).tolist()
        return x, y

    def ask_cost(self, tail: Node, head: Node) -> None:
        def apply(text: str) -> None:
            self._edits.set_cost(tail, head, _number(text, self._edits.chart.parts.directed))

        title, cost = f"Cost from {tail} to {head}", self._edits.cost(tail, head)
        self._ask(title, written(cost), apply).position = self._between(tail, head)

    def ask_of_node(self, row: int, column: str) -> InPlace:
        """Ask for a node's `name` or `h`. The node is given by its row, which never changes."""
        edits, node = self._edits, self._edits.chart.names[row]

        def rename(text: str) -> None:
            if text != str(node):
                edits.rename(node, typed_name(_name(text)))

        def set_h(text: str) -> None:
            edits.set_h({node: _number(text)})

        if column == "name":
            prompt = self._ask("Name; Tab for h", str(node), rename)
        else:
            prompt = self._ask(f"h of {node}", written(edits.h(node)), set_h)
        prompt.node = node
        return prompt

    def ask_at_node(self, node: Node, column: str) -> None:
        """Ask on the board, where Tab goes between the name and h."""
        row = self._edits.chart.numbers[node]

        def ask(column: str, _: int = 0) -> None:
            if self.has_row(row):
                prompt = self.ask_of_node(row, column)
                prompt.position = self._between(prompt.node)
                prompt.step = partial(ask, "h" if column == "name" else "name")

        ask(column)

    def has_row(self, row: int) -> bool:
        return not self._document.board.has_cells and 0 <= row < self._document.board.count
