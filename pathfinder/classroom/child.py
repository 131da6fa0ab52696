"""The child process's side of running a user's file. It imports little, so as to start quickly.

The two sides share a folder. Files outlive a child that is killed, and cannot fill up as pipes do.
"""

import contextlib
import faulthandler
import json
import os
import pickle
import shutil
import signal
import sys
import threading
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import CodeError, InputError
from ..formats.code_file import load_functions
from ..user_functions import blame

JOB, DATA, ANSWER, STACK = "job", "data", "answer", "stack"  # the files; a task adds its number
MOST_MEMORY = 4 * 2**30  # bytes; only Linux enforces it

# Given the user's function and a file for bulky results, it returns what JSON can hold.
Task = Callable[[Callable[..., Any], BinaryIO], Any]


class Job(NamedTuple):
    path: Path
    source: bytes
    names: tuple[str, ...]  # of the functions to look for; a task is given the first
    seconds: float  # for each task
    tasks: tuple[Task | None, ...] = (None,)  # for None, the answer is the names that the file has
    support: tuple[Path, ...] = ()  # folders of further modules


def allow_recursion(nodes: int) -> None:
    """A recursive depth-first search goes as deep as its path is long."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), min(1000 + 3 * nodes, 200_000)))


def _end_with_the_parent(folder: Path) -> None:
    """Standard input is a pipe that the parent holds open, so it closes however the parent ends."""
    lifeline = os.dup(0)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def wait() -> None:
        os.read(lifeline, 1)
        shutil.rmtree(folder, ignore_errors=True)
        if sys.platform != "win32":
            os.killpg(os.getpid(), signal.SIGKILL)  # with any that it has started
        os._exit(1)

    threading.Thread(target=wait, daemon=True).start()


def main() -> None:
    folder = Path(sys.argv[1])
    _end_with_the_parent(folder)
    job: Job = pickle.loads((folder / JOB).read_bytes())
    sys.argv, sys.dont_write_bytecode = [str(job.path)], True
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    # A problem's search imports more of our modules, which must not be hidden.
    if job.names != ("problem",):
        _put_first([job.path.resolve().parent, *job.support])
    with (folder / STACK).open("wb") as stack:
        faulthandler.enable(stack)
        for number, task in enumerate(job.tasks):
            # This timer needs neither the GIL nor a living parent, and names the line it stops.
            faulthandler.dump_traceback_later(job.seconds, file=stack, exit=True)
            with (folder / f"{DATA}{number}").open("wb", buffering=0) as data:
                answer = _answer(job, task, data)
            faulthandler.cancel_dump_traceback_later()
            (folder / f"{ANSWER}{number}").write_text(json.dumps(answer), "ascii")
        os._exit(0)  # whatever threads and exit handlers the user's code has left


def _put_first(folders: list[Path]) -> None:
    """Let the user's modules hide any of the same name, as when Python runs their file itself."""
    sys.path[:0] = map(str, folders)
    for folder in folders:
        for file in folder.glob("*.py"):
            if file.stem not in ("pathfinder", "__main__", *sys.builtin_module_names):
                sys.modules.pop(file.stem, None)


def _answer(job: Job, task: Task | None, data: BinaryIO) -> dict[str, Any]:
    try:
        functions = load_functions(job.path, job.source, job.names)  # afresh, so no state is shared
        return {"value": task(functions[job.names[0]], data) if task else list(functions)}
    except CodeError as error:
        return {"error": [str(error), error.kind]}
    except InputError as error:  # about a heuristic's answer
        return {"error": [str(error), "exception" if error.__cause__ else "bad value"]}
    except BaseException as error:
        return {"error": [blame(error.with_traceback(None)), "exception"]}
