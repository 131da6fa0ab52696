"""How long planning may go on: by the clock, or by a count of work, which repeats exactly."""

from collections.abc import Callable
from time import perf_counter
from typing import Any

from ..jit import compile_now, poll, variant_of

_PATIENCE = 1.0  # seconds that a plan may take as plain Python


class Budget:
    """In seconds. Work is counted in the seconds that it takes, very roughly, once compiled."""

    def __init__(self, seconds: float, *, by_clock: bool) -> None:
        self.seconds, self.by_clock = seconds, by_clock
        self.work = 0.0
        self._began, self._as_python = perf_counter(), 0.0

    @property
    def spent(self) -> float:
        return perf_counter() - self._began if self.by_clock else self.work

    @property
    def left(self) -> float:
        return self.seconds - self.spent

    def call(self, kernel: Callable[..., Any], *arguments: Any) -> Any:
        """Run a short slice of a kernel. The clock stops for whatever is not yet machine code."""
        poll()
        began = perf_counter()
        variant = variant_of(kernel, *arguments)
        if not variant.compiled and self._as_python > _PATIENCE:
            compile_now(variant)
        self._began += perf_counter() - began
        is_compiled, began = variant.compiled, perf_counter()
        answer = variant.run(*arguments)
        if not is_compiled and self._as_python <= _PATIENCE:  # beyond that, there is no compiler
            self._as_python += perf_counter() - began
            self._began += perf_counter() - began
        return answer
