"""Changes to the open puzzle, each of which is one step to undo."""

import json
from typing import Any

import pathfinder as pf
from pathfinder.puzzles.base import Puzzle
from pathfinder.wording import capital

from .document import Document

USUAL_SHUFFLE = 12
_FIRST: dict[str, dict[str, Any]] = {"sliding": {"start": [1, 2, 3, 4, 5, 6, 7, 8, 0]}}


def new_puzzle(kind: Any = "sliding", **settings: Any) -> Puzzle:
    made = pf.puzzle(kind, **settings or _FIRST.get(kind, {}))
    return made.shuffled(USUAL_SHUFFLE, 0) if made.is_goal(made.start) else made


class PuzzleEdits:
    def __init__(self, document: Document) -> None:
        self._document, self.moves = document, USUAL_SHUFFLE

    @property
    def puzzle(self) -> Puzzle | None:
        """Return the scene's, unless it is of a world or of the user's own code."""
        problem = self._document.scene._puzzle
        return problem if isinstance(problem, Puzzle) else None

    def replace(self, puzzle: Puzzle) -> None:
        if puzzle != self.puzzle:
            self._document.commit()
            self._document.edit(_puzzle=puzzle)
            self._document.commit()

    def shuffle(self) -> None:
        assert self.puzzle
        self.replace(self.puzzle.shuffled(self.moves, self._document.revision))

    def start_at(self, state: Any) -> None:
        assert self.puzzle
        self.replace(self.puzzle.starting_at(state))

    def written(self, name: str) -> str:
        """Return one of its settings as it would be typed."""
        text = json.dumps(getattr(self.puzzle, name))
        return text[1:-1] if text.startswith("[") else text

    def retype(self, name: str, text: str) -> str | None:
        """Change a setting to what was typed, or else say what is wrong with that."""
        assert self.puzzle
        try:
            numbers = text if "," in text or "[" in text else ",".join(text.split())
            value: Any = json.loads(f"[{numbers}]") if numbers.count(",") else text.strip()
        except (ValueError, RecursionError):
            return f"Give whole numbers, such as {self.written(name)}."
        if isinstance(value, str) and value.isdecimal() and self.puzzle.kind == "jugs":
            value = int(value[:20]) if name == "goal" else [int(value[:20])]
        settings = self.puzzle.settings | {name: value}
        if name == "capacities":  # the rest may not fit them
            settings = {name: value, "goal": 1, "tap": settings.get("tap", True)}
        try:
            self.replace(pf.puzzle(self.puzzle.kind, **settings))  # type: ignore[arg-type]
        except pf.InputError as error:
            return f"{capital(str(error))}."
        return None
