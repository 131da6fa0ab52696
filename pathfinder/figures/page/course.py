"""A folder of lessons as a static site: a page for each, and an index."""

import base64
import html
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from ...errors import InputError, listed
from ...formats import catalog
from ...formats.files import blaming, check_writable, replacing
from ...formats.table import load
from ...scene import Scene
from ...wording import counted, printable
from ..boards.kinds import board_for
from ..draw.painter import Painter
from ..draw.theme import load_theme
from ..geometry import Rect
from ..keys import Look
from ..lesson_pages import pages_of
from ..printing import Drawing
from . import practice
from .document import GENERATOR, filled, page_for, script

INDEX, PRACTICE = "index.html", "practice.html"
_CARD = Rect(0, 0, 240, 140)


class Lessons(NamedTuple):
    title: str
    files: list[Path]


def _scenes_in(folder: Path) -> list[Path]:
    """Numbered files are a course, and any others beside them are the maps that those name."""
    return catalog.course_in(folder) or catalog.scenes_in(folder)


def lessons_in(source: Path | None, target: Path) -> Lessons:
    """Return those of a teacher's folder, or else the bundled ones."""
    if catalog.course_in(target) and not (source and _scenes_in(source)):
        raise InputError(
            f"{target} has lessons, and --course names the folder to write; to export those "
            f"lessons, run pathfinder export {target} --course site"
        )
    if source is None:
        return Lessons("Learn how search works", list(catalog.lessons().values()))
    if not (files := _scenes_in(source)):
        raise InputError(f"{source} is not a folder of lessons; give one that has .yaml scenes")
    return Lessons(source.resolve().name, files)


def left_out(lessons: Lessons) -> list[str]:
    """Return a remark on any scenes beside the lessons that none of them uses."""
    others = {
        file
        for folder in {one.parent for one in lessons.files}
        for file in catalog.scenes_in(folder)
    } - set(lessons.files)
    used = {file.resolve() for one in lessons.files if others for file in load(one).files}
    names = sorted(file.name for file in others if file.resolve() not in used)
    advice = "a lesson's name begins with a number and a dash, as in 2-mud.yaml"
    return [f"The course leaves out {listed(names, 'and')}; {advice}."] if names else []


def _names(files: list[Path]) -> list[str]:
    """Pages are named without their numbers, so that links outlive a change of order."""
    names = [catalog.unnumbered(file) or "lesson" for file in files]
    taken = [name.casefold() for name in (Path(INDEX).stem, Path(PRACTICE).stem, *names)]
    return [
        f"{name}.html" if taken.count(name.casefold()) == 1 else f"{name}-{number}.html"
        for number, name in enumerate(names, 1)
    ]


def site_for(
    lessons: Lessons, look: Look, track: Callable[[list[Path]], Iterable[Path]] = iter
) -> dict[str, str]:
    """Return the text of each file, by name."""
    names, site = _names(lessons.files), {}
    units: dict[str, list[str]] = {}  # the cards of each
    for index, file in enumerate(track(lessons.files)):
        scene = load(file)
        around = {"contents": [INDEX], "previous": names[:index][-1:], "next": names[index + 1 :]}
        around["own"] = [names[index]]
        links = {way: quote(others[0]) for way, others in around.items() if others}
        if "previous" in links:
            links["previous"] += "#page=last"
        with blaming(file):
            site[names[index]] = page_for(scene, look, links=links).html
        card = _card(scene, names[index], look.theme or "light")
        units.setdefault(catalog.unit_of(file), []).append(card)
    heading = f'<h1 dir="auto">{html.escape(printable(lessons.title))}</h1>'
    about = f"<p>{counted(len(names), 'lesson')}, to take in order. They run in your browser.</p>"
    ways = f'<a id="carry-on" href="{quote(names[0])}" data-again="Carry on">Start</a>'
    ways += f' <a href="{PRACTICE}">Practise</a>'
    lists = "".join(
        (f'<h2 dir="auto">{html.escape(printable(title))}</h2>' if title else "")
        + f"<ol>{''.join(cards)}</ol>"
        for title, cards in units.items()
    )
    body = f'<main class="contents">{heading}{about}<nav>{ways}</nav>{lists}</main>'
    body += f"<script>{script('progress', 'contents')}</script>"
    site[PRACTICE] = practice.page(INDEX, look.theme)
    # GitHub Pages would otherwise leave out a file whose name begins with _.
    return site | {INDEX: filled(body, lessons.title, look.theme), ".nojekyll": ""}


def _card(scene: Scene, name: str, theme: str) -> str:
    thumbnail, painter = board_for(scene).thumbnail(scene, None), Painter(_CARD, load_theme(theme))
    painter.fill(_CARD, "ground")
    thumbnail.paint(painter, rect := thumbnail.fitted_to(_CARD.inset(8)), False)
    thumbnail.paint_marks(painter, rect)
    picture = base64.b64encode(Drawing(painter.frame(), _CARD).written_as(".svg")).decode()
    pages = pages_of(scene)
    questions = sum("answer" in page for page in pages)
    facts = [
        counted(len(pages) or 1, "page"),
        *([counted(questions, "question")] if questions else []),
    ]
    return (
        f'<li><a href="{quote(name)}"><img alt="" src="data:image/svg+xml;base64,{picture}">'
        f"<strong><bdi>{html.escape(printable(scene.name))}</bdi></strong>"
        f"<small>{', '.join(facts)}</small></a></li>"
    )


def _is_ours(path: Path) -> bool:
    with path.open("rb") as file:
        return GENERATOR.encode() in file.read(1000)


def write(site: dict[str, str], folder: Path) -> list[str]:
    """Write the files, and return a remark on any that an earlier export has left."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        pages = {path.name: _is_ours(path) for path in folder.glob("*.html") if path.is_file()}
    except OSError as error:
        raise InputError(f"{folder} cannot be written ({error.strerror}); choose another") from None
    for name in site:
        check_writable(folder / name)
        if (folder / name).exists() and site[name] and not _is_ours(folder / name):
            raise InputError(
                f"{folder / name} is not Pathfinder's, and would be lost; choose another folder"
            )
    for name, text in site.items():
        if text or not (folder / name).exists():
            with replacing(folder / name) as file:
                file.write(text.encode())
    stale = sorted(name for name, is_ours in pages.items() if is_ours and name not in site)
    return (
        [f"The folder still has {listed(stale, 'and')}, which the course does not."]
        if stale
        else []
    )
