"""`pathfinder convert`."""

import warnings
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..formats.draft import assumptions
from ..formats.overrides import ENDPOINTS, STEERING, STOPPING, WALKING, Overrides
from ..formats.saving import WHOLE_SCENE, save
from ..scene import Scene
from ..searching.single import search
from ..wording import size_of
from . import terminal, unused


def _warn_if_refused(scene: Scene) -> None:
    options: dict[str, Any] = scene.options | {"limit": 0}
    try:
        with warnings.catch_warnings(action="ignore"):
            search(*scene._question, **options)
    except InputError as error:
        terminal.note(f"Warning: this scene cannot be solved as it is: {error}.")


def convert(source: str, target: Path, flags: Overrides, overwrite: bool) -> None:
    scene = flags.open(source)
    save(scene, target, overwrite=overwrite)
    if is_whole := target.suffix.lower() in WHOLE_SCENE:
        unused.check(flags, [], *unused.by_recipe([scene]))
        for text in scene.notes:
            terminal.note(text)
        _warn_if_refused(scene)
    else:
        for text in assumptions(scene):
            terminal.note(text)
        lost = (*STEERING, *WALKING, *STOPPING, *ENDPOINTS, "metres", "hex")
        rule = lost, f"on a {target.suffix} file; write .yaml"
        unused.check(flags, [], rule, *unused.by_recipe([scene]))
    kept = "" if is_whole else ", without endpoints or settings"
    terminal.say(f"Wrote {target}: {size_of(scene)}{kept}")
