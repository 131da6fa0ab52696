"""A ground of cells of any shape, perhaps over art: polygons if they are few, or else a picture."""

import zlib
from collections.abc import Iterator

import numpy as np
from PIL import Image

from ..draw.display_list import Ground, Shading
from ..draw.theme import Theme
from ..geometry import Rect
from . import art
from .cell_colours import DOTS_FROM, cells_of
from .markup import element, number, paint, picture
from .textures import MOST_SHAPES, STIPPLED, fill, in_stripe, stripes


def markup(ground: Ground, theme: Theme, density: float) -> Iterator[str]:
    viewport, tiling, shape = ground.viewport, ground.tiling, ground.terrain.level(0).shape
    left, top, right, bottom = bounds = tiling.visible(viewport, shape)
    rect = viewport.placed(viewport.slant.box(tiling.extent(bounds))).within(viewport.pane)
    if ground.art:
        yield from art.visible_part(ground.art, viewport, density)
    if right <= left or bottom <= top or not all(rect[2:]):
        return
    is_grid = not (ground.level(density) or ground.overlay.shading == Shading.LINE)
    is_few = is_grid and (right - left) * (bottom - top) <= MOST_SHAPES
    if not is_few:
        yield picture(_image(ground, theme, rect, density), rect)
        if not is_grid or viewport.scale < DOTS_FROM:
            return
    cells, visible = cells_of(ground, theme, 0, bounds), tiling.visible_cells(viewport, shape)
    centres = viewport.centres(tiling.positions(visible)).reshape(bottom - top, -1, 2)

    def outlines(chosen: np.ndarray, share: float = 1) -> str:
        return _outlines(
            centres[chosen], share * viewport.scale * viewport.slant.applied(tiling.corners)
        )

    if is_few:
        colours, striped = (some.view(">u4")[..., 0] for some in cells[:2])
        fills = (fill(outlines(colours == code), code) for code in np.unique(colours).tolist())
        yield element("g", "".join(fills), shape_rendering="crispEdges")
        for code in np.unique(striped[striped != colours]).tolist():
            inside = outlines((striped == code) & (striped != colours))
            name = f"cells_{zlib.crc32(inside.encode()):x}"
            yield element("clipPath", element("path", d=inside), id=name)
            yield element("g", fill("".join(stripes(rect)), code), clip_path=f"url(#{name})")
    walls = ground.terrain.level(0)[top:bottom, left:right, 0] > 0
    if ground.art and is_few and walls.any():
        yield element("path", d=outlines(walls), fill=art.HATCHED)
    if viewport.scale >= DOTS_FROM and not ground.overlay.is_see_through:
        if cells.muddy.any():
            yield element(
                "path", d=outlines(cells.muddy), fill=art.DOTTED if ground.art else STIPPLED
            )
        stroke = paint("stroke", (*theme["grid_line"][:3], 0.15 if ground.art else 0.55))
        width, every = min(viewport.scale / 16, 1), np.ones_like(cells.muddy)
        yield element("path", d=outlines(every), fill="none", stroke_width=width, **stroke)
        if ground.art:
            if (overlaid := (cells.colours[..., 3] > 127) & ~walls).any():
                stroke = paint("stroke", (*theme["chalk"][:3], 0.45))
                yield element(
                    "path", d=outlines(overlaid), fill="none", stroke_width=width, **stroke
                )
            yield from art.rims(ground, visible[walls.ravel()], theme)
        if cells.waiting.any():  # a dot in each, or a ring round its numbers
            shares = (0.94, 0.84) if ground.overlay.numbered else (0.44,)
            marks = "".join(outlines(cells.waiting, share) for share in shares)
            yield element("path", d=marks, fill_rule="evenodd", **paint("fill", theme["frontier"]))


def _outlines(centres: np.ndarray, corners: np.ndarray) -> str:
    """Return path data with one polygon round each centre."""
    sides = " ".join(map(number, np.diff(corners.round(2), axis=0).ravel().tolist()))
    starts = (centres + corners[0]).tolist()
    return "".join(f"M{number(x)} {number(y)}l{sides}z" for x, y in starts)


def _image(ground: Ground, theme: Theme, rect: Rect, density: float) -> Image.Image:
    level, size = ground.level(density), ground.terrain.level(0).shape[1::-1]
    counts = (max(round(side * density), 1) for side in rect[2:])
    x, y = np.meshgrid(*(
        start + (np.arange(count) + 0.5) * side / count
        for start, side, count in zip(rect[:2], rect[2:], counts, strict=True)
    ))  # fmt: skip
    under = ground.tiling.cells_drawn_at(np.dstack(ground.viewport.position((x, y))))  # type: ignore[arg-type]
    texels = under.clip(0, np.subtract(size, 1)) >> level
    corner = texels.min(axis=(0, 1))
    cells = cells_of(ground, theme, level, (*corner, *texels.max(axis=(0, 1)) + 1))
    columns, rows = np.moveaxis(texels - corner, -1, 0)
    pixels = np.where(
        in_stripe(x - y)[..., None], cells.stripes[rows, columns], cells.colours[rows, columns]
    )
    is_outside = ((under < 0) | (under >= size)).any(axis=2)
    pixels[is_outside] = 0
    if not ground.art:
        return Image.fromarray(pixels)
    solid = ground.terrain.level(level)[texels[..., 1], texels[..., 0], 0] * ~is_outside
    return art.hatched(Image.fromarray(pixels), x + y, solid, theme)
