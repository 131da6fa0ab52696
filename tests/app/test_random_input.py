import pytest

from bench.monkey import Monkey


@pytest.mark.parametrize("seed", range(3))
def test_random_input_raises_nothing(app, tmp_path, seed):
    app.open("marsh")
    monkey, tabs = Monkey(app.window, tmp_path, seed), set()
    while monkey.sent < 1500:
        monkey.act()
        tabs.add(app.session.tab)
        assert not app.session.error.startswith("Unexpected")
    assert len(tabs) == 5 and app.document.revision > 10
