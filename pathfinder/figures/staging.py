"""Makes a scene what a shot's keys ask for, and refuses what cannot be shown."""

from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ..errors import InputError
from ..formats import table
from ..formats.draft import with_blocked_listed
from ..formats.overrides import Overrides
from ..formats.scene_schema import as_state
from ..formats.search_schema import SearchKeys
from ..grid import Grid, assembled
from ..query import problem_options
from ..scene import Scene
from .boards.kinds import board_for, board_of
from .keys import WALKS, Edit, Look, SceneKeys
from .lesson_pages import Page, alone, numbered_page
from .searches.algorithms import USUAL, is_any_angle, is_own
from .searches.options import check_suited

_SIDES = range(64, 8193)
AnyLook = TypeVar("AnyLook", bound=Look)


def loaded(source: str | Path, keys: SceneKeys) -> Scene:
    settings = {name: getattr(keys, name) for name in table.READING}
    draft = table.open_draft(source, settings, keys.start, keys.goal)
    if draft.grid is None:
        is_number = draft._puzzle.kind != "sliding"  # whose tiles may be written as 012345678
        start, goals = (as_state(end, is_number) for end in (keys.start, keys.goal))
    else:
        board = board_of(draft.grid)
        start = None if keys.start is None else board.read_node(keys.start, "start")
        goals = None if keys.goal is None else board.read_nodes(keys.goal, "goal")
    draft.options |= problem_options(_options(keys))  # so that any chosen endpoints suit them
    return searched_as(table.finish(draft, source, start, goals, None), keys)


def _options(keys: SceneKeys) -> dict[str, Any]:
    return {
        name: getattr(keys, name) for name in keys.model_fields_set & {*SearchKeys.model_fields}
    }


def searched_as(scene: Scene, keys: SceneKeys) -> Scene:
    options = Overrides(preset=keys.preset).apply(scene.options) if keys.preset else scene.options
    compare = tuple(entry.given() for entry in keys.compare) or scene.compare
    options = with_blocked_listed(scene.grid, options | _options(keys))
    return replace(scene, options=options, compare=compare)


def page_of(scene: Scene, look: Look) -> Page:
    """Return the page of a lesson that is shown, or an empty one for any other scene."""
    return numbered_page(scene, look.lesson_page or 1) if look.lesson_page or scene.stops else {}


def page_alone(scene: Scene, look: Look) -> Scene:
    return alone(scene, page) if (page := page_of(scene, look)) else scene


def as_page_asks(look: AnyLook, page: Page) -> AnyLook:
    """Fill in what a look leaves unset. The first page, unless it is named, sets only the view."""
    shown, given = page.get("show", ()), look.model_fields_set
    asked: dict[str, Any] = {"view": next((one for one in shown if one in WALKS), None)}
    if "squad" in shown:
        asked["cooperation"] = "collisions" not in shown
        if "cooperation" in given and look.cooperation != asked["cooperation"]:
            asked["caption"] = ""  # it would be untrue
    if look.lesson_page:
        overlay = next((name for name in shown if name in ("truth", "difference")), "none")
        asked |= {"tree": "tree" in shown, "overlay": overlay}
        asked |= {"step": str(page["step"])} if "step" in page else {}
    return look.model_copy(update={key: asked[key] for key in asked.keys() - given})


def with_edit(scene: Scene, edit: Edit) -> Scene:
    for what, corners in (("a rectangle", edit.rectangle), ("a selection", edit.select)):
        if corners and len(corners) != 2:
            raise InputError(f"{what} is two opposite corners; write [[x, y], [x, y]]")
    grid, board = scene.grid, board_for(scene)
    if edit.send is not None:
        board.read_node(edit.send, "send")
    if edit.cells or edit.rectangle:
        if not board.has_cells:
            raise InputError("this scene has no cells to edit; give a new start or goal")
        board.read_nodes([*(edit.cells or ()), *(edit.rectangle or ())], "the cell")
        costs = grid.costs.astype(grid.costs.dtype if edit.cost in range(256) else float)
        for x, y in edit.cells or ():
            costs[y, x] = edit.cost
        if edit.rectangle:
            (left, top), (right, bottom) = np.sort(edit.rectangle, axis=0)
            costs[top : bottom + 1, left : right + 1] = edit.cost
        grid = assembled(costs, grid.hex, grid.links, grid.fences)
    start = scene.start if edit.start is None else board.read_node(edit.start, "start")
    goal = scene.goal if edit.goal is None else board.read_nodes(edit.goal, "goal")
    return replace(scene, grid=grid, start=start, goal=goal)


def has_mud(scene: Scene) -> bool:
    """Return whether it has mud, so that a question needs its costs to be printed."""
    grid = scene.grid
    return isinstance(grid, Grid) and bool(((grid.costs != 0) & (grid.costs != 1)).any())


def check_look(scene: Scene, look: Look, view: str) -> None:
    if look.picture_size and not all(side in _SIDES for side in look.picture_size):
        raise InputError(f"the picture is {look.picture_size}; give sides from 64 to 8,192")
    board, algorithm = board_for(scene), scene.options.get("algorithm", USUAL)
    for what, node in (("hover", look.hover), ("centre", look.camera and look.camera.centre)):
        if node is not None:
            board.read_node(node, what)
    if look.path != "cells" and not board.has_cells:
        raise InputError(f"path: {look.path} is for grids, and this is not one; leave it out")
    if look.path == "smooth" and not board.has_squares:
        raise InputError("path: smooth is for squares, and these are hexes; use waypoints")
    if look.path == "smooth" and is_any_angle(algorithm):
        raise InputError("path: smooth is for steps, and this path has none; use waypoints")
    check_suited(scene, scene.options)
    if look.blank and view in ("crowd", *WALKS):
        raise InputError(f"the {view} view cannot be a blank question; use the search view")
    is_pair = len(scene.compare) == 2 or is_own(algorithm)
    if look.overlay == "difference" and not (view == "compare" and is_pair):
        raise InputError("the difference overlay needs the compare view, with two searches")
