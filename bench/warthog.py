"""Runs the Shortest Path Lab's jump point search, which is built outside this project."""

import csv
import math
import shutil
import subprocess
from pathlib import Path
from statistics import mean

import pathfinder as pf
from pathfinder.formats.movingai import read_problems, same_length


def thinned(scenario: Path, most: int, folder: Path) -> Path:
    """A copy with evenly spaced problems. Its map is copied too, in case Warthog writes by it."""
    shutil.copy(read_problems(scenario)[0].map, folder)
    header, *lines = filter(str.strip, scenario.read_text().splitlines())
    kept = lines[:: math.ceil(len(lines) / most)]
    (copy := folder / scenario.name).write_text("\n".join([header, *kept, ""]))
    return copy


def seconds(binary: Path, algorithm: str, scenario: Path, map_file: Path) -> float:
    """The mean for a problem, by its own clock."""
    command = [binary.resolve(), "--alg", algorithm, "--scen", scenario, "--map", map_file]
    output = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=True)
    rows = list(csv.DictReader(output.stdout.splitlines(), delimiter="\t"))
    for row in rows:
        if float(row["scost"]) and not same_length(float(row["pcost"]), float(row["scost"])):
            raise pf.InputError(f"Warthog's {algorithm} gave a wrong length on {map_file.name}")
    return mean(float(row["nanos"]) for row in rows) / 1e9
