"""What is printed under an exported figure, so that it can be read without the app."""

from collections.abc import Iterator
from dataclasses import replace

from pathfinder.formats.step_rules import rules_of

from ..boards.board import Ranking
from ..geometry import Viewport
from ..model import algorithms
from ..session import Session

_ON_GRAPHS = {
    "f": "Beside a node is g + h = f, or h alone if the search has not reached it.",
    "h": "Beside a node are its h and, once the search has reached it, its g.",
    "g": "Beside each node that the search has reached is its g.",
    None: "Beside a node are the numbers that each search goes by; a sum is g + h = f.",
}
_ROUTE = "The yellow line leads to the one that was expanded last."
_OF_STATES = (
    "Each entry of the tree is a state, with the numbers that the search goes by; a sum is "
    "g + h = f. One with a thick rim waits in the frontier, and a small round number is the step "
    "that expanded it. The yellow line leads to the one that was expanded last."
)
_RANKED = {"f": "f", "h": "h", "g": "g", None: "what the search goes by (g, h or f)"}


def for_question(session: Session) -> str:
    """Return the problem and its rules, and nothing of the answer."""
    options = algorithms.relevant(session.settings.options)
    algorithm, scene = options["algorithm"], replace(session.document.scene, options=options)
    name = algorithms.label(algorithm) if algorithms.is_own(algorithm) else algorithm
    return " ".join([*rules_of(name, scene), *_world(session)])


def for_answer(session: Session, viewport: Viewport) -> str:
    """Return how to read the colours, and those numbers that there was room for."""
    board, is_search = session.document.board, session.tabs.current is session.search
    noun, run = board.noun, session.solution.run
    if session.settings.board.has_states:
        return _OF_STATES
    if session.search.show_truth:
        colours = f"The greener a {noun}, the nearer its h is to the true cost. Red marks a fault."
        return " ".join([*_world(session), colours])
    if not is_search and session.race.overlay:
        colours = f"A grey {noun} was expanded by both searches, and a coloured one by only one."
        return " ".join([*_world(session), colours])
    sentences = [
        *_world(session),
        f"Blue {noun}s have been expanded, and those with a thick rim wait in the frontier.",
        "The yellow line is the path." if session.replay.at_end else _ROUTE,
        *_numbers(
            session, viewport, algorithms.ranking(run.algorithm) if is_search and run else None
        ),
    ]
    if is_search and session.search.show_tree:
        sentences.append("In the tree, a small round number is the step that expanded that entry.")
    return " ".join(sentences)


def _world(session: Session) -> Iterator[str]:
    if (board := session.settings.board).has_states:
        return
    yield "The green circle is the start, and a red square is a goal."
    roles = board.legend(session.appearance.switches).values()
    if "wall" in roles and not session.document.grid.costs.all():
        yield "Black cells are walls."
    if "mud" in roles:
        yield "Dotted cells cost more."


def _numbers(session: Session, viewport: Viewport, ranking: Ranking | None) -> Iterator[str]:
    board, switches = session.document.board, session.appearance.switches
    is_numbered = board.is_numbered(viewport, switches)
    if board.has_cells and viewport.scale >= switches.ranked_from:
        yield f"The bold number at the top of a cell is {_RANKED[ranking]}."
        if is_numbered and ranking != "g":
            yield "At the bottom, g is on the left and h is on the right."
        if board.costs_on(switches):
            yield "The cell's own cost is at the upper right."
        yield "An arrow points to the parent."
    elif is_numbered:
        yield _ON_GRAPHS[ranking]
        yield "A thick edge joins a node to its parent."
    else:
        return
    guess = ", and h is the guess at the rest" if ranking != "g" else ""
    yield f"g is the cost from the start{guess}."
