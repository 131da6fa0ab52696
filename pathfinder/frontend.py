"""What the app shares with the commands, beyond the public names. It may change in any release."""

from .algorithms import CLASSIC, CORNERS, HEURISTICS
from .catalog import bundled, lessons, preset, presets
from .checker import TOLERANCE
from .formats import READABLE, WRITABLE
from .formats.documents import Document, Model
from .formats.files import blaming, check_writable, on_line, replacing
from .formats.scene_schema import CellKey, CellsKey, Contender, Cost, MapKeys, SearchKeys, choice
from .formats.tiled import WallsNeeded
from .generators import GENERATORS
from .grid import shelve
from .guarantees import Guarantee, guarantee
from .heuristic_file import load_heuristic
from .jit import compile_in_background
from .settings import walking_options
from .tracing import CellState, Moment, rerouted
from .wording import amount, duration, extra_cost, outcome, printable

__all__ = [
    "CLASSIC",
    "CORNERS",
    "GENERATORS",
    "HEURISTICS",
    "READABLE",
    "TOLERANCE",
    "WRITABLE",
    "CellKey",
    "CellState",
    "CellsKey",
    "Contender",
    "Cost",
    "Document",
    "Guarantee",
    "MapKeys",
    "Model",
    "Moment",
    "SearchKeys",
    "WallsNeeded",
    "amount",
    "blaming",
    "bundled",
    "check_writable",
    "choice",
    "compile_in_background",
    "duration",
    "extra_cost",
    "guarantee",
    "lessons",
    "load_heuristic",
    "on_line",
    "outcome",
    "preset",
    "presets",
    "printable",
    "replacing",
    "rerouted",
    "shelve",
    "walking_options",
]
