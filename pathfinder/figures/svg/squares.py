"""A ground of squares: shapes if they are few, and otherwise a picture."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..draw.display_list import Ground, Shading
from ..draw.theme import Theme
from ..geometry import Bounds, Rect, Viewport
from .cell_colours import DOTS_FROM, Cells, cells_of
from .markup import element, number, outline, paint, picture
from .textures import MOST_SHAPES, STIPPLED, fill, in_stripe, stripes


def markup(ground: Ground, theme: Theme, density: float) -> Iterator[str]:
    """Yield the cells' markup. `density` is an embedded picture's pixels a point."""
    level = ground.level(density)
    viewport = ground.viewport._replace(
        scale=ground.viewport.scale * 2**level
    )  # of the level's texels
    height, width = ground.terrain.level(level).shape[:2]
    left, top, right, bottom = bounds = viewport.visible(width, height)
    if right <= left or bottom <= top:
        return
    cells, rect = cells_of(ground, theme, level, bounds), viewport.rect(bounds)
    viewport = viewport._replace(
        left=rect.x, top=rect.y
    )  # so that it counts cells as the arrays do
    is_grid = not (level or ground.network or ground.overlay.shading == Shading.LINE)
    if is_grid and cells.waiting.size <= MOST_SHAPES:
        yield from _fills(cells, viewport)
    else:
        yield picture(_image(cells, viewport.scale, density), rect)
    if is_grid and viewport.scale >= DOTS_FROM and not ground.overlay.is_see_through:
        if cells.muddy.any():
            mud = "".join(outline(viewport.rect(run)) for run, on in _runs(cells.muddy) if on)
            yield element("path", d=mud, fill=STIPPLED)
        yield _lines(rect, viewport.scale, theme)
        if cells.waiting.any():
            yield _frontier(cells.waiting, viewport, ground.overlay.numbered, theme)


def _runs(values: np.ndarray) -> Iterator[tuple[Bounds, int]]:
    """Yield each stretch of equal values in a row."""
    for y, row in enumerate(values):
        starts = [0, *(np.flatnonzero(row[1:] != row[:-1]) + 1).tolist()]
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            yield (start, y, end, y + 1), int(row[start])


def _fills(cells: Cells, viewport: Viewport) -> Iterator[str]:
    """Yield a path for each colour. Stripes are shapes, as viewers blur a turned pattern."""
    areas: dict[int, list[str]] = defaultdict(list)
    for run, colour in _runs(cells.colours.view(">u4")[..., 0]):
        areas[colour].append(outline(viewport.rect(run)))
    yield element("g", "".join(_paths(areas)), shape_rendering="crispEdges")
    areas.clear()
    striped = (cells.stripes != cells.colours).any(axis=2)
    for run, colour in _runs(cells.stripes.view(">u4")[..., 0] * striped):
        if colour:
            areas[colour] += stripes(viewport.rect(run))
    yield from _paths(areas)


def _paths(areas: dict[int, list[str]]) -> Iterator[str]:
    for colour, outlines in areas.items():
        yield fill("".join(outlines), colour)


def _image(cells: Cells, scale: float, density: float) -> Image.Image:
    """Return the cells as a picture, enlarged here, because many viewers would blur it."""
    factor = max(round(scale * density), 1)
    colours, striped = (some.repeat(factor, 0).repeat(factor, 1) for some in cells[:2])
    y, x = np.ogrid[: len(colours), : colours.shape[1]]
    covered = in_stripe((x - y) * (scale / factor))
    return Image.fromarray(np.where(covered[..., None], striped, colours))


def _lines(rect: Rect, scale: float, theme: Theme) -> str:
    x, y, right, bottom = map(number, (rect.x, rect.y, rect.right, rect.bottom))
    columns, rows = (range(round(side / scale) + 1) for side in rect[2:])
    lines = [f"M{number(rect.x + n * scale)} {y}V{bottom}" for n in columns]
    lines += [f"M{x} {number(rect.y + n * scale)}H{right}" for n in rows]
    stroke = paint("stroke", (*theme["grid_line"][:3], 0.55))
    return element("path", d="".join(lines), fill="none", stroke_width=min(scale / 16, 1), **stroke)


def _frontier(waiting: np.ndarray, viewport: Viewport, numbered: bool, theme: Theme) -> str:
    """Return a dot in each cell, or a ring round its numbers."""
    cells = [viewport.placed(Rect(x, y, 1, 1)) for y, x in np.argwhere(waiting).tolist()]
    insets = (0.03, 0.08) if numbered else (0.28,)
    marks = "".join(
        outline(cell.inset(inset * viewport.scale)) for cell in cells for inset in insets
    )
    return element("path", d=marks, fill_rule="evenodd", **paint("fill", theme["frontier"]))
