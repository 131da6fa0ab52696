import os
import subprocess
import sys

from tests.conftest import ROOT

CHECKED = os.environ | {"NUMBA_BOUNDSCHECK": "1"}
OVERRUN = """
import numpy as np
from pathfinder.jit import catch_up
from pathfinder.kernels.maze import carve
carve(np.zeros((3, 3), np.uint8), np.zeros(1, np.uint16))
catch_up()
carve(np.zeros((9, 9), np.uint8), np.zeros(1, np.uint16))
"""


def test_the_properties_hold_with_bounds_checks_on():
    overrun = subprocess.run(
        [sys.executable, "-c", OVERRUN], env=CHECKED, capture_output=True, text=True
    )
    assert "IndexError: index is out of bounds" in overrun.stderr  # so the checks really are on
    if os.environ.get("NUMBA_BOUNDSCHECK") == "1":
        return  # as in CI, where every test runs with them
    topics = "properties", "generators", "graphs", "conventions", "worlds"
    files = [f"tests/library/test_{topic}.py" for topic in topics]
    command = [sys.executable, "-m", "pytest", "-q", "-x", "-p", "no:cacheprovider", *files]
    run = subprocess.run(command, cwd=ROOT, env=CHECKED, capture_output=True, text=True)
    assert run.returncode == 0, run.stdout[-3000:]
