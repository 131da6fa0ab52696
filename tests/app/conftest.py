import pytest


@pytest.fixture
def app(window, tmp_path, monkeypatch):
    from tests.app.driver import Driver

    monkeypatch.chdir(tmp_path)
    driver = Driver(window, tmp_path / ".state")
    yield driver
    assert not driver.session.error.startswith("Unexpected")
    driver.session.close()
