import csv
import re

import numpy as np
import pytest

import pathfinder as pf
from pathfinder.formats.steps import write_steps
from tests.library.test_own_search import A_STAR, ROAD


@pytest.fixture
def written(tmp_path):
    def written(ending, *problem, **options):
        world, start, goal, _ = problem
        scene = pf.Scene(world, start, goal, options=options)
        write_steps(pf.trace(*problem, **options), tmp_path / f"key{ending}", scene)
        text = (tmp_path / f"key{ending}").read_text("utf-8-sig")
        return list(csv.reader(text.splitlines())) if ending == ".csv" else text

    return written


def test_the_textbooks_example(written):
    rows = written(".csv", *ROAD, "astar")
    assert [(row[1], row[4]) for row in rows[2:]] == [
        ("Arad", "366"), ("Sibiu", "393"), ("Rimnicu Vilcea", "413"), ("Fagaras", "415"),
        ("Pitesti", "417"), ("Bucharest", "418"),
    ]  # fmt: skip
    assert rows[1] == ["0", "", "", "", "", "Arad: 0 + 366 = 366"]
    assert "Pitesti: 317 + 100 = 417; Timisoara: 118 + 329 = 447" in rows[5][5]
    assert "Bucharest: 450 + 0 = 450" in rows[5][5] and "Bucharest: 418 + 0" in rows[6][5]
    assert written(".csv", *ROAD, A_STAR) == rows


@pytest.mark.parametrize(
    ("algorithm", "header", "row"),
    [
        ("bfs", ["Frontier"], ["(1, 0); (0, 1); (1, 1)"]),
        ("dfs", ["Frontier"], ["(1, 0); (0, 1); (1, 1)"]),
        ("dijkstra", ["g", "Frontier (g)"], ["0", "(0, 1): 1; (1, 1): 1.41; (1, 0): 3"]),
        ("greedy", ["h", "Frontier (h)"], ["1.41", "(1, 1): 0; (1, 0): 1; (0, 1): 1"]),
        (
            "astar",
            ["g", "h", "f", "Frontier (g + 2 × h = f)"],
            ["0", "1.41", "2.83",
             "(1, 1): 1.41 + 2 × 0 = 1.41; (0, 1): 1 + 2 × 1 = 3; (1, 0): 3 + 2 × 1 = 5"],
        ),
    ],
)  # fmt: skip
def test_only_the_columns_that_the_algorithm_uses(written, algorithm, header, row):
    rows = written(".csv", pf.Grid([[1, 3], [1, 1]]), (0, 0), (1, 1), algorithm, moves=8, weight=2)
    assert (rows[0], rows[2]) == (["Step", "Expanded", *header], ["1", "(0, 0)", *row])


def test_a_deepening_search_shows_its_bound(written):
    rows = written(".csv", *ROAD, "ida")
    assert rows[0][2:6] == ["g", "h", "f", "Bound"]
    assert list(dict.fromkeys(int(row[5]) for row in rows[1:])) == [366, 393, 413, 415, 417, 418]
    assert rows[2][6].startswith("Sibiu: 140 + 253 = 393; Timisoara") and rows[2][7] == ""
    assert rows[3] == ["", "(restart)", "", "", "", "393", "", "Arad: 0 + 366 = 366"]
    assert r"& \textit{Sibiu: 140 + 253 = 393} \\" in written(".tex", *ROAD, "ida")
    header, _, *rows = written(".csv", *ROAD, "iddfs")
    assert header[2:] == ["Depth", "Bound", "Frontier"]
    assert rows[:2] == [["1", "Arad", "0", "0", ""], ["", "(restart)", "", "1", "Arad"]]
    assert rows[3][:4] == ["3", "Sibiu", "1", "1"]


@pytest.mark.parametrize("seed", range(6))
def test_each_bound_is_the_least_f_that_was_cut_off(written, seed):
    dice = np.random.default_rng(seed)
    grid, moves = pf.Grid(dice.permutation(9).reshape(3, 3) + 1), (4, 8)[seed % 2]
    _, waiting, *rows = written(".csv", grid, (0, 0), (2, 2), "ida", moves=moves)
    cut, restarts = [], 0
    for row in rows:
        step, node, g, h, f, bound, beyond, _ = row
        if step:
            assert waiting[-1].startswith(f"{node}: {g} + {h} = {f}")
            cut += map(float, re.findall(r"= ([\d.]+)", beyond))
        else:
            assert float(bound) == min(cut)
            cut, restarts = [], restarts + 1
        waiting = row
    assert restarts


def test_a_key_states_the_rules_that_its_algorithm_follows(written):
    rules = pf.Convention(ties="fifo", neighbours="WSEN", goal_test="generate", reopen=True)
    problem = pf.Grid([[1, 1, 0, 1], [1, 1, 0, 1]]), (0, 0), (3, 0)
    text = written(".md", *problem, "astar", convention=rules, closest=True, moves=8)
    for words in ("FIFO", "order WSEN", "is generated", "reopens", "No path to the", "rounded"):
        assert words in text
    text = written(".md", *problem, "bfs", convention=rules)
    assert "The search is BFS." in text and "order WSEN" in text
    assert not re.search("FIFO|reopens|rounded", text)


@pytest.mark.parametrize(
    ("world", "options", "rules"),
    [
        (pf.Grid([[1, 1]]), {}, ["4-way, and each costs 1", "Manhattan", "NESW", "not reopen"]),
        (pf.Grid([[2, 3]]), {"moves": 8, "weight": 2}, ["√2", "octile", "times 2", "g + 2 × h"]),
        (pf.Grid([[1, 1]], hex="odd-r"), {"within": 1}, ["hex distance", "clockwise", "1 move"]),
        (pf.Grid([[1, 1, 1]]), {"blocked": [(2, 0)], "heuristic": "zero"}, ["(2, 0)", "h is 0"]),
        (pf.Graph([("S", "G", 1)], {"S": (0, 0), "G": (3, 4)}), {}, ["straight-line", "(S–G)"]),
    ],
)
def test_a_key_states_the_usual_rules_too(written, world, options, rules):
    fifo = pf.Convention(ties="fifo")
    ends = ((0, 0), (1, 0)) if isinstance(world, pf.Grid) else "SG"
    notes = written(".md", world, *ends, "astar", convention=fifo, **options).partition(
        "The search is"
    )[2]
    assert [rule for rule in rules if rule not in notes] == []


def test_a_two_way_search_says_which_way(written):
    rows = written(".csv", pf.Graph([("S", "A", 1), ("A", "G", 2)]), "S", "G", "bidirectional")
    assert rows[1][-1] == "S: 0; G (backward): 0" and rows[3][1] == "G (backward)"


def test_names_stay_text(written):
    start, goal = "=a|*b*\n<i>", "\\x_1 & 5%--$"
    problem = pf.Graph([(start, goal, 1234.125)]), start, goal, "dijkstra"
    assert written(".csv", *problem)[2][1:] == ["'=a|*b* <i>", "0", f"{goal}: 1234.125"]
    assert r"| 1 | =a\|\*b\* \<i\> | 0 | \\x\_1 \& 5%--\$: 1234.125 |" in written(".md", *problem)
    assert r"2 & \textbackslash{}x\_1 \& 5\%{-}{-}\$ & 1234.125 &" in written(".tex", *problem)


def test_names_that_are_not_english(written, tmp_path):
    problem = pf.Graph([("Ωλ", "é; b", 1)]), "Ωλ", "é; b", "dijkstra"
    assert r"1 & $\Omega$$\lambda$ & 0" in written(".tex", *problem)
    assert written(".csv", *problem)[2][-1] == '"é; b": 1'
    assert (tmp_path / "key.csv").read_bytes().startswith(b"\xef\xbb\xbf")  # for Excel


def test_a_huge_search_says_what_is_left_out(run, tmp_path):
    note = run("solve empty --size 60 --algorithm dfs --steps key.tex").err
    run("solve empty --size 60 --algorithm bfs --goal 58,58 --start 30,30 --steps key.md")
    text = (tmp_path / "key.md").read_text("utf-8")
    assert "| 1000 |" in text and "| 1001 |" not in text and " more |" in text
    assert "the first 1,000 of" in text and "only the first 50 nodes" in note
    assert r"\begin{longtable}" in (tmp_path / "key.tex").read_text("utf-8")


def test_the_command_writes_the_key_to_the_apps_figure(run, write, tmp_path):
    write("a.yaml", "graph: {nodes: {S: {h: 7}, G: {h: 0}}, edges: [[S, G, 9]]}\ngoal: G")
    run("solve a.yaml --steps key.md")
    text = (tmp_path / "key.md").read_text("utf-8")
    assert "S: 0 + 7 = 7" in text and "Ties go to the larger g" in text


def test_a_bad_target_is_refused(run, write):
    write("a.csv", "1,1\n")
    assert ".md, .csv, .tex or .pdf" in run("solve a.csv --steps key.doc", 2).err
    assert "would be lost" in run("solve a.csv --steps a.csv", 2).err
    assert "rename one" in run("solve a.csv --steps b.csv -o b.csv", 2).err
