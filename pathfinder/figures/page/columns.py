"""Packs a page's data as JSON, with its long columns of numbers after it, and compresses both.

`player/payload.js` unpacks it.
"""

import base64
import json
import math
import zlib
from typing import Any

import numpy as np

from ...kernels.history import FOREVER

_MOST_LEVELS = 600  # distinct values that are listed exactly; whole costs with diagonals give 510
_FEW = 50_000  # values, which can afford more digits than are ever shown


def is_listed(values: np.ndarray) -> bool:
    """Say whether `reals` would keep these exactly."""
    return len(np.unique(values)) <= _MOST_LEVELS


def reals(values: np.ndarray, base: np.ndarray | None = None) -> dict[str, Any]:
    """Return a column of floats, exactly if few are distinct, and otherwise rounded.

    With `base`, each is sent as its rise over the value at that index, or over 0 at -1.
    """

    def rises(column: np.ndarray) -> np.ndarray:
        return column if base is None else column - np.append(column, 0)[base]

    values = np.asarray(values, float).ravel()
    levels, picks = np.unique(rises(values), return_inverse=True)
    if len(levels) <= _MOST_LEVELS:
        return {"levels": [level if level < math.inf else None for level in levels], "picks": picks}
    is_finite, digits = values < 1e30, 5 if len(values) <= _FEW else 2
    sizes = abs(rises(np.where(is_finite, values, 0)))
    changes = sizes if base is not None else abs(np.diff(sizes))
    typical = np.median(changes[changes > 0]) if changes.any() else 1
    grain = 10.0 ** max(
        math.floor(math.log10(typical)) - digits,
        math.ceil(math.log10(max(sizes.max(), 1e-290) / 1e9)),
    )
    picks = rises(np.rint(np.where(is_finite, values, 0) / grain))
    return {"grain": grain, "picks": np.where(is_finite, picks, FOREVER).astype(np.int64)}


def _planes(values: np.ndarray) -> tuple[dict[str, int], bytes]:
    """Take differences while that makes the numbers smaller, and then group their bytes."""
    column, sums = values.astype(np.int32).ravel(), 0

    def weight(numbers: np.ndarray) -> float:
        return float(np.log1p(abs(numbers.astype(float))).sum())

    while sums < 2 and weight(steps := np.diff(column, prepend=np.int32(0))) < weight(column):
        column, sums = steps, sums + 1
    unsigned = (column << 1 ^ column >> 31).astype("<u4")
    planes = -(-int(unsigned.max(initial=0)).bit_length() // 8)
    data = unsigned.view(np.uint8).reshape(-1, 4).T[:planes].tobytes()
    return {"count": len(column), "planes": planes, "sums": sums}, data


def packed(payload: dict[str, Any]) -> str:
    """Return text that is safe anywhere in a page. Each array in the payload is of integers."""
    parts: list[bytes] = []

    def column(values: np.ndarray) -> dict[str, int]:
        layout, data = _planes(values)
        parts.append(data)
        return layout

    text = json.dumps(payload, default=column, separators=(",", ":"), allow_nan=False).encode()
    # A flush after each column lets it have codes of its own.
    compressor = zlib.compressobj(6, memLevel=9)
    blocks = (
        compressor.compress(part) + compressor.flush(zlib.Z_BLOCK)
        for part in (text + b"\0", *parts)
    )
    return base64.b64encode(b"".join(blocks) + compressor.flush()).decode()
