"""Reingold and Tilford's tidy layout: parents over their children, and subtrees packed closely."""

from collections.abc import Sequence

import numpy as np

_Outline = tuple[list[float], list[float]]  # the leftmost and rightmost place at each depth


def tidy(parents: Sequence[int]) -> np.ndarray:
    """Return each entry's column and row. Parents come before children, and a root's is -1."""
    count = len(parents)
    children: list[list[int]] = [[] for _ in range(count + 1)]  # the roots are the last list
    for entry, parent in enumerate(parents):
        children[parent].append(entry)
    outlines: dict[int, _Outline] = {}
    offsets = [0.0] * count  # from the parent
    for entry in (*reversed(range(count)), -1):
        shifts, (lefts, rights) = _packed([outlines.pop(child) for child in children[entry]])
        middle = shifts[-1] / 2 if shifts else 0
        for child, shift in zip(children[entry], shifts, strict=True):
            offsets[child] = shift - middle
        outlines[entry] = [0, *(x - middle for x in lefts)], [0, *(x - middle for x in rights)]
    places = [(0.0, -1)] * (count + 1)
    for entry, parent in enumerate(parents):
        places[entry] = places[parent][0] + offsets[entry], places[parent][1] + 1
    columns_and_rows = np.array(places[:-1]).reshape(-1, 2)
    return columns_and_rows - columns_and_rows.min(0, initial=np.inf)


def _packed(subtrees: list[_Outline]) -> tuple[list[float], _Outline]:
    """Return how far each is to the right of the first, and the outline of them all."""
    shifts: list[float] = []
    lefts: list[float] = []
    rights: list[float] = []
    for own_lefts, own_rights in subtrees:
        shift = max((a - b + 1 for a, b in zip(rights, own_lefts, strict=False)), default=0)
        shifts.append(shift)
        lefts += [x + shift for x in own_lefts[len(lefts) :]]
        rights[: len(own_rights)] = [x + shift for x in own_rights]
    return shifts, (lefts, rights)
