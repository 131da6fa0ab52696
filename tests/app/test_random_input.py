import pytest

from bench.monkey import Monkey


@pytest.mark.parametrize(("seed", "scene"), [(0, "marsh"), (1, "marsh"), (2, "romania")])
def test_random_input_raises_nothing(app, tmp_path, seed, scene):
    app.open(scene)
    monkey, tabs = Monkey(app.window, tmp_path, seed), set()
    while monkey.sent < 1500:
        monkey.act()
        tabs.add(app.session.tab)
        assert not app.session.error.startswith("Unexpected")
    assert len(tabs) == 5 and app.document.revision > 10
