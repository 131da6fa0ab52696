"""Work that nobody wants any more really stops."""

import queue
import threading

import pytest

import pathfinder as pf
from game.model import solution
from game.model.results import Computations
from game.model.tasks import Tasks
from game.tabs.compare import state as compare

PATIENCE = 60  # seconds; only a failing test waits this long


class Endless:
    """Work that goes on searching until the library tells it to stop."""

    def __init__(self):
        self._began, self._stopped = queue.SimpleQueue(), queue.SimpleQueue()
        self.over = False

    def __call__(self, *_, **__):
        scene = pf.generate("maze", 61, 61)
        self._began.put(True)
        try:
            while not self.over:
                pf.search(scene.grid, scene.start, scene.goal, "dijkstra")
                pf.jit.poll()
        except pf.jit.Cancelled:
            self._stopped.put(True)
            raise

    def begins(self):
        return self._began.get(timeout=PATIENCE)

    def stops(self):
        return self._stopped.get(timeout=PATIENCE)


@pytest.fixture
def endless():
    work = Endless()
    yield work
    work.over = True


@pytest.fixture
def searching(app, endless, monkeypatch):
    app.open("marsh")
    monkeypatch.setattr(solution, "make_run", endless)
    app.search.play(algorithm="bfs")
    app.session.sync()
    assert endless.begins()
    return app.session


@pytest.mark.parametrize(
    "change",
    [
        lambda session: session.settings.change(moves=8),
        lambda session: session.document.move(1, (2, 2)),
        lambda session: session.solution.clear(),
        lambda session: session.show_scene(pf.load("empty"), None),
        lambda session: setattr(session, "tab", "crowd"),
    ],
    ids=["a setting", "an edit", "clear", "another scene", "another tab"],
)
def test_a_search_stops_when_it_is_no_longer_wanted(searching, endless, change):
    change(searching)
    searching.sync()
    assert endless.stops() and not searching.error


def test_closing_stops_a_search(searching, endless):
    searching.close()
    assert endless.stops() and not searching.tasks.busy()


def test_a_search_goes_on_when_the_next_tab_shows_it_too(searching):
    (task,) = searching.tasks._open
    searching.tab = "grid"
    searching.sync()
    assert searching.tasks._open == [task] and not task.cancelled.is_set()


def test_a_tab_that_was_left_stops_and_begins_again_on_return(app, endless, monkeypatch):
    app.open("marsh")
    with monkeypatch.context() as patch:
        patch.setattr(compare, "make_run", endless)
        app.session.tab = "compare"
        app.session.sync()
        assert endless.begins()
        app.session.tab = "search"
        app.session.sync()
        assert endless.stops() and not app.session.tasks.busy("race")
    app.click("Compare tab")
    runs = list(app.session.race.runs)
    app.click("Search tab", "Compare tab")
    assert len(runs) == 5 and all(runs) and app.session.race.runs == runs


def test_only_the_work_for_changed_inputs_is_dropped():
    tasks, gate, done = Tasks(pytest.fail, inline=False), threading.Event(), []
    squares = Computations(tasks).computed("squares")

    def job(number):
        return lambda: gate.wait(PATIENCE) and (done.append(number) or number**2)

    squares.want_each({number: job(number) for number in (1, 2, 3)})
    squares.want_each({number: job(number) for number in (1, 3, 4)})
    gate.set()
    while tasks.busy():
        tasks.poll(0.05)
    tasks.close()
    assert done == [1, 3, 4] and [squares.get(number) for number in (1, 2, 4)] == [1, None, 16]


def test_a_failure_is_reported_once_until_the_user_asks_again(app, monkeypatch):
    attempts = []

    def failing(*_, **__):
        attempts.append(1)
        raise pf.InputError("no luck")

    monkeypatch.setattr(solution, "make_run", failing)
    app.open("marsh")
    app.click("Play tab", "Mode: Flow", "Search tab")
    assert app.session.error == "no luck" and len(attempts) == 1
    app.press("space")
    assert len(attempts) == 2
