"""Sheets of drills, and the exported course's choices, progress and practice."""

import json
import re

import pytest
from pypdf import PdfReader

from pathfinder.classroom.drills.kinds import KINDS

SHEETS = "drill --kind order --kind numbers --seed 7 --count 3"


@pytest.mark.parametrize("suffix", ["pdf", "md", "tex", "html"])
def test_each_student_has_a_sheet_and_the_key_comes_last(run, tmp_path, suffix):
    orders = json.loads(run(f"{SHEETS} --json -o sheets.{suffix}").out)[::2]
    path = tmp_path / f"sheets.{suffix}"
    pages = [one.extract_text() for one in PdfReader(path).pages] if suffix == "pdf" else []
    sheets, key = " ".join((" ".join(pages) or path.read_text("utf-8")).split()).rsplit("Key", 1)
    assert re.findall(r"Sheet (\d), question (\d)", sheets) == [(a, b) for a in "123" for b in "12"]
    assert sheets.count("Ties go") == 6
    for answer in (", ".join(one["answer"]) for one in orders):
        assert answer in key and answer not in sheets


def test_a_choice_is_judged_and_the_replay_then_shows_the_answer(read):
    reader = read("fan-and-snake", lesson_page=2)
    reader.click("A square")
    assert "twice as many moves" in reader.text("remark") and reader.ask("return player.step") == 0
    reader.click("A diamond")
    assert "BFS spreads in rings" in reader.text("text") and reader.ask("return player.step") > 0


def test_a_table_of_distances_follows_the_step(read):
    reader = read("dijkstras-table", lesson_page=3)
    rows = [row.split() for row in reader.page.locator("#frontier tbody tr").all_inner_texts()]
    assert ["A", "5", "B"] in rows and ["G", "∞", "–"] in rows


@pytest.fixture
def site(run, write, tmp_path):
    for name in ("1-first-steps/1-a", "1-first-steps/2-b", "2-later/1-c"):
        write(
            f"mine/{name}.yaml",
            f"name: {name[-1]}\nmap: S.G\nstops: [{{caption: One}}, {{caption: Two}}]",
        )
    run("export mine --course site")
    return tmp_path / "site"


def test_the_index_has_units_ticks_and_a_way_to_carry_on(read, site):
    reader = read(site / "index.html")
    assert reader.page.locator("h2").all_inner_texts() == ["First steps", "Later"]
    read(site / "a.html").click("Next")
    read(site / "b.html").click("Next")
    read(site / "c.html")
    reader = read(site / "index.html")
    assert reader.page.locator("a.done strong").all_inner_texts() == ["a", "b"]
    assert reader.page.get_by_text("Carry on").get_attribute("href") == "c.html#page=1"


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.slow
def test_a_drill_explains_a_wrong_click_and_the_score_is_kept(read, site, kind):
    reader = read(site / "practice.html")
    begin = """async ([kind, at]) => {
        const own = await practice;
        own.begin(own.pool.drills.filter((drill) => drill.kind === kind).at(at));
        return own.drill;
    }"""
    for errs in (True, False):
        drill = reader.page.evaluate(begin, [kind, -errs])
        if errs:
            wrong, why = next(iter(drill["asks"][0]["objections"].items()))
            reader.click(wrong)
            assert reader.text("remark") == why
        for ask in drill["asks"]:
            reader.click(ask["right"])
        assert (
            drill["key"] in reader.text("prompt") and ("Correct" in reader.text("prompt")) != errs
        )
    reader = read(site / "practice.html")
    reader.page.locator("#scores", has_text=f"{KINDS[kind].title}1 of 2").wait_for()
