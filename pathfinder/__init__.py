"""Fast, exact pathfinding on grids.

>>> import pathfinder as pf
>>> grid = pf.Grid([[1, 9, 1], [1, 1, 1]])
>>> pf.search(grid, (0, 0), (2, 0)).cost
4.0

The names in `__all__` are the public interface; the modules behind them are not.
"""

import importlib
from typing import TYPE_CHECKING, Any

__version__ = "1.0.0"

if TYPE_CHECKING:
    from .algorithms import ALGORITHMS as ALGORITHMS
    from .batches import Results as Results
    from .batches import search_many as search_many
    from .checker import HeuristicReport as HeuristicReport
    from .checker import check_heuristic as check_heuristic
    from .errors import InputError as InputError
    from .fields import DistanceField as DistanceField
    from .fields import distance_field as distance_field
    from .formats import load as load
    from .formats import save as save
    from .generators import generate as generate
    from .grid import Grid as Grid
    from .landmarks import Landmarks as Landmarks
    from .paths import smooth as smooth
    from .paths import waypoints as waypoints
    from .result import Result as Result
    from .scene import Scene as Scene
    from .solver import compare as compare
    from .solver import search as search
    from .tracing import Trace as Trace
    from .tracing import trace as trace
    from .warming import warm_up as warm_up

# Imported on first use, so that `pathfinder --help` need not wait for numba.
_HOMES = {
    "ALGORITHMS": "algorithms",
    "DistanceField": "fields",
    "Grid": "grid",
    "HeuristicReport": "checker",
    "InputError": "errors",
    "Landmarks": "landmarks",
    "Result": "result",
    "Results": "batches",
    "Scene": "scene",
    "Trace": "tracing",
    "check_heuristic": "checker",
    "compare": "solver",
    "distance_field": "fields",
    "generate": "generators",
    "load": "formats",
    "save": "formats",
    "search": "solver",
    "search_many": "batches",
    "smooth": "paths",
    "trace": "tracing",
    "warm_up": "warming",
    "waypoints": "paths",
}
__all__ = list(_HOMES)

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name not in _HOMES:
            raise AttributeError(f"module 'pathfinder' has no attribute {name!r}")
        globals()[name] = getattr(importlib.import_module(f".{_HOMES[name]}", __name__), name)
        return globals()[name]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
