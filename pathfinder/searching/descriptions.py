"""The public part of the table of algorithms."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, fields
from typing import Any

from .algorithms import ALGORITHM_ROWS, AlgorithmRow


@dataclass(frozen=True)
class Algorithm:
    """A description of one algorithm, for menus and legends.

    time, memory  in big O notation, for n reachable nodes; or for b neighbours a node and a path
                  of d moves
    informed      whether it steers by any `heuristic` that it is given
    weighted      whether it uses `weight`
    """

    name: str
    label: str
    summary: str
    time: str
    memory: str
    pseudocode: tuple[str, ...]
    informed: bool
    weighted: bool


def _described(row: AlgorithmRow) -> Algorithm:
    return Algorithm(*(getattr(row, column.name) for column in fields(Algorithm)))


class _Table(Mapping[Any, Algorithm]):
    """Read-only, and unlike a MappingProxyType it can be pickled."""

    def __init__(self, rows: list[Algorithm]) -> None:
        self._rows = {row.name: row for row in rows}

    def __getitem__(self, name: Any) -> Algorithm:
        return self._rows[name]

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __repr__(self) -> str:
        return repr(self._rows)


ALGORITHMS: Mapping[Any, Algorithm] = _Table([_described(row) for row in ALGORITHM_ROWS.values()])
