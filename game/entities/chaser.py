"""A hunter, whose character tells which algorithm it searches by."""

from pathfinder.figures.boards.board import Board
from pathfinder.figures.searches import algorithms
from pathfinder.formats.entity_schema import Hunter

from ..stage.actor import Actor
from .kind import Kind

# A character, the role of its colour, and how it hunts.
_LOOKS = {
    "bfs": ("robot", "blue_key", "BFS takes the fewest moves, and cannot see what they cost."),
    "dfs": (
        "female_person",
        "fence",
        "DFS follows its nose, and takes the first path that it finds.",
    ),
    "dijkstra": (
        "male_person",
        "link",
        "Dijkstra's algorithm looks everywhere, and takes a cheapest path.",
    ),
    "greedy": ("zombie", "red_key", "Greedy search goes for whatever looks nearest to its goal."),
}
_OTHERS = "male_adventurer", "path", "It weighs the cost so far with a guess at the rest."


class Chaser(Actor):
    def __init__(self, board: Board, hunter: Hunter) -> None:
        algorithm, weight = hunter.steering["algorithm"], hunter.steering.get("weight", 1)
        self.title = algorithms.label(algorithm) + (f" × {weight:g}" if weight != 1 else "")
        who, role, self.habit = _LOOKS.get(algorithm, _OTHERS)
        super().__init__(board, hunter.at, who, role, self.title)
        self.hunter, self.is_hidden = hunter, hunter.delay > 0


KIND = Kind(
    "A chaser heads for the player by its own algorithm, or for the goal if there is no player.",
    lambda board, keys: [Chaser(board, hunter) for hunter in keys.hunters()],
)
