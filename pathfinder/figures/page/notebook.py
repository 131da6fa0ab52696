"""A figure as the output of a notebook's cell.

The page is the text of a frame, so it needs no kernel and no file, and shares nothing with others.
"""

import base64
import html

from ...scene import Scene
from ..keys import Look
from ..searches.runs import Run
from ..slides import Slide
from ..stills import Still
from .document import TooLarge, check_world, page_for

_MOST_BYTES = 2_000_000  # which the notebook has to save, for each cell
_ADVICE = "A smaller world, or a figure with a lower <code>limit</code>, would play."
_UNTRUSTED = "Trust this notebook, or run this cell again, to see the search."


def cell(scene: Scene, look: Look, run: Run | None) -> str:
    try:
        page = page_for(scene, look, run, most=_MOST_BYTES)
    except TooLarge as error:
        return _still(Slide(scene, look, run), error.why, is_searched=run is not None)
    # The player sets the height to suit itself. An untrusted notebook shows only the inner text.
    return (
        f'<div><iframe title="A search" data-fits-content srcdoc="{html.escape(page.html)}" '
        f'style="width:100%;height:640px;border:0;border-radius:8px">{_UNTRUSTED}</iframe></div>'
    )


def _still(slide: Slide, why: str, is_searched: bool) -> str:
    remark = f"This is a still, because {why} in a notebook."
    try:
        check_world(slide, 5 * _MOST_BYTES)
    except TooLarge:
        if not (is_searched or slide.walk):  # showing a scene should not take a minute
            slide, remark = slide.looking(blank=True), f"{remark} It has not been searched."
    picture = base64.b64encode(Still(slide, (800, 600)).drawing.written_as(".svg")).decode()
    image = f'<img alt="A search" style="max-width:100%" src="data:image/svg+xml;base64,{picture}">'
    return f"<div>{image}<p>{html.escape(remark)} {_ADVICE}</p></div>"
