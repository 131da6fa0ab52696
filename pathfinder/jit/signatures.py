"""The types of a kernel's arguments, described without importing numba."""

from typing import Any

import numpy as np

# For each argument: a scalar's type; an array's dtype, dimensions and whether it is contiguous; or
# a NamedTuple's class and the signature of its fields. Plain tuples, as every call makes one.
Signature = tuple[Any, ...]


def signature_of(arguments: tuple[Any, ...]) -> Signature:
    return tuple([int if type(value) is int else _described(value) for value in arguments])


def _described(value: Any) -> Any:
    if isinstance(value, np.ndarray):
        return value.dtype, value.ndim, value.flags.c_contiguous
    if isinstance(value, tuple):
        return type(value), signature_of(value)
    return type(value.item() if isinstance(value, np.generic) else value)
