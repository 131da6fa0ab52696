"""The Compare tab's side panel: a card for each search."""

from functools import partial

from pathfinder.wording import amount, counted, extra_cost

from ...draw.display_list import CENTRE, RIGHT
from ...draw.glyphs import BOLD, SMALL
from ...geometry import Rect, Space
from ...model import algorithms
from ...model.runs import Run
from ...shell import chrome, conventions, rows, unit
from ...ui.widgets import GAP, RADIUS, ROW, Ui
from .state import FEWEST, MOST, CompareTab


def lay_out(ui: Ui, race: CompareTab, body: Rect, foot: Rect | None) -> None:
    if foot:
        _buttons(ui, race, foot)
    with ui.scrolling("Compare panel", body, chrome.MARGIN) as space:
        ui.heading(space, "Results")
        for index in range(len(race.entrants)):
            _card(ui, race, space, index)
        if foot:
            rows.switches(ui, race.shared, space)
            ui.heading(space, "For every search")
            rows.moves(ui, race.shared, space)
            unit.lay_out(ui, race.shared, space)
            unit.fewest_turns(ui, race.shared, space)


def _buttons(ui: Ui, race: CompareTab, foot: Rect) -> None:
    left, right = foot.columns(2)
    ui.button(left, "Add a search", race.add if len(race.entrants) < MOST else None)
    toggle = (
        partial(setattr, race, "wants_overlay", not race.overlay)
        if len(race.entrants) == 2
        else None
    )
    noun = race.shared.document.board.noun
    hint = f"With two searches, shows the {noun}s that only one of them expanded."
    ui.button(right, "Overlay", toggle, on=race.overlay, hint=hint)


def _card(ui: Ui, race: CompareTab, space: Space, index: int) -> None:
    settings, tag = race.shared.settings, f": {index + 1}"
    entrant, run = race.options(index), race.runs[index]
    steered = algorithms.takes_heuristic(entrant["algorithm"])
    unfolded = race.unfolded == index
    card = space.top(82 + (ROW + 2) * steered + conventions.HEIGHT * unfolded, GAP)
    ui.painter.box(card, "card", 8)
    inner = Space(card.inset(10, 8))
    head = Space(inner.top(26, 4))
    ui.dropdown(
        head.left(102, 4),
        f"Algorithm{tag}",
        settings.searches,
        entrant["algorithm"],
        lambda name: race.change(index, algorithm=name),
        BOLD,
        "panel",
    )
    ui.button(
        (place := head.left(48, 2)),
        "Rules",
        partial(setattr, race, "unfolded", None if unfolded else index),
        on=unfolded,
        name=f"Rules{tag}",
        hint="Ties, the order of neighbours, the goal test and reopening.",
    )
    ui.painter.box(place, "accent" if unfolded else "hover", RADIUS, stroke=1)
    if len(race.entrants) > FEWEST:
        cross = head.right(16, 2)
        hovered = ui.clickable(
            f"Remove{tag}", cross, partial(race.remove, index), "Remove this search"
        )
        ui.painter.text("×", cross, "text" if hovered else "muted", BOLD, CENTRE)
    if steered:
        line = Space(inner.top(ROW - 2, 4))
        ui.dropdown(
            line.left(108, 2),
            f"Heuristic{tag}",
            settings.heuristics | {None: "Default h"},
            entrant["heuristic"],
            lambda choice: race.change(index, heuristic=choice),
            SMALL,
            "panel",
        )
        if algorithms.takes_weight(entrant["algorithm"]):
            rows.slider(
                ui,
                race.shared,
                line.rest,
                f"Weight{tag}",
                entrant["weight"],
                rows.WEIGHTS,
                lambda weight: race.change(index, weight=weight),
                most=rows.HEAVIEST,
                unit="×",
            )
    if unfolded:
        follow = partial(race.follow, index)
        conventions.lay_out(ui, race.shared, inner, entrant, follow, tag, "panel")
    if run:
        _result(ui, race, run, head.rest, inner)
    elif not (promise := settings.guarantee(**entrant)).applies:
        ui.paragraph(inner, f"{promise.text}.", "bad", most=2)


def _result(ui: Ui, race: CompareTab, run: Run, verdict: Rect, space: Space) -> None:
    result = run.result
    finished, expanded = race.replay.step >= result.expanded, min(race.replay.step, result.expanded)
    if finished and race.least is not None:
        extra = extra_cost(result.cost, race.least)
        role = {"cheapest": "good", "no path": "bad"}.get(extra, "warning")
        text = "at its limit" if result.status == "limit" else extra + " cost" * (role == "warning")
        if role == "warning" and result.cost < race.least:  # only straight lines can be
            text, role = f"{extra[1:]} shorter", "good"
        elif role == "good" and any(algorithms.is_any_angle(e["algorithm"]) for e in race.entrants):
            text = "best by steps"
        ui.painter.text("failed" if run.failure else text, verdict, role, SMALL, RIGHT)
    if result.status == "blocked":
        ui.paragraph(space, f"{run.outcome}.", "bad", most=2)
        return
    costliest = max(
        (other.result.cost for other in race.runs if other and len(other.result.path)), default=0
    )
    known = finished and len(result.path) > 0
    part = "line" if algorithms.is_any_angle(result.algorithm) else "step"
    bars = [
        (
            expanded / max(race.replay.total, 1),
            "accent",
            f"{expanded:,} {race.shared.document.board.noun}s",
        ),
        (
            result.cost / (costliest or 1) if known else 0,
            "path",
            f"cost {amount(result.cost, 1)}  ·  {counted(result.steps, part)}" if known else "–",
        ),
    ]
    for share, role, text in bars:
        row = Space(space.top(18))
        bar = row.left(108, GAP).middle(108, 7)
        ui.painter.box(bar, "panel", 3.5)
        if share:
            ui.painter.box(bar._replace(width=max(bar.width * share, 7)), role, 3.5)
        ui.painter.text(text, row.rest, "muted", SMALL, RIGHT)
