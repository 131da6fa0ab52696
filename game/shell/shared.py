"""The parts of the app that belong to no tab."""

from dataclasses import dataclass

from ..files.course import Course
from ..files.opening import Opening
from ..files.saving import Saving
from ..files.storage import Storage
from ..model.camera import Camera
from ..model.document import Document
from ..model.editor import Editor
from ..model.notices import Notices
from ..model.reach import Reach
from ..model.results import Computations
from ..model.settings import Settings
from ..model.solution import Solution
from ..model.tasks import Tasks
from .appearance import Appearance
from .lesson import Lesson
from .tab import Tabs


@dataclass(frozen=True)
class Shared:
    """What a tab and its view are given to work with."""

    document: Document
    settings: Settings
    solution: Solution
    reach: Reach
    camera: Camera
    editor: Editor
    tasks: Tasks
    results: Computations
    notices: Notices
    appearance: Appearance
    storage: Storage
    opening: Opening
    saving: Saving
    tabs: Tabs
    lesson: Lesson
    course: Course
