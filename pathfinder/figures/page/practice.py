"""A course's page of drills. They are made beforehand, since the player cannot make any."""

import html
from functools import cache
from itertools import islice
from string import Template
from typing import Any

from ...classroom.drills import practice
from ...classroom.drills.drill import Drill
from ...classroom.drills.kinds import KINDS, drills
from ..drills import badge_place, described, printed
from ..geometry import Rect
from .columns import packed
from .document import filled, player_file, script
from .words import WORDS

_EACH_KIND = 40


def _data(drill: Drill, theme: str) -> dict[str, Any]:
    drawing, pane = printed(drill, theme)
    crop, board = drawing.crop, pane.board
    nodes = (
        [(x, y) for y in range(pane.scene.grid.height) for x in range(pane.scene.grid.width)]
        if board.has_cells
        else sorted(pane.scene.grid.nodes)
    )
    side = board.token_size(pane) * (1 if board.has_cells else 2.4)

    def shares(rect: Rect) -> list[float]:
        parts = rect.x - crop.x, rect.y - crop.y, rect.width, rect.height
        return [round(100 * part / crop[2 + at % 2], 1) for at, part in enumerate(parts)]

    centres = pane.viewport.centres(board.positions(nodes))
    return {
        **{name: getattr(drill, name) for name in ("kind", "task", "rules", "key")},
        "needs": [drill.algorithm, *KINDS[drill.kind].needs],
        "picture": drawing.written_as(".svg").decode(),
        "described": described(drill),
        "spots": {
            str(node): [shares(Rect.centred(centre, side, side)), shares(badge_place(pane, node))]
            for node, centre in zip(nodes, centres, strict=True)
        },
        "asks": [
            ask._asdict()
            | {"right": str(ask.right), "about": str(ask.about)}
            | {"objections": {str(guess): why for guess, why in ask.objections.items()}}
            for ask in drill.asks
        ],
    }


@cache
def page(contents: str, theme: str | None) -> str:
    pool = []
    for name, kind in KINDS.items():
        sorts = [(algorithm, world) for algorithm in kind.algorithms for world in kind.worlds]
        for sort in sorts:
            some = islice(drills(name, *sort, "page"), _EACH_KIND // len(sorts))
            pool += [_data(drill, theme or "light") for drill in some]
    payload = {
        "drills": pool,
        "titles": {name: kind.title for name, kind in KINDS.items()},
        "syllabus": practice.SYLLABUS,
        "weights": [practice.UNTRIED, practice.LEAST_WEIGHT, practice.MEMORY],
        "words": WORDS,
    }
    body = Template(player_file("practice.html")).substitute(
        {name: html.escape(words) for name, words in WORDS.items()},
        index=contents, data=packed(payload), script=script("payload", "progress", "practice"),
    )  # fmt: skip
    return filled(body, WORDS["practice"], theme)
