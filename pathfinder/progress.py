"""The bar that a terminal shows while the library builds something slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

Report = Callable[[float], object]  # is told the share that is done
UNDER_WAY: dict[str, float] = {}  # the share of each that is done, for a window to show


@contextmanager
def progress_bar(title: str, is_wanted: bool = True) -> Iterator[Report]:
    with ExitStack() as stack:
        stack.callback(UNDER_WAY.pop, title, None)
        show = (
            _in_the_terminal(title, stack)
            if is_wanted and sys.stderr and sys.stderr.isatty()
            else float
        )

        def report(share: float) -> None:
            UNDER_WAY[title] = share
            show(share)

        yield report


def _in_the_terminal(title: str, stack: ExitStack) -> Report:
    from rich.console import Console
    from rich.progress import Progress

    bar = Progress(console=Console(stderr=True), transient=True, redirect_stdout=False)
    task = stack.enter_context(bar).add_task(title, total=1)
    return lambda share: bar.update(task, completed=share)
