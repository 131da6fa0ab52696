"""The pixels that are really drawn, held to limits of contrast in four kinds of vision."""

from itertools import combinations, product

import numpy as np
import pytest

import pathfinder as pf
from game.entities import squad
from pathfinder.figures.draw.display_list import Frame, Ground, Overlay, Shading
from pathfinder.figures.draw.pyramid import Pyramid
from pathfinder.figures.draw.terrain import CostShades, Terrain
from pathfinder.figures.draw.theme import THEMES, load_theme
from pathfinder.figures.geometry import Rect, Viewport
from tests.app.vision import contrast, difference

NEVER = pf.Trace.NEVER
GROUNDS = {"wall": 0, "grass": 1, "mud": 4, "marsh": 9}
STATES = {"unseen": (NEVER, NEVER), "waiting": (NEVER, 1), "early": (1, 1), "late": (100, 1)}
LOOKS = [("dark", False), ("light", False), ("paper", False), ("dark", True)]


def drawn(window, palette, costs, expanded, reached, scale):
    screen = Rect(0, 0, *(scale * side for side in costs.shape[::-1]))
    steps = (Pyramid(table.astype(np.int32)) for table in (expanded, reached))
    overlay, terrain = (
        Overlay(Shading.SEARCH, *steps, now=100, total=100),
        CostShades().shade(costs),
    )
    ground = Ground(
        Viewport(screen, scale, 0, 0), Terrain(terrain), 0, overlay, landscape=palette[1]
    )
    frame = Frame(screen, load_theme(*palette), (ground,))
    return np.asarray(window.renderer.image(frame, 1)) / 255


def swatches(window, palette):
    """The colour in the middle of a patch of each ground in each state."""
    patch, scale = np.ones((3, 3), np.uint8), 20
    costs = np.tile(np.uint8(list(GROUNDS.values()))[:, None], len(STATES))
    steps = (np.where(costs, column, NEVER) for column in zip(*STATES.values(), strict=True))
    pixels = drawn(window, palette, *(np.kron(table, patch) for table in (costs, *steps)), scale)
    middles = pixels.reshape(4, 3 * scale, 4, 3 * scale, 3)[:, 26:34, :, 26:34].mean(axis=(1, 3))
    return dict(zip(product(GROUNDS, STATES), middles.reshape(-1, 3), strict=True))


@pytest.mark.parametrize("palette", LOOKS)
def test_walls_and_each_state_of_a_cell_differ_on_any_ground_in_any_vision(window, palette):
    colours = swatches(window, palette)
    meaning = {
        (ground, state): "wall" if ground == "wall" else state.replace("early", "late")
        for ground, state in colours
    }
    pairs = [pair for pair in combinations(colours, 2) if meaning[pair[0]] != meaning[pair[1]]]
    pairs += [(("grass", "unseen"), (other, "unseen")) for other in ("mud", "marsh")]
    assert difference(colours["grass", "early"], colours["grass", "late"]) > 30
    gaps = {pair: round(difference(*map(colours.get, pair))) for pair in pairs}
    assert {pair: gap for pair, gap in gaps.items() if gap < 12} == {}


@pytest.mark.parametrize("palette", LOOKS)
def test_a_mark_or_its_casing_has_a_contrast_of_three_with_any_colour(palette):
    theme = load_theme(*palette)
    for mark, casing in (("path", "outline"), ("chalk", "shadow"), ("numeral", "behind_numeral")):
        assert contrast(theme[mark], theme[casing]) >= 3 * 3, mark


@pytest.mark.parametrize("landscape", [False, True])
def test_in_the_dark_a_search_is_brighter_than_the_walls(window, landscape):
    colours, black = swatches(window, ("dark", landscape)), (0, 0, 0)
    search, wall = (contrast(colours[ground, "late"], black) for ground in ("grass", "wall"))
    assert search > 1.5 * wall


@pytest.mark.parametrize(("palette", "is_searched"), list(product(LOOKS, (False, True))))
def test_a_wall_one_cell_thick_shows_from_far_off(window, palette, is_searched):
    costs = np.ones((512, 512), np.uint8)
    costs[:, 200] = costs[300] = 0
    steps = np.where((costs > 0) & is_searched, 60, NEVER)
    pixels = drawn(window, palette, costs, steps, steps, 1 / 8)
    for wall in (pixels[10, 25], pixels[37, 50]):
        assert difference(wall, pixels[10, 10]) > 12


@pytest.mark.parametrize("name", THEMES)
def test_text_has_the_contrast_that_wcag_asks_for(name):
    theme = load_theme(name)
    pairs = [*product(("text", "muted", "good", "warning", "bad", "accent"), ("panel", "card"))]
    pairs += [("muted", "background"), ("on_accent", "accent"), ("text", "highlight")]
    pairs += [("ink", f"pale {fill}") for fill in ("frontier", "order 0", "order 15")]
    ratios = {pair: contrast(*map(theme.get, pair), visions=["usual"]) for pair in pairs}
    assert {pair: ratio for pair, ratio in ratios.items() if ratio < 4.5} == {}


@pytest.mark.parametrize("palette", LOOKS)
def test_the_states_of_a_squad_differ_in_any_vision(palette):
    theme = load_theme(*palette)
    for one, other in combinations([*squad.ROLES.values(), squad.ALARM], 2):
        assert difference(theme[one], theme[other]) > 15, (one, other)


@pytest.mark.parametrize("palette", LOOKS)
def test_the_colours_of_one_overlay_differ_in_any_vision(palette):
    theme = load_theme(*palette)
    assert theme.keys() >= load_theme("dark").keys()
    sets = [("only_first", "only_second", "both"), ("vague", "exact"), ("near", "far")]
    for roles in sets + [("clearance", cell) for cell in ("first", "expanded_mud", "mud")]:
        for one, other in combinations(roles, 2):
            assert difference(theme[one], theme[other]) > 20, (one, other)
