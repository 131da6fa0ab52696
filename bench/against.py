"""This checkout against another, row by row, in two processes that take turns."""

import json
import os
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from typing import Any

from pathfinder.wording import duration

from .measuring import report


def _serve(checkout: Path) -> Any:
    return subprocess.Popen(
        [sys.executable, "-P", Path(__file__).with_name("rows.py")],
        stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True,
        env=os.environ | {"PYTHONPATH": str(checkout)},
    )  # fmt: skip


def _ask(server: Any, row: str) -> float:
    print(json.dumps(row), file=server.stdin, flush=True)
    return float(server.stdout.readline())


def run(other: Path, rounds: int, only: str) -> None:
    rows = []
    with ExitStack() as stack:
        servers = [stack.enter_context(_serve(root)) for root in (other, Path(__file__).parents[1])]
        names, _ = (json.loads(server.stdout.readline()) for server in servers)
        for name in (name for name in names if only in name):
            is_memory = name.endswith("bytes")
            count = 2 if is_memory else rounds  # the first may include loading a kernel
            pairs = [[_ask(server, name) for server in servers] for _ in range(count)][1:]
            figures = map(min, zip(*pairs, strict=True))
            shown = [f"{value / 501**2:.1f}" if is_memory else duration(value) for value in figures]
            rows.append((name, *shown, f"{median(ours / theirs for theirs, ours in pairs):.2f}×"))
    title = "The least of each, and the median ratio of their turns. Bytes are for each cell."
    report(title, ("", str(other), "This checkout", "Ratio"), rows)
