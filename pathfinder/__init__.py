"""Fast, exact search on grids, graphs and state spaces.

>>> import pathfinder as pf
>>> grid = pf.Grid([[1, 9, 1], [1, 1, 1]])
>>> pf.search(grid, (0, 0), (2, 0)).cost
4.0

The names in `__all__` are the public interface; the modules behind them are not.
"""

from typing import TYPE_CHECKING

import lazy_loader

from .tours import TOURS

__version__ = "2.0.0"

if TYPE_CHECKING:
    from .agents.planning import Plan as Plan
    from .agents.planning import plan_agents as plan_agents
    from .analysis.chokepoints import chokepoints as chokepoints
    from .analysis.distance_fields import DistanceField as DistanceField
    from .analysis.distance_fields import distance_field as distance_field
    from .analysis.heuristic_check import HeuristicReport as HeuristicReport
    from .analysis.heuristic_check import Inconsistency as Inconsistency
    from .analysis.heuristic_check import Overestimate as Overestimate
    from .analysis.heuristic_check import check_heuristic as check_heuristic
    from .analysis.inflation import inflate as inflate
    from .analysis.ranges import Area as Area
    from .analysis.ranges import reachable as reachable
    from .analysis.smoothing import smooth as smooth
    from .analysis.smoothing import waypoints as waypoints
    from .classroom.marking import mark as mark
    from .crowds.crowd import Crowd as Crowd
    from .errors import InputError as InputError
    from .figures.figure import Figure as Figure
    from .figures.figure import figure as figure
    from .formats.generators import generate as generate
    from .formats.saving import save as save
    from .formats.table import load as load
    from .frames import PixelFrame as PixelFrame
    from .frames import WorldFrame as WorldFrame
    from .graph import Graph as Graph
    from .grid import Grid as Grid
    from .hierarchy import Hierarchy as Hierarchy
    from .indexes.landmarks import Landmarks as Landmarks
    from .puzzles.kinds import puzzle as puzzle
    from .query import Convention as Convention
    from .query import Corners as Corners
    from .query import HeuristicName as HeuristicName
    from .query import Moves as Moves
    from .result import Result as Result
    from .result import Status as Status
    from .scene import Scene as Scene
    from .searching.algorithms import AlgorithmName as AlgorithmName
    from .searching.arguments import SearchOptions as SearchOptions
    from .searching.batches import Results as Results
    from .searching.batches import search_many as search_many
    from .searching.descriptions import ALGORITHMS as ALGORITHMS
    from .searching.descriptions import Algorithm as Algorithm
    from .searching.single import compare as compare
    from .searching.single import search as search
    from .searching.slices import Search as Search
    from .tracing.moments import CellState as CellState
    from .tracing.moments import Moment as Moment
    from .tracing.traces import Trace as Trace
    from .tracing.traces import trace as trace
    from .warming import warm_up as warm_up
    from .worlds.forests import DepthFirstForest as DepthFirstForest
    from .worlds.problems.shapes import Problem as Problem
else:
    # Each is imported on first use. `attach_stub` would need one list, but cannot read a zip file.
    _MODULES = {
        "agents.planning": ["Plan", "plan_agents"],
        "analysis.chokepoints": ["chokepoints"],
        "analysis.distance_fields": ["DistanceField", "distance_field"],
        "analysis.heuristic_check": [
            "HeuristicReport",
            "Inconsistency",
            "Overestimate",
            "check_heuristic",
        ],
        "analysis.inflation": ["inflate"],
        "analysis.ranges": ["Area", "reachable"],
        "analysis.smoothing": ["smooth", "waypoints"],
        "classroom.marking": ["mark"],
        "crowds.crowd": ["Crowd"],
        "errors": ["InputError"],
        "figures.figure": ["Figure", "figure"],
        "formats.generators": ["generate"],
        "formats.saving": ["save"],
        "formats.table": ["load"],
        "frames": ["PixelFrame", "WorldFrame"],
        "graph": ["Graph"],
        "grid": ["Grid"],
        "hierarchy": ["Hierarchy"],
        "indexes.landmarks": ["Landmarks"],
        "puzzles.kinds": ["puzzle"],
        "query": ["Convention", "Corners", "HeuristicName", "Moves"],
        "result": ["Result", "Status"],
        "scene": ["Scene"],
        "searching.algorithms": ["AlgorithmName"],
        "searching.arguments": ["SearchOptions"],
        "searching.batches": ["Results", "search_many"],
        "searching.descriptions": ["ALGORITHMS", "Algorithm"],
        "searching.single": ["compare", "search"],
        "searching.slices": ["Search"],
        "tracing.moments": ["CellState", "Moment"],
        "tracing.traces": ["Trace", "trace"],
        "warming": ["warm_up"],
        "worlds.forests": ["DepthFirstForest"],
        "worlds.problems.shapes": ["Problem"],
    }
    __getattr__, _, __all__ = lazy_loader.attach(__name__, submod_attrs=_MODULES)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]


def _tour() -> None:
    from .warming import tour  # late, because it imports nearly everything

    tour()


TOURS.append(_tour)
