"""The bar that a terminal shows while the library builds something slow."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[float], object]  # is told the share that is done


@contextmanager
def progress_bar(title: str, is_wanted: bool = True) -> Iterator[Report]:
    if not (is_wanted and sys.stderr and sys.stderr.isatty()):
        yield lambda share: None
        return
    from rich.console import Console
    from rich.progress import Progress

    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(title, total=1)
        yield lambda share: bar.update(task, completed=share)
