"""What the colours of a picture mean."""

from collections.abc import Sequence

from .boards import climbs, query_marks
from .boards.board import Pane
from .draw import glyphs
from .draw.glyphs import SMALL
from .draw.painter import Painter
from .geometry import Rect, Space
from .searches.algorithms import ranking
from .searches.runs import Run

Legend = dict[str, str]  # labels, and the roles of their colours. A label with no role is a remark.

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
    "a patrol's stop": "A patrol walks from each of these to the next, unless it sees you.",
    "solid earth": "The search has not dug here.",
    "the stack": "The way back from the room that the search is in, to the start.",
    "the one route": "The only way from the start to the goal.",
    "BFS has been here": "The cells that the search for the present wire has reached.",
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
LINES = "path", "unit", "jump", "back_edge", "forward_edge", "cross_edge"


def hint(label: str, role: str) -> str:
    pins = "Its two pins, and the wire that joins them." if label.startswith("Wire ") else ""
    return _BY_LABEL.get(label) or pins or _BY_ROLE.get(role, "")


def _expanded(is_shaded: bool) -> Legend:
    shades = {"expanded early": "first", "expanded late": "last"}
    return shades if is_shaded else {"expanded": "last"}


def numbers_key(run: Run) -> str:
    if run.result.forest and not (run.board.has_cells or run.board.has_states):
        return "found / done; thick edges are the trees"
    return run.board.numbers_key(ranking(run.algorithm))


def of_truth(pane: Pane) -> Legend:
    ends = {"h knows nothing": "vague", "h is exact": "exact"}
    return ends | pane.board.truth_legend | query_marks.legend(pane)


def of_search(pane: Pane, run: Run | None, is_shaded: bool) -> Legend:
    """The entries that matter most come first, since a narrow row leaves out the last."""
    board, added = pane.board, query_marks.legend(pane)
    ends = {"start": "start"} | ({"goal": "goal"} if pane.goals else {})
    if pane.switches.blank:
        return ends | added | board.legend(pane.switches)
    if run:
        added = (climbs.LEGEND if run.climbs else {}) | added
        added = ({"jump": "jump"} if run.jumps else {}) | added
        added = {f"{kind} edge": f"{kind}_edge" for kind in run.other_edges} | added
    if run and board.is_numbered(pane.viewport, pane.switches):
        first = {numbers_key(run): "", "frontier": "frontier"}
        return first | added | _expanded(is_shaded) | pane.searched_legend
    marks = {"frontier": "frontier", "path": "path"}
    return _expanded(is_shaded) | marks | added | pane.searched_legend | ends


def of_comparison(runs: Sequence[Run | None], is_shaded: bool) -> Legend:
    entries = _expanded(is_shaded) | {"frontier": "frontier", "path": "path"}
    return entries | (climbs.LEGEND if any(run and run.climbs for run in runs) else {})


def of_difference(first: str, second: str) -> Legend:
    return {
        f"only {first}": "only_first",
        f"only {second} (striped)": "only_second",
        "both": "both",
        "first path": "path",
        "second path": "unit",
    }


def paint(painter: Painter, rect: Rect, legend: Legend) -> dict[str, Rect]:
    """Paint as many entries as fit in a row, and return where each is."""
    row, places = Space(rect), {}
    for label, role in legend.items():
        if (width := glyphs.width(label, SMALL)) + 18 > row.rest.width:
            break
        places[label] = row.rest._replace(width=width + (18 if role else 0))
        size = (12, 4) if role in LINES else (7, 7) if role == "frontier" else (12, 12)
        if role:
            swatch = row.left(12, 6).middle(*size)
            painter.box(swatch.inset(-1), "faint", 3)
            painter.box(swatch, role, 2)
        painter.text(label, row.left(width, 16), "muted", SMALL)
    return places
