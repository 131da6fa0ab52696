"""Chooses what to show of a search tree in the room that there is, and where.

A tree is shown whole with its labels while it fits, then whole as dots, and then folded. One of
pictures is never dots. The first two are laid out for as much of the search as will fit, so that
entries keep still as it grows.
"""

from bisect import bisect
from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from ...tracing.tree import Entry, SearchTree
from ..draw import glyphs
from ..draw.glyphs import BODY, BOLD
from .tidy import tidy

Size = tuple[float, float]
Label = tuple[str, str]  # the upper line, and the lower if there is one
Labeller = Callable[[Entry, bool], Label]  # given whether to be brief

_SMALLEST, _FOLDED, _LARGEST = 10, 12, 22  # sizes of text
_SMALLEST_PICTURE = 8  # likewise
_MOST_LABELLED, _MOST_DOTS = 120, 1200
_CLOSEST_DOTS = 5  # points


class Arrangement(NamedTuple):
    numbers: Sequence[int]  # of the entries, each after its parent
    entries: list[Entry]
    parents: list[int]  # places in these lists; -1 for none
    centres: np.ndarray  # in points, from the room's top left
    box: Size  # of each entry
    text: int = 0  # its size, or 0 for dots
    labels: Sequence[Label] = ()
    folds: Sequence[int] = ()  # the places of those with children that are not shown
    is_cut: bool = False  # the first entry has ancestors that are not shown
    onwards: tuple[int, int] = (0, 1)  # the way from a parent to its children


def _box(labels: Sequence[Label], picture: Size | None) -> Size:
    """Return the box that holds any of these, in sizes of its text. A picture replaces the name."""
    widths = (
        [picture[0]] if picture else [glyphs.width(name, BOLD) / BOLD.size for name, _ in labels]
    )
    widths += [0.9 * glyphs.width(numbers, BODY) / BODY.size for _, numbers in labels]
    height = 2.6 if any(numbers for _, numbers in labels) else 1.5
    return max(widths, default=0) + 0.8, picture[1] + 1.9 if picture else height


def _pitch(box: Size) -> Size:
    return box[0] + 0.6, box[1] + 1.1


class Arranger:
    """For one round of one search, in one size of room."""

    def __init__(
        self,
        tree: SearchTree,
        span: range,
        room: Size,
        label: Labeller,
        picture: Size | None = None,
    ) -> None:
        self._picture = picture
        self._tree, self._span, self._room, self._label = tree, span, room, label
        self._entries = tree.entries(span[:_MOST_DOTS])
        above = map(tree.parent, span[:_MOST_DOTS])
        self._parents = [-1 if number is None else number - span.start for number in above]
        self._wholes = [
            self._longest(self._labelled, _MOST_LABELLED),
            None if picture else self._longest(self._dotted, _MOST_DOTS),
        ]

    def at(self, step: int, focus: int | None) -> Arrangement:
        """Return the arrangement at a step. A folded tree shows the way to `focus`."""
        count = min(self._tree.made_by(step) - self._span.start, len(self._span))
        for whole in self._wholes:
            if whole and count <= len(whole.numbers):
                numbers, entries, parents, centres = (column[:count] for column in whole[:4])
                return Arrangement(numbers, entries, parents, centres, *whole[4:])  # type: ignore[arg-type]
        return self._folded(step, self._span.start if focus is None else focus)

    def _longest(
        self, arrange: Callable[[int], Arrangement | None], most: int
    ) -> Arrangement | None:
        counts = range(1, min(most, len(self._entries)) + 1)
        if counts and (whole := arrange(counts[-1])):
            return whole
        count = bisect(counts, False, key=lambda count: arrange(count) is None)
        return arrange(count) if count else None

    def _whole(self, places: np.ndarray, pitch: Size, box: Size) -> Arrangement:
        count, spare = len(places), self._room[0] - places[:, 0].max() * pitch[0]
        centres = places * pitch + (spare / 2, min(pitch[1], 1.4 * box[1]) / 2)
        columns = self._span[:count], self._entries[:count], self._parents[:count]
        return Arrangement(*columns, centres, box)

    def _labelled(self, count: int) -> Arrangement | None:
        places = tidy(self._parents[:count])
        across, down = (self._room / (places.max(0) + 1)).tolist()
        full, brief = (
            [self._label(e, short) for e in self._entries[:count]] for short in (False, True)
        )

        def size_for(labels: list[Label]) -> int:
            width, height = _pitch(_box(labels, self._picture))
            return min(int(across / width), int(down / height), _LARGEST)

        forms = [full, brief] + ([] if self._picture else [[("  ".join(one), "") for one in brief]])
        labels = full if size_for(full) >= _FOLDED else max(forms, key=size_for)
        if (text := size_for(labels)) < (_SMALLEST_PICTURE if self._picture else _SMALLEST):
            return None
        width, height = _pitch(box := _box(labels, self._picture))
        pitch = min(across, 1.6 * text * width), min(down, 1.4 * text * height)
        whole = self._whole(places, pitch, (box[0] * text, box[1] * text))
        return whole._replace(text=text, labels=labels)

    def _dotted(self, count: int) -> Arrangement | None:
        places = tidy(self._parents[:count])
        across, down = np.minimum(self._room / (places.max(0) + 1), 40).tolist()
        size = min(0.8 * across, 0.8 * down, 12)
        fits = min(across, down) >= _CLOSEST_DOTS
        return self._whole(places, (across, down), (size, size)) if fits else None

    def _folded(self, step: int, focus: int) -> Arrangement:
        """Arrange an entry's last ancestors, with their children, along the room's longer side."""
        tree, room = self._tree, np.array(self._room)
        # A sample of the first entries sets the size, which then does not change with the step.
        sample = [self._label(entry, True) for entry in self._entries[:_MOST_LABELLED]]
        box, text = np.add(_box(sample, self._picture), (0 if self._picture else 1.2, 0)), _FOLDED
        if self._picture:  # a family of three must fit across the room, and three generations along
            text = int(np.clip((room / (3.4 * box + 6)).min(), _SMALLEST_PICTURE, _FOLDED + 2))
            sample = [self._label(entry, False) for entry in self._entries[:_MOST_LABELLED]]
        is_brief = not self._picture or _box(sample, self._picture)[0] > box[0]
        box *= text
        axes = slice(None, None, -1 if room[0] > room[1] else 1)  # to across a family, and onwards
        (breadth, length), (across, onwards) = room[axes], box[axes] + (8, 22)
        spine = [focus]
        while (above := tree.parent(spine[0])) is not None and (
            len(spine) + 2.3
        ) * onwards < length:
            spine.insert(0, above)
        numbers, parents, centres = spine[:1], [-1], [(breadth / 2, 0.8 * onwards)]
        for number, chosen in zip(spine, [*spine[1:], None], strict=True):
            family = _around(tree.children(number, step), chosen, max(int(breadth / across), 1))
            span, (x, y) = len(family) * across, centres[place := numbers.index(number)]
            first = min(max(x - span / 2, 0), breadth - span) + across / 2
            numbers += family
            parents += [place] * len(family)
            centres += [(first + index * across, y + onwards) for index in range(len(family))]
        entries = tree.entries(numbers)
        folds = [
            place
            for place, number in enumerate(numbers)
            if len(tree.children(number, step)) > parents.count(place)
        ]
        return Arrangement(
            numbers, entries, parents, np.array(centres)[:, axes], (box[0], box[1]), text,
            [self._label(entry, is_brief) for entry in entries], folds, above is not None,
            (1, 0) if room[0] > room[1] else (0, 1),
        )  # fmt: skip


def _around(family: range, chosen: int | None, most: int) -> list[int]:
    """Return as many of a family as fit in a row, with the chosen one among them."""
    if chosen is None:
        return list(family[:most])
    if chosen not in family:
        return [chosen]
    first = min(max(family.index(chosen) - most // 2, 0), max(len(family) - most, 0))
    return list(family[first : first + most])
