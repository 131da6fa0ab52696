from functools import cache, partial

import pytest

from game.shell import gallery
from pathfinder.formats.catalog import bundled
from pathfinder.formats.overrides import Overrides


@pytest.fixture(scope="session")
def remembered_card():
    """Makes each bundled scene's card once, and not in every test that passes the Scenes tab."""
    make = gallery._card
    plain = cache(partial(make, flags=Overrides()))
    return lambda source, flags: (
        plain(source) if source in bundled() and flags == Overrides() else make(source, flags)
    )


@pytest.fixture
def app(window, remembered_card, tmp_path, monkeypatch):
    from tests.app.driver import Driver

    monkeypatch.setattr(gallery, "_card", remembered_card)
    monkeypatch.chdir(tmp_path)
    driver = Driver(window, tmp_path / ".state")
    yield driver
    assert not driver.session.error.startswith("Unexpected")
    driver.session.close()


@pytest.fixture
def newcomer(app):
    """With no preferences, on a laptop's screen."""
    (app.home / "preferences.json").unlink()
    app.restart()
    app.resize(1366, 768)
    return app
