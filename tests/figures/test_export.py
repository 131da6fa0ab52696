"""`pf.figure` and `pathfinder export`: stills, PDF, a course's files, and notebooks."""

import html
import pickle
import re
import subprocess
import sys
from itertools import pairwise
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import pathfinder as pf
from pathfinder.figures.draw import glyphs
from pathfinder.figures.page import document
from pathfinder.formats import typesetting
from pathfinder.formats.catalog import lessons
from pathfinder.formats.steps import table_of_steps, write_steps
from tests.conftest import ROOT


def svg(subject, tmp_path, **keys):
    pf.figure(subject, **keys).save(tmp_path / "a.svg")
    return ElementTree.parse(tmp_path / "a.svg").getroot()


def texts(root):
    return [text.text for text in root.iterfind(".//{*}text")]


def pages(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def route(*names):
    edges = [(a, b, 1) for a, b in pairwise(names)]
    places = {name: (3 * x, x % 2) for x, name in enumerate(names)}
    return pf.Scene(pf.Graph(edges, places), names[0], names[-1])


def test_every_format_is_written_with_no_arcade(tmp_path):
    code = (
        "import sys; sys.modules.update(arcade=None, pyglet=None, pathfinder_app=None)\n"
        "import pathfinder as pf\n"
        "for name in ('marsh', 'romania', 'hanoi'):\n"
        "    for kind in ('html', 'svg', 'pdf', 'png'): pf.figure(name).save(f'{name}.{kind}')"
    )
    subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True)
    assert len(list(tmp_path.iterdir())) == 12 and Image.open(tmp_path / "marsh.png").width > 1500
    assert "Rimnicu Vilcea" in pages(tmp_path / "romania.pdf")[0]


def test_a_scene_its_trace_and_the_command_give_one_figure(run, tmp_path):
    scene, keys = pf.load("romania"), {"step": 3, "tree": True}
    trace = pf.trace(scene.grid, scene.start, scene.goal, "ucs", convention=pf.Convention("fifo"))
    wanted = texts(svg(trace, tmp_path, **keys))
    assert wanted == texts(
        svg(scene, tmp_path, algorithm="ucs", convention={"ties": "fifo"}, **keys)
    )
    assert wanted == texts(svg(pickle.loads(pickle.dumps(trace)), tmp_path, **keys))
    assert not run("export romania b.svg --algorithm ucs --ties fifo --step 3 --tree").err
    assert wanted == texts(ElementTree.parse("b.svg")) and "g=146" in wanted


@pytest.mark.parametrize("kind", ["html", "svg", "pdf", "png"])
def test_a_figure_is_of_the_world_as_it_was(tmp_path, kind):
    grid, goals = pf.Grid(np.ones((4, 6))), [(5, 3)]
    options = {"algorithm": "astar", "heuristic": pf.Landmarks(grid, 2)}
    trace = pf.trace(grid, (0, 0), iter(goals), blocked=iter([(1, 1)]), **options)
    figure = pf.figure(pf.Scene(grid, (0, 0), goals, options=options), blocked=[(1, 1)])
    pf.figure(trace).save(before := tmp_path / f"a.{kind}")
    grid.set_cost([(3, 3)], 0), grid.fence((0, 0), (0, 1)), goals.append((0, 1))
    for later in (pf.figure(trace), figure, pickle.loads(pickle.dumps(pf.figure(trace)))):
        later.save(after := tmp_path / f"b.{kind}")
        assert after.read_bytes() == before.read_bytes()


@pytest.mark.parametrize("kind", ["html", "pdf"])
@pytest.mark.parametrize(
    ("subject", "keys"),
    [
        (
            "marsh",
            {
                "path": "smooth",
                "moves": 8,
                "hover": (3, 3),
                "camera": {"zoom": 2, "centre": (9, 9)},
            },
        ),
        ("marsh", {"edits": [{"rectangle": [(4, 4), (6, 6)]}, {"goal": (20, 2)}], "range": 9}),
        ("marsh", {"heuristic": np.zeros((30, 48)), "overlay": "truth", "coordinates": True}),
        ("romania", {"view": "compare", "start": "Oradea", "heuristic": lambda node, goal: 0}),
        ("astar-and-dijkstra", {"overlay": "difference", "step": "40%", "theme": "dark"}),
        ("giving-way", {"lesson_page": 3, "step": 7}),
        ("fog-of-war", {"lesson_page": 4}),
        ("four-corners", {"blank": True}),
        (pf.puzzle("jugs"), {"view": "compare", "picture_size": (900, 700)}),
        (pf.Scene(pf.Grid([[0, 1]]), (0, 0), (1, 0)), {"tree": True}),
        (pf.Scene(pf.Graph([((0, 1), 2.5, 1)]), (0, 1), 2.5), {"hover": (0, 1)}),
    ],
)
def test_the_keys_of_a_shot_change_the_figure(tmp_path, subject, keys, kind):
    pf.figure(subject).save(plain := tmp_path / f"a.{kind}")
    pf.figure(subject, **keys).save(changed := tmp_path / f"b.{kind}")
    assert plain.read_bytes() != changed.read_bytes()


@pytest.mark.parametrize(
    ("subject", "keys", "message"),
    [
        ("marsh", {"panels": True}, "pathfinder-app"),
        ("marsh", {"fps": 3}, "the app's own"),
        ("marsh", {"stpe": 3}, "step"),
        ("marsh", {"view": "crowd"}, "search, compare"),
        ("marsh", {"algorithm": "jps"}, "choose another algorithm"),
        ("ties", {"lesson_page": 9}, "has 5 pages"),
        (pf.Grid([[1]]), {}, "pf.Scene"),
        (pf.Scene(pf.Grid([[1]]), (0, 0), (0, 0)), {"seed": 2}, "give it to pf.load"),
        (pf.trace(pf.Grid([[1]]), (0, 0), (0, 0)), {"algorithm": "bfs"}, "takes no algorithm"),
    ],
)
def test_what_cannot_be_drawn_is_refused(subject, keys, message):
    with pytest.raises(pf.InputError, match=message):
        pf.figure(subject, **keys)


def test_the_command_refuses_and_warns(run, write, tmp_path):
    source = write("map.png", b"")
    Image.new("L", (3, 1), 255).save(source)
    for line, message in (
        ("map.png map.png", "would be lost"), ("marsh a.docx", "use .html, .svg"),
        ("marsh", "give a SCENE and a FILE"), ("marsh a.html --exam", "an exam is a PDF"),
        ("marsh no/a.html", "there is no folder"), ("--course out --step 3", "for one scene"),
    ):  # fmt: skip
        assert message in run(f"export {line}", 2).err
    assert list(tmp_path.iterdir()) == [source]
    assert "--sight has no effect on the search view" in run("export marsh a.html --sight 3").err
    assert "none of the lesson's text" in run("export ties a.html --algorithm bfs").err


def test_a_trace_that_is_too_large_is_refused_with_a_way_to_cut_it(tmp_path):
    scene = pf.generate("empty", 120, 120)
    look, options = pf.figure(scene)._look, {"algorithm": "bfs"}
    with pytest.raises(
        pf.InputError, match=r"14,396 steps would make a page of about \S+ MB"
    ) as error:
        document.page_for(pf.figure(scene, **options)._scene, look, most=60_000)
    assert 1000 < int(re.search(r"--limit (\d+)", str(error.value))[1]) < 12_000
    with pytest.raises(pf.InputError, match=r"3,000 × 3,000 would make a page of about 22.5 MB"):
        pf.figure(pf.generate("empty", 3000, 3000)).save(tmp_path / "a.html")
    assert not list(tmp_path.iterdir())


def test_an_exam_has_its_question_its_answer_and_its_key(run):
    run("export g-h-and-f exam.pdf --exam --ties fifo")
    question, answer, key = pages("exam.pdf")
    assert "waited longest (FIFO)" in question and "path" not in question
    assert answer.startswith("Answer") and "top of a cell is f" in answer
    assert "1 (1, 2) 0 4 4" in key and "costs 8" in key
    run("export g-h-and-f question.pdf --exam --ties fifo --blank")
    assert pages("question.pdf") == [question]
    run("solve g-h-and-f --ties fifo --steps key.pdf")
    assert pages("key.pdf") == [key]


def test_names_stay_text_in_a_pdf(tmp_path):
    names = '#read("x")', "*a* $b$ <c>", "@d // \\e"
    pf.figure(route(*names)).save(tmp_path / "a.pdf", exam=True)
    assert all(name in page for name in names for page in pages(tmp_path / "a.pdf"))


def ink(picture):
    """The columns' shares of the ink, over the width that has any."""
    columns = 255 - np.asarray(picture.convert("L"), float).mean(axis=0)
    columns = np.trim_zeros(columns * (columns > 0.5))
    return np.array([part.sum() for part in np.array_split(columns, 2)]) / columns.sum()


def test_a_right_to_left_name_runs_that_way(tmp_path, window):
    from pathfinder.figures.draw.painter import Painter
    from pathfinder.figures.draw.theme import load_theme
    from pathfinder.figures.geometry import Rect
    from pathfinder.figures.printing import Drawing

    painter = Painter(screen := Rect(0, 0, 300, 80), load_theme("paper"))
    painter.fill(screen, "background")
    painter.text("םםםייייי", screen, font=glyphs.Font("Sans_Bold", 40))  # heavy letters, then light
    (tmp_path / "a.png").write_bytes(Drawing(painter.frame(), screen).written_as(".png"))
    for picture in (Image.open(tmp_path / "a.png"), window.renderer.image(painter.frame(), 1)):
        left, right = ink(picture)
        assert right > 1.3 * left
    names = "ירושלים", "می\u200cخواهم"
    shown = svg(route(*names), tmp_path).iterfind(".//{*}text[@direction='rtl']")
    assert tuple(text.text for text in shown) == names


def test_names_in_a_key_keep_their_order_and_a_text_file_has_them_as_they_are(tmp_path):
    scene = route("א (1)", "ב")
    trace = pf.trace(scene.grid, scene.start, scene.goal, "bfs")
    assert "\u2068א (1)\u2069 → \u2068ב\u2069" in table_of_steps(trace, scene)[0].notes[0]
    write_steps(trace, tmp_path / "key.md", scene)
    assert "The path is א (1) → ב," in (tmp_path / "key.md").read_text("utf-8")


def test_east_asian_names_have_their_room_and_their_glyphs(tmp_path):
    assert glyphs.width("東京", glyphs.BODY) == 2 * glyphs.BODY.size
    try:
        typesetting.check_fonts(["東京서울"])
    except pf.InputError:
        pytest.skip("this computer has no font for Chinese and Korean")
    pf.figure(route("東京 1", "서울", "سلام (A)")).save(tmp_path / "a.pdf", exam=True)
    assert all("東京" in page and "서울" in page for page in pages(tmp_path / "a.pdf"))


@pytest.mark.parametrize("name", ["a.pdf", "a.png"])
def test_a_letter_that_no_font_has_is_refused(tmp_path, name):
    with pytest.raises(pf.InputError, match="no font on this computer has 𘬀"):
        pf.figure(route("A", "𘬀𘬁")).save(tmp_path / name)
    assert not list(tmp_path.iterdir())


@pytest.mark.slow
def test_the_bundled_course_is_a_site(run, tmp_path):
    run("export --course site")
    index = (tmp_path / "site/index.html").read_text("utf-8")
    assert re.findall(r'<li><a href="([^"]+)"', index) == [f"{name}.html" for name in lessons()]
    sizes = [(tmp_path / f"site/{name}.html").stat().st_size for name in lessons()]
    assert max(sizes) < 200_000 and (tmp_path / "site/.nojekyll").exists()


def test_a_course_loses_nothing(run, write, tmp_path):
    write("mine/1-a.yaml", "map: S.G"), write("mine/2-b.yaml", "map: S.G")
    own = write("taken/index.html", "mine")
    assert "would be lost" in run("export mine --course taken", 2).err
    assert list(own.parent.iterdir()) == [own] and own.read_text() == "mine"
    assert "run pathfinder export mine --course site" in run("export --course mine", 2).err
    run("export mine --course site")
    write("mine/2-b.yaml", "map: S.G\nsearch: {algorithm: jps}")
    assert "2-b.yaml: jps" in run("export mine --course other", 2).err
    (tmp_path / "mine/2-b.yaml").unlink()
    assert "still has b.html" in run("export mine --course site").err
    assert not (tmp_path / "other").exists()
    write("mine/2-b.yml", "file: map.yaml"), write("mine/map.yaml", "map: S.G")
    write("mine/3_c.yaml", "map: S.G")
    said = run("export mine --course more")
    assert "2 lessons" in said.out and "leaves out 3_c.yaml;" in said.err


def test_a_huge_search_is_a_still_in_a_notebook():
    scene = pf.generate("empty", 700, 700)
    cell = pf.trace(scene.grid, scene.start, scene.goal, "bfs")._repr_html_()
    assert "<iframe" not in cell and "image/svg+xml" in cell and len(cell) < 1_000_000
    assert "This is a still, because a replay of 489,996 steps" in cell
    with pytest.warns(UserWarning, match="cannot be drawn, because jps"):
        assert (
            pf.Scene(scene.grid, (0, 0), (1, 1), options={"algorithm": "jps"})._repr_html_() is None
        )


@pytest.mark.slow
def test_the_example_notebook_runs(tmp_path):
    import nbclient
    import nbformat

    notebook = nbformat.read(ROOT / "docs/search.ipynb", 4)
    assert not any(cell.get("outputs") for cell in notebook.cells)
    nbclient.NotebookClient(
        notebook, timeout=300, resources={"metadata": {"path": tmp_path}}
    ).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", ())]
    assert all(output.output_type == "execute_result" for output in outputs)
    players = [html.unescape(one.data["text/html"]) for one in outputs if "text/html" in one.data]
    assert len(players) == 4 and all(document.GENERATOR in player for player in players)
    assert all("\n" not in output.data["text/plain"] for output in outputs)


def test_a_caption_is_printed(tmp_path):
    assert "Five marks" in texts(svg("romania", tmp_path, caption="Five marks"))
    pf.figure("greedy-trap", caption="Five marks", limit=9).save(exam := tmp_path / "q.pdf", True)
    assert ["Five marks" in page for page in pages(exam)][:2] == [True, False]


def test_an_exam_that_nobody_could_work_is_refused(tmp_path):
    with pytest.raises(pf.InputError, match="worked by hand may have 200"):
        pf.figure("marsh").save(tmp_path / "q.pdf", exam=True)


def test_a_failure_of_code_is_named_in_the_key(tmp_path):
    def broken(problem):
        problem.successors(problem.start)
        return 1 / 0

    with pytest.warns(UserWarning, match="ZeroDivisionError"):
        pf.figure("romania", algorithm=broken).save(exam := tmp_path / "q.pdf", exam=True)
    assert "ZeroDivisionError" in pages(exam)[2] and "limit" not in pages(exam)[2]


def test_long_names_are_not_cut_until_they_are_alike(tmp_path):
    names = [f"A very long name for the station at platform {number}" for number in range(3)]
    graph = pf.Graph([(names[0], names[1], 1), (names[1], names[2], 1)])
    assert set(names) <= set(texts(svg(pf.Scene(graph, names[0], names[2]), tmp_path)))
