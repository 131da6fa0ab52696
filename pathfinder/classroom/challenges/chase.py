"""The game of walking to the goal past hunters. Time passes only as the player moves."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import Any, NamedTuple

from ...analysis.distance_fields import distance_field
from ...doors import Doors, Keyring
from ...errors import InputError
from ...formats.entity_schema import hunters_among
from ...query import walking_options
from ...result import Result
from ...scene import Scene
from ...searching.arguments import check_options
from ...searching.questions import problem_of
from ...searching.routes import Route
from ...searching.single import search
from ...worlds.cells import Cell

WAIT = 1.0  # the time that a turn takes if the player stands still
_NO_DOORS = Doors((), (), ())


class Stance(NamedTuple):
    """One hunter, between two turns."""

    at: Cell
    credit: float  # time in hand. It moves whenever it has 1, and then pays for the cell.
    leg: int = 0  # of its round


class Turn(NamedTuple):
    player: Cell
    held: Keyring
    hunters: tuple[Stance, ...]
    is_caught: bool = False


class Move(NamedTuple):
    """What comes of one step of the player's."""

    turn: Turn
    time: float
    walks: tuple[tuple[Cell, ...], ...]  # the cells that each hunter has entered


class Chase:
    """It is also a problem, whose cheapest solution is the quickest way to win."""

    def __init__(self, scene: Scene) -> None:
        players = [entity["at"] for entity in scene.entities if entity["kind"] == "player"]
        if not players:
            raise InputError("a challenge that is scored by time needs a player; add one")
        if scene.options.get("visit", "nearest") != "nearest" or scene.options.get("within"):
            raise InputError("a walk ends at the first goal; leave out visit and within")
        self.grid, self.goals = scene.grid._twin(), scene.goals
        self.hunters, self.doors = hunters_among(scene.entities), scene.options.get("doors")
        self._doors: Doors = self.doors or _NO_DOORS
        self._walking = walking_options(scene.options)
        self._blocked = tuple(scene.options.get("blocked") or ())
        stances = (Stance(one.at, -one.delay * one.speed) for one in self.hunters)
        self.start = Turn(tuple(players[0]), self._doors.at_start(players[0]), tuple(stances))
        self._field = distance_field(self.grid, self.goals, **self._walking)
        self._moves: dict[tuple[Cell, ...], Route] = {}
        self._routes: dict[tuple[Any, ...], list[tuple[Cell, float]]] = {}

    def closed(self, held: Keyring) -> tuple[Cell, ...]:
        return self._blocked + self._doors.closed(held)

    def steps_from(self, cell: Cell, held: Keyring) -> dict[Cell, float]:
        """Return the cells that one move leads to, with the time that each takes."""
        if (closed := self.closed(held)) not in self._moves:
            options = check_options(blocked=closed, **self._walking)
            self._moves[closed] = problem_of(self.grid, self.start.player, self.goals, options)
        return {other: cost for other, cost, _ in self._moves[closed].successors(cell)}

    def is_about(self, turn: Turn, index: int) -> bool:
        """Say whether a hunter has come out yet. One that waits its turn is harmless."""
        hunter, stance = self.hunters[index], turn.hunters[index]
        return not hunter.delay or stance.at != hunter.at or stance.credit >= 0

    def target(self, turn: Turn, index: int) -> Cell:
        """Return where a hunter is heading."""
        hunter, (at, _, leg) = self.hunters[index], turn.hunters[index]
        if not hunter.route or math.dist(at, turn.player) <= hunter.sight:
            return turn.player
        return hunter.route[leg]

    def walking(self, held: Keyring) -> dict[str, Any]:
        """Return how everyone moves. Hunters go through the doors that the player has opened."""
        return self._walking | {"blocked": self.closed(held) or None}

    def plan(self, turn: Turn, index: int) -> Result[Any]:
        """Return the search that a hunter makes in a turn."""
        options = self.walking(turn.held) | self.hunters[index].steering
        return search(self.grid, turn.hunters[index].at, self.target(turn, index), **options)

    def _route(self, turn: Turn, index: int) -> list[tuple[Cell, float]]:
        held, at = turn.held, turn.hunters[index].at
        if (question := (index, at, self.target(turn, index), held)) not in self._routes:
            cells = list(map(tuple, self.plan(turn, index).path.tolist()))
            self._routes[question] = [
                (there, self.steps_from(here, held).get(there, math.dist(here, there)))
                for here, there in pairwise(cells)
            ]
        return self._routes[question]

    def after(self, turn: Turn, cell: Cell) -> Move | None:
        """Return what follows a step to a cell, or a wait in this one; or None if it is barred."""
        is_wait = cell == turn.player
        time = WAIT if is_wait else self.steps_from(turn.player, turn.held).get(cell)
        if time is None or turn.is_caught or self.is_goal(turn):
            return None
        turn = turn._replace(
            player=cell, held=turn.held if is_wait else self._doors.after(turn.held, cell)
        )
        everyone = range(len(self.hunters))
        is_met = any(turn.hunters[one].at == cell and self.is_about(turn, one) for one in everyone)
        if is_met or cell in self.goals:
            return Move(turn._replace(is_caught=is_met), time, ((),) * len(everyone))
        hunted = [self._hunt(turn, index, time) for index in everyone]
        walks = tuple(walk for _, walk in hunted)
        turn = turn._replace(hunters=tuple(stance for stance, _ in hunted))
        is_caught = any(
            turn.hunters[one].at == cell and self.is_about(turn, one) for one in everyone
        )
        return Move(turn._replace(is_caught=is_caught), time, walks)

    def follow(self, steps: Iterable[Cell]) -> list[Move]:
        """Return the moves that some steps from the start make, up to any that is barred."""
        moves: list[Move] = []
        for cell in steps:
            if not (move := self.after(moves[-1].turn if moves else self.start, cell)):
                break
            moves.append(move)
        return moves

    def _hunt(self, turn: Turn, index: int, time: float) -> tuple[Stance, tuple[Cell, ...]]:
        hunter, (at, credit, leg) = self.hunters[index], turn.hunters[index]
        credit, walk = credit + hunter.speed * time, []
        for cell, cost in self._route(turn, index) if credit >= 1 else ():
            if credit < 1 - 1e-9 or at == turn.player:
                break
            at, credit = cell, credit - cost
            walk.append(cell)
        if hunter.route and at == hunter.route[leg]:
            leg = (leg + 1) % len(hunter.route)
        return Stance(at, round(credit, 6) if credit < 1 - 1e-9 else 0.0, leg), tuple(walk)

    def is_goal(self, turn: Turn) -> bool:
        return turn.player in self.goals and not turn.is_caught

    def successors(self, turn: Turn) -> Iterator[tuple[Turn, float]]:
        for cell in (*self.steps_from(turn.player, turn.held), turn.player):
            if (move := self.after(turn, cell)) and not move.turn.is_caught:
                yield move.turn, move.time

    def h(self, turn: Turn) -> float:
        return float(self._field.distance[turn.player[::-1]])
