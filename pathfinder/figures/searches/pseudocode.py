"""An algorithm's pseudocode, as its weight and a course's convention change it."""

from typing import Any

from ...searching.algorithms import ALGORITHM_ROWS
from . import conventions

LOOP, TAKE, STOP, EACH, UPDATE, REOPEN = range(6)  # what a line does
_TIES = {"shallower": "least g", "fifo": "oldest", "lifo": "newest", "name": "by name"}


def pseudocode(algorithm: str, options: dict[str, Any]) -> dict[int, str]:
    """Return the lines in order, by what they do. `options` are those that the algorithm uses."""
    row, convention = ALGORITHM_ROWS[algorithm], conventions.in_effect(options)
    lines = dict(enumerate(row.pseudocode))
    if (weight := options.get("weight", 1)) != 1:
        lines[TAKE] = lines[TAKE].replace("+ h", f"+ {weight:g}·h")
    if (bound := row.bounded_by) and (size := options.get(bound)) is not None:
        lines = {
            role: line.replace("≤ limit", f"≤ {size}").replace("few", f"{size}")
            for role, line in lines.items()
        }
    if options.get("visit") == "none" and not row.corrects:
        lines[STOP] = "  (there is no goal to stop at)"
    if moves := options.get("within"):
        lines[STOP] = lines[STOP].replace("it is the goal", f"within {moves} of the goal")
    if ties := _TIES.get(convention.ties):
        lines[TAKE] = f"{lines[TAKE].replace('the cell with ', '')}; ties: {ties}"
    if order := convention.neighbours:
        each = "for each off its path" if row.deepens else "for each neighbour"
        lines[EACH] = f"  {each}, {'by name' if order == 'name' else order}:"
    if convention.reopen:
        lines[REOPEN] = "      and reopen it, if expanded"
    if convention.goal_test == "expand":
        return lines
    # A goal that lies beyond the bound of a deepening search is not yet found.
    lines[STOP] = " " * (4 if row.deepens else 2) + lines[STOP]
    last = (UPDATE, STOP) if row.deepens else (STOP, UPDATE, REOPEN)
    return {role: lines[role] for role in (LOOP, TAKE, EACH, *last) if role in lines}
