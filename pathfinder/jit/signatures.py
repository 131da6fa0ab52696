"""The types of a kernel's arguments, described without importing numba."""

from typing import Any, NamedTuple

import numpy as np


class Array(NamedTuple):
    dtype: np.dtype
    dimensions: int
    contiguous: bool


class Fields(NamedTuple):
    kind: type  # a NamedTuple class
    fields: tuple[Any, ...]


Signature = tuple[Array | Fields | type, ...]


def signature_of(arguments: tuple[Any, ...]) -> Signature:
    return tuple(map(_described, arguments))


def _described(value: Any) -> Array | Fields | type:
    if isinstance(value, np.ndarray):
        return Array(value.dtype, value.ndim, value.flags.c_contiguous)
    if isinstance(value, tuple):
        return Fields(type(value), signature_of(value))
    return type(value.item() if isinstance(value, np.generic) else value)
