"""A shot's edits of its scene, and its orders to a squad."""

from dataclasses import replace

import numpy as np

import pathfinder as pf
from pathfinder.grid import assembled

from ..boards.kinds import board_for
from ..session import Session
from .shots import Edit


def with_edit(scene: pf.Scene, edit: Edit) -> pf.Scene:
    for what, corners in (("a rectangle", edit.rectangle), ("a selection", edit.select)):
        if corners and len(corners) != 2:
            raise pf.InputError(f"{what} is two opposite corners; write [[x, y], [x, y]]")
    grid, board = scene.grid, board_for(scene)
    if edit.send is not None:
        board.read_node(edit.send, "send")
    if edit.cells or edit.rectangle:
        if not board.has_cells:
            raise pf.InputError("this scene has no cells to edit; give a new start or goal")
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


def apply_edit(session: Session, edit: Edit) -> None:
    scene = with_edit(session.document.scene, edit)
    session.document.edit(grid=scene.grid, start=scene.start, goal=scene.goal)
    give_orders(session, edit)
    session.lesson.claim_caption()


def give_orders(session: Session, edit: Edit) -> None:
    squad = session.squad
    if edit.select or edit.send is not None:
        session.sync()
        squad.select_between(*edit.select) if edit.select else squad.select_all()
    if edit.send is not None:
        squad.send(session.document.board.read_node(edit.send, "send"))
