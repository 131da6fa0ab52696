"""Runs a plain query in the engine, whole or in slices, and turns its answer into a Result."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np

from ..indexes.hierarchy.upward import upward_arcs
from ..indexes.regions import Hub, forest_of, hub_of
from ..jit import calling_back
from ..kernels import events, turns
from ..kernels.engine import RESUME, Answer
from ..kernels.parts import (
    BLOCKED,
    END,
    EXPANDED,
    FOUND,
    NEEDS_ROOM,
    OFFERED,
    PAUSED,
    UNREACHABLE,
    WAITING,
)
from ..kernels.policy import BY_NAME, NEWEST
from ..kernels.queues.meeting import Meeting
from ..kernels.queues.signed import Signed
from ..query import NO_GOAL, NO_LIMIT, Query
from ..result import STATUSES, Result
from ..worlds.cells import POINT, filled_between_jumps
from ..worlds.engines import NO_ALPHABET, NO_EVENTS, NO_REGIONS, Engine, Workspace
from ..worlds.grid_snapshots import GridSnapshot
from ..worlds.world import Snapshot
from . import endings
from .events import EventLog
from .obstruction import why_blocked
from .planning import Plan

_NO_NODES, _ZERO = np.empty(0, np.int32), np.zeros(1)
_LINE_OF_SIGHT = 64  # the effort of one, in expansions


class Run(Engine):
    """An engine for one plan. It may be kept for later queries that have as many goals."""

    hub: Hub | None
    _roots: Iterator[int] | None  # the nodes from which a forest may yet grow a tree

    def __init__(
        self, snapshot: Snapshot, workspace: Workspace, query: Query, plan: Plan, is_traced: bool
    ) -> None:
        options, estimator = query.options, plan.estimator
        self.plan, self.options, self.goals = plan, options, estimator.goals
        self.asked_goals = np.atleast_1d(query.goals)  # with any that are closed
        self.first_goal = self.goals.data  # quicker to write to than the array
        self.limit = plan.algorithm.usual_limit if options.limit == NO_LIMIT else options.limit
        self.rules = snapshot.path_rules(options.movement)
        self.is_grid = isinstance(snapshot, GridSnapshot)
        self.log = EventLog(plan.expander.most_offers() + len(self.goals)) if is_traced else None
        self.start, self.compiled = 0, True
        self._ask = estimator.ask if estimator.asks_python else None
        # `auto` turns down a goal that is out of reach, where the others find that out themselves.
        regions, self.hub = NO_REGIONS, None
        has_goal = self.first_goal[0] != NO_GOAL
        if options.algorithm == "auto" and has_goal and isinstance(snapshot, GridSnapshot):
            regions = forest_of(snapshot, options.movement)
        elif options.algorithm == "auto" and has_goal and not plan.algorithm.corrects:
            self.hub = hub_of(snapshot)
        # Some searches find their own way to a goal, and some end in ways that need a closer look.
        is_blind = plan.queue is Meeting or plan.algorithm.corrects
        is_simple = has_goal and not (is_blind or options.fewest_turns or plan.policy.bound >= 0)
        self._checks_ends, self._roots = bool(self.hub or plan.algorithm.corrects), None
        effort = _LINE_OF_SIGHT if plan.algorithm.any_angle else 1
        super().__init__(
            workspace, plan.expander, plan.queue, plan.policy,
            snapshot.blind_heuristic if is_blind else estimator.form, snapshot.costs,
            regions=regions, events=self.log.events if self.log else NO_EVENTS,
            alphabet=snapshot.numbering.alphabet if plan.policy.ties == BY_NAME else NO_ALPHABET,
            effort=effort * len(self.goals), has_path=is_simple and plan.queue is not Signed,
        )  # fmt: skip
        self._view_path()

    def _view_path(self) -> None:
        self.path_rows = self.search.path.view(POINT) if self.is_grid else self.search.path

    def make_room(self, status: int = NEEDS_ROOM, row: int = 0, entries: int = 1) -> None:
        if self.log:
            offered, waiting = self.counts[[OFFERED, WAITING]].tolist()
            self._settings = self._settings._replace(
                events=self.log.reserve(2 * offered + waiting + 1)
            )
        super().make_room(status, row, entries)
        self._view_path()

    def advance(self, snapshot: Snapshot, start: int, until: int) -> Result[Any] | None:
        """Begin at `start` or RESUME, and return the result if it ends within `until` expansions.

        Unless that has a path, the caller must then `clear` the labels.
        """
        if start:
            self.start, self.seconds, self.compiled = start, 0.0, self.variant.compiled
        if self._checks_ends and start and (refusal := self._refusal(snapshot)):
            status, cost, row, expanded = refusal, math.inf, 0, 0
        elif self._ask:
            with calling_back(self._ask):
                status, cost, row, expanded = self.run(start, min(until, self.limit))
        else:
            until = until if until < self.limit else self.limit  # `min` would be a call
            status, cost, row, expanded = self.run(start, until)
        if cost == math.inf and status == UNREACHABLE and expanded:
            status, expanded = self._after_the_frontier(snapshot, min(until, self.limit))
        if status == PAUSED and expanded < self.limit:
            return None
        order, reason = self.order[:expanded].tobytes(), ""
        if cost < math.inf:
            rows = self.path_rows[row:]
            path = rows.copy() if self.is_grid else snapshot.numbering.nodes(rows)
        elif status == FOUND:
            chain = self._chosen_path(snapshot)
            path, cost = snapshot.measure(self.options.movement, chain)
            self.clear()
        else:
            path = snapshot.numbering.nodes(_NO_NODES)
            if status == BLOCKED:
                reason = why_blocked(snapshot, self.start, self.asked_goals, self.options.movement)
        name = self.plan.algorithm.name
        result = Result(
            STATUSES[status], cost, path, order, name, self.seconds, self.compiled, self.rules,
            reason,
        )  # fmt: skip
        if status and (expanded or status == PAUSED):
            endings.conclude(self, snapshot, self.options, result)
        return result

    def _after_the_frontier(self, snapshot: Snapshot, until: int) -> tuple[int, int]:
        """Return the status and the expansions of a search whose frontier has run out."""
        status, count = UNREACHABLE, snapshot.numbering.count
        if self.options.visit != "none":
            has_ended = self.plan.algorithm.corrects and endings.cheapest_goal(
                self, self.goals, count
            )
            return FOUND if has_ended else status, self.expanded
        if self.plan.policy.takes == NEWEST:  # a depth-first forest covers the whole world
            if self._roots is None:
                self._roots = iter(np.flatnonzero(snapshot.is_open(np.arange(count)))[:].tolist())
            labels = self.g.data
            while status == UNREACHABLE and (
                root := next((n for n in self._roots if n and labels[n] == math.inf), 0)
            ):
                self.seed(np.array([root]), _ZERO)
                status = self.run(RESUME, until)[0]
        return status, self.expanded

    def clear(self) -> None:
        self._roots = None
        super().clear()

    def _refusal(self, snapshot: Snapshot) -> int:
        """Return the status of a search that need not begin, or else 0."""
        goals = self.goals.tolist()
        if not (snapshot.costs[self.start] and (snapshot.costs[goals[0]] or not goals[0])):
            return BLOCKED
        return UNREACHABLE if self.hub and self.hub.cuts_off(self.start, goals) else 0

    def _chosen_path(self, snapshot: Snapshot) -> np.ndarray:
        """Return the way to the goal, or the straightest of the cheapest that are uncovered."""
        if not self.options.fewest_turns:
            return self.ancestors(int(self.counts[END]))[::-1]
        g, count = np.abs(self.g[self.goals]), len(self.g)
        goals = self.goals[g <= abs(self.g[self.counts[END]]) * (1 + turns.ROUNDING)]
        runs = turns.Runs._make(np.zeros(count, kind) for kind in ("i4", "i4", "u1", "i4"))
        return runs.queue[: turns.straighten(self.plan.expander, self.g, self.start, goals, runs)]

    @property
    def expanded(self) -> int:
        return int(self.counts[EXPANDED])

    def reached_from_the_start(self, first: int) -> np.ndarray:
        """Return the nodes expanded since this many expansions to which a way is still known."""
        nodes = self.order[first : self.expanded]
        return nodes[np.signbit(self.g[nodes])] if self.plan.algorithm.deepens else nodes

    def route(self, node: int) -> Any:
        """Return the way that has been found to a node, as a path."""
        chain = self.ancestors(node)[::-1]
        if self.plan.algorithm.jumps:
            return filled_between_jumps(self.rules, chain, np.abs(self.g[chain]))
        return self.rules.numbering.nodes(chain)


class TwoWayRun(Run):
    """A run whose engine takes the labels of `BothWays` for its nodes."""

    def __init__(self, snapshot: Snapshot, *others: Any) -> None:
        super().__init__(snapshot, *others)
        self._arcs = upward_arcs(snapshot) if self.plan.algorithm.climbs else None

    def advance(self, snapshot: Snapshot, start: int, until: int) -> Result[Any] | None:
        if start:
            self.start, self.seconds, self.compiled = start, 0.0, self.variant.compiled
            self._refused = self._refusal(snapshot)
            if not self._refused:
                goals = np.array([start]) if start in self.first_goal else self.goals
                self.seed(np.append(2 * start, 2 * goals + 1), _ZERO)
        if result := super().advance(snapshot, RESUME, until):
            result._order = (result._numbers >> 1).tobytes()
        return result

    def run(self, start: int, until: int) -> Answer:
        if self._refused:
            return self._refused, math.inf, 0, 0
        shown: set[tuple[int, float]] = set()  # labels, with their g
        while self.log and self._arcs and self.expanded + 1 < until:
            if (answer := super().run(RESUME, self.expanded + 1))[0] != PAUSED:
                return answer
            self._show_other_halves(shown)
        return super().run(RESUME, until)

    def _show_other_halves(self, shown: set[tuple[int, float]]) -> None:
        """A trace has each node's nearer label. Once that is expanded, the other follows."""
        assert self.log
        expanded = self.order[: self.expanded]
        for label in np.setdiff1d(expanded ^ 1, expanded).tolist():
            if (g := abs(float(self.g[label]))) < math.inf and (label, g) not in shown:
                shown.add((label, g))
                self.log.drain()
                events.write(
                    self.log.events, label >> 1, self.parent[label] >> 1, len(expanded), g, 0
                )

    def _chosen_path(self, snapshot: Snapshot) -> np.ndarray:
        meeting = int(self.counts[END])
        return self._unpacked(
            np.append(self.ancestors(meeting)[::-1], self.ancestors(meeting + 1)[1:])
        )

    def _unpacked(self, labels: np.ndarray) -> np.ndarray:
        return self._arcs.unpacked(labels >> 1) if self._arcs else labels >> 1

    def reached_from_the_start(self, first: int) -> np.ndarray:
        labels = self.order[first : self.expanded]
        return labels[labels & 1 == 0] >> 1

    def route(self, node: int) -> Any:
        return self.rules.numbering.nodes(self._unpacked(self.ancestors(2 * node)[::-1]))
