"""The Compare tab: several searches on one timeline and one camera."""

import math
from functools import partial
from typing import Any

import pathfinder as pf
from pathfinder.wording import amount, extra_cost

from ..board import marks
from ..board.ground import DIFFERENCE, SEARCH, Overlay
from ..model.geometry import Rect, Space
from ..model.race import FEWEST, MOST
from ..model.runs import Run, relevant, takes_heuristic
from ..model.session import Session
from ..ui.glyphs import BOLD, SMALL
from ..ui.painter import CENTRE, RIGHT
from ..ui.widgets import GAP, ROW, Ui
from . import chrome
from .pane import describe_cell, pane, pointed_cell
from .screen import Screen

_TITLE, _GUTTER = 26, 14


def title_of(session: Session, entrant: dict[str, Any]) -> str:
    used = relevant(entrant)
    title = chrome.label_of(entrant["algorithm"])
    title += f" × {used['weight']:g}" if used.get("weight", 1) != 1 else ""
    return title + (
        f", {chrome.heuristic_choices(session)[used['heuristic']]}" if used.get("heuristic") else ""
    )


def arrange(rect: Rect, count: int, grid: pf.Grid) -> list[Rect]:
    """Panes in the rows and columns that show the grid largest, each below its title."""

    def room(columns: int) -> tuple[float, float]:
        rows = math.ceil(count / columns)
        return (rect.width + _GUTTER) / columns - _GUTTER, (rect.height + GAP) / rows - GAP - _TITLE

    columns = max(
        range(1, count + 1), key=lambda n: min(room(n)[0] / grid.width, room(n)[1] / grid.height)
    )
    rows, (width, height) = math.ceil(count / columns), room(columns)
    scale = max(min(width / grid.width, height / grid.height), 1e-3)
    scale = math.floor(scale) if scale > 6 else scale
    width = math.ceil(min(max(scale * grid.width, 200), max(width, 1)))
    height = math.ceil(min(max(scale * grid.height, 120), max(height, 1)))
    block = rect.middle(columns * (width + _GUTTER) - _GUTTER, rows * (height + _TITLE + GAP) - GAP)
    cells = [cell for row in block.rows(rows, GAP) for cell in row.columns(columns, _GUTTER)]
    return [Rect(round(cell.x), round(cell.y) + _TITLE, width, height) for cell in cells[:count]]


class CompareView(Screen):
    def lay_out_tab(self, ui: Ui, space: Space, panels: bool) -> None:
        session, race = self.session, self.session.race
        if panels:
            _panel(ui, session, *chrome.side_panel(ui, space))
            chrome.timeline(ui, session, space.bottom(chrome.BAR_HEIGHT))
            chrome.description(ui, session, space)
            foot = space.bottom(30).inset(chrome.MARGIN, 0)
        count = 1 if race.overlay else len(race.entrants)
        self.panes = arrange(space.rest.inset(chrome.MARGIN, 6), count, session.document.grid)
        if race.overlay:
            self._overlaid(ui, self.panes[0])
        else:
            for rect, entrant, run in zip(self.panes, race.entrants, race.runs, strict=True):
                self._single(ui, rect, entrant, run)
        if panels:
            legend = {
                "expanded first": "first",
                "last": "last",
                "frontier": "frontier",
                "path": "path",
            }
            readout = describe_cell(session, pointed_cell(ui, session, self.panes))
            chrome.legend(ui, foot, {} if race.overlay else legend, readout)

    def _single(self, ui: Ui, rect: Rect, entrant: dict[str, Any], run: Run | None) -> None:
        step, overlay = self.session.race.replay.step, Overlay()
        head = Space(Rect(rect.x, rect.y - _TITLE, rect.width, _TITLE))
        if run:
            count = f"{min(step, run.result.expanded):,} expanded"
            ui.painter.text(count, head.right(ui.width(count, SMALL), GAP), "muted", SMALL)
            total = run.result.expanded * self.session.search.shade
            overlay = Overlay(SEARCH, run.expanded_at, run.reached_at, now=step, total=total)
        ui.painter.text(title_of(self.session, entrant), head.rest, font=BOLD)
        with pane(self, ui, rect, overlay) as lens:
            if run and step >= run.result.expanded:
                marks.paint_line(
                    self.board, ui.painter, lens, run.path, 1, run.options["unit_size"]
                )

    def _overlaid(self, ui: Ui, rect: Rect) -> None:
        race, (one, other) = self.session.race, self.session.race.runs
        first, second = (title_of(self.session, entrant) for entrant in race.entrants)
        legend = {
            f"only {first}": "only_first",
            f"only {second} (striped)": "only_second",
            "both": "both",
            "first path": "path",
            "second path": "unit",
        }
        chrome.legend(ui, Rect(rect.x, rect.y - _TITLE, max(rect.width, 420), _TITLE), legend)
        overlay = (
            Overlay(DIFFERENCE, one.expanded_at, other.expanded_at, now=race.replay.step)
            if one and other
            else Overlay()
        )
        with pane(self, ui, rect, overlay) as lens:
            for index, run in enumerate(race.runs):
                if run and race.replay.step >= run.result.expanded:
                    unit_size = run.options["unit_size"]
                    marks.paint_line(
                        self.board, ui.painter, lens, run.path, 1, unit_size, index > 0
                    )


def _panel(ui: Ui, session: Session, body: Rect, foot: Rect) -> None:
    race = session.race
    left, right = foot.columns(2)
    ui.button(left, "Add a search", race.add if len(race.entrants) < MOST else None)
    toggle = (
        partial(setattr, race, "wants_overlay", not race.overlay)
        if len(race.entrants) == 2
        else None
    )
    hint = "With two searches, shows the cells that only one of them expanded."
    ui.button(right, "Overlay", toggle, on=race.overlay, hint=hint)
    with ui.scrolling("Compare panel", body, chrome.MARGIN) as space:
        ui.heading(space, "Results")
        for index in range(len(race.entrants)):
            _card(ui, session, space, index)


def _card(ui: Ui, session: Session, space: Space, index: int) -> None:
    race, tag = session.race, f": {index + 1}"
    entrant, run = race.entrants[index], race.runs[index]
    row = pf.ALGORITHMS.get(entrant["algorithm"])
    steered = takes_heuristic(entrant["algorithm"])
    card = space.top(82 + (ROW + 2) * steered, GAP)
    ui.painter.box(card, "card", 8)
    inner = Space(card.inset(10, 8))
    head = Space(inner.top(26, 4))
    choices = {name: chrome.label_of(name) for name in (*pf.ALGORITHMS, "auto")}
    ui.dropdown(
        head.left(108, GAP),
        f"Algorithm{tag}",
        choices,
        entrant["algorithm"],
        lambda name: race.change(index, algorithm=name),
        BOLD,
        "panel",
    )
    if len(race.entrants) > FEWEST:
        cross = head.right(20, 4)
        hovered = ui.clickable(
            f"Remove{tag}", cross, partial(race.remove, index), "Remove this search"
        )
        ui.painter.text("×", cross, "text" if hovered else "muted", BOLD, CENTRE)
    if steered:
        line = Space(inner.top(ROW - 2, 4))
        ui.dropdown(
            line.left(108, 2),
            f"Heuristic{tag}",
            chrome.heuristic_choices(session) | {None: "Default h"},
            entrant["heuristic"],
            lambda choice: race.change(index, heuristic=choice),
            SMALL,
            "panel",
        )
        if row and row.weighted:
            chrome.slider_row(
                ui,
                session,
                line.rest,
                f"Weight{tag}",
                entrant["weight"],
                chrome.WEIGHTS,
                lambda weight: race.change(index, weight=weight),
                most=100,
                unit="×",
            )
    if run:
        _result(ui, session, run, head.rest, inner)
    elif not (promise := session.search.guarantee(**entrant)).applies:
        ui.paragraph(inner, f"{promise.text}.", "bad", most=2)


def _result(ui: Ui, session: Session, run: Run, verdict: Rect, space: Space) -> None:
    race, result = session.race, run.result
    finished, expanded = race.replay.step >= result.expanded, min(race.replay.step, result.expanded)
    if finished and race.least is not None:
        extra = extra_cost(result.cost, race.least)
        role = {"cheapest": "good", "no path": "bad"}.get(extra, "warning")
        ui.painter.text(extra + " cost" * (role == "warning"), verdict, role, SMALL, RIGHT)
    dearest = max(
        (other.result.cost for other in race.runs if other and len(other.result.path)), default=0
    )
    known = finished and len(result.path) > 0
    bars = [
        (expanded / max(race.replay.total, 1), "accent", f"{expanded:,} cells"),
        (
            result.cost / (dearest or 1) if known else 0,
            "path",
            f"cost {amount(result.cost, 1)}  ·  {result.steps:,} steps" if known else "–",
        ),
    ]
    for share, role, text in bars:
        row = Space(space.top(18))
        bar = row.left(108, GAP).middle(108, 7)
        ui.painter.box(bar, "panel", 3.5)
        if share:
            ui.painter.box(bar._replace(width=max(bar.width * share, 7)), role, 3.5)
        ui.painter.text(text, row.rest, "muted", SMALL, RIGHT)
