import csv

import pytest

import pathfinder as pf
from pathfinder.formats.steps import write_steps
from tests.library.test_commands import run  # noqa: F401
from tests.library.test_own_search import A_STAR, ROAD


@pytest.fixture
def written(tmp_path):
    def written(ending, *problem, **options):
        write_steps(pf.trace(*problem, **options), tmp_path / f"key{ending}")
        text = (tmp_path / f"key{ending}").read_text("utf-8")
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
    header, _, first, *_ = written(".csv", *ROAD, "iddfs")
    assert (header[2:], first) == (["Bound", "Frontier"], ["1", "Arad", "0", "Arad"])


def test_names_stay_text(written):
    start, goal = "=a|*b*\n<i>", "\\x_1 & 5%--$"
    problem = pf.Graph([(start, goal, 1234.125)]), start, goal, "dijkstra"
    assert written(".csv", *problem)[2][1:] == ["'=a|*b* <i>", "0", f"{goal}: 1234.125"]
    assert r"| 1 | =a\|\*b\* \<i\> | 0 | \\x\_1 \& 5%--\$: 1234.125 |" in written(".md", *problem)
    assert r"2 & \textbackslash{}x\_1 \& 5\%{-}{-}\$ & 1234.125 &" in written(".tex", *problem)


def test_a_huge_search_says_what_is_left_out(run, tmp_path):  # noqa: F811
    note = run("solve empty --size 60 --algorithm dfs --steps key.tex").err
    run("solve empty --size 60 --algorithm bfs --goal 58,58 --start 30,30 --steps key.md")
    text = (tmp_path / "key.md").read_text("utf-8")
    assert "| 1000 |" in text and "| 1001 |" not in text and " more |" in text
    assert "the first 1,000 of" in text and "only the first 50 nodes" in note
    assert r"\begin{longtable}" in (tmp_path / "key.tex").read_text("utf-8")


def test_a_bad_target_is_refused(run, write):  # noqa: F811
    write("a.csv", "1,1\n")
    assert ".md, .csv or .tex" in run("solve a.csv --steps key.pdf", 2).err
    assert "would be lost" in run("solve a.csv --steps a.csv", 2).err
    assert "rename one" in run("solve a.csv --steps b.csv -o b.csv", 2).err
