"""Runs one kernel source in two ways: as plain Python at once, and as machine code when it can."""

from .background import catch_up, compile_everything, compile_in_background
from .calls import kernel, variant_of
from .language import at, by_first_argument, checkpoint, inline, lowest_bit, wide
from .variants import Variant

__all__ = [
    "Variant",
    "at",
    "by_first_argument",
    "catch_up",
    "checkpoint",
    "compile_everything",
    "compile_in_background",
    "inline",
    "kernel",
    "lowest_bit",
    "variant_of",
    "wide",
]
