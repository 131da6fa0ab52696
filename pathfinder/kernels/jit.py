"""How kernels are compiled and cached. Every use of numba's internals is in this file."""

import contextlib
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
import numpy as np
from numba.core import caching, event
from numba.cpython.unsafe.numbers import trailing_zeros
from numba.extending import overload

Function = TypeVar("Function", bound=Callable[..., Any])

# Without numba's runtime (_nrt) an array passed to a helper is not reference-counted, which
# halves the time of an expansion. The price is that kernels cannot allocate.
OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy"}

# An unsigned index spares numba's test for a negative one.
at: Any = np.uint64
# Arithmetic on a narrow or unsigned value would wrap, or turn into floats.
wide: Any = np.int64


def _fingerprint() -> str:
    digest = hashlib.sha256(repr(numba.config.BOUNDSCHECK).encode())
    for source in sorted(Path(__file__).parent.glob("*.py")):
        digest.update(source.read_bytes())
    return digest.hexdigest()[:12]


_FINGERPRINT = _fingerprint()


class _Files(caching.CompileResultCacheImpl):
    """numba watches only a function's own file, so it would miss a change to a callee."""

    def get_filename_base(self, fullname: str, abiflags: str) -> str:
        return super().get_filename_base(f"{fullname}-{_FINGERPRINT}", abiflags)


class _Cache(caching.FunctionCache):
    _impl_class = _Files


class _Compiling(event.Listener):
    depth = 0

    def on_start(self, _: Any) -> None:
        self.depth += 1

    def on_end(self, _: Any) -> None:
        self.depth -= 1


_COMPILING = _Compiling()
event.register("numba:compile", _COMPILING)


def is_compiling() -> bool:
    """Whether any thread is compiling, as happens once for each kernel after installing."""
    return _COMPILING.depth > 0


def kernel(function: Function) -> Function:
    """Compile a function that Python calls. It releases the GIL and is cached on disk."""
    compiled = numba.njit(**OPTIONS)(function)
    with contextlib.suppress(RuntimeError):  # nowhere to write: compile in each process
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def inline(function: Function) -> Function:
    """Compile a helper into the kernels that call it."""
    wrappers = {"no_cpython_wrapper": True, "no_cfunc_wrapper": True}
    return cast(Function, numba.njit(forceinline=True, **wrappers, **OPTIONS)(function))


def by_first_argument(function: Function) -> Function:
    """Compile calls to `function` as the same-named method of its first argument's class."""

    def choose(self: Any, *others: Any) -> Any:
        return getattr(self.instance_class, function.__name__)

    overload(function, jit_options={**OPTIONS, "forceinline": True}, strict=False)(choose)
    return function


def entry_point(compiled: Any, *arguments: Any) -> Callable[..., Any]:
    """The machine code for arguments of these types, callable with no further type dispatch."""
    if numba.config.DISABLE_JIT:
        return compiled
    return compiled.compile(tuple(numba.typeof(argument) for argument in arguments))


def lowest_bit(word: int) -> int:
    """The position of the lowest set bit of a word that is not zero."""
    return (int(word) & -int(word)).bit_length() - 1


@overload(lowest_bit, jit_options={**OPTIONS, "forceinline": True}, strict=False)
def _lowest_bit(word: Any) -> Any:
    return lambda word: wide(trailing_zeros(word))
