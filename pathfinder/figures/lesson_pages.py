"""The pages of a lesson: its description, if it has one, and then its stops."""

from dataclasses import replace
from typing import Any

import numpy as np

from ..errors import InputError
from ..scene import Scene, Subject
from ..wording import counted

Page = dict[str, Any]  # with the keys of a stop


def pages_of(scene: Scene) -> list[Page]:
    opening: Page = {"caption": scene.description}
    stops = [{"step": 0} | stop if "choices" in stop else stop for stop in scene.stops]
    if any(stop.get("step", "end") != "end" for stop in stops):
        opening["step"] = 1  # playing on would give those stops away
    return ([opening] if scene.description else []) + stops


def numbered_page(scene: Scene, number: int) -> Page:
    if number > len(pages := pages_of(scene)):
        raise InputError(f"there is no page {number}; this scene has {counted(len(pages), 'page')}")
    return pages[number - 1]


def subject_of(scene: Scene) -> Subject:
    """Return what the captions are about. Without a file, that is the scene as it is."""
    if scene._subject and scene._subject.description == scene.description:
        return scene._subject
    return Subject(scene.description, scene.options, scene.compare, True)


def for_page(subject: Subject, page: Page) -> Subject:
    """Return the subject with a page's own caption, and its search or comparison."""
    asks_for_node = "answer" in page and "choices" not in page
    is_single = (
        "search" in page or asks_for_node or {"tree", "table", "truth"} & {*page.get("show", ())}
    )
    return subject._replace(
        description=page.get("caption", ""),
        options=subject.options | page.get("search", {}),
        compare=page.get("compare", () if is_single else subject.compare),
    )


def overrides(scene: Scene) -> dict[str, Any]:
    """Return the options that were given as the scene was opened, in place of its file's."""
    written = subject_of(scene).options | {"doors": scene.options.get("doors")}
    return {
        name: value
        for name, value in scene.options.items()
        if isinstance(value, np.ndarray) or value != written.get(name)
    }


def alone(scene: Scene, page: Page) -> Scene:
    """Return a scene of just one page."""
    subject = for_page(whole := subject_of(scene), page)
    return replace(
        scene,
        description=subject.description,
        options=subject.options | overrides(scene),
        compare=subject.compare if scene.compare == whole.compare else scene.compare,
        stops=(),
        _subject=subject,
    )
