import base64
import io
import math
import subprocess
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import pathfinder as pf
from pathfinder.formats.movingai import read_problems
from pathfinder.scene import WorldFrame

COSTS = [[1, 0, 12], [255, 1, 1]]
CSV = "1,0,12\n255,1,1\n"
MAP = "type octile\nheight 2\nwidth 3\nmap\n.@T\nGSW\n"
SCEN = "version 1\n0\tmaps/a b.map\t3\t2\t0\t0\t1\t1\t2\n"
ROS = (
    "image: m.png\nresolution: 0.5\norigin: [-1, 2, 0]\n"
    "negate: 0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n"
)


def costs_of(path, **options):
    return pf.load(path, **options).grid.costs.tolist()


def encoded(save):
    save(buffer := io.BytesIO())
    return buffer.getvalue()


def png(pixels, dtype=np.uint8):
    return encoded(lambda file: Image.fromarray(np.array(pixels, dtype)).save(file, "PNG"))


@pytest.mark.parametrize("suffix", [".yaml", ".npy", ".CSV"])
def test_these_formats_keep_costs(tmp_path, suffix):
    pf.save(pf.Scene(pf.Grid(COSTS), (0, 0), (1, 1)), tmp_path / f"out{suffix}")
    assert costs_of(tmp_path / f"out{suffix}") == COSTS


@pytest.mark.parametrize("suffix", [".map", ".png"])
def test_these_formats_keep_walls_and_warn(tmp_path, suffix):
    with pytest.warns(UserWarning, match="only walls"):
        pf.save(pf.Scene(pf.Grid(COSTS), (0, 0), (1, 1)), tmp_path / f"out{suffix}")
    assert costs_of(tmp_path / f"out{suffix}") == [[1, 0, 1], [1, 1, 1]]


@pytest.mark.parametrize(
    "content",
    [
        CSV.encode("utf-8-sig"),
        CSV.replace("\n", "\r\n"),
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", ", ").replace("\n", ",,\n,,\n"),
        "sep=;\n1,0;0,0;12,00\n255,0;1;1",
        '"1","0","12.0"\n"255","1","1"\n',
        "Coûts, 2nd floor,\n\nA,B,C\n".encode("cp1252") + CSV.encode(),
        encoded(lambda file: np.savetxt(file, COSTS, delimiter=",")),
    ],
)
def test_csv_as_spreadsheets_save_it(write, content):
    assert costs_of(write("costs.csv", content)) == COSTS


def test_moving_ai_files(write):
    scene = pf.load(write("a b.map", MAP.replace("\n", " \r\n\r\n").rstrip()))
    assert (scene.grid.costs.tolist(), scene.options) == ([[1, 0, 0], [1, 1, 0]], {"moves": 8})
    first, second = read_problems(write("a.scen", SCEN + "\n0 a b.map 3 2 0 0 2 0 0"))
    assert (first.map.name, first.goal, first.length, second.length) == (
        "a b.map",
        (1, 1),
        2,
        math.inf,
    )


def test_images(write):
    assert costs_of(write("a.PNG", png([[0, 127, 128, 255]]))) == [[0, 0, 1, 1]]
    assert costs_of(write("a.png", png([[0, 1, 250, 255]])), grey_costs=True) == [[0, 255, 6, 1]]
    assert costs_of(write("a.png", png([[300, 60000]], np.uint16))) == [[0, 1]]
    assert costs_of(write("a.png", png([[(0, 0, 0, 0), (0, 0, 0, 255)]]))) == [[1, 0]]


def test_ros_thresholds_modes_and_unknown_cells(write):
    write("m.png", png([[254, 205, 128, 0]]))
    assert costs_of(write("m.yaml", ROS)) == [[1, 0, 0, 0]]
    assert costs_of(write("m.yaml", ROS), unknown="open") == [[1, 1, 1, 0]]
    assert costs_of(write("s.yaml", "file: m.yaml\nunknown: 9\n")) == [[1, 9, 9, 0]]
    assert costs_of(write("m.yaml", ROS.replace("negate: 0", "negate: 1"))) == [[0, 0, 0, 1]]
    assert costs_of(write("m.yaml", ROS + "mode: scale\n")) == [[1, 0, 67, 0]]
    assert costs_of(write("m.yaml", ROS + "mode: raw\n"), unknown=5) == [[5, 5, 5, 1]]


def test_metres_start_at_the_bottom_left_and_follow_yaw():
    frame = WorldFrame(0.5, (-1, 2, 0), rows=4)
    assert frame.to_metres([(0, 3), (2, 0)]).tolist() == [[-0.75, 2.25], [0.25, 3.75]]
    assert frame.to_cell((-1, 2)) == (0, 3)
    turned = WorldFrame(1, (0, 0, math.pi / 2), rows=4)
    assert turned.to_metres((2, 3))[0] == pytest.approx([-0.5, 2.5])
    assert turned.to_cell((-0.5, 2.5)) == (2, 3)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "1,1\n1,x\n", "line 2: column 2 is 'x'"),
        ("a.csv", "x,1\n1,1\n", "line 1: column 1 is 'x'"),
        ("a.csv", "1,,1\n", "column 2 is empty"),
        ("a.csv", "1;1.000\n", "'1.000'.*--decimal point for 1.000, or .* comma for 1000"),
        ("a.csv", "0,5;1.000\n", "'1.000'"),
        ("a.tsv", "1\t1\t\n\t1\t1\n", "line 2: column 1 is empty"),
        ("a.csv", "1,1\n1\n", "line 2: this row has 1 cells"),
        ("a.csv", CSV.encode("utf-16"), "as UTF-8"),
        ("a.map", MAP[:-4], "line 5: .*cut short"),
        ("a.map", MAP.replace("T", "?"), "line 5: unknown character"),
        ("a.png", png(np.eye(50))[:60], "cut short"),
        ("a.npy", encoded(lambda file: np.save(file, [[None]])), "not an array of numbers"),
        ("a.npy", encoded(lambda file: np.save(file, np.ones((9, 9))))[:-9], "cut short"),
        ("a.yaml", ROS, "line 1: .*m.png: there is no such file"),
        ("a.doc", "", "kind of file is not known"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_mistakes_are_named(write, name, content, message):
    with pytest.raises(pf.InputError, match=message):
        pf.load(write(name, content))


SAMPLES = {
    "a.yaml": 'map: |\n  S.~G\nlegend: {"~": 20}\nsearch: &s {weight: 2}\ncompare: [*s, *s]\n',
    "b.yaml": "generate: {kind: rooms, width: 9, height: 8, seed: 1}\ngoal: [[2, 2], [3, 3]]\n",
    "c.yaml": "costs: {width: 2, height: 1, zlib: eJxjZAIAAAYABA==}\nframe: {resolution: 1}\n",
    "d.yaml": ROS,
    "a.map": MAP,
    "a.scen": SCEN,
    "a.csv": "Title\n" + CSV,
    "a.txt": "S.#\n.9G\n",
    "b.txt": "# A maze\n#####\n# AB#  # a row\n#  \n",
    "c.txt": '"V1" "V2"\n"1" 1 NA\n"2" 0.5 -9999\n',
    "a.lay": "%%%%%\n%P .%\n%%%%%\n",
    "b.csv": ",0,1\n0,1.5,\n1,-1,2.0\n",
    "a.tif": encoded(lambda file: Image.new("F", (2, 2), 1.5).save(file, "TIFF")),
    "d.txt": "+--+--+\n|S |  |\n+  +  +\n|      \n+--+--+\n",
    "e.txt": " _ _ _\n|S|_  |\n|_ _ _ \n",
    "f.txt": "┌───┬─┐\n│ ╶─┘ │\n└─────┘\n",
    "a.asc": "ncols 2\nnrows 1\nyllcorner 0\ncellsize 1\nNODATA_value -1\n1.5 -1\n",
    "b.tif": (Path(__file__).parents[1] / "inputs" / "geotiff_scale_offset.tif").read_bytes(),
    "a.png": png([[0, 255], [255, 255]]),
    "a.npy": encoded(lambda file: np.save(file, COSTS)),
}
SPLICES = [
    *(bytes([byte]) for byte in b"\0\xff\n\t -.,:[]{}\"'*&#09"),
    b"nan",
    b"1e999",
    b"null",
    b"9" * 30,
]


@pytest.mark.parametrize("name", SAMPLES)
def test_a_mutated_file_loads_or_gets_an_input_error(some, write, name):
    write("m.png", png(COSTS))
    write("a b.map", MAP)
    read = read_problems if name.endswith(".scen") else pf.load
    sample, rng, refused = write(name, SAMPLES[name]).read_bytes(), np.random.default_rng(1), 0
    assert read(write(name, sample))
    for _ in range(some(500)):
        mutant = bytearray(sample)
        for position in rng.integers(0, len(sample), rng.integers(1, 3)):
            mutant[position : position + rng.integers(3)] = SPLICES[rng.integers(len(SPLICES))]
        try:
            read(write(name, bytes(mutant[: rng.choice([len(mutant), position], p=[0.9, 0.1])])))
        except pf.InputError as error:
            assert name in str(error)
            refused += 1
    assert refused > some(50)


UNDER_A_CAP = """
import resource, sys
import pathfinder as pf
pf.load("maze")
used = int(open("/proc/self/statm").read().split()[0]) * resource.getpagesize()
resource.setrlimit(resource.RLIMIT_AS, (used + 2**27,) * 2)
spent = int(sum(resource.getrusage(resource.RUSAGE_SELF)[:2]))
resource.setrlimit(resource.RLIMIT_CPU, (spent + 10,) * 2)
for path in sys.argv[1:]:
    try:
        pf.load(path)
    except pf.InputError:
        print("refused")
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.slow
def test_oversized_input_is_refused_under_a_cap_on_memory_and_time(write):
    packer = zlib.compressobj(strategy=zlib.Z_RLE)
    bomb = b"".join([*(packer.compress(bytes(2**20)) for _ in range(300)), packer.flush()])
    text = base64.b64encode(bomb).decode()
    header = {"descr": "<f8", "fortran_order": False, "shape": (10**5, 10**5)}
    paths = [
        write("a.yaml", f"costs: {{width: 9, height: 9, zlib: {text}}}"),
        write("b.yaml", "generate: {kind: maze, width: 16000, height: 16000}"),
        write("a.map", MAP.replace("width 3", "width 99999999")),
        write("a.pgm", "P5 9000 9000 255\n"),
        write("b.pgm", "P5 90000 90000 255\n"),
        write("a.npy", encoded(lambda file: np.lib.format.write_array_header_1_0(file, header))),
        write("a.txt", ".\n" * 5_000_000),
        write("a.csv", "1," * 5_000_000),
        write("b.txt", "1 1\n" * 3_000_000),
        write("a.lay", "%" * 16_000 + "\n% P" + "\n%" * 60_000),
        write("c.txt", "# SG" * 2_000_000),
        write("huge.csv", ""),
    ]
    with paths[-1].open("wb") as sparse:
        sparse.truncate(2**30)
    run = subprocess.run(
        [sys.executable, "-c", UNDER_A_CAP, *paths], capture_output=True, text=True
    )
    assert run.stdout.split() == ["refused"] * len(paths), run.stderr
