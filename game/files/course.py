"""Which lessons the user has read, and where to carry on."""

from functools import cache
from pathlib import Path

from pathfinder.formats.catalog import course_of, lessons

from .progress import ProgressFile


@cache
def _bundled_names() -> dict[Path, str]:
    return {file: name for name, file in lessons().items()}


def _key(file: Path) -> str:
    """A bundled lesson goes by its name, which outlives a new install or a new order."""
    return _bundled_names().get(file) or str(file.resolve())


class Course:
    def __init__(self, progress: ProgressFile) -> None:
        self._progress = progress
        self._noted: object = None

    def is_done(self, file: Path) -> bool:
        return _key(file) in self._progress.kept.lessons

    @property
    def has_begun(self) -> bool:
        return self._progress.kept.bookmark is not None

    @property
    def has_more(self) -> bool:
        """Layouts ask this, so it lists no folder while a bundled lesson is left."""
        return not all(map(self.is_done, lessons().values())) or bool(self.next_place())

    @property
    def was_left_open(self) -> bool:
        return self._progress.kept.is_reading

    def note(self, file: Path | None, page: int, is_finished: bool) -> None:
        """Keep the reader's place. A scene that is no lesson has no file."""
        if self._noted == (place := (file, page, is_finished)):
            return
        self._noted = place
        if file or self.was_left_open:
            with self._progress.changing() as progress:
                progress.is_reading = bool(file)
                if file:
                    progress.bookmark = _key(file), page
                if file and is_finished and not self.is_done(file):
                    progress.lessons.append(_key(file))

    def next_place(self) -> tuple[Path, int] | None:
        """Return the page that was left, or else the first of the next lesson that is not done."""
        name, page = self._progress.kept.bookmark or ("", 0)
        course = course_of(file := lessons().get(name, Path(name))) if name else []
        if course and not self.is_done(file):
            return file, page
        later = course[course.index(file) :] if course else []
        unread = (one for one in (*later, *course, *lessons().values()) if not self.is_done(one))
        return next(((one, 0) for one in unread), None)
