"""Web pages: their size, and the time of a step and of a seek, against a small grid's."""

import shutil
import tempfile
import time
from pathlib import Path
from typing import Any

import numpy as np

import pathfinder as pf
from pathfinder.formats.catalog import lessons
from pathfinder.wording import duration

from .measuring import report

_ROUNDS, _MOVES = 5, 40
# Reading a pixel and a length makes the browser draw and lay out at once, so both are timed.
_TIME = """async ([moves, isSeek]) => {
    const shown = await page, { player } = shown, canvas = shown.panes.board.canvas;
    const began = performance.now();
    for (let move = 0; move < moves; move++) {
        const share = isSeek ? 1 - ((move * 0.618) % 1) : 0.5;
        player.seek(Math.floor(share * player.steps) + (isSeek ? 0 : move));
        shown.show();
        canvas.getContext("2d").getImageData(0, 0, 1, 1);
        document.body.offsetHeight;
    }
    return (performance.now() - began) / moves / 1000;
}"""


def _figures() -> dict[str, pf.Figure]:
    def large(kind: Any, **keys: Any) -> pf.Figure:
        return pf.figure(pf.generate(kind, 501, 501, seed=1), **keys)

    noise = pf.Grid(1 + 9 * np.random.default_rng(0).random((501, 501)))
    return {
        "41×25 walls, A*": pf.figure(pf.generate("walls", 41, 25, seed=1)),
        "501² walls, BFS": large("walls", algorithm="bfs"),
        "501² maze, A*": large("maze"),
        "501² empty, DFS": large("empty", algorithm="dfs", start=(0, 500), goal=(5, 250)),
        "501² terrain, Dijkstra, 8 moves": large("terrain", algorithm="dijkstra", moves=8),
        "501² hills, A*, 8 moves": large("hills", moves=8),
        "501² random fractions, A*, 8 moves": pf.figure(
            pf.Scene(noise, (0, 0), (500, 500)), moves=8
        ),
    }


def run(browser: str) -> None:
    from playwright.sync_api import sync_playwright

    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which(browser))
        context = chromium.new_context(
            viewport={"width": 1366, "height": 768}, reduced_motion="reduce"
        )
        tabs, rows = {}, {}
        for number, (label, figure) in enumerate(_figures().items()):
            figure.save(path := Path(folder, f"{number}.html"))
            tabs[label], began = context.new_page(), time.perf_counter()
            tabs[label].goto(path.as_uri())
            steps = tabs[label].evaluate("async () => (await page).player.steps")
            opening = duration(time.perf_counter() - began)
            rows[label] = [label, f"{steps:,}", f"{path.stat().st_size / 1e3:,.0f} kB", opening]
        for is_seek in (False, True):
            rounds = [
                [tab.evaluate(_TIME, [_MOVES, is_seek]) for tab in tabs.values()]
                for _ in range(_ROUNDS)
            ]
            times = np.min(rounds, axis=0)
            for row, taken in zip(rows.values(), times, strict=True):
                row.append(f"{duration(taken)}, {taken / times[0]:.1f}×")
        report("Pages", ("", "Steps", "Size", "Opening", "A step", "A seek"), rows.values())
        sizes = {}
        for name in lessons():
            pf.figure(name).save(path := Path(folder, "lesson.html"))
            sizes[name] = path.stat().st_size
    ends = (pick(sizes, key=sizes.__getitem__) for pick in (min, max))
    report(
        "The smallest and largest lessons",
        ("", "Size"),
        [(name, f"{sizes[name] / 1e3:.0f} kB") for name in ends],
    )
