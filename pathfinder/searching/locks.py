"""A grid with doors as a problem, whose states include the keys that are held."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..doors import Cell, Doors, Keyring
from .routes import Dots, Route, Tour, Visit


class Carrying(NamedTuple):
    """A cell, the keys that are held and the switches that are on; and a tour's goals."""

    at: Cell
    keys: tuple[str, ...] = ()
    switched: tuple[str, ...] = ()
    left: Dots = Dots()

    def __repr__(self) -> str:
        parts = [f"{colour} key" for colour in self.keys]
        parts += [f"{colour} switch on" for colour in self.switched]
        return ", ".join(
            [repr(self.at), *parts, *([f"{len(self.left)} left"] if self.left else [])]
        )


class Locked(Route):
    """Its h is that of the same map with no doors, and so is as sound as that."""

    def __init__(
        self, free: Route, doors: Doors, past: Callable[[tuple[Cell, ...]], Route]
    ) -> None:
        """`past` gives the moves that some closed doors leave."""
        vars(self).update(vars(free), _spanning=None, _distances=None)
        self._free, self._doors, self._past = free, doors, past
        self._asked, self.world_rules = free._asked._replace(doors=doors), free._rules
        self._errands = {cell for cell, _ in (*doors.keys, *doors.switches)}
        self._names.indices(
            [*self._errands, *(door[0] for door in doors.doors)], "an entity's cell"
        )
        self._routes: dict[tuple[Any, Any], Route] = {}
        at, left = free.start if isinstance(free, Tour) else (free.start, Dots())
        self.start = Carrying(at, *doors.at_start(at), left)

    def _without_doors(self, state: Carrying) -> Any:
        return Visit(state[0], state[3]) if isinstance(self._free, Tour) else state[0]

    def is_goal(self, state: Carrying) -> bool:
        return self._free.is_goal(self._without_doors(state))

    def h(self, state: Carrying) -> float:
        return self._free.h(self._without_doors(state))

    def successors(self, state: Carrying) -> list[tuple[Any, float, str]]:
        at, keys, switched, left = state
        if (route := self._routes.get((keys, switched))) is None:
            closed = self._doors.closed(Keyring(keys, switched))
            route = self._routes[keys, switched] = self._past(closed)
        found = []
        for cell, cost, action in route.successors(at):
            held = Keyring(keys, switched)
            held = self._doors.after(held, cell) if cell in self._errands else held
            rest = Tour._arriving(cell, left).left if left else left
            found.append((Carrying(cell, *held, rest), cost, action))
        return found
