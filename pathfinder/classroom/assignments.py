"""The questions that a class is marked on: from a file, or one from the arguments of `mark`."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, Field

from ..errors import InputError
from ..formats import catalog
from ..formats.files import LineError, blaming, named_in, on_line
from ..formats.key_types import one_or_more
from ..formats.search_schema import AlgorithmName, SearchKeys
from ..formats.table import load
from ..formats.yaml_file import Model, YamlFile
from ..scene import Scene
from ..searching.algorithms import ALGORITHM_ROWS
from .exercises import Exercise

VERSION = 1
_ENDLESS = 2000  # expansions, on our own scenes, none of which has 50 nodes
Names = Annotated[list[str], BeforeValidator(one_or_more)]


class Threshold(Model):
    expanded: int = Field(ge=0)  # at most, on all the question's scenes together
    points: float = Field(1, ge=0, le=1e6)


class QuestionKeys(Model):
    name: str | None = None
    against: AlgorithmName = "astar"
    function: str | None = None
    on: Names = Field([])
    search: SearchKeys | None = None
    points: float = Field(1, ge=0, le=1e6)
    thresholds: list[Threshold] = Field([])


class AssignmentFile(Model):
    version: int = Field(VERSION, ge=1, le=VERSION)
    support: Names = Field([])
    questions: list[QuestionKeys] = Field(min_length=1, max_length=200)


class Question(NamedTuple):
    exercises: Sequence[Exercise]
    function: str | None
    has_usual_scenes: bool
    name: str = ""
    points: float = 1.0
    thresholds: Sequence[Threshold] = ()

    @property
    def most_points(self) -> float:
        return self.points + sum(threshold.points for threshold in self.thresholds)


class Assignment(NamedTuple):
    questions: Sequence[Question]
    support: tuple[Path, ...] = ()  # folders of modules that students may import
    has_points: bool = False
    files: tuple[Path, ...] = ()  # that it was read from


def _deepens(against: str) -> bool:
    return against in ALGORITHM_ROWS and ALGORITHM_ROWS[against].deepens


def usual_scenes(against: str, open_scene: Callable[[Any], Scene] = load) -> dict[str, Scene]:
    """Return our own scenes, on which every classic mistake shows."""
    scenes = {name: open_scene(path) for name, path in catalog.trials().items()}
    if _deepens(against):  # which may rightly never end
        del scenes["round-and-round"]
    return scenes


def question_on(
    scenes: dict[str, Scene], against: str, function: str | None, are_usual: bool
) -> Question:
    is_quick = are_usual and not _deepens(against)
    exercises = []
    for name, scene in scenes.items():
        with blaming(Path(name)):
            limits = [_ENDLESS] if is_quick else []
            exercises.append(Exercise(name, scene, against, *limits))
    return Question(exercises, function, are_usual)


def checked_support(folders: Sequence[Path]) -> tuple[Path, ...]:
    for folder in folders:
        if not folder.is_dir():
            raise InputError(
                f"{folder} is not a folder; give the one that has the course's modules"
            )
    return tuple(folder.resolve() for folder in folders)


def read_assignment(path: Path) -> Assignment:
    with blaming(path):
        document = YamlFile.read(path)
        document.check_version("assignment", VERSION, AssignmentFile.model_fields)
        keys, files = document.parse(AssignmentFile), [path]
        questions: list[Question] = []
        with on_line(document.line("support")):
            support = checked_support([named_in(path, name) for name in keys.support])
        for index, entry in enumerate(keys.questions):
            name = (
                entry.name
                or entry.function
                or ALGORITHM_ROWS.get(entry.against, ALGORITHM_ROWS["astar"]).label
            )
            if any(earlier.name == name for earlier in questions):
                raise LineError(
                    f"two questions are named {name}; give each a name of its own",
                    document.line("questions", index),
                )
            with on_line(document.line("questions", index)):
                sources = {
                    one: named_in(path, one) if Path(one).suffix else one for one in entry.on
                }
                scenes = {one: load(source) for one, source in sources.items()} or usual_scenes(
                    entry.against
                )
                for scene in scenes.values():
                    scene.options |= entry.search.given() if entry.search else {}
                    files += scene.files
                question = question_on(scenes, entry.against, entry.function, not entry.on)
            questions.append(
                question._replace(name=name, points=entry.points, thresholds=entry.thresholds)
            )
    return Assignment(questions, support, True, tuple(files))
