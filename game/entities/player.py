"""The character that the user walks."""

from pathfinder.figures.boards.board import Board
from pathfinder.figures.boards.scenery import HERO
from pathfinder.figures.geometry import Cell

from ..stage.actor import Actor
from ..stage.entity import Layer
from .kind import Kind


class Player(Actor):
    layer = Layer.AIR  # so that no hunter hides it

    def __init__(self, board: Board, cell: Cell) -> None:
        super().__init__(board, cell, HERO, "start", "YOU")


KIND = Kind(
    "You walk the player to the goal on the Play tab, and any hunters come for it.",
    lambda board, keys: [Player(board, keys.at)],
)
