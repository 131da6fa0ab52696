"""How large input may be. Each limit is checked before the memory is spent."""

from ..errors import InputError, quoted
from ..query import MAX_SIDE

MAX_CELLS = 2**26
MAX_COST = 1e200  # so that no sum of costs overflows
MAX_FILE_BYTES = 320 * 2**20  # the largest grid as CSV, at four characters a cell
MAX_YAML_BYTES = 128 * 2**20  # the largest grid as incompressible base64
MAX_NESTING = 32
MAX_YAML_VALUES = 2_000_000  # enough for a graph of 100,000 nodes
MAX_ALIASED_VALUES = 50_000  # that aliases expand to
MAX_EDGES = 5_000_000  # in a CSV
MAX_GOALS = 10_000  # in a file
MAX_AGENTS = 100_000  # in a file
MAX_SCENE_CHAIN = 8
MAX_FENCES = 200_000  # from a level; with more, it could not be saved as a scene that opens
MAX_CROSSINGS = 2**20  # of rows and columns, by one shape in a level
MAX_LEVEL_WORK = 2**31  # in cells or pixels, to read a level or to paint it


def check_size(width: int, height: int) -> None:
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE and width * height <= MAX_CELLS):
        raise InputError(
            f"the grid is {quoted(width)} × {quoted(height)}; each side must be from 1 to "
            f"{MAX_SIDE:,}, with at most {MAX_CELLS:,} cells (8,192 × 8,192) in all"
        )
