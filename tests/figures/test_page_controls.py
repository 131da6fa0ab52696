"""A page in a reader's hands: its questions, its edits, its address, its keys and a finger."""

import html

import numpy as np
import pytest

import pathfinder as pf

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
HOSTILE = "</script><img src=x onerror=alert(1)> <!-- $data ${title} {name} &amp;"


def field(**options):
    return pf.Scene(pf.Grid(np.ones((7, 12))), (1, 3), (10, 3), options=options)


def expected(walls=(), mud=(), start=(1, 3), goal=(10, 3), algorithm="astar"):
    grid = field().grid
    for cells, cost in ((walls, 0), (mud, 5)):
        for cell in cells:
            grid.set_cost([cell], cost)
    return pf.search(grid, start, goal, algorithm).order.tolist()


def address_of(reader):
    reader.page.wait_for_url(lambda url: "#" in url)
    reader.ask("(await page).keepAddress()")
    return "#" + reader.page.url.partition("#")[2]


def test_a_question_is_judged_and_explained(read):
    reader = read("g-h-and-f", "#page=4")
    assert "Click the cell" in reader.text("caption") and reader.text("next") == "Tell me"
    assert not reader.page.locator("#brushes").is_visible()
    names = reader.page.locator("#frontier button").all_text_contents()
    assert names == sorted(names) and len(names) == 6
    for cell, why in (
        ((3, 2), "is a wall"),
        ((1, 1), "was expanded at step 2"),
        ((2, 2), "f = 5 + 3 = 8"),
    ):
        reader.drag(cell)
        assert why in reader.text("remark") and reader.text("count") == "4 / 14"
    reader.drag((1, 3))
    assert reader.text("caption").startswith("Correct! It is (1, 3)") and not reader.text("remark")
    assert reader.text("story").startswith("Took (1, 3)")
    reader.click("Next")
    reader.click("Tell me")
    assert reader.text("caption").startswith("The answer: It is the mud")
    assert address_of(reader) == "#page=5"


def test_a_lesson_can_be_taken_with_the_keyboard_alone(read):
    reader = read("road-to-bucharest")
    reader.press("PageDown")
    for _ in range(10):
        if reader.page.evaluate("document.activeElement.role") != "application":
            reader.press("Tab")
    reader.press("ArrowRight", "ArrowUp", "Enter")
    assert reader.text("readout").startswith("Zerind") and "Zerind has f" in reader.text("remark")
    assert reader.page.locator("#readout").get_attribute("aria-live") == "polite"
    reader.page.get_by_role("button", name="Sibiu").focus()
    reader.press("Enter")
    assert reader.text("verdict") == "Correct!"


def test_the_keys_move_through_the_replay_and_each_reason_is_announced(read):
    reader, heard = read("romania"), []
    for key in ("Home", "ArrowRight", "ArrowRight", "ArrowLeft", "End"):
        reader.press(key)
        heard.append(reader.page.get_by_role("status").text_content().split(":")[0])
    assert heard == [
        "The frontier starts with the start node.",
        *(f"Took {name}" for name in ("Arad", "Sibiu", "Arad", "Bucharest")),
    ]
    assert reader.page.get_by_role("status").get_attribute("aria-live") == "polite"
    reader.page.get_by_role("slider").fill("3")
    assert (
        reader.settle().page.get_by_role("slider").get_attribute("aria-valuetext") == "Step 3 of 6"
    )
    unnamed = reader.page.evaluate("""[...document.querySelectorAll("button,select,input,canvas")]
        .filter((one) => one.offsetParent)
        .filter((one) => !(one.ariaLabel || one.innerText || one.labels?.length))
        .map((one) => one.outerHTML)""")
    assert unnamed == []


def test_it_plays_by_itself_unless_the_reader_wants_less_motion(read):
    assert read(field()).ask("return [player.isMoving, player.step]") == [False, 10]
    reader = read(field(), context={"reduced_motion": "no-preference"}, duration=3600)
    assert reader.ask("return [player.isPlaying, player.step]") == [True, 0]
    reader.press(" ")
    assert not reader.ask("return player.isPlaying")
    reader.page.get_by_label("Speed").select_option("1 step/s")
    reader.click("Play")
    reader.page.locator("#count", has_text="1 / 10").wait_for()


def test_it_follows_the_readers_colours_unless_a_theme_was_given(read):
    def background(reader):
        return reader.page.evaluate(
            "[getComputedStyle(document.documentElement).backgroundColor, colour('ground')]"
        )

    reader = read(field())
    light = background(reader)
    reader.page.emulate_media(color_scheme="dark")
    assert light == ["rgb(255, 255, 255)", "#fcfcfd"]
    assert background(reader.settle()) == ["rgb(22, 27, 36)", "#202834"]
    assert background(read(field(), theme="light")) == light


def test_edits_are_searched_and_the_address_keeps_them(read, tmp_path):
    reader, walls, mud = read(field()), [(5, y) for y in range(1, 6)], [(7, 0), (8, 0)]
    reader.drag((5, 0), (5, 5))
    reader.drag((5, 0))  # a brush takes away its own kind
    assert reader.order == [expected(walls)]
    reader.click("Mud", "radio")
    reader.drag(*mud)
    reader.drag((1, 3), (2, 2), (5, 2))  # and stops short of the wall
    reader.drag((10, 3), (11, 0))
    reader.page.get_by_label("Algorithm").select_option("Dijkstra")
    wanted = [expected(walls, mud, (2, 2), (11, 0), "dijkstra")]
    assert reader.settle().order == wanted
    assert read(tmp_path / "0.html", address_of(reader)).order == wanted
    reader.click("Reset")
    assert reader.order == [expected()]
    reader.page.wait_for_url(lambda url: "#" not in url)


@pytest.mark.parametrize(
    "address",
    [
        "#cells=5*9999*0",
        "#cells=a",
        "#ends=1-1",
        "#ends=1-1_99-1",
        "#search=constructor",
        "#cells=3*1*-4",
    ],
)
@pytest.mark.slow
def test_an_address_for_another_map_is_left_out(read, address):
    reader = read(field(), address)
    assert reader.order == [expected()] and "not for this map" in reader.text("remark")


def test_the_keyboard_draws_and_moves_the_ends(read):
    reader = read(field())
    reader.page.get_by_role("application").focus()
    reader.press("ArrowUp", "Enter", "ArrowUp", "Enter", "ArrowRight", "Enter", "1")
    assert reader.order == [expected([(2, 2)], start=(1, 2), algorithm="bfs")]


def test_a_finger_looks_draws_drags_and_pinches(read):
    reader = read(field(), context=PHONE)
    touches = reader.page.context.new_cdp_session(reader.page)

    def touch(*frames):
        for kind, points in zip(
            ["touchStart", *["touchMove"] * (len(frames) - 1), "touchEnd"],
            [*frames, []],
            strict=True,
        ):
            places = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(points)]
            touches.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": places})
        reader.settle()

    def swipe(*cells):
        touch(*([reader.point(cell)] for cell in cells))

    swipe((4, 3))
    assert "g 3 + h 6 = f 9" in reader.text("readout") and reader.order == [expected()]
    swipe((10, 3), (10, 4), (10, 5))
    reader.page.get_by_role("radio", name="Wall").tap()
    swipe((5, 2), (5, 3), (5, 5))
    wanted = [expected([(5, y) for y in range(2, 6)], goal=(10, 5))]
    assert reader.order == wanted
    touch(*([reader.point((5 - gap, 0)), reader.point((6 + gap, 0))] for gap in (1, 2, 3)))
    assert reader.ask("return player.camera.zoom") > 2 and reader.order == wanted
    sizes = reader.page.evaluate("""[...document.querySelectorAll("#transport button, #tools *")]
        .filter((one) => one.offsetParent).map((one) => one.offsetHeight)""")
    assert min(sizes) >= 44 and reader.page.evaluate("document.documentElement.scrollWidth") == 360


def test_an_edit_reaches_every_search_of_a_comparison(read):
    reader = read(field(), compare=[{"algorithm": "bfs"}, {"algorithm": "dijkstra"}], caption="So.")
    reader.click("Mud", "radio")
    reader.drag((5, 3))
    assert reader.order == [expected(mud=[(5, 3)], algorithm=name) for name in ("bfs", "dijkstra")]
    verdicts = reader.page.locator("figcaption span:last-child").all_text_contents()
    assert verdicts == ["+18% cost", "cheapest"] and "no longer be true" in reader.text("remark")
    reader.click("Overlay")
    assert reader.page.locator("canvas").count() == 1 and "only BFS" in reader.text("legend")


def test_a_search_that_only_the_library_has_gives_way_to_astar(read):
    reader = read(field(algorithm="bidirectional"))
    reader.drag((5, 3))
    assert reader.order == [expected([(5, 3)])] and "Two-way cannot run" in reader.text("remark")
    assert not read(field(unit_size=2)).page.locator("#brushes").is_visible()


def test_a_students_code_is_shown_beside_its_reference_with_a_verdict(read):
    def wander(problem):
        for state in (problem.start, "Zerind", "Oradea"):
            problem.successors(state)
        raise KeyError("<b>")

    with pytest.warns(UserWarning, match="ends where the code failed"):
        reader = read("romania", algorithm=wander, view="compare")
    assert reader.page.locator("figcaption strong").all_text_contents() == ["wander", "A*"]
    assert "step 2 expanded Zerind" in reader.text("remark") and "<b>" in reader.text("remark")


def test_names_and_captions_stay_text(read):
    graph = pf.Graph([(HOSTILE, "שלום", 1), ("שלום", "東京", 1)])
    stops = ({"caption": HOSTILE, "answer": HOSTILE, "step": 0},)
    reader = read(pf.Scene(graph, HOSTILE, "東京", name=HOSTILE, stops=stops), tree=True)
    assert reader.page.title() == reader.text("text") == reader.page.inner_text("h1") == HOSTILE
    reader.click("Tell me")
    assert reader.text("text") == HOSTILE and reader.text("story").startswith(f"Took {HOSTILE}:")
    reader.press("ArrowRight")
    assert reader.text("story").startswith("Took \u2068שלום\u2069:")
    assert not reader.page.locator("img").count()


def test_a_blank_page_holds_no_answer(read):
    reader = read("g-h-and-f", blank=True)
    assert reader.ask("return [player.payload.recordings, player.slide.sandbox]") == [[], None]
    assert "Ties go to the larger g" in reader.text("caption") and reader.page.title() == "A*"


@pytest.mark.parametrize("sandbox", ["", 'sandbox="allow-scripts"'])
def test_it_works_in_a_frame(read, write, tmp_path, sandbox):
    pf.figure(field()).save(tmp_path / "inner.html")
    frame = f'<iframe src="inner.html" width="700" height="600" {sandbox}></iframe>'
    inner = read(write("outer.html", frame)).page.frame_locator("iframe")
    inner.get_by_label("Algorithm").select_option("BFS")
    inner.locator("#count", has_text=f"/ {len(expected(algorithm='bfs'))}").wait_for()


def test_several_in_a_saved_notebook_leave_each_other_alone(read, write):
    scene = pf.load("romania")
    trace = pf.trace(scene.grid, scene.start, scene.goal, "bfs")
    cells = [
        one._repr_html_()
        for one in (scene, trace, pf.figure(field(), caption=html.unescape(HOSTILE)))
    ]
    page = read(write("notebook.html", '<meta charset="utf-8">' + "".join(cells))).page
    frames = [page.frame_locator("iframe").nth(number) for number in range(3)]
    frames[1].get_by_role("button", name="Step back").click()
    for frame, count in zip(frames, ("6 / 6", "8 / 9", "10 / 10"), strict=True):
        frame.locator("#count", has_text=count).wait_for()
    hidden = "(all) => all.map((one) => one.contentDocument.body.offsetHeight - one.offsetHeight)"
    assert max(page.locator("iframe").evaluate_all(hidden)) <= 0 and "#" not in page.url


def test_a_course_leads_from_its_index_through_its_lessons(read, run, write, tmp_path):
    write("mine/1-a b#.yaml", "name: <First>\nmap: S.G\nstops: [{caption: One}, {caption: Two}]")
    write("mine/2-index.yaml", "name: Second\nfile: map.yaml")
    write("mine/map.yaml", "map: S..G")
    assert "Wrote 2 lessons" in run("export mine --course out/site").out
    reader = read(tmp_path / "out/site/index.html")
    for name, role, title, text in (
        ("<First>", "link", "<First>", "One"), ("Next", "button", "<First>", "Two"),
        ("Next lesson", "button", "Second", ""), ("Previous", "button", "<First>", "Two"),
    ):  # fmt: skip
        reader.page.get_by_role(role, name=name).click()
        reader.page.locator("#player h1", has_text=title).wait_for()
        assert reader.settle().text("text") == text


PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}


def test_on_a_phone_a_question_shows_its_numbers_and_takes_a_second_tap(read):
    reader = read("road-to-bucharest", "#page=2", PHONE)
    assert reader.ask("return panes.board.isNumbered")
    for verdict in ("", "Correct!"):
        reader.page.touchscreen.tap(*reader.point("Sibiu"))
        assert reader.settle().text("verdict") == verdict
        assert "393" in reader.text("readout")


def test_the_arrows_still_step_after_a_click_and_the_board_keeps_the_focus(read):
    reader = read(field(), step=0)
    reader.drag((5, 0))
    reader.press("Home", "ArrowRight", "ArrowRight")
    assert reader.ask("return player.step") == 2
    reader.page.locator("canvas").focus()
    reader.press("B", "ArrowRight")
    assert reader.ask("return [player.showsTree, player.step, player.pointedBy]") == [
        True, 2, "keyboard",
    ]  # fmt: skip


def test_a_stroke_keeps_the_notice_that_astar_has_taken_over(read):
    reader = read(field(algorithm="bidirectional"))
    reader.drag((5, 0), (5, 1), (5, 2))
    reader.drag((7, 0))
    assert "cannot run in a browser" in reader.text("remark")


def test_taking_a_wall_off_mud_leaves_the_mud(read):
    reader = read(pf.Scene(pf.Grid([[1, 3, 1], [1, 1, 1]]), (0, 0), (2, 0)))
    for cost in (0, 3):
        reader.drag((1, 0))
        assert reader.ask("return player.world.costs[1]") == cost


def test_a_page_names_its_search(read):
    assert read("romania", algorithm="greedy").text("name") == "Greedy"
    traced = pf.trace(pf.Grid([[1, 2, 1]]), (0, 0), (2, 0))
    assert "Auto" not in read(traced).page.locator("main").inner_text()


def test_a_comparison_of_the_classic_five_has_the_scenes_heuristic(read):
    scene = pf.load("eight-puzzle")
    results = pf.compare(scene.problem, **scene.options)
    steps = read(scene, view="compare").ask("return player.runs.map((run) => run.history.steps)")
    assert steps == [result.expanded for result in results.values()]


def test_a_caption_replaces_one_page_of_a_lesson_and_joins_a_blanks_rules(read):
    reader = read("road-to-bucharest", caption="Mine", lesson_page=2)
    assert (reader.text("text"), reader.text("place")) == ("Mine", "2 of 8")
    assert read("romania", blank=True, caption="Q1").text("text").startswith("Q1\nThe search is A*")


def test_a_question_keeps_its_own_step(read):
    with pytest.warns(UserWarning, match="opens at step 2"):
        reader = read("road-to-bucharest", lesson_page=3, step=0)
    assert reader.text("next") == "Tell me"
