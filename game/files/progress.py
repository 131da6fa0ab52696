"""What the user has achieved, which is kept between runs."""

import contextlib
from collections.abc import Iterator
from pathlib import Path

import filelock
import pydantic

import pathfinder as pf
from pathfinder.classroom.drills.practice import Record
from pathfinder.figures.geometry import Cell
from pathfinder.formats.files import replacing


class Best(pydantic.BaseModel):
    medals: int
    score: float
    cells: list[Cell]  # the walls, or the steps


class Progress(pydantic.BaseModel, extra="allow"):
    levels: dict[str, Best] = {}
    lessons: list[str] = []  # that have been read to the end
    bookmark: tuple[str, int] | None = None  # the last lesson that was open, and its page
    is_reading: bool = False  # no other scene has been opened since
    drills: dict[str, Record] = {}  # by kind
    syllabus: str = ""  # that the student has chosen to practise


class ProgressFile:
    """It is read again before each change, so two windows lose nothing of each other's."""

    def __init__(self, path: Path | None) -> None:
        self._path, self.kept = path, Progress()
        self._read()

    def _read(self) -> None:
        if self._path:
            with contextlib.suppress(OSError):
                try:
                    self.kept = Progress.model_validate_json(self._path.read_bytes())
                except ValueError:  # it is put aside, and not written over
                    self._path.replace(self._path.with_suffix(".damaged"))

    @contextlib.contextmanager
    def changing(self) -> Iterator[Progress]:
        """Yield the progress, to be changed. With no folder to write in, it lasts for this run."""
        with contextlib.ExitStack() as held:
            if self._path:
                with contextlib.suppress(OSError):
                    held.enter_context(filelock.FileLock(self._path.with_suffix(".lock"), 2))
            self._read()
            yield self.kept
            if self._path:
                with contextlib.suppress(pf.InputError), replacing(self._path) as file:
                    file.write(self.kept.model_dump_json().encode())
