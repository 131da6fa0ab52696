"""What is printed under an exported figure, so that it can be read without the app."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ..formats.step_rules import rules_of
from ..wording import printable
from .boards.board import Ranking
from .geometry import Viewport
from .printing import Drawing
from .searches import algorithms
from .slides import Slide
from .stills import Still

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


def added_to(still: Still, slide: Slide, has_footnote: bool) -> Drawing:
    """Return a still's drawing with any caption under it, and a footnote if it is to have one."""
    words = " ".join(_notes(still, slide, has_footnote))
    return still.drawing.with_footnote(words) if words else still.drawing


def sheet(heading: str, still: Still, slide: Slide) -> dict[str, Any]:
    """Return a page of an exam."""
    figure = still.drawing.for_typesetting()
    return {"heading": heading, "figure": figure, "notes": list(_notes(still, slide, True))}


def _notes(still: Still, slide: Slide, has_footnote: bool) -> Iterator[str]:
    if slide.look.caption:
        yield printable(slide.look.caption)
    if has_footnote:
        yield _footnote(still, slide)


def _footnote(still: Still, slide: Slide) -> str:
    if slide.look.blank:
        return for_question(slide)
    if slide.walk:
        return slide.walk.sentences[slide.step]
    return _OF_STATES if slide.board.has_states else _for_answer(slide, still.viewports[0])


def for_question(slide: Slide, is_printed: bool = True) -> str:
    """Return the problem and its rules, and nothing of the answer."""
    each = [list(dict.fromkeys(_rules(slide, options))) for options in slide.searches]
    shared = [rule for rule in each[0] if all(rule in rules for rules in each)]
    own = [rule for rules in each for rule in rules if rule not in shared]
    return " ".join([*shared, *own, *_world(slide, is_printed)])


def _rules(slide: Slide, options: dict[str, Any]) -> list[str]:
    algorithm = options["algorithm"]
    name = algorithms.label(algorithm) if algorithms.is_own(algorithm) else algorithm
    first, *others = rules_of(name, replace(slide.scene, options=options))
    return [first.replace("The search", "One search") if slide.searches[1:] else first, *others]


def _for_answer(slide: Slide, viewport: Viewport) -> str:
    """Return how to read the colours, and those numbers that there was room for."""
    noun, is_single = slide.board.noun, slide.view == "search"
    if slide.truth:
        colours = f"The greener a {noun}, the nearer its h is to the true cost. Red marks a fault."
        return " ".join([*_world(slide), colours])
    if slide.is_overlaid:
        colours = f"A grey {noun} was expanded by both searches, and a coloured one by only one."
        return " ".join([*_world(slide), colours])
    ranking = algorithms.ranking(slide.runs[0].algorithm) if is_single else None
    sentences = [
        *_world(slide),
        f"Blue {noun}s have been expanded, and those with a thick rim wait in the frontier.",
        "The yellow line is the path." if slide.step == slide.steps else _ROUTE,
        *_numbers(slide, viewport, ranking),
    ]
    if is_single and slide.look.tree:
        sentences.append("In the tree, a small round number is the step that expanded that entry.")
    return " ".join(sentences)


def _world(slide: Slide, is_printed: bool = True) -> Iterator[str]:
    if (board := slide.board).has_states:
        return
    yield "The green circle is the start, and a red square is a goal."
    roles = board.legend(slide.switches).values()
    if not is_printed:  # a page has a legend, in the reader's own colours
        return
    if "wall" in roles and not slide.scene.grid.costs.all():
        yield "Black cells are walls."
    if "mud" in roles:
        yield "Dotted cells cost more."


def _numbers(slide: Slide, viewport: Viewport, ranking: Ranking | None) -> Iterator[str]:
    board, switches = slide.board, slide.switches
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
