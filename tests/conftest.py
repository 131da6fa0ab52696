import gc
import os
import shlex
import signal
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import pathfinder as pf
from pathfinder import cli
from pathfinder.cli import batching
from pathfinder.jit.background import is_complete
from pathfinder.jit.variants import VARIANTS

# Seeded, and with no deadline, since the machine may be busy.
settings.register_profile(
    "pathfinder", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("pathfinder")

ROOT = Path(__file__).parent.parent

if sys.platform == "linux":  # before any test module imports Arcade
    os.environ["ARCADE_HEADLESS"] = "1"


def pytest_sessionstart(session):
    """Compile once, before any worker starts, so that the tests are of the machine code."""
    has_workers = session.config.pluginmanager.has_plugin("dsession")
    if not (has_workers and is_complete()):
        pf.warm_up()
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores Ctrl-C


def pytest_collection_finish():
    """Or a tenth of the time would go on searching the imported modules for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(params=[3, pytest.param(1, marks=pytest.mark.slow)], ids=["third", "all"])
def some(request):
    """How many of a number of random cases to try. The slow tests try them all."""
    return lambda count: -(-count // request.param)


@pytest.fixture(autouse=True)
def nothing_compiles_after_warming_up():
    known = set(VARIANTS)
    yield
    assert [VARIANTS[key].name for key in VARIANTS.keys() - known] == []


@pytest.fixture(scope="session")
def window():
    from game.launch import open_window
    from game.session import Session

    return open_window(Session(inline=True), visible=False)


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


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(batching, "usable_cores", lambda: 1)  # workers take seconds to start

    def run(line, status=0, main=cli.main):
        monkeypatch.setattr(sys, "argv", ["pathfinder", *shlex.split(line)])
        with pytest.raises(SystemExit) as stop:
            main()
        printed = capsys.readouterr()
        assert (stop.value.code or 0) == status, printed.err
        return printed

    return run
