"""A user's Python file, whose search, heuristic or problem only ever runs in a child process."""

import pickle
import re
import struct
import warnings
from array import array
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any, BinaryIO

import numpy as np

from ..errors import InputError
from ..formats.files import blaming, read_bytes
from ..jit import poll
from ..query import Movement, check_movement
from ..searching.answering import answer
from ..searching.heuristics import estimates_everywhere
from ..searching.own_problem import LISTED, Ending, run_search
from ..searching.own_search import KEPT_AFTER_FAILURE, OwnSearch
from ..searching.plain_world import PlainSpace, PlainWorld
from ..searching.questions import UNSET, ask
from ..user_functions import PARAMETERS, is_heuristic_name
from ..worlds.problems.asking import AskingSpace
from ..worlds.problems.spaces import USUAL_LIMIT, Recording, StateSpace
from ..worlds.world import Snapshot, store_of
from .child import Job, Task, allow_recursion
from .processes import Outcome, run_job

_MOST_BYTES = 2**24
_STATES = 500_000  # that a search of a problem may expand, and is given the time for


class Program:
    """The file as it was when it was read. A run has `seconds`, and more for each node."""

    def __init__(self, job: Job, seconds_a_node: float, quiet: bool) -> None:
        self.path, self.name, self.source = job.path, job.path.name, job.source
        self._job, self._seconds_a_node, self._quiet = job, seconds_a_node, quiet

    def line_blamed(self, message: str) -> str:
        """Return the text of the line that a message names, if it is a line of this file."""
        found = re.match(rf"{re.escape(self.name)}, line ([1-9]\d*):", message)
        lines = self.source.splitlines()[int(found[1]) - 1 :] if found else []
        return lines[0].decode(errors="replace").strip() if lines else ""

    def _run(self, tasks: Sequence[Task], nodes: int) -> list[Outcome]:
        seconds = self._job.seconds + int(self._seconds_a_node * nodes)
        return run_job(self._job._replace(tasks=tuple(tasks), seconds=seconds), self._quiet)

    def _data_of(self, task: Task, nodes: int) -> bytes:
        (outcome,) = self._run([task], nodes)
        if outcome.failure:
            raise outcome.failure
        return outcome.data


class _Record(OwnSearch):
    """A run that a child has made."""

    def __init__(self, name: str, outcome: Outcome) -> None:
        self.name, self._outcome = name, outcome

    def run(self, world: PlainWorld, limit: int, log: "array[int]") -> Ending:
        ending, calls, failure = self._outcome
        log.frombytes(calls[: len(calls) - len(calls) % log.itemsize])
        if isinstance(world, PlainSpace):  # so that the states have the numbers that they had there
            del log[2 * KEPT_AFTER_FAILURE if failure else len(log) :]
            for call in filter((0).__lt__, log):
                poll()
                world.snapshot.row(call % LISTED)
        if failure:
            raise failure
        return Ending(*ending)


class SearchProgram(Program, OwnSearch):
    """It can be the `algorithm` of `search` and `trace`."""

    def run(self, world: PlainWorld, limit: int, log: "array[int]") -> Ending:
        return self.run_on([(world, limit)])[0].run(world, limit, log)

    def run_on(self, cases: Sequence[tuple[PlainWorld, int]]) -> list[OwnSearch]:
        """Search several worlds, each with a limit, in one child."""
        tasks = [partial(_search, world, limit) for world, limit in cases]
        nodes = max(_STATES if isinstance(w, PlainSpace) else w.numbering.count for w, _ in cases)
        return [_Record(self.name, outcome) for outcome in self._run(tasks, nodes)]


class ProblemProgram(Program):
    """The problem of a scene. A child makes each search of it, and sends back what it met."""

    def outline(self) -> Recording:
        """Return one that has only the start, and stands for this program in a scene."""
        outline = self.recording({"algorithm": "astar", "limit": 0})
        outline.program = self
        return outline

    def recording(self, options: dict[str, Any]) -> Recording:
        if not (
            isinstance(options["algorithm"], str)
            and isinstance(options.get("heuristic"), str | None)
        ):
            raise InputError(
                "the app runs one Python file at a time on a problem; put the heuristic in the "
                "problem's file, or use pathfinder solve"
            )
        return pickle.loads(self._data_of(partial(_record, options), _STATES))


class HeuristicProgram(Program):
    _latest: tuple[Any, np.ndarray, np.ndarray] | None = None  # its question, open nodes and h

    def estimates(self, world: Any, goal: Any, **walking: Any) -> Any:
        """h at every open node, as an array or a dict that `search` takes for its heuristic."""
        store, movement = store_of(world), check_movement(**walking)
        goals = np.atleast_1d(store.numbering.goals(goal))
        with store.hold(movement) as snapshot:
            is_open = snapshot.is_open(slice(None))
            goals = goals[is_open[goals]] if is_open[goals].any() else goals[:1]
            question, latest = (store.numbering, goals.tobytes()), self._latest
            # The function cannot see the world, so new walls and costs change none of its answers.
            if not latest or latest[0] != question or (is_open > latest[1]).any():
                data = self._data_of(partial(_tabulate, snapshot, movement, goals), len(is_open))
                latest = self._latest = question, is_open, np.frombuffer(data)
        return store.numbering.table(latest[2])

    def at_states(self, space: StateSpace) -> np.ndarray:
        """Return h by number, for a problem that has been explored."""
        states = space.numbering.nodes(np.arange(1, space.numbering.count))
        data = self._data_of(partial(_tabulate_states, space.problem, states), len(states))
        return np.append(0.0, np.frombuffer(data))


def open_programs(
    path: Path,
    seconds: float,
    names: tuple[str, ...] = tuple(PARAMETERS),
    seconds_a_node: float = 0,
    quiet: bool = True,
    support: tuple[Path, ...] = (),
) -> dict[str, Any]:
    """Run the file, to see which of these functions it has. Raises CodeError if it has none."""
    with blaming(path):
        job = Job(path, read_bytes(path, _MOST_BYTES), names, seconds, support=support)
    ((found, _, failure),) = run_job(job, quiet)
    if failure:
        raise failure
    own = (name for name in names if name in found)
    return {name: _kind(name)(job._replace(names=(name,)), seconds_a_node, quiet) for name in own}


def _kind(name: str) -> type[Program]:
    if name == "problem":
        return ProblemProgram
    return HeuristicProgram if is_heuristic_name(name) else SearchProgram


# The tasks, which run in the child.


def _search(world: PlainWorld, limit: int, function: Callable[..., Any], data: BinaryIO) -> Ending:
    is_problem = isinstance(world, PlainSpace)
    allow_recursion(_STATES if is_problem else world.numbering.count)
    limit = min(limit, USUAL_LIMIT) if is_problem else limit
    return run_search(world, limit, function, lambda call: data.write(struct.pack("i", call)))


def _tabulate(
    snapshot: Snapshot,
    movement: Movement,
    goals: np.ndarray,
    function: Callable[..., Any],
    data: BinaryIO,
) -> None:
    estimates_everywhere(snapshot, movement, goals, function).tofile(data)


def _tabulate_states(
    problem: Any, states: list[Any], function: Callable[..., Any], data: BinaryIO
) -> None:
    space = AskingSpace(problem)
    space.steer_by(function)
    np.array([space.estimate(state, space.h) for state in states]).tofile(data)


def _record(options: dict[str, Any], load: Callable[..., Any], data: BinaryIO) -> None:
    problem, own = load()
    chosen = {name: value for name, value in options.items() if value is not None}
    store, query = ask(problem, UNSET, UNSET, **own | chosen)
    with store.hold(query.options.movement) as space:
        space.most_expansions, space.memory = _STATES, space.memory / 2
        with warnings.catch_warnings(action="ignore"):
            result = answer(space, query)
        recording = space.recording()
    recording.has_unchecked_h |= bool(own)
    recording.most_expansions = result.expanded if result.status == "limit" else _STATES
    data.write(pickle.dumps(recording, pickle.HIGHEST_PROTOCOL))
