"""Runs one kernel source in two ways: as plain Python at once, and as machine code when it can."""

from .background import (
    catch_up,
    compile_everything,
    compile_in_background,
    compile_now,
    is_complete,
)
from .calls import as_plain_python, fixed_kernel, kernel, variant_of
from .language import (
    Cancelled,
    Pinned,
    at,
    by_first_argument,
    call_back,
    calling_back,
    cancellable,
    checkpoint,
    inline,
    lowest_bit,
    poll,
    prefetch,
    rarely,
    select,
    sort_key,
    wide,
)
from .variants import Variant

__all__ = [
    "Cancelled",
    "Pinned",
    "Variant",
    "as_plain_python",
    "at",
    "by_first_argument",
    "call_back",
    "calling_back",
    "cancellable",
    "catch_up",
    "checkpoint",
    "compile_everything",
    "compile_in_background",
    "compile_now",
    "fixed_kernel",
    "inline",
    "is_complete",
    "kernel",
    "lowest_bit",
    "poll",
    "prefetch",
    "rarely",
    "select",
    "sort_key",
    "variant_of",
    "wide",
]
