"""The `export` command."""

from pathlib import Path
from typing import Any

from ..classroom.opening import open_with_code
from ..errors import InputError
from ..figures.figure import PAGE, Figure
from ..figures.keys import Look
from ..figures.page import course
from ..formats.files import check_writable
from ..formats.overrides import ENDPOINTS, STEERING, STOPPING, WALKING, Overrides
from ..wording import counted
from . import terminal, unused


def export(source: str, target: Path, flags: Overrides, keys: dict[str, Any], exam: bool) -> None:
    scene = open_with_code(flags, source)
    check_writable(target, scene.files)
    if scene.compare and flags.given().keys() & {"algorithm", "preset"}:
        keys = {"view": "search"} | keys  # since that is the search that was asked for
    figure = Figure(scene, Look.checked({"view": "search"} | keys if exam else keys))
    for text in scene.notes:
        terminal.note(text)
    _warn_of_unused(figure, flags, keys, target.suffix.lower() == PAGE)
    figure.save(target, exam)
    terminal.say(f"Wrote {target}")


def _warn_of_unused(figure: Figure, flags: Overrides, keys: dict[str, Any], is_page: bool) -> None:
    slide = figure._slide
    searching = {*STEERING, *STOPPING, "range"} - {"blocked"}
    unread = {
        "search": {"sight", "cooperation"},
        "compare": {"sight", "cooperation", "tree", "preset", "depth", "width"},
        "squad": {*searching, *WALKING, *ENDPOINTS, "sight", "tree", "overlay"},
        "scout": {*searching, "cooperation", "tree", "overlay"},
        "carving": {*searching, *WALKING, "sight", "cooperation", "tree", "overlay"},
        "wires": {*searching, *WALKING, *ENDPOINTS, "sight", "cooperation", "tree", "overlay"},
    }[slide.view]
    if slide.view == "compare" and not flags.algorithm_file:
        unread |= {"algorithm"} | ({"overlay"} if not slide.is_overlaid else set())
    if slide.view == "compare" and (slide.scene.compare or flags.algorithm_file):
        unread |= {"weight"} if flags.algorithm_file else {"weight", "heuristic"}
    unused.check(
        flags,
        [(slide.scene, options) for options in slide.searches],
        (unread, f"on the {slide.view} view"),
        (["picture_size"] if is_page else (), "on a web page, which fits its window"),
        (() if is_page else ["duration"], "on a still"),
        (["step", "overlay", "tree", "range"] if slide.look.blank else (), "with --blank"),
        reads={"heuristic"} if slide.look.overlay == "truth" or flags.algorithm_file else (),
        others=keys,
    )


def export_course(source: str | None, folder: Path, flags: Overrides, keys: dict[str, Any]) -> None:
    for name in [*flags.given(), *keys.keys() - {"theme"}]:
        raise InputError(f"{unused.spelled(name)} is for one scene, and not a course; leave it out")
    lessons = course.lessons_in(None if source is None else Path(source), folder)
    with terminal.progress() as bar:
        site = course.site_for(
            lessons, Look.checked(keys), lambda files: bar.track(files, description="Exporting")
        )
    for sentence in [*course.write(site, folder), *course.left_out(lessons)]:
        terminal.note(sentence)
    terminal.say(f"Wrote {counted(len(lessons.files), 'lesson')}. Open {folder / course.INDEX}")
