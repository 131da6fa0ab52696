"""The types of values that the keys of scenes and scripts share."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, WithJsonSchema

from ..errors import InputError, one_of, quoted
from ..worlds.limits import MAX_COST, MAX_SIDE


def choice(what: str, names: tuple[str, ...], check: Callable[[Any], str] | None = None) -> Any:
    """Return the type of a name from a list, in any case."""
    validator = BeforeValidator(check or partial(one_of, what, choices=names))
    return Annotated[Any, validator, WithJsonSchema({"enum": list(names)})]


def as_cell(value: Any) -> tuple[int, int]:
    try:
        x, y = value.strip("()").split(",") if isinstance(value, str) else list(value)
        return int(str(x)), int(str(y))
    except (TypeError, ValueError):
        raise InputError(f"{quoted(value)} is not a cell; write [x, y], such as [3, 4]") from None


def as_cells(value: Any) -> list[tuple[int, int]]:
    several = isinstance(value, list | tuple) and value and isinstance(value[0], list | tuple)
    return [as_cell(cell) for cell in (value if several else [value])]


def _nodes_as_written(value: Any) -> tuple[Any, ...]:
    """Return cells, or the names of a graph's nodes."""
    if not isinstance(value, list | tuple):
        raise InputError(f"{quoted(value)} is not a list; write [[3, 4], [5, 4]], or [A, B]")
    return tuple(map(_node_as_written, value))


def _node_as_written(value: Any) -> Any:
    """Return a cell or a graph's tuple for a list. The world checks it."""
    if not isinstance(value, list | tuple):
        return value
    try:
        return as_cell(value)
    except InputError:
        return tuple(map(_node_as_written, value))


def one_or_more(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


_CELL = {"type": "array", "items": {"type": "integer", "minimum": 0}, "minItems": 2, "maxItems": 2}
CellKey = Annotated[Any, BeforeValidator(as_cell), WithJsonSchema(_CELL)]
CellsKey = Annotated[
    Any,
    BeforeValidator(as_cells),
    WithJsonSchema({"anyOf": [_CELL, {"type": "array", "items": _CELL, "minItems": 1}]}),
]
NAME = {"type": ["string", "integer"]}
ANY_NAME = {"type": ["string", "integer", "array"]}  # an array is a tuple
_NODE = {"anyOf": [_CELL, ANY_NAME]}
# A cell or a graph's node: which, is known only once the world has been read.
NodeKey = Annotated[Any, WithJsonSchema(_NODE)]
NodesKey = Annotated[
    Any, WithJsonSchema({"anyOf": [_CELL, NAME, {"type": "array", "items": _NODE, "minItems": 1}]})
]
Blocked = Annotated[
    Any, BeforeValidator(_nodes_as_written), WithJsonSchema({"type": "array", "items": _NODE})
]
Side = Annotated[int, Field(ge=1, le=MAX_SIDE)]
Cost = Annotated[float, Field(ge=0, le=MAX_COST)]
Length = Annotated[float, Field(ge=0, le=MAX_SIDE)]
