"""The table that a student works by hand: each step, the node expanded, and the frontier after."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from ..errors import InputError, listed
from ..kernels.policy import IF_CHEAPER, LEAST_H
from ..query import Options, Query
from ..scene import Scene
from ..searching.algorithms import ALGORITHM_ROWS
from ..searching.answering import simplified
from ..searching.heuristics import StateEstimator
from ..searching.plain_world import PlainSpace, PlainWorld
from ..searching.questions import ask
from ..tracing.moments import CellState, Moment
from ..tracing.traces import Trace, algorithm_of, rounds_of
from ..wording import name_in_sentence, outcome
from ..worlds.floods import BY_COST
from .files import check_writable, replacing
from .step_rules import rules_of
from .step_writers import SUFFIXES, Table, write_as

MOST_STEPS, MOST_WAITING = 1000, 50

_AnyTrace = Trace[Any, Any, Any]
_Successors = Callable[[Any], list[tuple[Any, float]]]


def check_steps_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise InputError(f"{path}: the steps cannot be written like this; use {listed(SUFFIXES)}")
    check_writable(path, inputs)


def write_steps(trace: _AnyTrace, path: Path, scene: Scene[Any] | None = None) -> str:
    """Write the table as the file's ending says. Returns a sentence on what was left out."""
    check_steps_target(path)
    table, left_out = table_of_steps(trace, scene)
    with replacing(path) as file:
        write_as(path.suffix.lower(), file, table)
    return left_out


def table_of_steps(trace: _AnyTrace, scene: Scene[Any] | None) -> tuple[Table, str]:
    """With the scene that was searched, the table states its rules, and what IDA* cuts off."""
    columns, result, left_out = _Columns(trace), trace.result, _left_out(trace)
    with _successors_in(trace, scene if columns.has_bound_on_f else None) as successors:
        rows = list(columns.rows(successors))
    lists = ["Cut off"] * bool(successors) + ["Frontier"]
    header = [*columns.header, *(name + columns.legend for name in lists)]
    notes = [_ending(result), *(rules_of(result.algorithm, scene) if scene else ())]
    notes += ["Its frontier is inferred from its steps."] * (result.algorithm not in ALGORITHM_ROWS)
    notes += ["Numbers are rounded, and ties are decided before rounding."] * columns.has_rounded
    return Table(header, rows, len(lists), notes + left_out), " ".join(left_out)


def _left_out(trace: _AnyTrace) -> list[str]:
    steps, notes = trace.result.expanded, []
    if steps > MOST_STEPS:
        notes.append(f"The table has the first {MOST_STEPS:,} of {steps:,} steps.")
    if trace._history.waiting[: MOST_STEPS + 1].max() > MOST_WAITING:
        notes.append(f"A row names only the first {MOST_WAITING} nodes of the frontier.")
    return notes


@contextmanager
def _successors_in(trace: _AnyTrace, scene: Scene[Any] | None) -> Iterator[_Successors | None]:
    """A trace has only the nodes that joined the frontier, so the rest come from the world."""
    if scene is None:
        yield None
        return
    with ExitStack() as stack:
        if isinstance(estimator := trace._history.estimator, StateEstimator):
            world: PlainWorld = PlainSpace(
                estimator.space, Query(1, 0, Options()), BY_COST, estimator
            )
        else:
            options = scene.options | {"algorithm": "ida", "heuristic": "zero"}
            snapshot, stage = stack.enter_context(simplified(*ask(*scene._question, **options)))
            world = PlainWorld.of(snapshot, stage.query)
        names = world.numbering
        yield lambda node: [
            (names.node(other), cost) for other, cost in world.steps(names.index(node, "node"))
        ]


class _Columns:
    """Those that the trace's algorithm has a use for."""

    def __init__(self, trace: _AnyTrace) -> None:
        algorithm, self._trace, self._rounds = algorithm_of(trace), trace, rounds_of(trace)
        if algorithm.policy.takes == LEAST_H:
            self._values, self._pattern = "h", "{}"
        elif algorithm.steering != "none":
            weight = trace._history._ranks.policy.weight
            times = "" if weight == 1 else f"{weight:g} × "
            self._values, self._pattern = "ghf", "{} + " + times + "{} = {}"
        else:
            self._values, self._pattern = (
                "g" if algorithm.policy.reroutes == IF_CHEAPER else "",
                "{}",
            )
        self.has_bound_on_f = bool(self._rounds and self._values)
        self._has_depth = bool(self._rounds and not self._values)
        self._roots = [state.cell for state in trace.at(0).upcoming(2)]  # two, for a two-way search
        self.header = ["Step", "Expanded", *self._values, *["Depth"] * self._has_depth]
        self.header += ["Bound"] * bool(self._rounds)
        self.legend = f" ({self._pattern.format(*self._values)})" if self._values else ""
        self.has_rounded = False  # in any of the rows so far

    def rows(self, successors: _Successors | None) -> Iterator[list[Any]]:
        """A deepening search has a row with no step wherever it starts again."""
        trace, rounds = self._trace, self._rounds
        restarts = set(rounds.restarts[1:].tolist()) if rounds else set()
        blanks = [""] * (len(self._values) + self._has_depth)
        for step in range(min(trace.result.expanded, MOST_STEPS) + 1):
            moment = trace.at(step)
            row = [step, *(self._taken(moment) if step else ["", *blanks])]
            row += ["" if moment.bound is None else self._figure(moment.bound)] * bool(rounds)
            row += [self._cut_off(moment, successors)] if successors else []
            if rounds and step in restarts:
                yield [*row, []]
                bound = self._figure(rounds.round_at(step + 1).bound)
                row = ["", "(restart)", *blanks, bound, *[()] * bool(successors)]
            frontier = [self._entry(moment, state) for state in moment.upcoming(MOST_WAITING)]
            if more := moment.frontier_size - len(frontier):
                frontier.append(f"and {more:,} more")
            yield [*row, frontier]

    def _taken(self, moment: Moment[Any, Any, Any]) -> list[Any]:
        node: Any = moment.current
        depth = [len(moment.route(node)) - 1] if self._has_depth else []
        return [
            name_in_sentence(node) + self._side(moment, node),
            *self._figures(moment.cell(node)),
            *depth,
        ]

    def _cut_off(self, moment: Moment[Any, Any, Any], successors: _Successors) -> list[str]:
        """Return the successors whose f is beyond the bound. The least of a round is the next
        bound.
        """
        if (node := moment.current) is None:
            return []
        route, bound, path = _nodes(moment.route(node)), moment.bound, self._trace.result.path
        if moment.step == self._trace.result.expanded and route == _nodes(path):
            return []  # it is the goal
        entries, cost_so_far = [], moment.cell(node).g
        for other, cost in successors(node):
            g, h = cost_so_far + cost, moment.cell(other).h
            if other not in route and bound is not None and g + h > bound:
                state = CellState(other, g, h, g + h, node, None, False)
                entries.append(self._entry(moment, state))
        return entries

    def _side(self, moment: Moment[Any, Any, Any], node: Any) -> str:
        is_backward = len(self._roots) > 1 and _nodes(moment.route(node)[:1]) != self._roots[:1]
        return " (backward)" if is_backward else ""

    def _entry(self, moment: Moment[Any, Any, Any], state: CellState[Any]) -> str:
        name = name_in_sentence(state.cell)
        name = f'"{name}"' if ";" in name or ":" in name else name  # which separate entries
        numbers = f": {self._pattern.format(*self._figures(state))}" if self._values else ""
        return name + self._side(moment, state.cell) + numbers

    def _figures(self, state: CellState[Any]) -> list[str]:
        return [self._figure(getattr(state, value)) for value in self._values]

    def _figure(self, value: float) -> str:
        text = _figure(value)
        self.has_rounded |= value < math.inf and not math.isclose(float(text), value)
        return text


def _nodes(path: Any) -> list[Any]:
    return path if isinstance(path, list) else list(map(tuple, path.tolist()))


def _ending(result: Any) -> str:
    if not len(result.path):
        return f"{outcome(result)}."
    short = "" if result.status == "found" else f"{outcome(result)}. "
    if len(path := _nodes(result.path)) > MOST_STEPS:
        return f"{short}The path has {result.steps:,} moves and costs {_figure(result.cost)}."
    names = " → ".join(map(name_in_sentence, path))
    return f"{short}The path is {names}, and it costs {_figure(result.cost)}."


def _figure(value: float) -> str:
    """Exact if four decimals do that, and otherwise as short as someone would write it by hand."""
    if value == math.inf:
        return "∞"
    if abs(value) < 1:
        return f"{value:.4g}"
    decimals = 4 if math.isclose(value, round(value, 4), rel_tol=1e-12) else 2
    return f"{value:.{decimals}f}".rstrip("0").rstrip(".")
