import os
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Seeded, and with no deadline, since a first call compiles.
settings.register_profile(
    "pathfinder", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("pathfinder")

ROOT = Path(__file__).parent.parent


@pytest.fixture
def data():
    """Other people's maps and answers, which are not part of the project."""
    if not os.environ.get("PATHFINDER_DATA"):
        pytest.skip("PATHFINDER_DATA is not set")
    return Path(os.environ["PATHFINDER_DATA"]).resolve()


@pytest.fixture
def write(tmp_path):
    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write
