"""A finished search in the forms that the board draws. Made off the UI thread."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

import numpy as np

from ...analysis.heuristic_check import explored
from ...analysis.smoothing import smooth
from ...classroom.programs import HeuristicProgram
from ...errors import CodeError
from ...indexes.landmarks import renew_landmarks
from ...puzzles.sliding import Sliding
from ...query import check_movement, has_states, problem_options, walking_options
from ...result import Result
from ...scene import Scene
from ...searching.answering import simplified
from ...searching.questions import ask
from ...searching.single import search
from ...tracing.climbs import Climb, climbs
from ...tracing.jumps import Jumps
from ...tracing.rounds import Round, RoundsHistory
from ...tracing.traces import Trace, algorithm_of, rounds_of, trace_of
from ...wording import counted, outcome, printable
from ...worlds.problems.spaces import Recording
from ..boards.board import Board, Showing
from ..boards.grid import GridBoard
from ..boards.kinds import board_for
from ..boards.states import StateBoard
from ..draw.display_list import Overlay, Shading
from ..draw.line import Line
from ..draw.pyramid import Pyramid
from ..geometry import Node
from .algorithms import is_any_angle, is_own, ranking
from .choices import Choice
from .conventions import in_effect

_MOST_STATES = 500_000  # that a search of a problem expands, unless its scene has a limit
_MOST_CLASSIFIED = 3000  # nodes of a forest whose other edges are drawn


@dataclass(eq=False)
class Run:
    options: dict[str, Any]
    result: Result
    expanded_at: Pyramid
    reached_at: Pyramid
    path: Line
    trace: Trace | None  # kept only for the inspector, as it is large
    board: Board
    algorithm: str  # the algorithm whose g, h and f it has
    rounds: RoundsHistory | None  # of a search that starts again with a higher bound
    failure: str = ""  # that ended a user's search; the steps are those until then
    climbs: Sequence[Climb] = ()  # of a search up a hierarchy
    jumps: Jumps | None = None
    dropped_at: np.ndarray | None = None  # the step at which a beam drops each node
    _latest_drop: tuple[int, Pyramid] | None = None
    _latest_round: tuple[Round, Pyramid, Pyramid] | None = None

    @property
    def choice(self) -> Choice:
        return Choice.of(self.algorithm, in_effect(self.options))

    @property
    def outcome(self) -> str:
        if self.failure:
            return "No path: your code failed"
        if self.result.status == "unreachable" and is_own(self.options["algorithm"]):
            return "No path: your code returned none"
        is_wide = self.options.get("unit_size", 1) > 1 or self.options.get("radius", 0) > 0
        details = {"limit": f" of {counted(self.result.expanded, 'expansion')}"}
        if is_wide:
            details["unreachable"] = " for a unit as wide as this"
            details["blocked"] = ". Drag it to a clearer place"
        if self.result.reason and self.result.status != "blocked":
            return outcome(self.result)
        return outcome(self.result) + details.get(self.result.status, "")

    def showing(self, step: int, shade: bool, trace: Trace | None = None) -> Showing:
        """Its state after a step, which may be past its last. Numbers need a trace."""
        step, trace = min(step, self.result.expanded), trace or self.trace
        shown, expanded, reached = self._round_at(step)
        now, total = step - shown.before, shown.last - shown.before
        reached = self._without_dropped(step) or reached
        overlay = Overlay(Shading.SEARCH, expanded, reached, now=now, total=total * shade)
        moment = trace.at(step) if trace else None
        made = [climb for climb in self.climbs if climb.step <= step]
        weight = self.options.get("weight", 1)
        return Showing(
            overlay, moment, ranking(self.algorithm), weight,
            any_angle=is_any_angle(self.algorithm), climbs=made, jumps=self.jumps,
            times=partial(self.times, step=step) if self.result.forest else None,
        )  # fmt: skip

    def line_in(self, form: str, world: Any) -> Line:
        """Its path in one of the forms that it can be shown in."""
        board, path = self.board, self.result.path
        is_stepped = board.has_squares and not is_any_angle(self.algorithm)
        if form == "smooth" and is_stepped and 2 < len(path) < 100_000:
            assert isinstance(board, GridBoard)
            return board.line_through(smooth(world, self.result), path)
        return self.path

    def _without_dropped(self, step: int) -> Pyramid | None:
        """When a beam reaches each node, leaving out those that it has dropped by this step."""
        if self.dropped_at is None or self.board.has_states:
            return None
        is_dropped = self.dropped_at <= step
        count, steps = int(is_dropped.sum()), self.reached_at.level(0)
        if not self._latest_drop or self._latest_drop[0] != count:
            kept = np.where(is_dropped, np.int32(Trace.NEVER), steps)
            self._latest_drop = count, Pyramid(kept)
        return self._latest_drop[1]

    def times(self, node: Node, step: int) -> str:
        """Its discovery and finish times in a depth-first forest, as far as they have come."""
        forest = self.result.forest
        assert forest
        now = forest.discovered[self._order[step]] if step < len(self._order) else math.inf
        times = forest.discovered.get(node, math.inf), forest.finished.get(node, math.inf)
        return "/".join(f"{time}" if time < now else "" for time in times).removeprefix("/")

    @cached_property
    def _order(self) -> list[Node]:
        return list(self.result.forest.discovered) if self.result.forest else []

    @cached_property
    def other_edges(self) -> dict[str, tuple[np.ndarray, np.ndarray]]:
        """By kind, the ends of the edges outside a forest, and the steps that meet them."""
        forest, found = self.result.forest, {}
        if not forest or self.board.has_states or self.result.expanded > _MOST_CLASSIFIED:
            return {}
        steps = {node: step for step, node in enumerate(self._order, 1)}
        for kind in ("back", "forward", "cross"):
            if edges := [edge for edge, its in forest.edges.items() if its == kind]:
                ends = self.board.positions([end for edge in edges for end in edge])
                met = np.array([max(steps[a], steps[b]) for a, b in edges])
                found[kind] = ends.reshape(-1, 2, 2), met
        return found

    def step_of(self, node: Node, near: int) -> int | None:
        """The step that first expands a node, in the round of the step `near` if it can be."""
        shown, expanded, _ = self._round_at(near)
        for before, steps in ((shown.before, expanded), (0, self.expanded_at)):
            if (step := int(self.board.value(steps.level(0), node))) != Trace.NEVER:
                return before + step
        return None

    def _round_at(self, step: int) -> tuple[Round, Pyramid, Pyramid]:
        """When it expands and reaches each node, counted from its own start. Most have one."""
        if not self.rounds or self.board.has_states:
            return Round(1, math.inf, 0, self.result.expanded), self.expanded_at, self.reached_at
        wanted = self.rounds.round_at(step)
        if not self._latest_round or self._latest_round[0] != wanted:
            steps = np.array(self.rounds.visits(wanted))
            steps[steps != Trace.NEVER] -= wanted.before
            tables = map(self.rounds.numbering.table, steps)
            expanded, reached = (_pyramid(self.board, table) for table in tables)
            self._latest_round = wanted, expanded, reached
        return self._latest_round


def _pyramid(board: Board, steps: Any) -> Pyramid:
    return Pyramid(board.array(steps, np.int32))


def question(scene: Scene, options: dict[str, Any]) -> tuple[Any, Any, Any]:
    """Return the first arguments of a search. That of a user's problem is made in a child."""
    subject, start, goal = scene._question
    if isinstance(subject, Recording):
        subject = subject.program.recording(options)
    return subject, start, goal


def is_of_states(scene: Scene, options: dict[str, Any]) -> bool:
    return scene.grid is None or has_states(options)


def least_cost(scene: Scene, options: dict[str, Any]) -> float:
    """It is also infinite if it would take too long to find."""
    asked: dict[str, Any] = problem_options(options) | {"algorithm": "auto"}
    if isinstance(tiles := scene._puzzle, Sliding):
        asked |= {"limit": 50 * _MOST_STATES}
        asked |= {"heuristic": "linear-conflict"} if len(tiles.goal) > 16 else {}  # no databases
    elif is_of_states(scene, options):
        asked |= {"limit": _MOST_STATES}
    if asked.get("visit") == "none":
        return math.inf
    return search(*question(scene, asked), **asked).cost


def runnable(scene: Scene, options: dict[str, Any]) -> dict[str, Any]:
    """As the library takes them: a user's heuristic is run in a child, and becomes a table."""
    if isinstance(scene._puzzle, Recording):
        return options
    if is_of_states(scene, options) and options.get("limit") is None:
        options = options | {"limit": _MOST_STATES}
    if not isinstance(program := options.get("heuristic"), HeuristicProgram):
        return options
    if is_of_states(scene, options):
        space = explored(replace(scene, options=problem_options(options)).problem, "zero")
        return options | {"heuristic": space.numbering.table(program.at_states(space))}
    # With `within` or `closest`, the search heads for other nodes than the scene's goals.
    store, query = ask(*scene._question, "auto", **problem_options(options) | {"visit": "nearest"})
    with simplified(store, query) as (_, plain):
        goals = store.numbering.nodes(np.atleast_1d(plain.query.goals))
    return options | {"heuristic": program.estimates(scene.grid, goals, **walking_options(options))}


def make_run(scene: Scene, options: dict[str, Any], inspect: bool = False) -> Run:
    is_problem = is_of_states(scene, options)
    if (
        not is_problem
        and isinstance(options.get("heuristic"), str)
        and options["heuristic"] == "landmarks"
    ):
        renew_landmarks(scene.grid, check_movement(**walking_options(options)))
    try:  # not by `trace`, which would copy the grid
        trace = trace_of(*ask(*question(scene, options), **runnable(scene, options)))
    except CodeError as error:
        if not error.trace:
            raise
        return run_of(error.trace, scene, options, inspect, printable(error))
    return run_of(trace, scene, options, inspect)


def run_of(
    trace: Trace, scene: Scene, options: dict[str, Any], inspect: bool = True, failure: str = ""
) -> Run:
    inspect |= is_own(options["algorithm"])  # another run of a user's search might differ
    inspect |= (is_problem := is_of_states(scene, options))  # only their trace can be shown
    history = trace._history
    if inspect:  # any machine code that the inspector needs is loaded here, not in a frame
        trace.at(0).upcoming(1)
        trace.at(0).route(history.numbering.node(1) if is_problem else scene.start)
    board, algorithm, dropped = board_for(scene), algorithm_of(trace), history.dropped_at
    if is_problem:
        board = StateBoard(scene, options.get("visit") == "all").having_met(history.numbering)
        expanded = reached = _pyramid(board, history.expanded_at)
    else:
        expanded, reached = (
            _pyramid(board, t).built() for t in (trace.expanded_at, trace.reached_at)
        )
        dropped = (
            None if dropped is None else board.array(history.numbering.table(dropped), np.int32)
        )
    path = board.line(trace.result.path).built()
    if inspect and (forest := trace.result.forest):
        forest.finished, forest.cycle, forest.topological_order, forest.components  # noqa: B018
    return Run(
        options, trace.result, expanded, reached, path, trace if inspect else None, board,
        algorithm.name, rounds_of(trace) if trace.result.expanded else None, failure,
        climbs(scene.grid, scene.start, scene.goal, options) if algorithm.climbs else (),
        Jumps(trace) if algorithm.jumps else None, dropped,
    )  # fmt: skip
