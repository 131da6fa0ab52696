"""The row under the board that says what its colours mean."""

from ..draw.glyphs import SMALL
from ..geometry import Rect, Space
from ..ui.widgets import Ui

# The hints. A colour has one meaning, except under the few labels that borrow it.
_BY_LABEL = {
    "a curve is a shortcut": "It stands for a cheapest route that was worked out beforehand.",
    "up from the start": "The roads that the search from the start has climbed.",
    "up from the goal": "The roads that the search from the goal has climbed.",
    "expanded": "The search has taken these from the frontier, and looked at their neighbours.",
    "first path": "The path that the first search found.",
    "second path": "The path that the second search found.",
    "plan": "The way that the scout now means to go.",
    "trail": "The way that the scout has come.",
    "best path": "A cheapest path, for someone who knows the whole map.",
    "expanded by D* Lite": "The cells that the scout's latest search had to look at.",
    "idle": "A unit that has nowhere to go.",
    "moving": "A unit on the way to its goal.",
    "waiting": "A unit that stands still to let another pass.",
    "arrived": "A unit that has reached its goal.",
    "collision": "Two units are on one cell, or have swapped cells.",
    "cannot arrive": "A unit for which no plan was found. The panel says why.",
}
_WALL = "Nothing can enter a wall."
_BY_ROLE = {
    "": "How to read the numbers on the board. Point at one to see it in full.",
    "first": "These were expanded first: taken from the frontier, and their neighbours looked at.",
    "last": "These were expanded later. The shade shows the order.",
    "frontier": "Found, and waiting to be expanded. Some textbooks call this the open list.",
    "path": "The path that was found. During a replay, the way to what has just been expanded.",
    "start": "Where the search begins.",
    "goal": "Where the search has to get to.",
    "wall": _WALL,
    "shadow": _WALL,
    "mud": "Ground that costs more to enter. Point at a cell to see its cost.",
    "marsh": "Ground that costs even more than mud. The deeper the water, the more it costs.",
    "expanded_mud": "Mud that the search has expanded.",
    "back_edge": "It leads back to an ancestor, and so closes a cycle.",
    "forward_edge": "It leads down to a descendant that the search reached by another way.",
    "cross_edge": "It leads to another branch or tree, which was already finished.",
    "accent": "The search has taken these from the frontier. A round number says at which step.",
    "jump": "The search went from one end to the other without stopping at the cells between.",
    "link": "It joins two cells that are far apart, as stairs or a teleporter would.",
    "fence": "A thin wall between two cells. One with an arrow can be crossed that way.",
    "blocked": "A wall for this search alone, as if another unit stood there.",
    "range": "The unit can get here from the start for no more than its Range.",
    "clearance": "The unit's centre cannot be here, or its body would touch a wall.",
    "pale clearance": "The unit can pass here, but it costs more, so it keeps away if it can.",
    "vague": "h, the guess at the cost to the goal, is far below the truth, and helps little.",
    "exact": "h, the guess at the cost to the goal, equals the true cost.",
    "too_high": "h is too high here, so A* may return a path that is not the cheapest.",
    "only_first": "The first search expanded these, and the second did not.",
    "only_second": "The second search expanded these, and the first did not.",
    "both": "Both searches expanded these.",
    "near": "It costs little to reach the goal from here.",
    "far": "It costs much to reach the goal from here.",
    "fog": "Cells that the scout has not seen. It assumes that they are not walls.",
}
OF_TREE = {"frontier": "frontier", "expanded": "accent", "path": "path"}
# The roles that a legend shows as lines.
_LINES = "path", "unit", "jump", "back_edge", "forward_edge", "cross_edge"


def expanded(is_shaded: bool) -> dict[str, str]:
    shades = {"expanded early": "first", "expanded late": "last"}
    return shades if is_shaded else {"expanded": "last"}


def lay_out(ui: Ui, rect: Rect, roles: dict[str, str], readout: str = "") -> None:
    """Lay out what the colours mean, giving way to the readout of the node under the pointer."""
    row = Space(rect)
    ui.painter.text(readout, row.right(min(ui.width(readout, SMALL), rect.width), 8), font=SMALL)
    for label, role in roles.items():
        if ui.width(label, SMALL) + 18 > row.rest.width:
            return
        entry = row.rest._replace(width=ui.width(label, SMALL) + 18 * bool(role))
        ui.explain(f"Legend: {label}", entry, _BY_LABEL.get(label) or _BY_ROLE.get(role, ""))
        size = (12, 4) if role in _LINES else (7, 7) if role == "frontier" else (12, 12)
        if role:
            swatch = row.left(12, 6).middle(*size)
            ui.painter.box(swatch.inset(-1), "faint", 3)
            ui.painter.box(swatch, role, 2)
        ui.painter.text(label, row.left(ui.width(label, SMALL), 16), "muted", SMALL)
