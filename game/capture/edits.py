"""A shot's edits of its scene, and its orders to a squad."""

from pathfinder.figures.keys import Edit
from pathfinder.figures.staging import with_edit

from ..session import Session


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
