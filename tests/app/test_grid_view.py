import numpy as np
import pytest
from arcade import key

import pathfinder as pf
from tests.app.driver import RIGHT


@pytest.fixture
def blank(app):
    app.open("empty")
    app.click("Grid tab")
    return app


def costs(app):
    return app.document.grid.costs.copy()


def test_a_drag_paints_with_no_gap_that_a_diagonal_could_use(blank):
    blank.drag((30, 0), (9, 30))
    scene = blank.document.scene
    assert not pf.search(scene.grid, scene.start, scene.goal, moves=8, corners="squeeze").found
    assert blank.shows((30, 0), "wall")
    blank.drag((30, 0), (9, 30), button=RIGHT)
    assert costs(blank).all() and blank.shows((30, 0), "ground", within=(0.2, 0.2))


def test_mud_brushes_lines_and_rectangles(blank):
    blank.press("m")
    blank.enter("Mud cost", 40)
    blank.press("w")
    blank.drag((3, 3), (5, 3), modifiers=key.MOD_SHIFT)
    assert np.argwhere(costs(blank) == 40).tolist() == [[3, 3], [3, 4], [3, 5]]
    blank.hover((4, 3))
    assert blank.says("(4, 3)   cost 40")
    blank.press("bracketright", "bracketright")
    blank.click((10, 10))
    assert (costs(blank)[9:12, 9:12] == 0).all() and (costs(blank) == 0).sum() == 9
    blank.click("Shape: Line")
    blank.drag((20, 5), (40, 20), (20, 9))
    assert (costs(blank) == 0).sum() == 9 + 3 * 7
    blank.click("Shape: Rectangle", "Tool: Mud")
    blank.drag((30, 20), (33, 22))
    assert (costs(blank) == 40).sum() == 3 + 12


def test_endpoints_move_but_never_onto_or_under_a_wall(blank):
    blank.drag((0, 1), (5, 1))
    assert costs(blank)[1, 1] == 1
    blank.drag((1, 1), (3, 3), (4, 1))
    blank.drag((44, 29), (20, 20))
    assert (blank.document.scene.start, blank.document.scene.goal) == ((3, 3), (20, 20))
    assert blank.shows((20, 20), "goal")
    blank.click("Tool: Goal", (5, 5))
    blank.press("4")
    assert blank.search.run.result.cost == 4
    blank.click((5, 5), (20, 20))
    assert blank.document.scene.goals == ((20, 20),)


def test_undo_and_redo_restore_every_kind_of_edit(blank):
    def state():
        scene = blank.document.scene
        return costs(blank).tobytes(), scene.start, scene.goal, scene.name

    history = [state()]
    for edit in (
        lambda: blank.drag((5, 5), (9, 9), (20, 9)),
        lambda: blank.drag((1, 1), (2, 2), (3, 2)),
        lambda: blank.click("Maze", "answer: Discard"),
        lambda: blank.drag((4, 4), (9, 4), button=RIGHT),
        lambda: blank.enter("Width", 900),
        lambda: blank.enter("Height", 700),
        lambda: (blank.click("Shape: Rectangle", "Tool: Mud"), blank.drag((50, 50), (890, 690))),
        lambda: blank.click("Reset grid", "answer: Discard"),
    ):
        edit()
        history.append(state())
    assert len(set(history)) == len(history) and (costs(blank) == 1).all()
    for expected in history[-2::-1]:
        blank.press("ctrl+z")
        assert state() == expected
    assert not blank.document.unsaved and blank.shows((9, 9), "ground", within=(0.2, 0.2))
    for expected in history[1:]:
        blank.click("Redo")
        assert state() == expected


def test_generators_and_their_sliders(blank):
    for kind in ("maze", "terrain", "rooms", "caves", "hills"):
        blank.click(kind.capitalize())
        assert np.array_equal(costs(blank), pf.generate(kind, 46, 31).grid.costs)
    blank.click("Random")
    blank.enter("Walls", 40)
    blank.enter("Seed", 12345)
    blank.click("Width", share=0.999)
    assert np.array_equal(
        costs(blank), pf.generate("walls", 4096, 31, density=0.4, seed=12345).grid.costs
    )
    blank.enter("Height", 5000)
    assert blank.says("Give a number from 3 to 4096.")


def test_resizing_a_drawn_map_keeps_it(app):
    app.open("marsh")
    before = costs(app)
    app.click("Grid tab")
    app.enter("Width", 30)
    app.enter("Height", 40)
    assert np.array_equal(costs(app)[:30, :29], before[:, :29]) and (costs(app)[30:] == 1).all()
    assert app.document.scene.goal == (29, 14)
    app.click("Maze", "answer: Cancel")
    assert app.document.scene.name == "Marsh crossing"


def test_painting_shows_when_zoomed_far_out(app):
    app.open("empty", size="2001")
    app.click("Grid tab")
    app.enter("Brush", 33)
    assert app.shows((1500, 300), "ground")
    app.drag((1400, 300), (1700, 300))
    assert app.shows((1500, 300), "wall")


def save_as(app, name):
    app.press("ctrl+shift+s")
    app.type(name)
    assert not app.document.unsaved


@pytest.mark.parametrize("saving", [False, True])
@pytest.mark.parametrize("kind", ["Empty", "Terrain"])
def test_resizing_keeps_what_was_drawn_on_a_generated_grid(blank, kind, saving):
    blank.click(kind)
    blank.drag((5, 5), (20, 5))
    drawn = costs(blank)
    if saving:
        save_as(blank, "mine")
    assert "Width" in blank.names and not {"Walls", "Seed"} & {*blank.names}
    blank.enter("Width", 60)
    blank.enter("Height", 20)
    assert np.array_equal(costs(blank)[:, :46], drawn[:20]) and (costs(blank)[:, 46:] == 1).all()
    blank.press("ctrl+z", "ctrl+z")
    assert np.array_equal(costs(blank), drawn) and blank.document.unsaved != saving


def test_resizing_keeps_a_moved_and_saved_endpoint(blank):
    blank.drag((1, 1), (7, 7))
    save_as(blank, "mine")
    blank.enter("Width", 60)
    assert blank.document.scene.start == (7, 7) and blank.document.state.path.name == "mine.yaml"


def test_undoing_a_drawing_gives_the_generator_back(blank):
    blank.click("Terrain")
    blank.enter("Seed", 7)
    blank.drag((5, 5), (20, 5))
    assert blank.session.editor.recipe["seed"] == 7
    blank.press("ctrl+z")
    blank.enter("Width", 60)
    assert np.array_equal(costs(blank), pf.generate("terrain", 60, 31, seed=7).grid.costs)


def test_a_drawing_made_while_a_grid_is_generated_is_asked_about(blank):
    blank.session.editor.adjust(width=60)
    blank.session.editor.draw_line((5, 5), (9, 5), 0)
    blank.settle()
    blank.click("answer: Cancel")
    assert (costs(blank) == 0).sum() == 5


def test_a_new_grid_has_the_size_that_is_typed(app):
    app.open("dungeon")
    app.click("Grid tab", "New grid…")
    for text, problem in {"12": "a width and a height", "2 x 9": "from 3 to 4096"}.items():
        app.press("ctrl+a")
        app.type(text)
        assert app.says(problem) and app.document.grid.links
    app.press("ctrl+a")
    app.type("12 x 7")
    assert app.document.grid.costs.tolist() == [[1] * 12] * 7 and not app.document.grid.links
