import itertools
import os
import shutil

import pytest

import pathfinder as pf

BROWSERS = "chromium", "chromium-browser", "google-chrome", "chrome", "msedge"


@pytest.fixture(scope="module")  # Playwright's event loop would be in other modules' way
def browser():
    named = os.environ.get("PATHFINDER_BROWSER")
    found = next(filter(None, map(shutil.which, [named] if named else BROWSERS)), None)
    if not found:
        assert not named, f"PATHFINDER_BROWSER is {named}, which is not there"
        pytest.skip("there is no Chromium on the PATH; PATHFINDER_BROWSER can name one")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)


class Reader:
    """Someone with a page open in a browser."""

    def __init__(self, page):
        self.page, self.troubles, self.requests = page, [], []
        page.set_default_timeout(20_000)
        page.on("console", lambda message: self.troubles.append(message.text))
        page.on("pageerror", lambda error: self.troubles.append(error.stack))
        page.on("dialog", lambda dialog: (self.troubles.append(dialog.message), dialog.dismiss()))
        page.on("request", lambda request: self.requests.append(request))

    def visit(self, url):
        self.page.goto("about:blank")
        self.page.goto(url)
        return self.settle()

    def settle(self):
        self.page.evaluate("""async () => {
            if (typeof page !== "undefined") await page;
            for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
        }""")
        return self

    def ask(self, body, argument=None):
        """Run a function's body, in which `player` and `panes` are the page's own."""
        source = f"async (argument) => {{ const {{ player, panes }} = await page; {body} }}"
        return self.page.evaluate(source, argument)

    def text(self, name):
        return self.page.locator(f"#{name}").text_content().strip()

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
            self.settle()

    def click(self, name, role="button"):
        self.page.get_by_role(role, name=name, exact=True).click()
        self.settle()

    def point(self, node):
        """Where a cell or a named node is in the window."""
        return self.ask(
            """const { world } = player, { view, canvas } = panes.board;
            canvas.scrollIntoView({ block: "nearest" });
            const node = world.names?.indexOf(argument) ?? argument[1] * world.width + argument[0];
            const [[x, y], box] = [view.centre(node), canvas.getBoundingClientRect()];
            return [box.left + x, box.top + y];""",
            list(node) if isinstance(node, tuple) else node,
        )

    def drag(self, first, *others):
        self.page.mouse.move(*self.point(first))
        self.page.mouse.down()
        for node in others:
            self.page.mouse.move(*self.point(node))
        self.page.mouse.up()
        self.settle()

    @property
    def order(self):
        """The cells that each search on the page expands."""
        return self.ask("""return player.runs.map(({ history }) => Array.from(
            history.columns.taken, (_, at) => positionOf(player.world, history.nodeTaken(at + 1))
        ));""")


@pytest.fixture
def read(browser, tmp_path):
    """Opens a figure's page or a file. In the end, none may have complained or asked for more."""
    readers, numbers = {}, itertools.count()

    def read(subject, address="", context=(), **keys):
        if not str(subject).endswith(".html"):
            figure = subject if isinstance(subject, pf.Figure) else pf.figure(subject, **keys)
            figure.save(subject := tmp_path / f"{next(numbers)}.html")
        settings = {"viewport": {"width": 1366, "height": 768}, "reduced_motion": "reduce"}
        if (kind := repr(context)) not in readers:
            readers[kind] = Reader(browser.new_context(**settings | dict(context)).new_page())
        return readers[kind].visit(subject.as_uri() + address)

    yield read
    for reader in readers.values():
        reader.page.context.close()
        assert reader.troubles == []
        assert all(
            one.is_navigation_request() and one.url.startswith("file:") for one in reader.requests
        )
