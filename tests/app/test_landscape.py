import numpy as np
import pytest

import pathfinder as pf
from game.capture.script import read_script
from game.capture.timing import play
from pathfinder.figures.draw.display_list import Cutouts, Ground, Segments, Text, unpacked
from pathfinder.figures.draw.terrain import CostShades, Terrain
from tests.app.driver import Spot, flattened
from tests.app.vision import contrast
from tests.conftest import ROOT

FIELD = "map: |\n" + "".join(f"  {row:.<31}\n" for row in [""] * 9 + ["...S........G"] + [""] * 9)


@pytest.fixture
def outdoors(app):
    (app.home / "preferences.json").unlink()
    app.restart()
    return app


def shown(frame, kind):
    return [item for item in flattened(frame.items) if isinstance(item, kind)]


def is_landscape(app):
    return shown(app.window.frame, Ground)[0].landscape


def cast(app):
    """Each character and flag, and the cell that it stands in."""
    board, viewport = app.document.board, app.viewport()
    return [
        (item.name.split("/")[-1], board.node_at(viewport, point))
        for item in shown(app.window.frame, Cutouts)
        for point in unpacked(item.feet, 2).tolist()
    ]


def test_the_app_opens_on_a_landscape_and_remembers_a_change(outdoors):
    outdoors.open("marsh")
    assert is_landscape(outdoors) and outdoors.says("marsh")
    outdoors.click("More", "Look")
    outdoors.restart()
    outdoors.open("marsh")
    assert not is_landscape(outdoors) and not cast(outdoors) and outdoors.says("expanded mud")
    outdoors.press("y")
    assert is_landscape(outdoors)


def test_lessons_are_diagrams_which_is_said_once_and_can_be_switched(outdoors):
    outdoors.open("marsh")
    outdoors.open("fan-and-snake")
    assert not is_landscape(outdoors) and outdoors.says("Lessons are drawn as diagrams")
    outdoors.open("g-h-and-f")
    assert not is_landscape(outdoors) and not outdoors.session.message
    outdoors.press("y")
    outdoors.open("ties")
    assert is_landscape(outdoors) and not outdoors.session.message
    outdoors.open("marsh")
    outdoors.open("ties")
    assert not is_landscape(outdoors)


def test_the_switch_is_offered_only_where_it_would_work(outdoors):
    outdoors.open("romania")
    outdoors.press("y")
    assert "Look" not in outdoors.names and outdoors.says("because a graph is always a diagram")
    outdoors.open("marsh")
    assert is_landscape(outdoors)
    outdoors.session.settings.switch(costs=True)
    outdoors.settle()
    assert "Look" not in outdoors.names and not is_landscape(outdoors)


def test_the_character_waits_and_then_walks_to_the_flag(outdoors, write):
    outdoors.open(write("field.yaml", FIELD))
    outdoors.press("home")
    assert cast(outdoors) == [("flag", (12, 9)), ("idle", (3, 9))]
    outdoors.press("e")
    outdoors.wait(0.4)
    _, (pose, (x, y)) = cast(outdoors)
    assert pose.startswith("walk") and 3 < x < 12 and y == 9
    outdoors.wait(1)
    assert cast(outdoors) == [("flag", (12, 9)), ("jump", (12, 9))]


def test_in_a_film_the_character_walks_during_the_pause(write):
    script = "shots: [{scene: empty, output: a.gif, duration: 4, fps: 5, hold: 2}]"
    (take,) = read_script(write("s.yaml", script))
    session = take._set_up(None)
    studio, places = take._studio(session), []
    for _ in play(session, take.timing):
        studio.frame()
        places.append(session.solution.walker.position)
    assert all(place is None for place in places[:10])
    assert len({tuple(place) for place in places[10:]}) > 7
    assert tuple(places[-1]) == session.document.scene.goal


@pytest.mark.parametrize("theme", ["dark", "light"])
def test_a_crowds_arrows_differ_from_their_casing(outdoors, theme):
    outdoors.open("empty")
    outdoors.session.appearance.theme = theme
    outdoors.click("Play tab", "Mode: Flow")
    frame = outdoors.window.frame
    casing, arrows = shown(frame, Segments)[1:3]  # the first is in the top bar
    assert arrows.role == "arrow" and casing.ends == arrows.ends
    assert contrast(frame.theme[casing.role], frame.theme["arrow"]) > 4.5


def test_the_character_can_be_picked_up_by_its_head(outdoors, write):
    outdoors.open(write("field.yaml", FIELD))
    outdoors.drag(Spot(3, 8.2), (5, 4))
    assert outdoors.document.scene.start == (5, 4) and outdoors.document.grid.costs.all()
    outdoors.press("space", "e")
    outdoors.wait(0.2)
    outdoors.drag(Spot(5, 3.2), (5, 1))  # it has left, so there is only ground to paint
    assert outdoors.document.scene.start == (5, 4) and not outdoors.document.grid.costs[3, 5]


def test_numbers_are_dark_only_in_the_light_of_a_search(outdoors):
    def inks():
        (pane,) = (
            item for item in outdoors.window.frame.items if item[0] == outdoors.viewport().pane
        )
        return {text.role for text in shown(pane, Text)}

    outdoors.open("g-h-and-f")
    outdoors.press("y", "e")
    assert inks() == {"numeral"}
    outdoors.press("h")
    assert inks() == {"ink"}


@pytest.mark.parametrize("layout", [None, "odd-r", "even-r", "odd-q", "even-q"])
def test_light_falls_on_exactly_the_cells_that_are_expanded(outdoors, layout):
    outdoors.session.show_scene(pf.generate("walls", 30, 18, seed=3, hex=layout), None)
    outdoors.settle()
    outdoors.press("1")
    outdoors.click("Timeline", share=0.5)
    frame, trace, step = (
        outdoors.window.frame,
        outdoors.search.run.trace,
        outdoors.search.moment.step,
    )
    bare = frame._replace(items=tuple(shown(frame, Ground)))
    pixels = np.asarray(outdoors.window.renderer.image(bare, 1)).astype(int)
    cells = np.argwhere(outdoors.document.grid.costs.T)
    x, y = outdoors.viewport().centres(outdoors.document.board.positions(cells)).astype(int).T
    around = [pixels[y + down - 3, x + across - 3] for down, across in np.ndindex(7, 7)]
    (red, green, blue), at = np.median(around, axis=0).T, tuple(cells.T[::-1])
    assert np.array_equal(green > 130, trace.reached_at[at] <= step)
    assert np.array_equal(
        (green > 130) & ((blue < 170) | (red < 200)), trace.expanded_at[at] <= step
    )
    assert (red < 100).sum() > 50 < (green > 130).sum()


@pytest.mark.parametrize(
    ("keys", "expected"),
    [
        ("output: a.png", True),
        ("output: a.png, landscape: false", False),
        ("output: a.png, panels: false", False),
        ("output: a.gif, panels: false, landscape: true", True),
        ("output: a.png, theme: paper", False),
        ("output: a.png, blank: true", False),
        ("output: a.svg, theme: dark, panels: true", False),
        ("output: a.png, scene: ties, lesson_page: 2", False),
    ],
)
def test_a_picture_of_the_app_is_a_landscape_and_a_figure_is_a_diagram(write, keys, expected):
    (take,) = read_script(write("s.yaml", f"defaults: {{scene: empty}}\nshots: [{{{keys}}}]"))
    assert take._set_up(None).appearance.is_landscape == expected


def test_a_landscape_that_cannot_be_drawn_is_explained(window, write):
    with pytest.raises(pf.InputError, match=r"a \.svg is always a diagram"):
        read_script(write("s.yaml", "shots: [{output: a.svg, scene: maze, landscape: true}]"))
    script = "shots: [{output: a.png, scene: romania, landscape: true, picture_size: 99x99}]"
    (take,) = read_script(write("s.yaml", script))
    list(take.shoot(window))
    assert take.warnings == ["a.png is not a landscape, because a graph is always a diagram."]


def test_jumps_are_drawn_through_free_cells_to_every_jump_point(app):
    app.open("caves", algorithm="jps", moves=8, size="200x140")
    app.press("e")
    viewport, board, trace = app.viewport(), app.document.board, app.search.run.trace
    lines, points = (
        unpacked(item.ends, 4) for item in shown(app.window.frame, Segments) if item.role == "jump"
    )
    along = np.linspace(lines[:, :2], lines[:, 2:], 23).reshape(-1, 2)
    assert all(board.is_free(board.node_at(viewport, point)) for point in (along + 0.01).tolist())
    expanded = {tuple(cell) for cell in trace.result.order[1:].tolist()}
    assert {board.node_at(viewport, point) for point in points[:, :2].tolist()} == expanded


def test_a_patched_terrain_equals_a_new_one_at_every_level():
    dice = np.random.default_rng(1)
    costs = dice.integers(0, 3, (37, 53), np.uint8)
    (terrain := Terrain(CostShades().shade(costs))).level(5)
    costs[9:20, 11:16] = 0
    terrain.patch((11, 9, 16, 20), CostShades().shade(costs[9:20, 11:16]))
    fresh = Terrain(CostShades().shade(costs))
    assert all(np.array_equal(terrain.level(n), fresh.level(n)) for n in range(6))


def test_no_shader_continues_a_line_as_macos_would_refuse_that_in_glsl_330():
    shaders = {file.name: file.read_text() for file in (ROOT / "assets/shaders").iterdir()}
    assert shaders and not [name for name, source in shaders.items() if "\\" in source]
