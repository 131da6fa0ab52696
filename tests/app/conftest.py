import sys

import pytest

from game.launch import open_window
from game.session import Session

if sys.platform == "linux":  # before any test module imports Arcade
    import os

    os.environ["ARCADE_HEADLESS"] = "1"


@pytest.fixture(scope="session")
def window():
    return open_window(Session(inline=True), visible=False)


@pytest.fixture
def app(window, tmp_path, monkeypatch):
    from tests.app.driver import Driver

    monkeypatch.chdir(tmp_path)
    driver = Driver(window, tmp_path / ".state")
    yield driver
    assert not driver.session.error.startswith("Unexpected")
    driver.session.close()
