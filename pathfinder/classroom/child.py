"""The child process's side of running a user's file. It imports little, so as to start quickly.

The two sides share a folder. Files outlive a child that is killed, and cannot fill up as pipes do.
"""

import contextlib
import faulthandler
import json
import os
import pickle
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from ..errors import CodeError, InputError, blame
from ..formats.code_file import load_function

JOB, DATA, ANSWER, STACK = "job", "data", "answer", "stack"  # the files
MOST_MEMORY = 4 * 2**30  # bytes; only Linux enforces it

# Given the user's function and a file for bulky results, it returns what JSON can hold.
Task = Callable[[Callable[..., Any], BinaryIO], Any]


class Job(NamedTuple):
    path: Path
    source: bytes
    names: tuple[str, ...]  # of the function; the first that the file has
    seconds: float
    task: Task | None = None  # without one, the answer is the function's name


def allow_recursion(nodes: int) -> None:
    """A recursive depth-first search goes as deep as its path is long."""
    sys.setrecursionlimit(max(sys.getrecursionlimit(), min(1000 + 3 * nodes, 200_000)))


def main() -> None:
    folder = Path(sys.argv[1])
    job: Job = pickle.loads((folder / JOB).read_bytes())
    sys.argv, sys.dont_write_bytecode = [str(job.path)], True
    if sys.platform == "linux":
        import resource

        with contextlib.suppress(ValueError):  # there is a lower limit already
            resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    with (folder / STACK).open("wb") as stack, (folder / DATA).open("wb", buffering=0) as data:
        # This timer needs neither the GIL nor a living parent, and it names the line that it stops.
        faulthandler.enable(stack)
        faulthandler.dump_traceback_later(job.seconds, file=stack, exit=True)
        answer = _answer(job, data)
        faulthandler.cancel_dump_traceback_later()
        (folder / ANSWER).write_text(json.dumps(answer), "ascii")
        os._exit(0)  # whatever threads and exit handlers the user's code has left


def _answer(job: Job, data: BinaryIO) -> dict[str, Any]:
    try:
        name, function = load_function(job.path, job.source, job.names)
        return {"value": job.task(function, data) if job.task else name}
    except CodeError as error:
        return {"error": [str(error), error.kind]}
    except InputError as error:  # about a heuristic's answer
        return {"error": [str(error), "exception" if error.__cause__ else "bad value"]}
    except BaseException as error:
        return {"error": [blame(error.with_traceback(None)), "exception"]}
