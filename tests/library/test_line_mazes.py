"""Mazes drawn with lines, which have a cell for each room."""

import numpy as np
import pytest

import pathfinder as pf
from tests.library.test_rasters import INPUTS, cost_of
from tests.library.test_text_maps import rows_of

MAZE = (INPUTS / "maze_drawn_walls.txt").read_text()
BOXES = " ╵╶└╷│┌├╴┘─┴┐┤┬┼"  # by their arms: 1 up, 2 right, 4 down and 8 left


def random_walls(seed):
    """Above each room and to its left, with a further row and column for the border."""
    rng = np.random.default_rng(seed)
    width, height = rng.integers(5, 9, 2)
    above, left = rng.random((height + 1, width)) < 0.5, rng.random((height, width + 1)) < 0.5
    above[[0, -1]] = left[:, [0, -1]] = True
    return above, left


def with_corners(above, left, width=2, height=1, corner="+", across="-", upright="|"):
    arms = np.pad(left, ((1, 0), (0, 0))) + 2 * np.pad(above, ((0, 0), (0, 1)))
    arms += 4 * np.pad(left, ((0, 1), (0, 0))) + 8 * np.pad(above, ((0, 0), (1, 0)))
    rows = []
    for y, walls in enumerate(above):
        pieces = [(across if wall else " " * len(across)) * width for wall in walls] + [""]
        rows.append("".join((corner or BOXES[a]) + p for a, p in zip(arms[y], pieces, strict=True)))
        for sides in left[y : y + 1].tolist() * height:
            rows.append((" " * width * len(across)).join(upright if s else " " for s in sides))
    return "\n".join(rows)


def with_underscores(above, left, width=1, gap=" "):
    rows = [" " + gap.join(["_" * width] * above.shape[1])]
    for floors, sides in zip(above[1:], left[:, 1:], strict=True):
        cells = zip(floors, sides, strict=True)
        rows.append("|" + "".join(" _"[int(f)] * width + ("|" if s else gap) for f, s in cells))
    return "\n".join(rows)


STYLES = {
    "+-+": lambda *walls: with_corners(*walls, 1),
    "+--+": with_corners,
    "o---o": lambda *walls: with_corners(*walls, 3, corner="o"),
    "+ - +": lambda *walls: with_corners(*walls, 1, across=" - "),
    "tall": lambda *walls: with_corners(*walls, 5, 2),
    "boxes": lambda *walls: with_corners(*walls, 3, 1, "", "─", "│"),
    "double boxes": lambda *walls: with_corners(*walls, 2, 1, "╬", "═", "║"),
    "compact boxes": lambda *walls: with_corners(*walls, 1, 0, "", "─"),
    "_|": with_underscores,
    "__|": lambda *walls: with_underscores(*walls, 2),
    "_._|": lambda *walls: with_underscores(*walls, 1, "."),
    "___|": lambda *walls: with_underscores(*walls, 1, "_"),
}


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize("seed", range(8))
def test_every_style_gives_the_walls_that_were_drawn(write, style, seed):
    above, left = random_walls(seed)
    rows = STYLES[style](above, left).splitlines()
    heading = ["", "# A maze\n", f"{len(left)} {above.shape[1]}\n", "Maze 7 - hard\n\n"][seed % 4]
    text = heading + "".join(f"{' ' * (seed // 4)}{row}\r\n" for row in rows)
    grid = pf.load(write("a.txt", text)).grid
    fences = {((x, y), (x, y + 1)) for y, x in np.argwhere(above[1:-1]).tolist()}
    fences |= {((x, y), (x + 1, y)) for y, x in np.argwhere(left[:, 1:-1]).tolist()}
    assert grid.costs.shape == (len(left), above.shape[1]) and grid.costs.all()
    assert set(grid.fences) == fences | {fence[::-1] for fence in fences}


def test_a_move_is_from_room_to_room():
    scene = pf.load(INPUTS / "maze_drawn_walls.txt")
    assert (scene.start, scene.goal, cost_of(scene), scene.notes) == ((0, 0), (2, 0), 4, ())


@pytest.mark.parametrize(
    ("text", "start", "goal", "cost"),
    [
        ("+  +--+\n|  |  |\n+  +  +\n|      \n+--+--+", (0, 0), (1, 1), 2),
        ("+--+--+\n   |\n+  +  +\n|     |\n+--+--+", (0, 0), (1, 0), 3),
        ("+--+--+\n\n+--+  +\n|     |\n+--+--+", (0, 0), (1, 0), 1),
        ("+--+--+\nE  |  S\n+  +  +\n|     |\n+--+--+", (1, 0), (0, 0), 3),
        (" A\n+  +B-+\n|  |  |\n+  +  +\n|     |\n+--+--+", (0, 0), (1, 0), 3),
        ("   +--+--+\n-> |S |  |\n   +  +  +\n   |       ->\n   +--+--+", (0, 0), (1, 1), 2),
        ("+--+--+--+\n|S |##|G |\n+  +--+  +\n|   5    |\n+--+--+--+", (0, 0), (2, 0), 8),
        ("+--------+\n|S |   G |\n|  |  ---|\n|        |\n+--------+", (0, 0), (2, 0), 4),
        ("+-+---+\n|S| G |\n+ +   +\n|     |\n+-+---+", (0, 0), (1, 0), 3),
        ("   _ _\n| |_  |\n|_ _ _ ", (0, 0), (2, 1), 3),
        (" _ _ S\n|G|   |\n|_ _ _|", (2, 0), (0, 0), 4),
        (" _ _ _\n|S|G  |\n|_ _ _|", (0, 0), (1, 0), 3),
        ("┌──┬──┐\n│S │ G│\n│  │  │\n│     │\n└─────┘", (0, 0), (1, 0), 3),
    ],
)
def test_marks_and_openings(write, text, start, goal, cost):
    scene = pf.load(write("a.txt", text))
    assert (scene.start, scene.goal, cost_of(scene)) == (start, goal, cost)


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("+---+\n|S G|\n+---+", "00000/01110/00000"),
        ("┌───┐\n│S#G│\n│...│\n└───┘", "00000/01010/01110/00000"),
        (
            "+-+-+\n|S|.|\n|...|\n|..G|\n|...|\n|...|\n|...|\n+-+-+",
            "00000/01010/" + "01110/" * 5 + "00000",
        ),
    ],
)
def test_a_frame_or_a_floor_plan_has_a_cell_for_each_character(write, text, rows):
    assert rows_of(pf.load(write("a.txt", text))) == rows


def test_lines_can_be_whole_cells_or_nothing():
    path = INPUTS / "maze_drawn_walls.txt"
    assert cost_of(pf.load(path, thin_walls="wall")) == 10
    assert cost_of(pf.load(path, thin_walls="open")) == 2


def test_a_scene_whose_legend_has_lines_keeps_its_cells(write):
    path = write(
        "a.yaml", 'legend: {"+": 20, "-": 30, "|": 40}\nmap: |\n  +-+-+\n  |S|G|\n  +-+-+\n'
    )
    pf.save(pf.load(path), path)
    assert "|S|G|" in path.read_text()
    assert pf.load(path).grid.costs[1].tolist() == [40, 1, 40, 1, 40]


def test_a_maze_in_a_scene_is_saved_with_its_fences(write):
    rows = "".join(f"  {row}  # row {y}\n" for y, row in enumerate(MAZE.splitlines()))
    scene = pf.load(path := write("a.yaml", f"map: |\n{rows}"))
    pf.save(scene, path)
    assert set(pf.load(path).grid.fences) == set(scene.grid.fences) and cost_of(pf.load(path)) == 4


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (MAZE.replace("|S |   G", "|S  |  G"), "line 2: a wall is out of line"),
        (MAZE.replace("+  +  +--+", "+  +  +- +"), "line 3: '- ' is neither a whole wall"),
        (MAZE.replace("|S |", "|S5|"), r"line 2: room \(0, 0\) has both"),
        (MAZE.strip().rpartition("\n")[0], "line 4: this row is outside the border"),
        (MAZE + "Good luck", "line 6: 'Good luck' has text outside the maze"),
        (MAZE.replace("|        |\n", ""), "line 4: there is no row of rooms"),
    ],
)
def test_a_slip_is_named_and_never_read_by_characters(write, text, message):
    with pytest.raises(pf.InputError, match=f"{message}.*--thin-walls wall"):
        pf.load(write("a.txt", text))


@pytest.mark.parametrize("left", [0, 15, 33])
def test_the_manuals_three_drawings_are_one_maze(write, left):
    page = (INPUTS.parents[1] / "docs" / "formats.md").read_text(encoding="utf-8")
    rows = [row[left : left + 14] for row in page.split("```")[3].splitlines()]
    scene = pf.load(write("a.txt", "\n".join(rows)))
    assert (scene.grid.costs.shape, cost_of(scene)) == ((2, 3), 4)
