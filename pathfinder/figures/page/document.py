"""Puts a page together: its slides as data, the colours as CSS, and the player."""

import html
import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import resources
from string import Template
from typing import Any, NamedTuple

from ...errors import InputError, listed
from ...formats.catalog import OPENING_SCENE, bundled
from ...scene import Scene
from ...wording import amount, printable
from .. import comparison, footnotes, legends, omissions
from ..boards.states import StateBoard
from ..draw.theme import hex_code, load_theme
from ..keys import Look
from ..lesson_pages import overrides, pages_of, subject_of
from ..phrases import PHRASES
from ..searches.runs import Run
from ..slides import Slide, view_of
from ..staging import page_of
from . import boards, recordings, shapes
from .challenge import UNPLAYABLE, challenge
from .columns import packed
from .sandbox import sandbox
from .words import WORDS

GENERATOR = '<meta name="generator" content="Pathfinder">'
MOST_BYTES = 10_000_000
_BYTES_AN_ENTRY, _BYTES_A_STATE, _BYTES_A_NODE = 5, 50, 2.5  # about; states are also slow to paint
_SCRIPTS = (
    "payload", "progress", "history", "search", "words", "canvas", "grid", "graph", "board",
    "tree", "sandbox", "gestures", "panel", "challenge", "panes", "player", "controls",
)  # fmt: skip
_FOR_READERS = r"^import [^;]*;\n|^export |^ */\*\*.*?\*/\s*|^ *//[^\n]*\n|^ +"
_FOR_ONE_PAGE = {"view", "step", "tree", "overlay", "cooperation", "hover", "camera", "caption"}


class TooLarge(InputError):
    """`why` says how large, without the advice."""

    def __init__(self, what: str, size: float, most: int, advice: str) -> None:
        sizes = f"about {amount(size / 1e6, 1)} MB, and the most is {most / 1e6:g} MB"
        self.why = f"{what} would make a page of {sizes}"
        super().__init__(f"{self.why}; {advice}, or write an .svg")


class Page(NamedTuple):
    html: str
    omissions: list[str]


def player_file(name: str) -> str:
    return resources.files(__package__).joinpath("player", name).read_text(encoding="utf-8")


def script(*modules: str) -> str:
    """A page can import nothing, so the modules are joined in one scope, without comments."""
    source = "\n".join(player_file(f"{name}.js") for name in modules)
    return '"use strict";\n' + re.sub(_FOR_READERS, "", source, flags=re.M | re.S)


def _colours(theme: str | None) -> str:
    def variables(name: str) -> str:
        roles = {role: hue for role, hue in load_theme(name).items() if not role[-1].isdigit()}
        values = "".join(
            f"--{role.replace(' ', '-')}:{hex_code(hue)};" for role, hue in roles.items()
        )
        return f":root{{color-scheme:{'dark' if name == 'dark' else 'light'};{values}}}"

    if theme:
        return variables(theme)
    return (
        f"{variables('light')}@media screen and (prefers-color-scheme:dark){{{variables('dark')}}}"
    )


def filled(body: str, title: str, theme: str | None) -> str:
    """Return a whole document round some markup."""
    parts = {"generator": GENERATOR, "title": html.escape(printable(title)), "body": body}
    return Template(player_file("frame.html")).substitute(
        parts, style=_colours(theme) + player_file("page.css")
    )


def _why_untrue(scene: Scene, look: Look) -> str:
    """Return what has been changed since its captions were written, if anything has."""
    subject, first = subject_of(scene), page_of(scene, look)
    if look.edits or not subject.is_same_problem:
        return "the map or its ends were changed"
    is_about_search = (subject.options or subject.compare or scene.stops) and not _is_welcome(scene)
    has_other_view = look.view not in (None, view_of(scene, Look()), *first.get("show", ()))
    is_changed = overrides(scene) or scene.compare != subject.compare or has_other_view
    return "the search was changed" if is_about_search and is_changed else ""


def _is_welcome(scene: Scene) -> bool:
    """The opening scene's caption invites any change."""
    return scene.files[:1] == (bundled()[OPENING_SCENE],)


def _slides(scene: Scene, look: Look, run: Run | None, is_lesson: bool) -> Iterator[Slide]:
    if not is_lesson:
        yield Slide(scene, look, run)
        return
    shared = {name: getattr(look, name) for name in look.model_fields_set - _FOR_ONE_PAGE}
    for number in range(1, len(pages_of(scene)) + 1):
        own = look if number == (look.lesson_page or 1) else Look.model_construct(**shared)
        if own is look and "answer" in page_of(scene, look):  # a question is about its own step
            given = {name: getattr(look, name) for name in look.model_fields_set - {"step"}}
            own = Look.model_construct(**given)
        yield Slide(scene, own.model_copy(update={"lesson_page": number}))


def page_for(
    scene: Scene, look: Look, run: Run | None = None, links: dict[str, str] | None = None,
    most: int = MOST_BYTES,
) -> Page:  # fmt: skip
    """`links` are the addresses of a course's contents, this lesson, the last and the next."""
    scene, has_text = replace(scene, _art=None), not look.blank
    why = _why_untrue(scene, look) if has_text and pages_of(scene) else ""
    slides = list(_slides(scene, look, run, is_lesson=has_text and not why and bool(scene.stops)))
    recorded: dict[Any, dict[str, Any]] = {}
    worlds: dict[bool, dict[str, Any]] = {}  # a tour's states are a second one
    check_world(slides[0], most)
    data = []
    for slide in slides:
        _check_searches(slide, most)
        if (has_states := slide.board.has_states) not in worlds:
            worlds[has_states] = boards.world(slide)
        data.append(_slide(slide, recorded, has_text and not why))
        data[-1]["world"] = list(worlds).index(has_states)
    payload = {
        "worlds": list(worlds.values()),
        "recordings": list(recorded.values()),
        "slides": data,
    }
    payload |= {"first": (look.lesson_page or 1) - 1 if slides[1:] else 0, "links": links or {}}  # type: ignore[dict-item]
    labels = {name: html.escape(words) for name, words in WORDS.items()}
    title = "" if look.blank else scene.name  # which may hint at the answer
    title = title or listed(slides[0].titles or [slides[0].board.summary], "and")
    body = Template(player_file("player.html")).substitute(
        labels, title=html.escape(printable(title)), script=script(*_SCRIPTS),
        data=packed(payload | {"words": PHRASES | WORDS}),
    )  # fmt: skip
    if len(body) > most:
        raise TooLarge("this", len(body), most, _cut_to(slides[0].steps // 2))
    lacks = [f"has none of the lesson's text, because {why}."] if why and scene.stops else []
    if has_text and not why and "step" in look.model_fields_set:
        is_question = "answer" in (page := page_of(scene, look))
        if is_question and look.step != str(page["step"]):
            lacks.append(f"opens at step {page['step']}, because its question is about that one.")
    lacks += [UNPLAYABLE] if scene.challenge and has_text and not data[0].get("challenge") else []
    lacks += ["has no art, because a page is always a diagram."] if look.art else []
    lacks += [words.lstrip() for words in omissions.failures("", slides[0].runs)]
    return Page(filled(body, title, look.theme), lacks)


def _cut_to(steps: int) -> str:
    return f"stop the search sooner with --limit {float(f'{steps:.1g}'):.0f}"


def check_world(slide: Slide, most: int) -> None:
    """Refuse a world that is too large, before any time is spent on searching it."""
    if (size := _BYTES_A_NODE * slide.board.count) > most:
        raise TooLarge(f"a world of {slide.board.summary}", size, most, "use a smaller part of it")


def _check_searches(slide: Slide, most: int) -> None:
    entries = sum(len(run.trace._history.pushes.node) for run in slide.runs if run.trace)
    entries += sum(len(marks.rows) for marks in slide.walk.marks) if slide.walk else 0
    if (size := entries * (_BYTES_A_STATE if slide.board.has_states else _BYTES_AN_ENTRY)) > most:
        advice = (
            "use a smaller map" if slide.walk else _cut_to(int(0.5 * slide.steps * most / size))
        )
        raise TooLarge(f"a replay of {slide.steps:,} steps", size, most, advice)


def _caption(slide: Slide, has_text: bool, can_edit: bool) -> str:
    own = slide.look.caption
    if slide.look.blank:
        return "\n".join(filter(None, [own, footnotes.for_question(slide, is_printed=False)]))
    if own is not None or not has_text:
        return own or ""
    is_idle_invitation = _is_welcome(slide.scene) and not (can_edit and slide.view == "search")
    return "" if is_idle_invitation else slide.scene.description


def _slide(slide: Slide, recorded: dict[Any, dict[str, Any]], has_text: bool) -> dict[str, Any]:
    look, board, walk = slide.look, slide.board, slide.walk
    searches = []
    for run, title in zip(slide.runs, slide.titles, strict=False):
        assert run.trace
        if (key := (repr(run.options), run.trace._history.order.tobytes())) not in recorded:
            recorded[key] = recordings.recording(slide, run)
        verdict = comparison.verdict(run, slide.least, slide.searches) if slide.runs[1:] else None
        searches.append(
            {"recording": list(recorded).index(key), "title": title, "verdict": verdict}
        )
    editable = None if board.has_states else sandbox(slide)
    game = None if look.blank else challenge(slide, editable)
    editable = editable | {"menu": {}} if editable and game else editable
    is_question = has_text and slide.view == "search" and "answer" in slide.page
    is_question = is_question and slide.step == slide.page["step"] < slide.steps
    choices = slide.page.get("choices", ()) if has_text else ()
    data: dict[str, Any] = {
        "caption": printable(_caption(slide, has_text, bool(editable))),
        "invitesChanges": bool(game)
        or _is_welcome(slide.scene)
        or "edits" in slide.page.get("show", ()),
        "answer": printable(slide.page["answer"]) if is_question or choices else None,
        "choices": [
            [printable(one.get(part, "")) for part in ("text", "objection")] for one in choices
        ],
        "showsTable": "table" in slide.page.get("show", ()),
        "step": slide.step if "step" in look.model_fields_set else None,
        "searches": searches,
        "sentences": walk.sentences if walk else None,
        "duration": look.duration,
        "showsTree": look.tree,
        "isOverlaid": slide.is_overlaid,
        "isShaded": look.shade,
        "legends": _legends(slide),
        "judgement": _judgement(slide),
    }
    if isinstance(board, StateBoard):
        return data | {"start": recordings.described(board, [board.start])}
    zoom, centre = slide.camera
    return data | {
        "sheets": boards.sheets(slide),
        "marks": list(map(shapes.timed, (*boards.tints(slide), *(walk.marks if walk else ())))),
        "truth": boards.truth(slide),
        "sandbox": editable,
        "challenge": game,
        "hasStart": slide.has_endpoints,
        "hasGoals": slide.has_endpoints and slide.options["visit"] != "none",
        "unitSize": slide.options["unit_size"] if slide.has_endpoints else 1,
        "hasWaypoints": look.path != "cells",
        "printsCosts": board.costs_on(slide.switches),
        "camera": {"zoom": zoom, "centre": centre},
        "pointed": boards.number_of(board, slide.hovered),
    }


def _judgement(slide: Slide) -> dict[str, Any] | None:
    if not slide.judgement:
        return None
    index, verdict = slide.judgement
    mistake = None if slide.board.has_states else verdict.mistake
    nodes = [boards.number_of(slide.board, node) for node in mistake[1:3]] if mistake else []
    words = {"text": printable(verdict.text), "isCorrect": verdict.is_correct}
    return words | {"search": index, "step": verdict.step, "nodes": nodes}


def _legends(slide: Slide) -> dict[str, list[tuple[str, str, str, bool]]]:
    """Return the legend for each way in which a slide can be shown."""
    if slide.board.has_states:
        found = {"usual": legends.OF_TREE if slide.runs else {}}
    else:
        pane, shade = boards.pane_at(slide, 1), slide.look.shade
        usual = legends.of_search(pane, next(iter(slide.runs), None), shade)
        usual = legends.of_comparison(slide.runs, shade) | usual if slide.runs[1:] else usual
        found = {
            "usual": slide.walk.legend if slide.walk else usual,
            "truth": legends.of_truth(pane),
        }
        if len(slide.runs) == 2:
            found["overlaid"] = legends.of_difference(*slide.titles)
    return {name: [_entry(*entry) for entry in legend.items()] for name, legend in found.items()}


def _entry(label: str, role: str) -> tuple[str, str, str, bool]:
    return label, role, legends.hint(label, role), role in legends.LINES
