"""Slow work off the UI thread."""

import contextlib
import queue
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

import pathfinder as pf
from pathfinder.jit import Cancelled, cancellable, poll


@dataclass(eq=False)
class Task:
    lane: str
    label: str
    work: Callable[[], Any]
    done: Callable[[Any], None]
    failed: Callable[[Exception], None]
    began: float
    cancelled: threading.Event = field(default_factory=threading.Event)


class Tasks:
    """Each lane has a thread and runs in order. Callbacks run in `poll`, on the caller's thread.

    A cancelled task gets no callback, and its work stops at the library's next checkpoint.
    With `inline`, as in captures, work is done at once and errors are raised.
    """

    def __init__(self, report: Callable[[Exception], None], inline: bool) -> None:
        self._report, self.inline = report, inline
        self._lanes: dict[str, queue.SimpleQueue[Task | None]] = {}
        self._finished: queue.SimpleQueue[tuple[Task, Any]] = queue.SimpleQueue()
        self._open: list[Task] = []

    def start(
        self,
        lane: str,
        label: str,
        work: Callable[[], Any],
        done: Callable[[Any], None] = lambda _: None,
        failed: Callable[[Exception], None] | None = None,
        supersede: bool = True,
    ) -> Task:
        task = Task(lane, label, work, done, failed or self._report, time.monotonic())
        if self.inline:
            done(work())
            return task
        if supersede:
            self.cancel(lane)
        if lane not in self._lanes:
            self._lanes[lane] = queue.SimpleQueue()
            # A daemon, so that a long search cannot hold up quitting.
            threading.Thread(target=self._serve, args=[self._lanes[lane]], daemon=True).start()
        self._open.append(task)
        self._lanes[lane].put(task)
        return task

    def stop(self, task: Task) -> bool:
        """Cancel one task. Returns whether it had yet to be delivered."""
        if unfinished := task in self._open:
            self._open.remove(task)
            task.cancelled.set()
        return unfinished

    def cancel(self, lane: str) -> None:
        for task in [task for task in self._open if task.lane == lane]:
            self.stop(task)

    def _serve(self, inbox: "queue.SimpleQueue[Task | None]") -> None:
        while task := inbox.get():
            with contextlib.suppress(Cancelled), cancellable(task.cancelled):
                poll()
                self._finished.put((task, _outcome(task.work)))
            del task  # or an idle lane would keep its last grid alive

    def poll(self, patience: float = 0) -> None:
        """Deliver what has finished. Work that is younger than `patience` seconds is waited for."""
        while True:
            newest = max((task.began for task in self._open), default=-patience)
            try:
                task, value = self._finished.get(
                    timeout=max(newest + patience - time.monotonic(), 0)
                )
            except queue.Empty:
                return
            if not task.cancelled.is_set():
                self._open.remove(task)
                (task.failed if isinstance(value, Exception) else task.done)(value)

    def busy(self, lane: str | None = None) -> bool:
        return any(lane in (None, task.lane) for task in self._open)

    @property
    def label(self) -> str:
        """Return what is taking long enough to mention."""
        slow = (task for task in self._open if time.monotonic() - task.began > 0.15)
        return next((task.label for task in slow if task.label), "")

    def close(self) -> None:
        for lane in list(self._lanes):
            self.cancel(lane)
            self._lanes.pop(lane).put(None)


def _outcome(work: Callable[[], Any]) -> Any:
    try:
        return work()
    except MemoryError:
        return pf.InputError("there is not enough memory for this; try a smaller grid")
    except Exception as error:
        if not isinstance(error, pf.InputError):
            traceback.print_exc()
        return error
