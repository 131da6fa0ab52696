"""What a score is worth, against par."""

MEDALS = "bronze", "silver", "gold"


def thresholds(base: float, par: float) -> tuple[float, float, float]:
    """Return the scores that win each medal with walls: a third of par's gain, two, and all."""
    gain = par - base
    is_whole = base % 1 == par % 1 == 0
    bronze, silver = (base + gain * share for share in (1 / 3, 2 / 3))
    return (-(-bronze // 1), -(-silver // 1), par) if is_whole else (bronze, silver, par)


def for_walls(score: float, base: float, par: float) -> int:
    """Return how many of the medals it wins."""
    return sum(score >= least - 1e-6 for least in thresholds(base, par))


def slowest_for_silver(par: float) -> float:
    return max(par * 1.25 // 1, par + 2)


def for_walk(time: float, par: float) -> int:
    """Reaching the goal at all wins bronze."""
    return 1 + (time <= slowest_for_silver(par) + 1e-6) + (time <= par + 1e-6)
