"""The Edit tab's side panel."""

from functools import partial

from pathfinder.figures.geometry import Rect, Space
from pathfinder.formats.generators import GENERATORS
from pathfinder.frames import in_metres
from pathfinder.worlds.hexes import HEX_LAYOUTS

from ...model.editor import LARGEST_SIDE, SMALLEST_SIDE
from ...shell import chrome, rows, tools
from ...shell.shared import Shared
from ...ui.widgets import GAP, ROW, Range, Ui
from . import cast_panel, graph_panel, puzzle_panel
from .questions import SCENE_NAME
from .state import GridTab

_SIDES = Range(SMALLEST_SIDE, LARGEST_SIDE, logarithmic=True)
_PANEL = "Grid panel"
_WORLDS = {
    "grid": ("Grid", "A map of squares or hexes. From another world, this starts an empty one."),
    "graph": (
        "Graph",
        "Nodes that are joined by edges. From another world, this starts a new one.",
    ),
    "puzzle": ("Puzzle", "Tiles, discs or jugs. From another world, this starts a new puzzle."),
}
_LAYOUTS = {None: "Squares"} | {
    name: f"Hexes in {'rows' if name.endswith('r') else 'columns'}, {name}" for name in HEX_LAYOUTS
}
_SHIFTS = {
    name: f"The {name[:-2]} {'rows are shifted right' if name[-1] == 'r' else 'columns sit lower'}."
    for name in HEX_LAYOUTS
}
_KINDS = {
    "empty": "A field with nothing in the way.",
    "walls": "Walls, scattered at random.",
    "maze": "A maze, with just one route between any two cells.",
    "terrain": "Random walls, on ground whose cells cost from 1 to 9.",
    "rooms": "Rooms that are joined by doors.",
    "caves": "Winding caves.",
    "hills": "Expensive hills, with cheap valleys between them.",
}


def lay_out(ui: Ui, tab: GridTab, body: Rect, foot: Rect) -> None:
    with ui.scrolling(_PANEL, body, chrome.MARGIN) as space:
        _scene(ui, tab, space)
        if tab.has_graph:
            graph_panel.tools(ui, tab, space)
            _undo(ui, tab.shared, space)
            graph_panel.nodes(ui, tab, space, _PANEL)
        elif tab.world == "puzzle":
            if puzzle := tab.shared.editor.puzzles.puzzle:
                puzzle_panel.settings(ui, tab, puzzle, space)
                _undo(ui, tab.shared, space)
        else:
            chrome.page_tabs(ui, space, tab)
            space.top(2)
            if tab.page in ("entities", "challenge"):
                (cast_panel.entities if tab.page == "entities" else cast_panel.challenge)(
                    ui, tab, space
                )
            else:
                (tools.lay_out if tab.page == "draw" else _generators)(ui, tab.shared, space)
            space.top(max(space.rest.height - ROW - 2, GAP))
            _undo(ui, tab.shared, space)
    left, right = foot.columns(2)
    world, reset = tab.world, partial(tab.start_afresh, tab.world)
    ui.button(
        left, f"Reset {world}", reset, hint=f"Clear all walls, edges or tiles, for a new {world}."
    )
    hint = "Save this scene to another file (Ctrl+Shift+S)"
    ui.button(right, "Save as…", tab.shared.saving.save_as, hint=hint)


def _scene(ui: Ui, tab: GridTab, space: Space) -> None:
    def choose(world: str) -> None:
        if world != tab.world:
            tab.start_afresh(world)

    scene, questions = tab.shared.document.scene, tab.questions
    space.top(GAP)
    place = ui.labelled(space, "World", hint="The kind of world that is searched.")
    rows.choice(ui, place, "World", _WORLDS, tab.world, choose)
    if tab.world == "puzzle" and not tab.shared.editor.puzzles.puzzle:
        return  # a user's own problem is not saved as a scene
    if tab.world == "grid":
        hint = "How many cells the map has across and down. The Generate page can change that."
        size, button = ui.labelled(space, "Size", hint=hint).columns(2)
        ui.painter.text(f"{scene.grid.width:,} × {scene.grid.height:,}", size.inset(9, 0))
        ui.button(button, "New grid…", tab.ask_size, hint="Start an empty grid of any size.")
    hint = "The scene's name. Click to change it."
    place = ui.labelled(space, "Name", hint=hint)
    ui.value(place, SCENE_NAME, scene.name, questions.ask_scene_name, "none", hint=hint)
    hint = "The words that are shown above the board. Click to change them."
    place, caption = ui.labelled(space, "Caption", hint=hint), scene.description
    ui.value(place, "Scene caption", caption, questions.ask_caption, "add a caption", hint=hint)


def _undo(ui: Ui, shared: Shared, space: Space) -> None:
    document, (left, right) = shared.document, space.top(ROW, 2).columns(2)
    undo, hint = document.undo if document.can_undo else None, "Take back the last edit (Ctrl+Z)"
    ui.button(left, "Undo", undo, key="Ctrl+Z", hint=hint)
    redo, hint = document.redo if document.can_redo else None, "Make that edit again (Ctrl+Y)"
    ui.button(right, "Redo", redo, key="Ctrl+Y", hint=hint)


def _generators(ui: Ui, shared: Shared, space: Space) -> None:
    editor, recipe = shared.editor, shared.editor.recipe
    places = [
        place for _ in range(0, len(GENERATORS), 4) for place in space.top(ROW, GAP).columns(4)
    ]
    for place, kind in zip(places, GENERATORS, strict=False):
        label = "Random" if kind == "walls" else kind.capitalize()
        generate = partial(editor.generate, kind=kind)
        ui.button(place, label, generate, on=kind == recipe["kind"], hint=_KINDS[kind])
    if not in_metres(shared.document.scene.frame):  # a map in metres has square cells
        place = ui.labelled(space, "Cells", hint=(hint := "The shape of the cells."))
        ui.dropdown(
            place, "Cells", _LAYOUTS, recipe["hex"], editor.lay_out_as, hint=hint, lines=_SHIFTS
        )
    row = partial(rows.labelled_slider, ui, shared, space)
    hint = "How many cells the map has {}."
    row("Width", recipe["width"], _SIDES, lambda n: editor.adjust(width=n), hint.format("across"))
    row("Height", recipe["height"], _SIDES, lambda n: editor.adjust(height=n), hint.format("down"))
    if (density := recipe["density"]) is not None:
        row(
            "Walls", 100 * density, Range(0, 60), lambda share: editor.adjust(density=share / 100),
            "The share of the cells that begin as walls.", most=100, unit="%",
        )  # fmt: skip
    if recipe["kind"] not in (None, "empty"):
        row(
            "Seed", recipe["seed"], Range(0, 99), lambda seed: editor.adjust(seed=seed),
            "Each number gives another map of this kind, and always the same one.", most=999_999,
        )  # fmt: skip
