"""Picks, from what a finished search knows, a cheapest path with the fewest turns."""

from typing import Any

import numpy as np

from ..kernels import turns
from ..kernels.state import UNSEEN, State
from ..query import Movement
from ..worlds.cell_snapshots import TYING_DIAGONAL


def straightest(
    snapshot: Any, movement: Movement, state: State, goals: np.ndarray, cost: Any
) -> np.ndarray:
    """The search must have expanded every cell that lies on a cheapest path."""
    goals = goals[state.status[goals] != UNSEEN]
    goals = goals[state.g[goals] <= cost * (1 + turns.ROUNDING)]
    kinds = np.int32, np.int32, np.uint8, np.int32
    runs = turns.Runs._make(np.zeros(snapshot.numbering.count, kind) for kind in kinds)
    known = turns.Known(state.status, state.g, float(snapshot.unit))
    lattice = snapshot.true_steps(movement, TYING_DIAGONAL)
    return runs.queue[: turns.straighten(lattice, known, state.start, goals, runs)].copy()
