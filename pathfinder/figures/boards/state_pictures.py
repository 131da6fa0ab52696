"""A problem's states as pictures, which are drawn small in its tree and large beside it."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from ...doors import Keyring
from ...grid import Grid
from ...puzzles.hanoi import Hanoi, peg_name
from ...puzzles.jugs import Jugs
from ...puzzles.sliding import Sliding
from ...scene import Scene
from ...wording import name_of
from ..draw import glyphs
from ..draw.display_list import CENTRE
from ..draw.glyphs import BODY, BOLD
from ..draw.painter import Painter
from ..geometry import Point, Rect, Space
from . import locks

_SMALLEST_TEXT, _LARGE = 7, 110  # points; a picture that is this wide has room for labels
_MOST_ROWS, _WIDEST_MAZE, _LONGEST_CELL = 12, 64, 6


class Posture(NamedTuple):
    """A state, which may be a share of the way to the next."""

    state: Any
    following: Any = None
    share: float = 0
    picked: int | None = None  # the part that has been clicked

    @property
    def target(self) -> Any:
        return self.state if self.following is None else self.following

    def between(self, here: Any, there: Any) -> Any:
        eased = self.share * self.share * (3 - 2 * self.share)
        return here + (there - here) * eased


class StatePicture(ABC):
    size: Point  # when small, in sizes of the text beside it
    parts: tuple[int, int] = 0, 0  # the columns and rows of what can be clicked

    @abstractmethod
    def paint(self, painter: Painter, rect: Rect, posture: Posture) -> None: ...

    def name(self, state: Any) -> str:
        return name_of(state)

    def part(self, rect: Rect, index: int) -> Rect:
        (columns, rows), (row, column) = self.parts, divmod(index, self.parts[0])
        width, height = rect.width / columns, rect.height / rows
        return Rect(rect.x + column * width, rect.y + row * height, width, height)

    def changed(self, state: Any, other: Any) -> Sequence[int]:
        """Return the parts to click for a move: one, or where it is from and where it is to."""
        return ()

    def set_by_hand(self, state: Any, first: int, second: int) -> Any:
        """Return the state after a click on one part and then on another, or on the same one."""
        return state


def _label(painter: Painter, text: str, rect: Rect, size: float, role: str) -> None:
    size = min(size, 0.92 * rect.width * BOLD.size / max(glyphs.width(text, BOLD), 1), 64)
    if size >= _SMALLEST_TEXT:
        painter.text(text, rect.inset(-4), role, BOLD._replace(size=int(size)), CENTRE)


class Tiles(StatePicture):
    def __init__(self, puzzle: Sliding) -> None:
        self.parts, self._goal = (puzzle.width, puzzle.height), puzzle.goal
        side = min(1.25 if len(puzzle.goal) <= 10 else 1.45, 9 / max(self.parts))
        self.size = side * puzzle.width, side * puzzle.height

    def name(self, state: Any) -> str:
        joint, width = " " if len(state) > 10 else "", self.parts[0]
        rows = (joint.join(map(str, state[at : at + width])) for at in range(0, len(state), width))
        return "/".join(rows)

    def paint(self, painter: Painter, rect: Rect, posture: Posture) -> None:
        side = rect.width / self.parts[0]
        gap, target = max(side / 28, 0.5), posture.target
        painter.box(rect.inset(-gap), "grid_line", side / 8)
        for cell, tile in enumerate(posture.state):
            place = self.part(rect, cell)
            if target[cell] != tile:
                there = self.part(rect, target.index(tile))
                x, y = posture.between(place.x, there.x), posture.between(place.y, there.y)
                place = place._replace(x=x, y=y)
            is_home = self._goal[cell] == tile == target[cell]
            if tile:
                painter.box(place.inset(gap), "tile_home" if is_home else "tile", side / 9)
                _label(painter, str(tile), place, (0.5 if side > 30 else 0.78) * side, "on_tile")
        if posture.picked is not None:
            painter.box(self.part(rect, posture.picked), "accent", side / 9, stroke=4)

    def changed(self, state: Any, other: Any) -> Sequence[int]:
        return [other.index(0)]

    def set_by_hand(self, state: Any, first: int, second: int) -> Any:
        tiles = list(state)
        tiles[first], tiles[second] = tiles[second], tiles[first]
        return tiles


class Pegs(StatePicture):
    def __init__(self, puzzle: Hanoi) -> None:
        self.parts, self._discs = (puzzle.pegs, 1), puzzle.discs
        self.size = min(2.1 * puzzle.pegs, 11), min(1.2 + 0.5 * puzzle.discs, 5)

    def name(self, state: Any) -> str:
        joint = " " if self._discs > 9 else ""
        return " | ".join(joint.join(map(str, peg)) or "–" for peg in state)

    def paint(self, painter: Painter, rect: Rect, posture: Posture) -> None:
        room, is_large = Space(rect), rect.width > _LARGE
        names = room.bottom(20 * is_large)
        floor = room.bottom(max(rect.height / 30, 1.5))
        thick, pitch = floor.y - rect.y, rect.width / self.parts[0]
        thick /= self._discs + (2.2 if is_large else 0.6)
        painter.box(floor, "edge", 2)
        for peg in range(self.parts[0]):
            role, column = "accent" if peg == posture.picked else "edge", self.part(room.rest, peg)
            pole = Space(column).bottom((self._discs + 0.6) * thick)
            painter.box(pole.middle(max(pitch / 16, 1.5), pole.height), role, 3)
            _label(painter, peg_name(peg), self.part(names, peg), 0.7 * names.height, "muted")
        ends = {
            disc: (peg, at)
            for peg, stack in enumerate(posture.target)
            for at, disc in enumerate(stack)
        }
        for peg, stack in enumerate(posture.state):
            for level, disc in enumerate(stack):
                x, height = float(peg), float(level)
                if ends[disc][0] != peg:
                    x, height = self._in_flight((peg, level), ends[disc], posture.share)
                elif peg == posture.picked and disc == stack[-1]:
                    height = self._discs + 0.9
                middle = Rect(rect.x + (x + 0.5) * pitch, floor.y - (height + 0.5) * thick, 0, 0)
                place = middle.middle(pitch * (0.22 + 0.72 * disc / self._discs), 0.9 * thick)
                painter.box(place, "tile" if disc % 2 else "tile_home", thick / 3)
                _label(painter, str(disc), place, 0.6 * thick * is_large, "on_tile")

    def _in_flight(self, start: Any, end: Any, share: float) -> Point:
        """A disc goes up, across and down."""
        top, times = self._discs + 0.9, (0, 0.3, 0.7, 1)
        across = np.interp(share, times, (start[0], start[0], end[0], end[0]))
        return float(across), float(np.interp(share, times, (start[1], top, top, end[1])))

    def changed(self, state: Any, other: Any) -> Sequence[int]:
        growth = [len(after) - len(before) for before, after in zip(state, other, strict=True)]
        return growth.index(-1), growth.index(1)

    def set_by_hand(self, state: Any, first: int, second: int) -> Any:
        pegs = list(map(list, state))
        if pegs[first]:  # a larger disc goes in under the smaller ones
            disc = pegs[first].pop()
            pegs[second] = sorted([*pegs[second], disc], reverse=True)
        return pegs


class Water(StatePicture):
    def __init__(self, puzzle: Jugs) -> None:
        self.parts, self._capacities = (len(puzzle.capacities), 1), puzzle.capacities
        self.size = min(2.0 * self.parts[0], 11), 3.4

    def paint(self, painter: Painter, rect: Rect, posture: Posture) -> None:
        is_large, tallest = rect.width > _LARGE, max(self._capacities)
        for jug, capacity in enumerate(self._capacities):
            room = Space(self.part(rect, jug))
            words = room.bottom(26 if is_large else 0.33 * rect.height)
            glass = room.bottom(max(room.rest.height * capacity / tallest, 4)).inset(
                0.14 * words.width, 0
            )
            amount = posture.between(posture.state[jug], posture.target[jug])
            water = Space(glass).bottom(glass.height * amount / capacity)
            painter.box(water, "water", 2)
            (left, top), _, (right, bottom), _ = glass.corners
            sides = [
                (left, top, left, bottom),
                (left, bottom, right, bottom),
                (right, bottom, right, top),
            ]
            marks = range(1, capacity if is_large and capacity <= 20 else 0)
            levels = [bottom - glass.height * mark / capacity for mark in marks]
            painter.segments(
                np.array([(left, y, left + 9, y) for y in levels]).reshape(-1, 4), 1.5, "muted"
            )
            painter.segments(
                np.array(sides),
                3 if is_large else 1.2,
                "accent" if jug == posture.picked else "ink",
            )
            text = (
                f"{peg_name(jug)}: {round(amount)} of {capacity}" if is_large else f"{amount:.0f}"
            )
            _label(
                painter,
                text,
                words,
                min(15, words.width / 5.5) if is_large else 0.85 * words.height,
                "ink",
            )

    def changed(self, state: Any, other: Any) -> Sequence[int]:
        jugs = sorted(range(len(state)), key=lambda jug: other[jug] - state[jug])
        jugs = [jug for jug in jugs if other[jug] != state[jug]]
        return jugs if jugs[1:] else ()

    def set_by_hand(self, state: Any, first: int, second: int) -> Any:
        amounts = list(state)
        amounts[second] = (amounts[second] + 1) % (self._capacities[second] + 1)
        return amounts


class Maze(StatePicture):
    """A state of a tour, or of a search through doors, on a grid of squares."""

    def __init__(self, scene: Scene) -> None:
        grid, self._goals = scene.grid, scene.goals
        self._doors: Any = scene.options.get("doors")
        self._sides, scale = (
            (grid.width, grid.height),
            max(6, grid.width / 3) / max(grid.width, grid.height),
        )
        self.size = scale * grid.width, scale * grid.height
        walls, lines = grid.costs == 0, []
        for plane, axes in ((walls, [1, 0, 3, 2]), (walls.T, [0, 1, 2, 3])):
            rows, edges = np.nonzero(np.diff(plane, prepend=False, append=False))
            runs = np.column_stack([rows[::2], edges[::2], rows[::2], edges[1::2] - 1])
            lines.append(runs[:, axes])
        self._walls, pairs = np.vstack(lines) + 0.5, np.array(grid.fences).reshape(-1, 2, 2)
        middles, along = pairs.mean(1) + 0.5, np.diff(pairs, axis=1)[:, 0, ::-1] / 2
        self._fences = np.hstack([middles - along, middles + along])
        self._mud = (
            np.argwhere(grid.costs > grid.costs[grid.costs > 0].min(initial=grid.costs.max()))[
                :, ::-1
            ]
            + 0.5
        )

    def name(self, state: Any) -> str:
        return repr(state) if self._doors else f"{state[0]}, {len(state[1])} left"

    def paint(self, painter: Painter, rect: Rect, posture: Posture) -> None:
        cell, corner = rect.width / self._sides[0], np.array(rect[:2])
        painter.box(rect, "grid_line", min(cell / 3, 6))
        painter.discs(self._mud * cell + corner, 0.8 * cell, "mud")
        painter.segments(self._walls * cell + np.tile(corner, 2), 0.8 * cell, "wall")
        painter.segments(self._fences * cell + np.tile(corner, 2), max(cell / 8, 1), "fence")
        left = posture.state[-1]
        if self._doors:
            self._paint_locks(painter, corner + cell / 2, cell, Keyring(*posture.state[1:3]))
        dots = np.array(left or (self._goals if self._doors else ())).reshape(-1, 2) + 0.5
        painter.discs(dots * cell + corner, max(0.5 * cell, 3), "goal")
        place = posture.between(np.array(posture.state[0]), np.array(posture.target[0])) + 0.5
        painter.discs(place * cell + corner, max(0.8 * cell, 5), "start")

    def _paint_locks(
        self, painter: Painter, origin: np.ndarray, cell: float, held: Keyring
    ) -> None:
        doors, closed = self._doors, self._doors.closed(held)

        def centre(at: Point) -> Point:
            x, y = (origin + np.multiply(at, cell)).tolist()
            return x, y

        for at, colour, _ in doors.doors:
            locks.paint_door(painter, centre(at), cell, colour, at not in closed)
        for at, colour in doors.switches:
            locks.paint_switch(painter, centre(at), cell, colour, colour in held.switched)
        for at, colour in doors.keys:
            if colour not in held.keys:
                locks.paint_key(painter, centre(at), 1.2 * cell, colour)


class Table(StatePicture):
    """A state that is a tuple of equal rows. Any of another shape is left to its text."""

    def __init__(self, rows: Sequence[Any]) -> None:
        widest = max(len(name_of(cell)) for row in rows for cell in row)
        self._shape = len(rows[0]), len(rows)
        self.size = (0.6 + 0.62 * widest) * self._shape[0], 1.25 * self._shape[1]

    @staticmethod
    def suits(state: Any) -> bool:
        if not (isinstance(state, tuple) and 1 < len(state) <= _MOST_ROWS):
            return False
        if not all(isinstance(row, tuple | str) and len(row) == len(state[0]) for row in state):
            return False
        is_small = all(len(name_of(cell)) <= _LONGEST_CELL for row in state for cell in row)
        are_words = isinstance(state[0], str) and len(state) == 2  # such as ("left", "full")
        return 1 < len(state[0]) <= _MOST_ROWS and is_small and not are_words

    def paint(self, painter: Painter, rect: Rect, posture: Posture) -> None:
        state = posture.target if posture.share > 0.5 else posture.state
        if not self.suits(state):
            Words().paint(painter, rect, posture)
            return
        painter.box(rect, "edge", 2)
        for row, place in zip(state, rect.inset(1).rows(len(state), 1), strict=True):
            for value, cell in zip(row, place.columns(len(row), 1), strict=True):
                painter.box(cell, "ground")
                _label(
                    painter,
                    name_of(value),
                    cell,
                    (0.55 if cell.height > 30 else 0.8) * cell.height,
                    "ink",
                )


class Words(StatePicture):
    """A state as its text. In the tree, that is its label."""

    size = 8, 5

    def paint(self, painter: Painter, rect: Rect, posture: Posture) -> None:
        text = self.name(posture.target if posture.share > 0.5 else posture.state)
        for size in (34, 26, 20, 16, 13, 10):
            font = BODY._replace(size=size)
            lines = glyphs.wrap(text, font, rect.width)
            if 1.25 * size * len(lines) <= rect.height and (len(text) < 12 or size < 34):
                break
        lines = lines[: max(int(rect.height / (1.25 * size)), 1)]
        block = Space(rect.middle(rect.width, 1.25 * size * len(lines)))
        for line in lines:
            painter.text(line, block.top(1.25 * size), "ink", font, CENTRE)


_BY_PUZZLE: dict[type, Any] = {Sliding: Tiles, Hanoi: Pegs, Jugs: Water}


def picture_for(scene: Scene) -> StatePicture:
    if (grid := scene.grid) is not None:
        is_small = isinstance(grid, Grid) and max(grid.costs.shape) <= _WIDEST_MAZE
        return Maze(scene) if is_small and not grid.hex else Words()
    if kind := _BY_PUZZLE.get(type(scene._puzzle)):
        return kind(scene._puzzle)
    return Table(scene.start) if Table.suits(scene.start) else Words()
