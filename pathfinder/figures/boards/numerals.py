"""Costs of any size, in few characters."""

import math

from ...wording import amount

_POWERS = (1e12, "T"), (1e9, "G"), (1e6, "M"), (1e3, "k")


def exact(value: float) -> str:
    """Return a number to six digits, or to the unit if it has more."""
    return amount(value, 0) if value >= 1e5 else f"{value:,.6g}"


def brief(value: float, digits: int = 3) -> str:
    """Return a short form, such as 0.0012, 2.5, 340, 12k or 1.5M."""
    if not 0 < value < 1e15:
        return f"{value:.{digits}g}" if math.isfinite(value) else "∞"
    rounded = float(f"{value:.{digits}g}")
    for power, suffix in _POWERS:
        if rounded >= power:
            return f"{rounded / power:g}{suffix}"
    return (f"{value:.0f}" if value >= 10**digits else f"{rounded:g}").replace("e-0", "e-")
