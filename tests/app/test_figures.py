"""Figures for print: the SVG back end, the options of a figure, and export from the window."""

import base64
import io
import re
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import pathfinder as pf
from game import command
from game.capture.script import read_script
from game.capture.staging import go_to
from pathfinder.figures.draw.display_list import Ground, Shading
from pathfinder.figures.svg.document import DENSITY, document
from tests.app.driver import flattened
from tests.app.test_capture import NO_DISPLAY

GRID = "map: |\n  ...5...\n  ...#...\n  .S5#.G.\n  ...#...\n  .......\n"
GRAPH = """
name: Via C
description: The answer is S, A, C, G.
graph:
  nodes: {S: {at: [0, 1], h: 5}, A: {at: [1, 2], h: 3}, B: {at: [1, 0], h: 4},
          C: {at: [2, 2], h: 2}, D: {at: [2, 0], h: 1}, G: {at: [3, 1], h: 0}}
  edges: [[S, A, 2], [S, B, 1], [A, C, 2], [B, D, 4], [A, D, 3], [C, G, 2], [D, G, 2]]
start: S
goal: G
"""
NAMES = sorted("SABCDG")
QUESTION = sorted([*NAMES, *"2124322", *(f"h={h}" for h in range(6))])


def parsed(name):
    return ElementTree.parse(name).getroot()


def tagged(svg, tag):
    return list(svg.iterfind(f".//{{*}}{tag}"))


def texts(svg):
    return sorted(text.text for text in tagged(svg, "text"))


def numbers(text):
    return [float(number) for number in re.findall(r"-?[\d.]+", text)]


def rgb(element):
    return tuple(bytes.fromhex(element.get("fill")[1:]))


@pytest.fixture
def take(write):
    def take(keys, output="a.svg"):
        write("grid.yaml", GRID)
        write("graph.yaml", GRAPH)
        return read_script(write("script.yaml", f"shots: [{{output: {output}, {keys}}}]"))[0]

    return take


@pytest.fixture
def drawn(take):
    def drawn(keys):
        list((shot := take(keys)).shoot(None))
        return parsed(shot.output)

    return drawn


def svg_colours(svg, points):
    """At each point, read from the document alone."""
    for image in tagged(svg, "image"):
        data = base64.b64decode(image.get("{http://www.w3.org/1999/xlink}href").partition(",")[2])
        pixels = np.asarray(Image.open(io.BytesIO(data)))
        box = np.array([float(image.get(name)) for name in ("x", "y", "width", "height")])
        x, y = ((points - box[:2]) / box[2:] * pixels.shape[1::-1]).astype(int).T
        return pixels[y, x]
    colours = np.zeros((len(points), 4), int)
    for path in svg.iterfind(".//*[@shape-rendering]/*"):
        for left, top, right, bottom, _ in np.reshape(numbers(path.get("d")), (-1, 5)):
            inside = ((points >= (left, top)) & (points < (right, bottom))).all(axis=1)
            colours[inside] = *rgb(path), 255
    return colours


PAIR = "compare: [{algorithm: greedy}, {algorithm: astar, weight: 1.5}]"


@pytest.mark.parametrize(
    ("keys", "shading", "is_vector"),
    [
        ("scene: grid.yaml, step: 5", Shading.SEARCH, True),
        ("scene: marsh, step: 50%, theme: dark", Shading.SEARCH, True),
        ("scene: marsh, shade: false, camera: {centre: [20, 9], zoom: 1.5}", Shading.SEARCH, True),
        ("scene: marsh, view: edit", Shading.PLAIN, True),
        ("scene: marsh, view: crowd, units: 1", Shading.HEAT, True),
        ("scene: overestimate, view: search, overlay: truth", Shading.TRUTH, True),
        (f"scene: marsh, overlay: difference, {PAIR}", Shading.DIFFERENCE, True),
        ("scene: terrain, size: 200x140, step: 50%", Shading.SEARCH, False),
        ("scene: terrain, size: 400, step: 50%, picture_size: 100x100", Shading.SEARCH, False),
        ("scene: maze, size: 301, algorithm: dfs", Shading.LINE, False),
        ("scene: network.yaml, step: 50%, picture_size: 300x300", Shading.SEARCH, False),
    ],
)
def test_both_back_ends_give_each_cell_the_same_colour(
    window, take, write, keys, shading, is_vector
):
    if "network" in keys:
        places = {n: divmod(n, 50) for n in range(2000)}
        edges = [(n, n + step, 1) for n in range(1950) for step in (1, 50)]
        pf.save(pf.Scene(pf.Graph(edges, places), 0, 1999), write("network.yaml", ""))
    shot = take(keys)
    go_to(session := shot._set_up(None), shot.look)
    frame = shot._studio(session).frame()
    ground = [item for item in flattened(frame.items) if isinstance(item, Ground)][-1]
    assert ground.overlay.shading == shading and ground.network == ("network" in keys)
    frame = frame._replace(items=(frame.items[0], ground))
    svg = ElementTree.fromstring(document(frame, frame.screen))
    assert bool(tagged(svg, "image")) != is_vector

    # A point of each texel that is clear of grid lines and of the frontier's marks.
    level = ground.level(DENSITY)
    viewport = ground.viewport._replace(scale=ground.viewport.scale * 2**level)
    texels = ground.tiling.visible_cells(viewport, ground.terrain.level(level).shape)
    texels = texels[:: len(texels) // 20_000 + 1]
    pixels = np.floor(viewport.centres(texels - 0.32 * is_vector) * DENSITY)
    pixels = pixels[[viewport.pane.holds(point) for point in (pixels / DENSITY).tolist()]]
    pixels = pixels[pixels[:, 0] % 3 > 0]  # between the specks on mud
    x, y = pixels.astype(int).T
    seen = np.asarray(window.renderer.image(frame, DENSITY)).astype(int)[y, x]
    written = svg_colours(svg, (pixels + 0.5) / DENSITY)
    written = np.where(written[:, 3:], written[:, :3], 255)
    differs = np.abs(seen - written).max(axis=1) > 1
    stripes = [path for path in tagged(svg, "path") if "L" in path.get("d")]
    assert differs.any() == bool(stripes) == (shading in (Shading.TRUTH, Shading.DIFFERENCE))
    for colour in seen[differs]:
        assert any(np.abs(colour - rgb(path)).max() <= 1 for path in stripes)
    assert len(np.unique(written, axis=0)) > 1 and differs.mean() < 0.5


def test_an_svg_needs_no_opengl_and_is_cropped_on_white(write, tmp_path):
    write("grid.yaml", GRID)
    code = (
        "import arcade, runpy; arcade.Window.__init__ = None\n"
        "runpy.run_module('pathfinder_app', run_name='__main__')"
    )
    line = "--screenshot a.svg --scene grid.yaml --ties fifo --coordinates"
    subprocess.run(
        [sys.executable, "-c", code, *line.split()], cwd=tmp_path, env=NO_DISPLAY, check=True
    )
    svg = parsed(tmp_path / "a.svg")
    x, y, width, height = numbers(svg.get("viewBox"))
    cells = [numbers(path.get("d")) for path in svg.iterfind(".//*[@shape-rendering]/*")]
    left, top, right, bottom, _ = np.concatenate(cells).reshape(-1, 5).T
    assert np.ptp([left, right]) * np.ptp([top, bottom]) > 0.85 * width * height
    assert x < left.min() and right.max() < x + width and y < top.min() < bottom.max() < y + height
    assert svg.find("{*}rect").get("fill") == "#ffffff" and "Pathfinder" not in texts(svg)


def test_a_convention_reaches_the_figure(drawn, write):
    def bold(keys):  # each cell that the search has reached has its f in bold
        svg = drawn(f"scene: grid.yaml, {keys}")
        return sum(text.get("font-weight") == "bold" for text in tagged(svg, "text")) - len("SG")

    grid = pf.load(write("grid.yaml", GRID)).grid
    for ties in ("deeper", "fifo"):
        trace = pf.trace(grid, (1, 2), (5, 2), "astar", convention=pf.Convention(ties=ties))
        assert bold(f"convention: {{ties: {ties}}}") == (trace.reached_at != trace.NEVER).sum()


def test_a_comparison_keeps_its_titles(drawn):
    svg = drawn(f"scene: graph.yaml, {PAIR}")
    x, y, width, height = numbers(svg.get("viewBox"))
    assert {"Greedy", "A* × 1.5"} < set(texts(svg)) and texts(svg).count("S") == 2
    for text in tagged(svg, "text"):
        assert x < float(text.get("x")) < x + width and y + 8 < float(text.get("y")) < y + height


@pytest.mark.parametrize("more", ["", ", overlay: truth, tree: true, step: 2, hover: C"])
def test_a_blank_question_is_the_same_whatever_the_answer(drawn, more):
    svg = drawn(f"scene: graph.yaml, blank: true{more}")
    assert texts(svg) == QUESTION and not tagged(svg, "title")
    other = drawn(f"scene: graph.yaml, blank: true, algorithm: greedy{more}")
    assert ElementTree.tostring(svg) == ElementTree.tostring(other)
    assert "6+0=6" in texts(answer := drawn("scene: graph.yaml"))
    assert answer.get("viewBox") == svg.get("viewBox")


@pytest.mark.parametrize("view", ["search", "edit", "compare"])
def test_the_panels_of_a_blank_question_tell_nothing(drawn, write, view):
    write("far.yaml", GRAPH.replace("G, 2]", "G, 70]"))
    keys = f"scene: far.yaml, view: {view}, panels: true"
    assert "74" in " ".join(texts(drawn(keys)))
    assert not re.search("74|The answer is", " ".join(texts(drawn(f"{keys}, blank: true"))))


def test_a_blank_question_prints_the_h_that_its_answer_uses(drawn):
    shown = texts(drawn("scene: graph.yaml, blank: true, heuristic: zero"))
    assert [text for text in shown if "h=" in text] == ["h=0"] * 6


def test_coordinates_and_costs(drawn):
    costs = ["1"] * 30 + ["5"] * 2 + ["G", "S"]
    assert texts(drawn("scene: grid.yaml, blank: true")) == costs  # which the question needs
    keys = "scene: grid.yaml, blank: true, costs: false, coordinates: true"
    assert texts(drawn(keys)) == sorted("012345601234SG")
    assert not set(texts(drawn("scene: graph.yaml, blank: true, costs: false"))) & set("1234")


@pytest.mark.parametrize("key", ["coordinates", "costs", "tree", "blank"])
def test_each_option_changes_a_png_too(window, take, key):
    pictures = []
    for value in ("true", "false"):
        shot = take(f"scene: grid.yaml, picture_size: 500x300, panels: no, {key}: {value}", "a.png")
        list(shot.shoot(window))
        pictures.append(shot.output.read_bytes())
    assert pictures[0] != pictures[1] and not shot.warnings


def test_the_tree_is_in_the_figure(drawn):
    svg = drawn("scene: graph.yaml, tree: true")
    assert [texts(svg).count(name) for name in "SC"] == [2, 2]
    x, y, width, height = numbers(svg.get("viewBox"))
    assert all(float(text.get("x")) < x + width for text in tagged(svg, "text"))
    assert all(float(text.get("y")) < y + height for text in tagged(svg, "text"))


def test_what_cannot_be_drawn_is_named(take, write):
    write("loose.yaml", "graph: {edges: [[A, B, 1]]}")
    for keys, warning in (
        ("scene: empty, size: 300, costs: true", "a.svg has no costs, because there is no room"),
        ("scene: loose.yaml, coordinates: true, costs: true", "a.svg has no coordinates"),
    ):
        list((shot := take(keys)).shoot(None))
        assert [text[: len(warning)] for text in shot.warnings] == [warning]
    with pytest.raises(pf.InputError, match="crowd view cannot be a blank question"):
        take("scene: grid.yaml, view: crowd, blank: true")


def test_names_stay_text(drawn, write):
    names = ["<b>&amp;", "]]>'\\\"", "a\\x01é"]
    edges = f'[["{names[0]}", "{names[1]}"], ["{names[1]}", "{names[2]}"]]'
    write("odd.yaml", f'name: "</title>\\x02"\ngraph: {{edges: {edges}}}')
    svg = drawn("scene: odd.yaml")
    assert {"<b>&amp;", "]]>'\"", "a?é"} < set(texts(svg))
    assert tagged(svg, "title")[0].text == "</title>?"


GIVES_UP = """
def search(problem):
    problem.successors(problem.start)
    problem.successors("B")
    return 1 / 0
"""


@pytest.mark.parametrize("view", ["search", "compare"])
def test_a_capture_draws_a_users_search_as_far_as_it_got(write, monkeypatch, capsys, view):
    monkeypatch.chdir(write("graph.yaml", GRAPH).parent)
    write("mine.py", GIVES_UP)
    line = f"pathfinder-app graph.yaml --screenshot a.svg --algorithm mine.py --view {view}"
    line += " --ties fifo"  # which the reference follows
    monkeypatch.setattr(sys, "argv", line.split())
    with pytest.raises(SystemExit) as stop:
        command.main()
    printed = capsys.readouterr().err
    assert stop.value.code == 0 and "mine.py, line 5" in printed
    assert ("--ties has no effect" in printed) == ("no effect" in printed) == (view == "search")
    shown = texts(parsed("a.svg"))
    assert "g=5" in shown and ("mine.py" in shown) == (view == "compare")


def export(app, *clicks, name=""):
    app.press("ctrl+e")
    app.click(*clicks, "answer: Export…")
    app.type(name)
    finish(app)


def finish(app):
    while app.window._recording:
        app.wait(0.05)


def test_a_teacher_exports_a_question_its_answer_and_its_key(app, write, tmp_path):
    app.open(write("graph.yaml", GRAPH), ties="fifo")
    app.press("home", "right", "right")
    before = app.picture()
    export(app, "Print the rules and a legend", name="q1")
    assert "q1-question.svg, q1-answer.svg and q1-key.md" in app.session.message
    assert texts(parsed("q1-question.svg")) == QUESTION
    assert "6+0=6" in texts(parsed("q1-answer.svg"))
    key = Path("q1-key.md").read_text("utf-8")
    assert re.findall(r"^\| \d \| (\w)", key, re.MULTILINE) == list("SABCDG") and "FIFO" in key
    app.press("escape")
    assert np.array_equal(app.picture(), before)

    export(app, "The answer key", "The blank question", "Stop the answer at step 2", name="two")
    assert {"5+1=6", "h=0"} < set(texts(parsed("two.svg")))
    export(app, "The answer key", "Figures: PNG", "Key: TeX")
    picture = Image.open("via-c-answer.png").convert("RGB")
    assert picture.getpixel((0, 0)) == (255, 255, 255) and picture.width > 1200
    assert Path("via-c-key.tex").exists() and not list(tmp_path.glob("via-c-question*"))


def test_an_export_as_pdf_and_as_a_web_page(app, tmp_path):
    app.open("road-to-bucharest")
    app.press("pagedown")
    export(app, "Figures: PDF", "Key: PDF", "A web page that replays it", name="q")
    question, answer, key = (
        PdfReader(f"q-{part}.pdf").pages[0].extract_text() for part in ("question", "answer", "key")
    )
    assert "418" not in question and "418+0=418" in answer and "costs 418" in " ".join(key.split())
    pf.figure("road-to-bucharest", lesson_page=2, costs=True).save(tmp_path / "same.html")
    assert Path("q-page.html").read_bytes() == Path("same.html").read_bytes()


def prose(name):
    return " ".join("".join(text.itertext()) for text in tagged(parsed(name), "text"))


def test_an_exported_question_can_be_answered_from_what_is_printed(app, write, tmp_path):
    app.open(write("grid.yaml", "map: |\n  S.5\n  .#G\n"), ties="fifo")
    (tmp_path / "exam").mkdir()
    export(app, name="exam/q")
    question, answer = prose("exam/q-question.svg"), prose("exam/q-answer.svg")
    for rule in ("search is A", "4-way", "Manhattan", "FIFO", "up, right, down, left", "it enters"):
        assert rule in question and rule in Path("exam/q-key.md").read_text("utf-8")
    assert {"S", "G"} < set(texts(parsed("exam/q-question.svg"))) and "path" not in question
    assert "top of a cell is f" in answer and "h is on the right" in answer
    assert app.session.storage.last_folder == (tmp_path / "exam").resolve()


def test_an_export_asks_before_it_replaces_a_file(app, write):
    app.open(write("grid.yaml", GRID))
    old = write("q-key.csv", "old")
    app.click("Export")
    app.press("enter")
    app.type("q.csv")
    assert app.says("already has q-key.csv")
    app.press("enter")
    finish(app)
    assert old.read_text() == "old" and not Path("q-question.svg").exists()
    app.click("answer: Export", "answer: Replace")
    finish(app)
    assert old.read_text().startswith("Step,") and "6" in texts(parsed("q-question.svg"))


def test_an_export_of_a_comparison_or_from_a_blank_board(app, write):
    app.open(write("graph.yaml", GRAPH))
    app.session.settings.switch(blank=True)
    app.click("Compare tab")
    app.session.race.remove(0)
    export(app, "Print the rules and a legend", name="q")
    assert texts(parsed("q-answer.svg")).count("S") == 4 and "4+2=6" in texts(
        parsed("q-answer.svg")
    )
    assert texts(parsed("q-question.svg")) == QUESTION and app.session.settings.switches.blank


def test_an_export_of_a_users_search_or_a_lessons_page(app, write):
    stops = "stops: [{caption: Now greedy., search: {algorithm: greedy}}]"
    app.open(write("graph.yaml", GRAPH.replace("description", "#") + stops))
    app.press("3")
    export(app, name="page")
    assert "The search is Dijkstra." in Path("page-key.md").read_text("utf-8")
    app.open(write("mine.py", GIVES_UP))
    app.click("answer: Run")
    export(app, name="mine")
    assert "mine.py, line 5" in app.session.message
    assert re.findall(r"^\| \d \| (\w)", Path("mine-key.md").read_text("utf-8"), re.M) == ["S", "B"]


def test_an_export_that_fails_writes_nothing(app, write, tmp_path):
    app.open(source := write("q.csv", "1,1\n1,1\n"))
    export(app, "The blank question", "The answer figure", name="q.csv")
    app.click("answer: Replace")
    finish(app)
    assert "would be lost" in app.session.error and source.read_text() == "1,1\n1,1\n"
    app.session.settings.change(algorithm="jps")
    export(app, "The blank question", name="other")
    assert "8-way moves" in app.session.error and not list(tmp_path.glob("other*"))
