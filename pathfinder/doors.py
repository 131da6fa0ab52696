"""Doors, and the keys and switches that open them."""

from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from .errors import InputError, quoted

Cell = tuple[int, int]
COLOURS = ("red", "blue", "green", "yellow")


class Keyring(NamedTuple):
    """The colours of the keys that are held, and of the switches that are on, each in order."""

    keys: tuple[str, ...] = ()
    switched: tuple[str, ...] = ()


class Doors(NamedTuple):
    """A key opens the doors of its colour for good. Each step onto a switch reverses them."""

    doors: tuple[tuple[Cell, str, bool], ...]  # with the colour, and whether it is open at first
    keys: tuple[tuple[Cell, str], ...]
    switches: tuple[tuple[Cell, str], ...]

    @classmethod
    def among(cls, entities: Iterable[Mapping[str, Any]]) -> "Doors | None":
        """Return those of a scene's entities, or None if it has no door."""
        found: dict[str, list[Any]] = {"door": [], "key": [], "switch": []}
        try:
            for entity in entities:
                if (kind := entity["kind"]) in found:
                    part = tuple(entity["at"]), str(entity.get("key", COLOURS[0]))
                    found[kind].append(
                        (*part, bool(entity.get("open"))) if kind == "door" else part
                    )
        except (TypeError, KeyError, AttributeError):
            raise InputError(
                f"the entities are {quoted(entities)}; give a list such as "
                "[{'kind': 'door', 'at': (4, 2), 'key': 'red'}]"
            ) from None
        return cls(*map(tuple, found.values())) if found["door"] else None

    def closed(self, held: Keyring = Keyring()) -> tuple[Cell, ...]:  # noqa: B008  (it is a tuple)
        return tuple(
            cell
            for cell, colour, is_open in self.doors
            if colour not in held.keys and is_open == (colour in held.switched)
        )

    def after(self, held: Keyring, cell: Cell) -> Keyring:
        """Return what is held after a step onto a cell."""
        keys = {colour for at, colour in self.keys if at == cell}.union(held.keys)
        switched = {colour for at, colour in self.switches if at == cell} ^ {*held.switched}
        return Keyring(tuple(sorted(keys)), tuple(sorted(switched)))

    def at_start(self, cell: Cell) -> Keyring:
        """Return what is held at first. A switch under the start has not been stepped onto."""
        return self.after(Keyring(), cell)._replace(switched=())


def barred(options: Mapping[str, Any]) -> tuple[Any, ...] | None:
    """Return the nodes that are closed to a unit which carries no keys, if there are any."""
    doors = options.get("doors")
    blocked = options.get("blocked")
    return (*(blocked or ()), *doors.closed()) if doors else blocked
