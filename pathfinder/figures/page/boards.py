"""A slide's world as a page's data. What does not change with the step is painted here."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ..boards import graph_figure, query_marks
from ..boards.board import Board, Pane
from ..boards.graph import GraphBoard
from ..boards.graph_figure import Figure
from ..boards.grid import GridBoard
from ..geometry import Node, Rect, Viewport
from ..slides import Slide
from ..timed_marks import Marks, marks
from .columns import reals
from .shapes import blank_painter, shapes, text_shape

_ROOMS = (250, 220), (340, 420), (520, 400), (760, 460), (1200, 760)  # points that a pane may have
_CLOSE = 52  # points from one node to the next, at which there is room for every number
_FEW_FENCES = 2000  # that can be sent at several scales
_SHADES = 256


def numbers_of(board: Board, nodes: Any) -> np.ndarray:
    """Return the numbers that the player knows some cells or a graph's nodes by."""
    if isinstance(board, GraphBoard):
        return np.array([board.chart.numbers[node] for node in nodes], int)
    assert isinstance(board, GridBoard)
    return np.reshape(nodes, (-1, 2)).astype(int) @ (1, board.terrain.level(0).shape[1])


def number_of(board: Board, node: Node | None) -> int:
    return -1 if node is None else int(numbers_of(board, [node])[0])


def world(slide: Slide) -> dict[str, Any]:
    board, scene = slide.board, slide.scene
    data: dict[str, Any] = {"noun": board.noun, "lastTie": board.last_tie, "summary": board.summary}
    if board.has_states:
        return data | {"kind": "states"}
    data |= {"count": board.count, "extent": board.extent, "start": number_of(board, scene.start)}
    data |= {"goals": numbers_of(board, scene.goals)}
    if isinstance(board, GraphBoard):
        chart, names = board.chart, list(map(board.name, board.chart.names))
        edges = {"tails": chart.tails, "heads": chart.heads, "fast": chart.is_fast}
        return data | {"kind": "graph", "names": names} | _places(chart.positions) | edges
    assert isinstance(board, GridBoard)
    grid = scene.grid
    data |= {"kind": "grid", "width": grid.width, "height": grid.height, "costs": reals(grid.costs)}
    links = [(*numbers_of(board, (a, b)).tolist(), cost) for a, b, cost in grid.links]
    data |= {"links": sorted(links), "shades": shades(board, grid.costs)}
    if grid.hex:
        cells = np.indices(grid.costs.shape)[::-1].transpose(1, 2, 0)
        data |= _places(board.positions(cells)) | {"corners": board.tiling.corners.tolist()}
    return data


def _places(positions: np.ndarray) -> dict[str, Any]:
    return dict(zip("xy", map(reals, positions.round(4).T), strict=True))


def shades(board: GridBoard, costs: np.ndarray) -> list[tuple[float, int]]:
    """Return rising costs, and how muddy a cell looks from each of them on."""
    levels = np.unique(costs[costs > 0])
    levels = levels[:: len(levels) // _SHADES + 1]
    return list(zip(levels.tolist(), board.cost_shades.shade(levels)[:, 1].tolist(), strict=True))


def pane_at(slide: Slide, scale: float) -> Pane:
    """Return a pane that has the whole board in it, with its origin at 0."""
    whole = Rect(*(scale * part for part in slide.board.extent)).inset(-200)
    return slide.pane(blank_painter(whole), Viewport(whole, scale, 0, 0))


def sheets(slide: Slide) -> list[dict[str, Any]]:
    """Labels do not grow as fast as the board, so they are laid out for several sizes of screen."""
    board = slide.board
    scales = {board.fit(*room, slide.switches) for room in _ROOMS}
    if isinstance(board, GridBoard) and len(board.fences) > _FEW_FENCES:
        scales = {_CLOSE / 2}
    elif max(scales) < _CLOSE and (board.has_cells or board.count <= graph_figure.MOST_NODES):
        scales |= {_CLOSE, *([_CLOSE / 2] if max(scales) < _CLOSE / 3 else [])}
    return [_sheet(slide, scale) for scale in sorted(scales)]


def _sheet(slide: Slide, scale: float) -> dict[str, Any]:
    board, under, over = slide.board, pane_at(slide, scale), pane_at(slide, scale)
    bounds = [part / scale for part in board.content(over.viewport, slide.switches)]
    sheet: dict[str, Any] = {"scale": scale, "bounds": bounds}
    if isinstance(board, GridBoard):
        board.paint_borders(under)
        board.paint_fixtures(over)
        query_marks.paint_robot(over, board.positions(slide.scene.start)[0], "start")
    elif isinstance(board, GraphBoard):
        board.paint_range(under)
        if figure := board.figure(over.viewport, slide.switches):
            sheet["figure"] = _figure(slide, board, figure, over)
            board.paint_endpoints(over, None)
        board.paint_fixtures(over)
    layers = {"under": under, "over": over}
    return sheet | {name: list(shapes(pane.painter.frame().items)) for name, pane in layers.items()}


def _figure(slide: Slide, board: GraphBoard, figure: Figure, over: Pane) -> dict[str, Any]:
    """Paint a graph's lettering, and return where the player is to put what changes."""
    count, is_searched = slide.board.count, bool(slide.runs)
    showing = slide.truth.over(slide.unsearched) if slide.truth else slide.unsearched
    fixed = figure.numbers(over, showing, [])
    labels = figure.labels(over, [("0", "")] * count if is_searched else fixed)
    slots = [next((text_shape(one) for one in lines if not one.role), None) for lines in labels]
    labels = [[line for line in lines if line.role] for lines in labels]
    figure.paint_casings(casings := pane_at(slide, over.viewport.scale), labels)
    figure.paint_lettering(over, labels)
    ends = figure.ends + board.drawing(over.viewport).sheet.corner(over.viewport) * 2
    return {
        "radius": figure.sizes.radius,
        "line": figure.sizes.line,
        "isNumbered": figure.is_numbered,
        "isPale": board.chart.has_short_names,
        "ends": list(map(reals, ends.round(1).T)),
        "casings": list(shapes(casings.painter.frame().items)),
        "slots": slots,
        "unnamed": []
        if board.chart.has_short_names
        else [n for n in range(count) if not labels[n]],
        "truths": fixed if slide.truth else None,
    }


def tints(slide: Slide) -> Iterator[Marks]:
    if isinstance(board := slide.board, GridBoard):
        for tint, role in board.tints(slide.scene, slide.options, slide.area):
            opacities = tint.level(0)
            for opacity in np.unique(opacities[opacities > 0]).tolist():
                yield marks("cell", role, opacity / 255, np.argwhere(opacities == opacity)[:, ::-1])


def truth(slide: Slide) -> dict[str, Any] | None:
    if not (found := slide.truth):
        return None
    ratios = np.rint(100 * found.ratios.level(0)).astype(int)
    data = {"percents": ratios, "h": reals(found.h), "distance": reals(found.distance)}
    if isinstance(board := slide.board, GraphBoard):
        every = np.arange(len(board.chart.costs))
        data["faults"] = every[np.logical_or(*board.chart.inconsistent(found.h[0], every))]
    return data
