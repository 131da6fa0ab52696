"""Whole frames of the real views: update, layout and drawing, until the picture is finished."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from statistics import median
from typing import TYPE_CHECKING, Any

import numpy as np
from PIL import Image

import pathfinder as pf
from game.launch import open_window
from game.session import Session
from pathfinder.figures.draw.backdrop import LARGEST
from pathfinder.formats.art import Picture

from .measuring import in_new_process, peak_mebibytes, report, seconds

if TYPE_CHECKING:
    from game.window import AppWindow

_ROUNDS, _FRAMES = 11, 15
_LANDSCAPES = {"41²": ("terrain", 41), "41² hexes": ("hexes", 41), "2,048²": ("terrain", 2048)}


def _streets(side: int) -> pf.Scene:
    """A graph of side² junctions, each a little out of line, with a fifth of the streets gone."""
    dice, nodes = np.random.default_rng(1), np.arange(side**2).reshape(side, side)
    places = np.column_stack(np.divmod(nodes.ravel(), side)) + dice.uniform(0, 0.7, (side**2, 2))
    pairs = np.vstack(
        [np.dstack([rows[:-1], rows[1:]]).reshape(-1, 2) for rows in (nodes, nodes.T)]
    )
    pairs = pairs[dice.random(len(pairs)) < 0.8]
    costs = np.hypot(*(places[pairs[:, 0]] - places[pairs[:, 1]]).T) * dice.uniform(
        1, 2, len(pairs)
    )
    graph = pf.Graph(np.column_stack([pairs, costs]), dict(enumerate(places.tolist())))
    distance = pf.distance_field(graph, int(pairs[0, 0])).distance
    farthest = max(distance, key=lambda node: distance[node] if distance[node] < math.inf else 0)
    return pf.Scene(graph, int(pairs[0, 0]), farthest)


def _passages(side: int) -> pf.Scene:
    """Caves with 300 links and 600 fences."""
    scene, dice = pf.generate("caves", side, side, seed=1), np.random.default_rng(1)
    for a, b in dice.permutation(np.argwhere(scene.grid.costs.T))[:600].reshape(-1, 2, 2):
        scene.grid.link(a, b, side, one_way=dice.random() < 0.3)
    for cell in dice.integers(3, side - 3, (600, 2)):
        scene.grid.fence(cell, cell + dice.permutation((0, 1)), one_way=dice.random() < 0.3)
    return scene


def _with_art(side: int, is_isometric: bool) -> pf.Scene:
    """Terrain over a picture of random pixels, of the largest size that the app asks for."""
    scene, tile = pf.generate("terrain", side, side, seed=1), LARGEST / side
    size = LARGEST, LARGEST // (1 + is_isometric)
    image = Image.frombytes("RGBA", size, np.random.default_rng(1).bytes(4 * size[0] * size[1]))
    picture = Picture(image, (tile / 2, tile / 2), (tile, 0), (0, tile))
    if is_isometric:
        across, down = (tile / 2, tile / 4), (-tile / 2, tile / 4)
        picture = Picture(image, (LARGEST / 2, tile / 4), across, down, diamonds=True)
    return replace(scene, _art=lambda _: picture)


def _scene(kind: Any, side: int) -> pf.Scene:
    if kind in ("art", "isometric"):
        return _with_art(side, kind == "isometric")
    if kind == "romania":
        return pf.load(kind)
    if kind == "tiles":  # it meets about two states for each that it expands
        return replace(pf.load("fifteen-puzzle"), options={"algorithm": "bfs", "limit": side})
    if kind == "hexes":
        return pf.generate("terrain", side, side, seed=1, hex="odd-r")
    if kind in ("streets", "passages"):
        return _streets(side) if kind == "streets" else _passages(side)
    return pf.generate(kind, side, side, seed=1)


def _errands(scene: pf.Scene, count: int) -> Any:
    """Agents from random cells to random cells."""
    cells, dice = pf.reachable(scene.grid, scene.start, math.inf).cells, np.random.default_rng(1)
    return np.stack([dice.permutation(cells)[:count] for _ in range(2)], axis=1).tolist()


def _stage(landscape: bool, kind: Any, side: int, tab: str = "search") -> Session:
    session = Session(inline=True)
    session.show_scene(_scene(kind, side), None)
    session.appearance.prefers_landscape, session.appearance.is_detailed = landscape, True
    session.tab, session.crowd.count = tab, 2000
    session.race.add()  # the classic five and one more
    if tab == "squad":
        session.document.edit(agents=_errands(session.document.scene, 2000))
    session.sync()
    return session


def _frame(window: "AppWindow", before: Callable[[], object]) -> None:
    before()
    window.session.update(1 / 60)
    window.refresh()
    window.shown.on_draw()
    window.ctx.finish()


def _times(window: "AppWindow", session: Session, share: float) -> list[float]:
    """Seconds a frame while playing from a share of the way, while seeking, and at the end."""
    replay, dice = session.replay, np.random.default_rng(0)
    window.attach(session)
    window.refresh()
    window.ui.controls.move(window.shown.panes[0].centre)  # so that the hover readout is at work
    replay.seek(replay.total * share)
    play = partial(setattr, replay, "direction", 1)
    actions = play, lambda: replay.seek(dice.random() * replay.total), replay.skip_to_end
    frames = [partial(_frame, window, action) for action in actions]
    return [median(seconds(frame) for _ in range(_FRAMES)) for frame in frames]


def _peak_mib() -> float:
    window = open_window(Session(inline=True), visible=False)
    window.attach(session := _stage(True, "maze", 4095))
    for zoom in (1, 100):  # zoomed in, the textures are at full size
        session.camera.zoom = zoom
        _frame(window, session.replay.skip_to_end)
    return peak_mebibytes()


def run(only: str, landscape: bool) -> None:
    peak = None if only else in_new_process(_peak_mib)
    window = open_window(Session(inline=True), visible=False)
    looks = {
        f"Landscape against diagram, {label}": ((*scene, "search"),) * 2
        for label, scene in _LANDSCAPES.items()
        if landscape
    }
    pairs: dict[str, Any] = looks | {
        "Maze, 4,095² against 41²": (("maze", 41, "search"), ("maze", 4095, "search")),
        "Terrain, 2,048² against 41²": (("terrain", 41, "search"), ("terrain", 2048, "search")),
        "Walls, 2,048² against 41²": (("walls", 41, "search"), ("walls", 2048, "search")),
        "Hexes against squares, 2,048²": (("terrain", 2048, "search"), ("hexes", 2048, "search")),
        "Art against none, 64²": (("terrain", 64, "search"), ("art", 64, "search")),
        "Art against none, 2,048²": (("terrain", 2048, "search"), ("art", 2048, "search")),
        "Isometric art against none, 64²": (("terrain", 64, "search"), ("isometric", 64, "search")),
        "300 links and 600 fences against none, 256²": (
            ("caves", 256, "search"),
            ("passages", 256, "search"),
        ),
        "Romania against a 41² grid": (("walls", 41, "search"), ("romania", 0, "search")),
        "1,936 nodes against a 41² grid": (("walls", 41, "search"), ("streets", 44, "search")),
        "100,489 nodes against a 41² grid": (("walls", 41, "search"), ("streets", 317, "search")),
        "A tree of a million states against a thousand": (
            ("tiles", 500, "search"),
            ("tiles", 520_000, "search"),
        ),
        "Six panes against one, 256²": (("caves", 256, "search"), ("caves", 256, "compare")),
        "2,000 units against Search, 256²": (("caves", 256, "search"), ("caves", 256, "crowd")),
        "A squad of 2,000 against Search, 256²": (
            ("caves", 256, "search"),
            ("caves", 256, "squad"),
        ),
    }
    rows = []
    for label, (base, case) in pairs.items():
        if only.lower() not in label.lower():
            continue
        # They take turns, as the machine's speed drifts.
        sessions = _stage(landscape and label not in looks, *base), _stage(landscape, *case)
        times = np.array(
            [[_times(window, s, n / _ROUNDS) for s in sessions] for n in range(_ROUNDS)]
        )
        baseline = np.median(times[:, 0, 0])
        ratios = [f"{ratio:.2f}×" for ratio in np.median(times[:, 1] / times[:, 0, :1], axis=0)]
        rows.append(
            (
                label,
                f"{1e3 * baseline:.1f} ms",
                *([ratios[0], "", ""] if "crowd" in case else ratios),
            )
        )
    title = f"Median frames at 1280 × 800 with the inspector open, on {window.ctx.info.RENDERER}"
    report(title, ("", "Baseline playing", "Playing", "Seeking", "Finished"), rows)
    if peak:
        print(f"Peak memory to generate, solve and draw the 4,095² maze: {peak:,.0f} MiB")
