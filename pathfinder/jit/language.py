"""What kernels are written with. These are the Python meanings; `compiler.py` gives numba's."""

import functools
import math
import struct
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple, TypeVar

import numpy as np

Function = TypeVar("Function", bound=Callable[..., Any])

# Compiled, a cast to uint64: an unsigned index spares numba's test for a negative one.
at: Any = functools.partial(int)
# Compiled, a cast to int64: arithmetic on a narrow or unsigned value would wrap, or give floats.
wide: Any = functools.partial(int)

PINNED_WORDS = 512

# Those that the compiler has yet to be told of.
HELPERS: list[Callable[..., Any]] = []
METHODS: list[Callable[..., Any]] = []


def inline(function: Function) -> Function:
    """Mark a helper, which is compiled into the kernels that call it."""
    HELPERS.append(function)
    return function


def by_first_argument(function: Function) -> Function:
    """Turn calls into those of the first argument's method of this name, if it has one."""
    name = function.__name__

    @functools.wraps(function)
    def call(self: Any, *arguments: Any) -> Any:
        return getattr(type(self), name, function)(self, *arguments)

    METHODS.append(call)
    return call  # type: ignore[return-value]


class Pinned(NamedTuple):
    """An argument of many calls. Machine code unpacks it only once, and saves a microsecond."""

    value: Any
    unpacked: np.ndarray  # int64: whether it has been, and then the result

    @classmethod
    def of(cls, value: Any) -> "Pinned":
        return cls(value, np.zeros(PINNED_WORDS, np.int64))


def lowest_bit(word: int) -> int:
    """Return the position of the lowest set bit of a word that is not zero."""
    return (int(word) & -int(word)).bit_length() - 1


def sort_key(value: Any) -> int:
    """Return an integer that sorts as this number does. A float's bits will do, if it is not
    negative.
    """
    return struct.unpack("q", struct.pack("d", value))[0] if isinstance(value, float) else value


def select(condition: bool, chosen: Any, other: Any) -> Any:
    """Return one of two numbers, with no branch for the processor to guess at."""
    return chosen if condition else other


def rarely(condition: Any) -> Any:
    """Return the condition, with a hint that the other way deserves the processor's registers."""
    return condition


def prefetch(array: Any, index: int) -> None:
    """Ask the processor to bring an element into its cache. The index need not be in range."""


class TooSlow(BaseException):
    """A kernel has run as Python for so long that compiling it is the quicker way."""


class Cancelled(BaseException):
    """Nobody wants the answer any more."""


class _Thread(threading.local):
    patience = 1.0  # seconds that one call may run as Python
    deadline = math.inf  # of the kernel that is running as Python
    cancels: tuple[threading.Event, ...] = ()
    callback: Callable[[int], object] | None = None


THREAD = _Thread()


def poll() -> None:
    """Raise if the running kernel should stop. Merely calling this lets Python act on Ctrl-C."""
    if time.perf_counter() > THREAD.deadline:
        raise TooSlow
    if THREAD.cancels and any(event.is_set() for event in THREAD.cancels):
        raise Cancelled


@contextmanager
def cancellable(event: threading.Event) -> Iterator[None]:
    """Within this, the library's calls on this thread raise `Cancelled` once the event is set."""
    outer = THREAD.cancels
    try:
        THREAD.cancels = (*outer, event)
        yield
    finally:
        THREAD.cancels = outer


def checkpoint(done: int, step: int = 1) -> None:
    """Call from any loop that grows with the world, with the work done and its last step's share.

    Now and then it polls, and so may raise. The kernel must then be safe to call again.
    """
    if done & 63 < step:
        poll()


def call_back(number: int) -> None:
    """Call the Python function that `calling_back` has named. It may raise anything."""
    deadline, THREAD.deadline = THREAD.deadline, math.inf  # it may run searches of its own
    try:
        call_back_at_once(number)
    finally:
        THREAD.deadline = deadline


def call_back_at_once(number: int) -> None:
    """Call back from machine code, which has no deadline."""
    if function := THREAD.callback:
        function(number)


@contextmanager
def calling_back(function: Callable[[int], object] | None) -> Iterator[None]:
    outer = THREAD.callback
    try:
        THREAD.callback = function
        yield
    finally:
        THREAD.callback = outer
