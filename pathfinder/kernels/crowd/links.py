"""Takes units through a grid's links."""

import numpy as np

from ...jit import at, fixed_kernel
from .bins import Bins
from .ground import Ground, centre_of
from .progress import PATIENCE
from .units import WALKING, Units
from .walking import list_neighbours

_REACH = 0.3  # from the middle of a link's cell


@fixed_kernel
def take_link(
    ground: Ground, units: Units, members: np.ndarray, first: int, bins: Bins, near: np.ndarray
) -> int:
    """Send on the next member that stands at a link, and return where to carry on; or else 0.

    It goes once there is room at the far end, or when it has tired of waiting for that.
    """
    for index in range(first, len(members)):
        unit = at(members[at(index)])
        if not units.exit[unit] or units.state[unit] != WALKING:
            continue
        dx, dy = units.aim_x[unit] - units.x[unit], units.aim_y[unit] - units.y[unit]
        if dx**2 + dy**2 > _REACH**2:
            continue
        (x, y), radius, is_taken = centre_of(ground, units.exit[unit]), units.radius[unit], False
        for slot in range(list_neighbours(units, bins, x, y, radius, 0.0, near)):
            other = at(near[at(slot)])
            squared = (units.x[other] - x) ** 2 + (units.y[other] - y) ** 2
            is_taken |= other != unit and squared < (radius + units.radius[other]) ** 2
        if not is_taken or units.stalled[unit] > PATIENCE / 4:
            units.x[unit], units.y[unit], units.stalled[unit] = x, y, 0.0
            units.exit[unit], units.until_look[unit] = 0, 0.0
            if units.node[unit] > 0:
                units.node[unit] = units.aim_node[unit] = units.aim_node[unit] + 1
            return index + 1
    return 0
