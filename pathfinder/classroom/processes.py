"""Runs one job in a child process, which ends with its time limit, a cancellation or this process.

That contains accidents. It is not a sandbox: the code can do whatever its user can.
"""

import atexit
import json
import os
import pickle
import re
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from ..errors import CodeError
from ..jit import poll
from . import child
from .child import Job

_GRACE = 20  # seconds for starting, after which a child that has not stopped itself is killed
_RUNNING: set["subprocess.Popen[bytes]"] = set()


class Outcome(NamedTuple):
    value: Any
    data: bytes  # all that the task wrote, even if it then failed
    failure: CodeError | None


def run_job(job: Job, quiet: bool) -> list[Outcome]:
    """Return each task's outcome, as far as one that ends the child.

    Unless `quiet`, what the code prints goes to this process's standard error.
    """
    with tempfile.TemporaryDirectory(prefix="pathfinder-", ignore_cleanup_errors=True) as name:
        folder, outcomes = Path(name), []
        (folder / child.JOB).write_bytes(pickle.dumps(job, pickle.HIGHEST_PROTOCOL))
        status = _run(folder, job.seconds * len(job.tasks) + _GRACE, quiet)
        for number in range(len(job.tasks)):
            data, answer = (
                _read(folder / f"{file}{number}") for file in (child.DATA, child.ANSWER)
            )
            try:
                outcomes.append(_outcome(job, json.loads(answer), data))
            except ValueError:
                stack = _read(folder / child.STACK).decode("ascii", "replace")
                return [*outcomes, Outcome(None, data, _sudden_end(job, status, stack))]
    return outcomes


def _read(path: Path) -> bytes:
    return path.read_bytes() if path.exists() else b""


def _outcome(job: Job, answer: dict[str, Any], data: bytes) -> Outcome:
    if "error" not in answer:
        return Outcome(answer["value"], data, None)
    message, kind = answer["error"]
    if re.search(r"ModuleNotFoundError: No module named '\w+'$", message):
        message += "; put it beside the file, or name its folder with --support"
    return Outcome(None, data, CodeError(message.replace(str(job.path), job.path.name), kind))


def _run(folder: Path, seconds: float, quiet: bool) -> int | None:
    """Return the exit status, or None if it had to be killed."""
    output = subprocess.DEVNULL if quiet or not sys.__stderr__ else sys.__stderr__
    process = subprocess.Popen(
        [sys.executable, "-uPc", f"import {child.__name__} as c; c.main()", folder],
        stdin=subprocess.PIPE, stdout=output, stderr=output, start_new_session=True,
        env=os.environ | {
            "PYTHONPATH": os.pathsep.join(map(str, sys.path)),
            "PYTHONHASHSEED": "0",  # so that a set of names has the same order each time
            "PYTHONIOENCODING": ":replace",  # so that no print can fail
            "OPENBLAS_NUM_THREADS": "1",  # NumPy then starts sooner
        },
    )  # fmt: skip
    try:
        _RUNNING.add(process)
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            poll()
            with suppress(subprocess.TimeoutExpired):
                return process.wait(0.02)
        return None
    finally:
        _kill(process)


def _kill(process: "subprocess.Popen[bytes]") -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(process.pid, signal.SIGKILL)  # with any that it has started
    process.kill()
    process.wait()
    assert process.stdin
    process.stdin.close()
    _RUNNING.discard(process)


@atexit.register
def _kill_all() -> None:
    for process in list(_RUNNING):
        _kill(process)


def _sudden_end(job: Job, status: int | None, stack: str) -> CodeError:
    """Read what faulthandler wrote, which is in ASCII and has the latest call first."""
    file = re.escape(str(job.path).encode("ascii", "backslashreplace").decode())
    found = re.search(rf'File "{file}", line (\d+)', stack)
    place = f"{job.path.name}, line {found[1]}" if found else job.path.name
    if status is None or stack.startswith("Timeout"):
        return CodeError(
            f"{place}: still running after {job.seconds:.3g} s; look for an endless loop", "timeout"
        )
    cause = stack.partition("\n")[0].removeprefix("Fatal Python error: ") or f"exit status {status}"
    return CodeError(f"{place}: Python stopped before the code had finished ({cause})", "crash")
