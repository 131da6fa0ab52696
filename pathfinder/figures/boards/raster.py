"""Turns more lines than a frame could draw into images, which the ground's shader colours."""

import numpy as np

_MOST_SAMPLES = 1_500_000  # beyond this, lines are sampled more thinly


def clipped(ends: np.ndarray, size: tuple[float, float]) -> tuple[np.ndarray, np.ndarray]:
    """Return which of some segments enter a rectangle at the origin, and their parts inside it."""
    starts, spans = ends[:, :2], ends[:, 2:] - ends[:, :2]
    spans = np.where(abs(spans) < 1e-9, 1e-9, spans)
    low, high = -starts / spans, (size - starts) / spans
    (enter_x, enter_y), (leave_x, leave_y) = np.minimum(low, high).T, np.maximum(low, high).T
    enter = np.maximum(np.maximum(enter_x, enter_y), 0)
    leave = np.minimum(np.minimum(leave_x, leave_y), 1)
    kept = np.flatnonzero(enter <= leave)
    starts, spans = starts[kept], spans[kept]
    return kept, np.hstack([starts + spans * share[kept, None] for share in (enter, leave)])


def gaps_to(ends: np.ndarray, point: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return how far a point is from each segment, and at what share of the way along it."""
    offsets, spans = point - ends[:, :2], ends[:, 2:] - ends[:, :2]
    shares = np.clip((offsets * spans).sum(1) / np.maximum((spans**2).sum(1), 1e-9), 0, 1)
    return np.hypot(*(offsets - spans * shares[:, None]).T), shares


def rasterised(ends: np.ndarray, size: tuple[int, int]) -> tuple[np.ndarray, np.ndarray]:
    """Return, as [y, x], how much of each pixel the segments cover, and which does, or -1."""
    (width, height), stride = size, size[0] + 2
    kept, ends = clipped(ends, size)
    x0, y0, x1, y1 = ends.T.astype(np.float32)
    lengths = np.maximum(np.hypot(x1 - x0, y1 - y0), 1)
    counts = np.ceil(lengths / max(lengths.sum() / _MOST_SAMPLES, 1)).astype(int)
    line = np.repeat(np.arange(len(counts)), counts)
    along = (np.arange(len(line)) - (counts.cumsum() - counts)[line] + 0.5) / counts[line]
    x, y = (
        a[line] + (b - a)[line] * along.astype(np.float32) + 0.5 for a, b in ((x0, x1), (y0, y1))
    )
    corner = y.astype(int) * stride + x.astype(int)
    x, y, weight = x % 1, y % 1, np.minimum(lengths / counts, 1)[line].astype(np.float32)
    cover = np.zeros(stride * (height + 2), np.float32)
    owner, drawn = np.full(len(cover), -1, np.int32), kept[line]
    # Each sample is shared between the four pixels round it, which smooths the line.
    shares = (1 - x) * (1 - y), x * (1 - y), (1 - x) * y, x * y
    for offset, share in zip((0, 1, stride, stride + 1), shares, strict=True):
        np.add.at(cover, corner + offset, share * weight)
        owner[corner + offset] = drawn
    inside = np.s_[1:-1, 1 : width + 1]
    return np.minimum(cover.reshape(-1, stride)[inside], 1), owner.reshape(-1, stride)[inside]
