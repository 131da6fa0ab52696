"""The columns of a crowd, with a row for each unit."""

from typing import NamedTuple

import numpy as np

ABSENT, WAITING, WALKING, ARRIVED = range(4)  # one that waits has no goal, or no way to it
LOWEST_RANK = 1e300


class Units(NamedTuple):
    """Lengths are in cells, on the plane in which neighbours are 1 apart. Times are in seconds."""

    x: np.ndarray
    y: np.ndarray
    radius: np.ndarray
    speed: np.ndarray
    velocity_x: np.ndarray
    velocity_y: np.ndarray
    # How it would move if all of lower rank made way. They read this, and do.
    intent_x: np.ndarray
    intent_y: np.ndarray
    rank: np.ndarray  # the less, the higher: its way to go, or that of a unit that is pushing it
    heading_x: np.ndarray  # a unit vector, towards its aim
    heading_y: np.ndarray
    wariness: np.ndarray  # 1 when it meets another head on, and falling as it walks
    goal_x: np.ndarray
    goal_y: np.ndarray
    spread: np.ndarray  # how far from the goal its group may rest
    leash: np.ndarray  # and how far it may be pushed, before it sets out again
    aim_x: np.ndarray  # the farthest point of its route that it can see
    aim_y: np.ndarray
    beyond: np.ndarray  # the cost from there to the goal; 0 if that is the goal
    price: np.ndarray  # the mean cost of the ground as far as there
    until_look: np.ndarray  # when it will choose its aim again
    to_go: np.ndarray  # the length of its way to the goal, roughly
    least_to_go: np.ndarray  # so far, on this order
    stalled: np.ndarray  # the time since that fell
    blocked: (
        np.ndarray
    )  # the time for which it could not use its right of way, or has rested on another
    squeeze: np.ndarray  # while this is positive, it passes through other units
    state: np.ndarray  # int64, as are all that follow
    group: np.ndarray  # the same for all that were sent to one point
    chain: np.ndarray  # through how many units it has borrowed its rank
    returns: np.ndarray  # how often it has had to set out again
    node: np.ndarray  # on a path of its own, where it was at its last look; -1 if it is lost
    aim_node: np.ndarray
    exit: np.ndarray  # the far end of the link at which it aims, or 0

    @classmethod
    def blank(cls, count: int) -> "Units":
        reals = cls._fields.index("state")
        return cls(
            *np.zeros((reals, count)), *np.zeros((len(cls._fields) - reals, count), np.int64)
        )
