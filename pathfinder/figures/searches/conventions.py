"""A course's conventions, in the words of the app's controls and titles."""

from typing import Any

from ...formats.step_rules import WAYS
from ...query import USUAL, Convention, departures

TIES = {
    "deeper": "Larger g (default)",
    "shallower": "Smaller g",
    "fifo": "Oldest (FIFO)",
    "lifo": "Newest (LIFO)",
    "name": "First by name",
}
GOAL_TESTS = {"expand": "On expanding (default)", "generate": "On generating"}
_COMMON_ORDERS = "NSEW", "NSWE", "NWSE", "ENWS", "ESWN", "WENS"


def of(options: dict[str, Any]) -> Convention:
    return options.get("convention") or USUAL


def in_effect(options: dict[str, Any]) -> Convention:
    """Return the convention that is followed. A search for the fewest turns has its own."""
    return Convention(ties="shallower") if options.get("fewest_turns") else of(options)


def only(convention: Convention | None, parts: frozenset[str]) -> Convention | None:
    """Return a convention with its other parts as usual, or None if nothing unusual is left."""
    kept = {part: value for part, value in departures(convention).items() if part in parts}
    return Convention(**kept) if kept else None


def neighbour_orders(has_compass: bool, chosen: str | None) -> dict[str | None, str]:
    if not has_compass:
        return {None: "As given (default)", "name": "By name"}
    letters = [*_COMMON_ORDERS, chosen] if chosen and chosen != "name" else _COMMON_ORDERS
    spelt = {order: f"{order}: {', '.join(map(WAYS.__getitem__, order))}" for order in letters}
    return {None: "Clockwise from up (default)"} | spelt | {"name": "By name: row by row"}


def in_brief(part: str, value: Any) -> str:
    """Return a few words on a convention, for a title."""
    if part == "ties":
        return "ties by name" if value == "name" else f"{_acronym(value)} ties"
    if part == "neighbours":
        return {None: "usual order", "name": "name order"}.get(value, f"{value} order")
    if part == "goal_test":
        return "early goal test" if value == "generate" else "late goal test"
    return "reopening" if value else "no reopening"


def _acronym(ties: str) -> str:
    return ties.upper() if ties in ("fifo", "lifo") else ties
